"""Builds a report from a judgement file, with the statistics of `agreement` and `compare`."""

from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal

import pandas as pd
from django.utils.text import slugify

from annotations.external_judgements import files
from annotations.external_judgements.comparison import FileComparison, compare_file
from annotations.protocols.common.outcomes import Outcome, standardise_outcome
from annotations.reports import cells
from annotations.reports.data.agreement_inputs import CategoricalRatings
from annotations.reports.report import Block, Figure, Report, Section, Series, Table
from annotations.reports.sections import agreement
from annotations.reports.sections.annotator_pairs import build_kappa_heatmaps, list_annotator_pairs
from annotations.reports.sections.comparisons import format_verdict, negate_diff, tabulate_pairs
from annotations.reports.sections.ratings import (
    tabulate_distribution,
    tabulate_z_scores,
)
from annotations.reports.sections.summary import (
    MAX_SUMMARY_PAIRS,
    format_agreement_summary,
    format_difference,
)
from annotations.statistics.comparisons import Comparison, SystemSummary
from simplifier.errors import InputError

DEFAULT_QUESTION = "answer"


@dataclass(frozen=True)
class QuestionResult:
    """The analyses that one question's answers support: agreement, a comparison, or both.

    `name` is empty in a file that has no column of questions.
    """

    key: str
    name: str
    ratings: CategoricalRatings | None
    comparison: FileComparison | None

    @property
    def standings(self) -> SystemSummary | None:
        return self.comparison.standings if self.comparison else None


def build_report(
    file: files.JudgementFile, options: files.ReadingOptions, title: str, crowd: bool
) -> tuple[Report, pd.DataFrame]:
    """Return the report on `file`, and the kappas of all pairs of annotators."""
    keys = {
        name: f"{number}-{slugify(name)[:30]}".rstrip("-")
        for number, name in enumerate(file.questions, 1)
    }
    questions = [
        _analyse_question(file.select(name or None), key, name, options, crowd)
        for name, key in (keys or {"": DEFAULT_QUESTION}).items()
    ]
    rating_sets = {q.name or DEFAULT_QUESTION: q.ratings for q in questions if q.ratings}
    compared = {q.name or DEFAULT_QUESTION: q.comparison for q in questions if q.comparison}
    sections = [_build_summary(questions, crowd)]
    if tables := [table for question in questions for table in _tabulate_systems(question)]:
        sections.append(Section(key="comparisons", title="Comparisons", blocks=tables))
    if rating_sets:
        sections.append(_build_agreement(list(rating_sets.values())))
    annotator_count = file.answers["annotator"].nunique()  # 0 for a table of counts.
    annotators = f"{annotator_count:,}" if annotator_count else "unknown"
    report = Report(
        title=title,
        subtitle=f"From {file.name}. Answers: {len(file.answers):,}. Annotators: {annotators}.",
        notices=list(dict.fromkeys(file.notes)),
        sections=sections,
        results={
            "agreement": {name: r.agreement.as_json() for name, r in rating_sets.items()},
            "comparisons": {name: result.as_json() for name, result in compared.items()},
        },
    )
    return report, list_annotator_pairs(list(rating_sets.values()))


def _analyse_question(
    file: files.JudgementFile, key: str, name: str, options: files.ReadingOptions, crowd: bool
) -> QuestionResult:
    """Words have no mean and measurements no categories, so one of the analyses may be None."""
    ratings = comparison = None
    if files.identifies_systems(file):
        try:
            comparison = compare_file(file, options, crowd)
        except InputError as error:
            file.notes.append(f"The systems were not compared. {error}")
    is_averaged = bool(comparison and comparison.ratings)
    try:
        options = replace(options, ordered=options.ordered or is_averaged)
        judgements, scale = files.prepare_judgements(file, options)
        scale = replace(scale, is_averaged=is_averaged)
        ratings = CategoricalRatings(key, name or "the answers", judgements, scale)
    except InputError as error:
        if comparison is None:
            raise
        file.notes.append(f"Agreement was not measured. {error}")
    return QuestionResult(key, name, ratings, comparison)


def _build_agreement(rating_sets: list[CategoricalRatings]) -> Section:
    blocks: list[Block] = [
        agreement.tabulate_agreement(rating_sets),
        *agreement.tabulate_categories(rating_sets),
        *(figure for ratings in rating_sets for figure in build_kappa_heatmaps(ratings)),
        agreement.tabulate_left_out(rating_sets),
    ]
    return Section(key="agreement", title="Agreement", blocks=blocks)


