"""Tables 1 to 3 of the FrenLyS paper, against the gold that the study's own judgements give."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from annotations.protocols.validation import VALID
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Cell, Table
from simplifier.metrics.definitions import Tally, tally_ranking, tally_stage
from simplifier.metrics.gold import Gold
from simplifier.metrics.uncertainty import estimate_ratio
from simplifier.systems.frenlys import FrenlysOptions

GENERATORS = {
    "resyf": "ReSyf",
    "fasttext": "FastText",
    "mlm": "Masked model",
    "mlm+resyf": "Masked model + ReSyf",
    "mlm+fasttext": "Masked model + FastText",
    "union": "All generators",
}
SELECTORS = {"pos": "POS", "sentence": "FastText Sentence", "word": "FastText Word"}
RANKERS = {"frequency": "Frequency", "senses": "Senses", "svm": "SVM", "none": "No ranker"}
STAGE_METRICS = {"Pot.": "potential", "Prec.": "precision", "Rec.": "recall", "F1": "f1"}
RANKING_METRICS = {"TR-1": "TRank@1", "Rec-2": "recall@2", "Rec-3": "recall@3"}
STAGE_NOTE = (
    "Over the candidates pooled in this study. Gold is those that most annotators accepted, or "
    "as experts settled; a tied one is left out. Targets that await a judgement are left out."
)

# For each system's label and each target, its candidates in order.
Candidates = dict[tuple[str, int], list[str]]


def build_blocks(analysis: Analysis, bandings: dict[str, Banding]) -> list[Block]:
    """Return the paper's tables that `analysis` has data for. `bandings` is unused."""
    defaults = FrenlysOptions().model_dump()
    runs = {s.label: defaults | s.options for s in analysis.info.systems if s.system == "frenlys"}
    if VALID in analysis.outcomes:
        return _tabulate_stages(analysis, runs)
    if analysis.protocol.has_rankings and analysis.protocol.yields_gold:
        return [_tabulate_rankers(analysis, runs)]
    return []


def _tabulate_stages(analysis: Analysis, runs: dict[str, dict[str, Any]]) -> list[Block]:
    selectors = {
        label: SELECTORS[options["selector"]]
        for label, options in runs.items()
        if options["generator"] == "union" and options["selector"] != "none"
    }
    generators = {
        label: _format_generator(runs[label]) if label in runs else label
        for label in analysis.data.labels
        if label not in selectors
    }
    golds, candidates = _derive_gold(analysis)
    return [
        Table(
            key=f"frenlys-table-{number}",
            title=f"FrenLyS table {number}: {subject}",
            columns=[heading, *STAGE_METRICS],
            rows=_score_runs(names, golds, candidates, tally_stage, list(STAGE_METRICS.values())),
            note=STAGE_NOTE,
        )
        for number, subject, heading, names in (
            (1, "substitution generation", "Generator", generators),
            (2, "substitution selection, from all generators", "Selector", selectors),
        )
        if names
    ]


def _format_generator(options: dict[str, Any]) -> str:
    """The paper scores generators before any selection, so a selector is named."""
    names = [GENERATORS[options["generator"]], SELECTORS.get(options["selector"])]
    return ", then ".join(filter(None, names))


def _derive_gold(analysis: Analysis) -> tuple[dict[int, Gold], Candidates]:
    items, answers = analysis.data.items, analysis.answers
    share = items["item"].map(VALID.score(answers).groupby(answers["item"]).mean())
    share = items["settled"].astype(float).fillna(share)
    pending = set(items["target"][share.isna()])
    accepted = items[share > 0.5].groupby("target")["item"].agg(list)
    golds = {
        target: Gold("", dict.fromkeys(map(str, accepted.get(target, [])), 1))
        for target in analysis.data.targets["target"]
        if target not in pending
    }
    credits = analysis.data.credits
    return golds, _list_candidates(
        credits[credits["item"].isin(items["item"][share != 0.5])], "item"
    )


def _tabulate_rankers(analysis: Analysis, runs: dict[str, dict[str, Any]]) -> Table:
    ranks = analysis.rankings[analysis.rankings["option"] >= analysis.protocol.ranks_original]
    means = ranks.groupby(["item", "option"])["rank"].mean()
    levels: dict[int, dict[str, float]] = defaultdict(dict)
    targets = analysis.data.items.set_index("item")["target"].to_dict()
    for (item, option), level in means.groupby("item").rank(method="dense").items():
        levels[targets[item]][str(option)] = level
    golds = {target: Gold("", ranked) for target, ranked in levels.items()}
    credits = analysis.data.credits
    candidates = _list_candidates(
        credits[credits["option"] >= analysis.protocol.ranks_original], "option"
    )
    # Recall@i is defined only if i of a system's candidates were ranked.
    metrics = dict(list(RANKING_METRICS.items())[: max(map(len, candidates.values()), default=1)])
    names = {s: RANKERS[runs[s]["ranker"]] if s in runs else s for s in analysis.data.labels}
    return Table(
        key="frenlys-table-3",
        title="FrenLyS table 3: substitution ranking",
        columns=["Ranker", *metrics],
        rows=_score_runs(names, golds, candidates, tally_ranking, list(metrics.values())),
        note="Gold is the annotators’ mean rank, with ties kept and without the original. TR-1: "
        "the first candidate is the simplest. Rec-i: the share of the i simplest that are in the "
        "first i places, for targets with more than i candidates.",
    )


def _list_candidates(credits: pd.DataFrame, column: str) -> Candidates:
    candidates = defaultdict(list)
    ordered = credits.sort_values("position").drop_duplicates(["system", "target", column])
    for label, target, candidate in ordered[["system", "target", column]].itertuples(index=False):
        candidates[label, target].append(str(candidate))
    return dict(candidates)


def _score_runs(
    names: dict[str, str],
    golds: dict[int, Gold],
    candidates: Candidates,
    tally: Callable[[Gold, list[str]], Tally],
    metrics: list[str],
) -> list[list[Cell]]:
    """Return one row per system, headed by the paper's name for it if that is unique."""
    counts, rows = Counter(names.values()), []
    for label, name in names.items():
        tallies = [tally(gold, candidates.get((label, t), [])) for t, gold in golds.items()]
        row = [cells.text(name if counts[name] == 1 else label)]
        for metric in metrics:
            ratio = estimate_ratio(np.array([t[metric] for t in tallies], float).reshape(-1, 2))
            row.append(
                cells.number(
                    ratio.value,
                    "number",
                    low=ratio.low,
                    high=ratio.high,
                    n=ratio.n,
                    items=ItemFilter(system=label),
                    reason="no judged target counts",
                )
            )
        rows.append(row)
    return rows
