"""Correlation between automatic scores and human scores."""

from dataclasses import dataclass, replace

import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import AUTOMATIC_SCORES
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.index import GOLD
from annotations.reports.report import Cell, Section, Table
from annotations.statistics.correlation import compute_correlation
from annotations.statistics.means import estimate_by
from simplifier.metrics import RatioEstimate
from simplifier.metrics.resampling import Resampling


@dataclass(frozen=True)
class _AutomaticScores:
    title: str
    outputs: pd.DataFrame  # `output`, `sentence`, and a column for each score.
    systems: pd.DataFrame  # Indexed by label, with only those columns.
    filter_key: str | None  # The value of `ItemFilter.scored` that selects the outputs.
    note: str


def build_automatic(analysis: Analysis) -> Section | None:
    """Return the section for `analysis`, or None if no judged output has an automatic score."""
    # If the answers are about targets, nobody saw the outputs, which are what is scored.
    if analysis.primary.on_target:
        return None
    has_sentences = bool(analysis.data.sentence_scores)
    blocks = _tabulate_sentences(analysis) if has_sentences else _tabulate_words(analysis)
    title = "Automatic against human scores"
    return Section(key="automatic", title=title, blocks=list(blocks)) if blocks else None


def _tabulate_words(analysis: Analysis) -> list[Table]:
    outputs = analysis.outputs_with_gold
    if outputs.empty:
        return []
    outputs = outputs[["sentence", "system", "output", *AUTOMATIC_SCORES]]
    systems = outputs.groupby("system", observed=True)[AUTOMATIC_SCORES].mean()
    correlations = _tabulate_correlations(
        analysis,
        analysis.primary,
        _AutomaticScores("scores against gold", outputs, systems, GOLD, "Gold itself is left out."),
    )
    return [_tabulate_scores(analysis, outputs.assign(annotator=float("nan"))), correlations]


def _tabulate_sentences(analysis: Analysis) -> list[Table]:
    from simplifier.metrics.sentences import get_title

    runs = analysis.data.sentence_scores
    sample = Resampling(list(runs.values()))
    estimates = {label: sample.estimate(index) for index, label in enumerate(runs)}
    titles = {name: get_title(name) for run in runs.values() for name in run}
    values = pd.concat(
        pd.DataFrame({titles[name]: tally.row_values for name, tally in run.items()}).assign(
            system=label, target=analysis.data.targets["target"].to_numpy()
        )
        for label, run in runs.items()
    )
    systems = pd.DataFrame(
        [{titles[name]: tally.value for name, tally in run.items()} for run in runs.values()],
        index=list(runs),
    )
    outputs = analysis.outputs[["target", "sentence", "system", "output"]].merge(values)
    note = "An output's score is the corpus formula on that one sentence. References are left out."
    scores = _AutomaticScores("sentence scores", outputs, systems, None, note)
    human = analysis.estimate(analysis.primary)
    table = Table(
        key="automatic-scores",
        title="Sentence scores beside the human result",
        columns=["System", analysis.primary.title, *titles.values()],
        rows=[
            [
                cells.text(label),
                cells.score(human.get(label), analysis.primary, ItemFilter(system=label)),
                *(_make_cell(estimates[label].get(name), label) for name in titles),
            ]
            for label in analysis.ranked_labels
            if label in runs
        ],
        note="Over the n sampled sentences, as annotators saw them, with bootstrap intervals.",
        folded=True,
    )
    questions = {question.key for question in analysis.info.questions}
    scales = [each for each in analysis.outcomes[1:] if each.bounds and each.key in questions]
    outcomes = [analysis.primary, *scales]
    return [table, *(_tabulate_correlations(analysis, each, scores) for each in outcomes)]


def _make_cell(score: RatioEstimate | None, label: str) -> Cell:
    if score is None or score.value is None:
        return cells.number(None, "number", reason="no scores")
    items = ItemFilter(system=label)
    return cells.number(
        score.value, "number", low=score.low, high=score.high, n=score.n, items=items
    )


def _tabulate_scores(analysis: Analysis, outputs: pd.DataFrame) -> Table:
    columns = [estimate_by(outputs.assign(score=outputs[name])) for name in AUTOMATIC_SCORES]
    human = analysis.estimate(analysis.primary)
    return Table(
        key="automatic-scores",
        title="Scores against gold beside the human result",
        columns=["System", analysis.primary.title, *AUTOMATIC_SCORES],
        rows=[
            [
                cells.text(label),
                cells.score(human.get(label), analysis.primary, ItemFilter(system=label)),
                *(
                    cells.estimate(c[label], "share", ItemFilter(system=label, scored=GOLD))
                    for c in columns
                ),
            ]
            for label in analysis.ranked_labels
            if label in columns[0]
        ],
        note="The TSAR-2022 scores, in percent, over the n sampled targets that have gold.",
        folded=True,
    )


def _tabulate_correlations(analysis: Analysis, outcome: Outcome, scores: _AutomaticScores) -> Table:
    judgements = analysis.score(outcome)
    judged = judgements[judgements["annotator"].notna()].groupby("output")["score"].mean()
    outputs = scores.outputs.assign(human=scores.outputs["output"].map(judged))
    means = {label: result.value for label, result in analysis.estimate(outcome).items()}
    systems = scores.systems.assign(human=[means.get(label) for label in scores.systems.index])
    rows = []
    for name in scores.systems:
        by_output, by_system = (
            compute_correlation(frame.rename(columns={name: "automatic"}))
            for frame in (outputs, systems)
        )
        row = [
            cells.estimate(estimate, "coefficient", ItemFilter(scored=scores.filter_key, judged=1))
            for estimate in (by_output.pearson, by_output.spearman)
        ]
        # The systems are not a random sample, so intervals do not apply.
        items = ItemFilter(scored=scores.filter_key)
        row += [
            cells.estimate(replace(estimate, low=None, high=None), "coefficient", items)
            for estimate in (by_system.pearson, by_system.spearman)
        ]
        rows.append([cells.text(name), *row])
    is_primary = outcome is analysis.primary
    return Table(
        key="automatic-correlations" + ("" if is_primary else f"-{outcome.key}"),
        title=f"Correlation of {scores.title} with {outcome.title.lower()}",
        columns=["Score", "Pearson", "Spearman", "Pearson", "Spearman"],
        spanners=["", *["Across judged outputs"] * 2, *["Across systems"] * 2],
        rows=rows,
        note=scores.note
        + " A lower rank is better, so tracking shows as a negative correlation."
        * analysis.protocol.has_rankings,
        folded=not is_primary,
    )