def _build_summary(questions: list[QuestionResult], crowd: bool) -> Section:
    compared = [(question, question.standings) for question in questions if question.standings]
    paragraphs = [_format_differences(*entry) for entry in compared]
    paragraphs += [format_agreement_summary(q.ratings) for q in questions if q.ratings]
    if any(pair.verdict_p is not None for _, standings in compared for pair in standings.pairs):
        scope = "and new annotators" if crowd else "judged by these same annotators"
        paragraphs.append(f"The tests have Holm’s correction, and speak of new sentences {scope}.")
    charts: list[Block] = [_chart_systems(*entry) for entry in compared]
    return Section(key="answer", title="The answer", paragraphs=paragraphs, blocks=charts)


def _format_differences(question: QuestionResult, standings: SystemSummary) -> str:
    different = [pair for pair in standings.pairs if pair.is_significant]
    different.sort(key=lambda pair: -abs(pair.diff.value or 0))
    sentences = [_format_margin(pair, standings.share) for pair in different[:MAX_SUMMARY_PAIRS]]
    if len(different) > MAX_SUMMARY_PAIRS:
        sentences.append(f"In all, {len(different)} of {len(standings.pairs)} pairs differ.")
    untested = [pair for pair in standings.pairs if pair.verdict_p is None]
    if not different and len(untested) < len(standings.pairs):
        sentences.append("No two systems were shown to differ.")
    if untested:
        scope = f"{len(untested)} of {len(standings.pairs)} pairs"
        if len(untested) == len(standings.pairs):
            scope = "The systems"
        sentences.append(f"{scope} could not be tested: {untested[0].diff.reason}.")
    opening = f"On {question.name}: " if question.name else ""
    return opening + (" ".join(sentences) or "There is only one system, so none were compared.")


def _format_margin(pair: Comparison, share: bool) -> str:
    ahead = (pair.diff.value or 0) > 0
    higher, lower, diff = (
        (pair.a, pair.b, pair.diff) if ahead else (pair.b, pair.a, negate_diff(pair.diff))
    )
    size = format_difference(diff, pair, "share" if share else "number", "points" * share)
    return f"{higher} scored higher than {lower} by {size}."


def _describe_score(
    question: QuestionResult, standings: SystemSummary
) -> tuple[str, Literal["share", "number"]]:
    subject = f" on {question.name}" if question.name else ""
    if standings.share:
        return f"Share of yes{subject}", "share"
    return f"Mean score{subject}", "number"


def _chart_systems(question: QuestionResult, standings: SystemSummary) -> Figure:
    name, format = _describe_score(question, standings)
    dots = [cells.estimate(estimate, format) for estimate in standings.systems.values()]
    return Figure(
        key=f"chart-{question.key}",
        title=f"{name}, by system",
        chart="dots",
        categories=list(standings.systems),
        series=[Series(name=name, cells=dots)],
        value_label=name + " (%)" * standings.share,
        note="Lines are 95% intervals.",
    )


def _tabulate_systems(question: QuestionResult) -> list[Block]:
    if not (standings := question.standings):
        return []
    name, format = _describe_score(question, standings)
    means = Table(
        key=f"systems-{question.key}",
        title=f"{name}, by system",
        columns=["System", "Percent" if standings.share else "Mean"],
        rows=[[cells.text(s), cells.estimate(e, format)] for s, e in standings.systems.items()],
        note="Over n answers, with 95% intervals.",
    )
    outcome = Outcome(question.key, name, "", itemgetter("score"), format)
    tables: list[Block] = [means, _tabulate_verdicts(outcome, standings)]
    if question.comparison and (ratings := question.comparison.ratings):
        labels = list(standings.systems)
        z_scores = tabulate_z_scores([(outcome, ratings)], labels, _omit_filter)
        z_pairs = _tabulate_verdicts(standardise_outcome(outcome), ratings.standardised)
        tables += [
            z_scores.model_copy(update={"key": f"z-scores-{question.key}"}),
            z_pairs.model_copy(update={"folded": True}),
            tabulate_distribution(question.key, question.name, ratings, labels, _omit_filter),
        ]
    return tables


def _omit_filter(**fields: object) -> None:
    """Return no filter for `fields`, because an upload has no items page."""


def _tabulate_verdicts(outcome: Outcome, standings: SystemSummary) -> Table:
    pairs = tabulate_pairs(f"comparisons-{outcome.key}", outcome, standings.pairs)
    pairs.columns.append("Verdict")
    pairs.spanners.append("")
    for row, pair in zip(pairs.rows, standings.pairs, strict=True):
        row.append(format_verdict(pair))
    return pairs.model_copy(update={"folded": False})
