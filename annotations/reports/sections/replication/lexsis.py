"""Tables 5 and 6, figures 1 and 2, and the ANOVA of the LexSiS paper."""

from dataclasses import replace

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.pairs import AMONG_SYNONYMS, MEANING, SIMPLER, score_meaning
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import JUDGED, ItemFilter
from annotations.reports.report import Block, Cell, Figure, Series, Table
from annotations.reports.sections.replication.shares import (
    FLIPPED,
    FLIPPED_NOTE,
    MERGING_TIES,
    format_shares,
    highlight_maximum,
    score_flipped,
)
from annotations.statistics.anova import analyse_variance
from simplifier.systems.lexsis import LexsisOptions, has_paper_thesaurus

PAPER_RESOURCES = {"wordnet": "SWN", "thesaurus": "SOT", "both": "SWN + SOT"}
RESOURCES = {"wordnet": "WordNet", "thesaurus": "Thesaurus", "both": "WordNet + thesaurus"}
SORT_ORDER = {"frequency": 1, "gold": 2}  # Other systems come first.
METHODS = ("local", "global")
BANDS = {"low": "Low", "medium": "Med.", "high": "High"}
FLIPPED_AMONG_SYNONYMS = replace(
    AMONG_SYNONYMS[0],
    key="simpler_flipped_if_same_meaning",
    score=lambda judged: score_flipped(judged).where(score_meaning(judged) == 1),
)

# The label of the run that stands for each of the paper's resources and methods.
Grid = dict[tuple[str, str], str]


def build_blocks(analysis: Analysis, bandings: dict[str, Banding]) -> list[Block]:
    """Return the paper's tables and figures that `analysis` and `bandings` have data for."""
    if MEANING not in analysis.outcomes:
        return []
    grid = _build_grid(analysis)
    blocks: list[Block] = [_tabulate_methods(analysis, grid)]
    if grid and "ambiguity" in bandings:
        blocks.append(_tabulate_ambiguity(analysis, grid, bandings["ambiguity"]))
    modes = [system.label for system in analysis.info.systems if system.system == "gold"]
    modes += [label for (_, method), label in grid.items() if method == "local"] or grid.values()
    two_option = analysis.info.two_option
    subject = f"simplicity, {MERGING_TIES}" if two_option else "simplicity"
    return [
        *blocks,
        *_chart_levels(analysis, 1, FLIPPED if two_option else SIMPLER, subject, modes),
        *_chart_levels(analysis, 2, MEANING, "meaning preservation", modes),
        _tabulate_anova(analysis),
    ]


def _build_grid(analysis: Analysis) -> Grid:
    """Map each (resource, method) to the matching run with the fewest non-default options."""
    names = PAPER_RESOURCES if has_paper_thesaurus(analysis.info.language) else RESOURCES
    defaults = LexsisOptions().model_dump(mode="json")
    runs = [(s.label, defaults | s.options) for s in analysis.info.systems if s.system == "lexsis"]
    runs.sort(key=lambda run: sum(run[1][key] != defaults[key] for key in defaults), reverse=True)
    labels = {
        (options["resource"], options["wsd"]): label
        for label, options in runs
        if options["simplicity"] == defaults["simplicity"]
    }
    return {
        (name, method): labels[resource, method]
        for resource, name in names.items()
        for method in METHODS
        if (resource, method) in labels
    }


def _list_outcomes(analysis: Analysis, simpler: str) -> dict[str, Outcome]:
    outcomes = {"Meaning preservation": MEANING, simpler: AMONG_SYNONYMS[0]}
    if analysis.info.two_option:
        outcomes[f"{simpler}, {MERGING_TIES}"] = FLIPPED_AMONG_SYNONYMS
    return outcomes


def _format_note(analysis: Analysis, grid: Grid) -> str:
    runs = "; ".join(f"{name}, {method}: {label}" for (name, method), label in grid.items())
    return (
        "Percent of judgements. Simplicity is over those in which the same annotator found the "
        "meaning preserved."
        + FLIPPED_NOTE * analysis.info.two_option
        + " SWN is the Spanish WordNet and SOT the thesaurus."
        * has_paper_thesaurus(analysis.info.language)
        + f" Runs: {runs}." * bool(grid)
    )


def _tabulate_methods(analysis: Analysis, grid: Grid) -> Table:
    names = {label: [name, method.capitalize()] for (name, method), label in grid.items()}
    for system in sorted(analysis.info.systems, key=lambda s: SORT_ORDER.get(s.system, 0)):
        names.setdefault(system.label, [system.label, "–"])
    outcomes = _list_outcomes(analysis, "Simpler")
    columns = [format_shares(analysis, outcome) for outcome in outcomes.values()]
    for column in columns:
        highlight_maximum(list(column.values()))
    return Table(
        key="lexsis-table-5",
        title="LexSiS table 5: results by resource, with local and global disambiguation",
        columns=["Method", "WSD", *outcomes],
        stubs=2,
        rows=[[*map(cells.text, names[label]), *(c[label] for c in columns)] for label in names],
        note=f"{_format_note(analysis, grid)} The highest values are in bold.",
    )


def _tabulate_ambiguity(analysis: Analysis, grid: Grid, banding: Banding) -> Table:
    resources = list(dict.fromkeys(name for name, _ in grid))
    methods = [method for method in METHODS if any(method in key for key in grid)]
    outcomes, rows = _list_outcomes(analysis, "Simpler synonyms"), []
    for band in filter(banding.bands.__contains__, BANDS):
        shares = [format_shares(analysis, outcome, banding, band) for outcome in outcomes.values()]
        for method in methods:
            row = [
                column[grid[name, method]] if (name, method) in grid else cells.text("–")
                for column in shares
                for name in resources
            ]
            rows.append([cells.text(BANDS[band]), cells.text(method.capitalize()), *row])
    return Table(
        key="lexsis-table-6",
        title="LexSiS table 6: results by ambiguity band",
        columns=["Ambig. band", "WSD", *resources * len(outcomes)],
        spanners=["", "", *(title for title in outcomes for _ in resources)],
        stubs=2,
        rows=rows,
        note=f"{_format_note(analysis, grid)} {banding.note}",
    )


def _chart_levels(
    analysis: Analysis, number: int, outcome: Outcome, subject: str, modes: list[str]
) -> list[Figure]:
    """Chart items by yes votes, over the items with the modal number of judgements."""
    scores = analysis.score(outcome)
    if scores.empty:
        return []
    votes = scores.drop_duplicates(["item", "annotator"]).groupby("item")["score"]
    panel = int(votes.size().mode().max())
    levels = votes.sum()[votes.size() == panel].astype(int)

    def count(subset: pd.Series, items: ItemFilter) -> list[Cell]:
        # The items page knows the study's own outcomes, and the flipped share is not one.
        exact = outcome in analysis.votes
        return [
            cells.count(
                int(frequency),
                items.narrow(outcome=outcome.key, votes=level) if exact else items,
                n=len(subset),
            )
            for level, frequency in enumerate(np.bincount(subset, minlength=panel + 1))
        ]

    series = [Series(name="All items", cells=count(levels, JUDGED.narrow(judged=panel)))]
    for label in modes:
        subset = levels[levels.index.isin(scores["item"][scores["system"] == label])]
        series.append(
            Series(name=label, cells=count(subset, ItemFilter(system=label, judged=panel)))
        )
    others = votes.ngroups - len(levels)
    figure = Figure(
        key=f"lexsis-figure-{number}",
        title=f"LexSiS figure {number}: rating levels for {subject}",
        chart="bars",
        categories=[f"{level / panel:.0%}" for level in range(panel + 1)],
        series=series,
        value_label="Items",
        category_label="Annotators who said yes",
        note=f"A level of 100% is {panel} of {panel} annotators."
        + f" Items with another number of judgements are left out: {others:,}." * bool(others),
    )
    return [figure]


def _tabulate_anova(analysis: Analysis) -> Table:
    rows = []
    for title, outcome in _list_outcomes(analysis, "Simpler synonyms").items():
        scores = analysis.score(outcome)
        anova = analyse_variance(scores)
        items = ItemFilter(scored=outcome.key) if outcome in analysis.outcomes else JUDGED
        rows.append(
            [
                cells.text(title),
                cells.text(f"{anova.df_between}, {anova.df_within}"),
                cells.number(
                    anova.f, "coefficient", n=len(scores), items=items, reason=anova.reason
                ),
                cells.number(anova.p, "p", items=items, reason=anova.reason),
            ]
        )
    return Table(
        key="lexsis-anova",
        title="LexSiS’s one-way ANOVA between systems",
        columns=["Outcome", "Degrees of freedom", "F", "p"],
        rows=rows,
        note="It treats the n judgements as independent, which they are not, and so finds "
        "differences between equal systems far too often. Cite the pairwise comparisons instead.",
    )
