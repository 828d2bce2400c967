"""The opening summary: the best system, significant differences, and agreement."""

from itertools import groupby

from annotations.reports import cells
from annotations.reports.data.agreement_inputs import CategoricalRatings
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Figure, Format, Section, Series
from annotations.reports.sections.comparisons import negate_diff, sort_pairs
from annotations.statistics.comparisons import Comparison
from annotations.statistics.estimate import Estimate

MAX_SUMMARY_PAIRS = 3


def build_summary(analysis: Analysis) -> Section:
    """Return the summary section of `analysis`."""
    if analysis.answers.empty:
        message = "No judgement counts yet. Results appear here as annotators answer."
        return Section(key="answer", title="The answer", paragraphs=[message])
    paragraphs = [
        _format_no_winner(analysis) + _format_best(analysis),
        _format_differences(analysis),
        _format_agreement(analysis),
    ]
    blocks: list[Block] = [_chart_primary(analysis)] if analysis.labels else []
    return Section(
        key="answer", title="The answer", paragraphs=list(filter(None, paragraphs)), blocks=blocks
    )


def join_words(words: list[str]) -> str:
    """Join `words` as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _format_label(label: str) -> str:
    return "the original" if label == ORIGINAL else label


def _format_interval(result: Estimate, format: Format) -> str:
    if result.low is None or result.high is None:
        return "no interval yet"
    low, high = (cells.format_number(edge, format) for edge in (result.low, result.high))
    return f"95% interval {low} to {high}"


def _format_no_winner(analysis: Analysis) -> str:
    """Return a caveat if no pair differs, because the first sentence is the one most quoted."""
    tested = [pair for pair in analysis.compare(analysis.primary) if pair.verdict_p is not None]
    undecided = tested and not any(pair.is_significant for pair in tested)
    return "No system was clearly better. " if undecided else ""


def _format_best(analysis: Analysis) -> str:
    outcome, results = analysis.primary, analysis.estimate(analysis.primary)
    values = {
        label: cells.format_number(value, outcome.format)
        for label in analysis.ranked_labels
        if label != ORIGINAL and label in results and (value := results[label].value) is not None
    }
    if not values:
        return f"{len(analysis.answers):,} judgements have been collected."
    best, top = next(iter(values.items()))
    tied = [label for label in values if values[label] == top]
    result = top + "%" * (outcome.format == "share")
    if len(tied) > 1:
        return f"{join_words(tied)} were level on {outcome.title.lower()}, with {result}."
    verb = "scored best on" if len(values) > 1 else "was measured on"
    interval = _format_interval(results[best], outcome.format)
    return f"{best} {verb} {outcome.title.lower()}, with {result} ({interval})."


def _format_differences(analysis: Analysis) -> str:
    pairs = sort_pairs(analysis.compare(analysis.primary), analysis)
    tested = [pair for pair in pairs if pair.verdict_p is not None]
    if not tested:
        return "There are too few judgements yet to compare the systems." if pairs else ""
    different = [pair for pair in tested if pair.is_significant]
    undecided = [pair for pair in tested if not pair.is_significant]
    sentences = []
    if different and len(pairs) > 1:
        share = "All" if len(different) == len(pairs) else f"{len(different)} of the"
        sentences.append(
            f"{share} {len(pairs)} pairs {'differ' if len(different) > 1 else 'differs'}."
        )
    leads = [list(group) for _, group in groupby(different, lambda pair: pair.a)]
    sentences += [_format_lead(group, analysis) for group in leads[:MAX_SUMMARY_PAIRS]]
    if undecided:
        sentences.append(_format_undecided(undecided, bool(different), analysis))
    scope = "and new annotators" if analysis.info.crowd else "judged by these same annotators"
    sentences.append(f"The tests speak of new sentences {scope}.")
    return " ".join(sentences)


def _format_lead(pairs: list[Comparison], analysis: Analysis) -> str:
    """Describe one system's significant `pairs`, giving only the difference to the nearest."""
    nearest, *further = pairs
    leader = "The original" if nearest.a == ORIGINAL else nearest.a
    others = [_format_label(pair.b) for pair in further]
    if len(others) > MAX_SUMMARY_PAIRS:
        others = [f"{len(others)} others"]
    rest = f", and further ahead of {join_words(others)}" if others else ""
    margin = _format_margin(nearest, analysis)
    return f"{leader} was ahead of {_format_label(nearest.b)} by {margin}{rest}."


def _format_undecided(pairs: list[Comparison], some_differ: bool, analysis: Analysis) -> str:
    widest = max(pairs, key=lambda pair: abs(pair.diff.value or 0))
    between = f"{_format_label(widest.a)} and {_format_label(widest.b)}"
    size = _format_margin(widest, analysis)
    if len(pairs) == 1:
        return f"The gap between {between}, {size}, could be chance."
    opening = f"The other {len(pairs)} gaps" if some_differ else "Every gap"
    return f"{opening} could be chance. The widest, between {between}, was {size}."


def _format_margin(pair: Comparison, analysis: Analysis) -> str:
    outcome, diff = analysis.primary, pair.diff
    if outcome.lower_is_better:
        diff = negate_diff(diff)
    unit = "points" if outcome.format == "share" or outcome.bounds else "places"
    if outcome.is_logarithm:
        unit = "log units"
    return format_difference(diff, pair, outcome.format, unit)


def format_difference(diff: Estimate, pair: Comparison, format: Format, unit: str) -> str:
    """Return `diff` in `format` and `unit`, with its interval and the corrected p of `pair`."""
    p = cells.format_number(pair.verdict_p or 0, "p")
    p = f"p < {p[1:]}" if p.startswith("<") else f"p = {p}"
    size = f"{cells.format_number(diff.value or 0, format)} {unit}".strip()
    return f"{size} ({_format_interval(diff, format)}; corrected {p})"


def _format_agreement(analysis: Analysis) -> str:
    sentences = []
    for ratings in analysis.pairwise_ratings:
        if analysis.protocol.has_rankings:
            subject = "Agreement between rankings (Kendall’s W)"
            result = ratings.overall["kendall_w"]
            template = "{:.2f}, where 1 means that everyone gave the same order"
        else:
            subject = "The chance that two annotators typed the same word"
            result, template = ratings.overall["observed"], "{:.0%}"
        sentences.append(_format_estimate(subject, result, template))
    return " ".join([*sentences, *map(format_agreement_summary, analysis.categorical_ratings)])


def format_agreement_summary(ratings: CategoricalRatings) -> str:
    """Return one sentence on the agreement in `ratings`."""
    result = ratings.agreement
    same = f"two annotators gave the same answer {result.observed.value or 0:.0%} of the time"
    if result.kappa_label:
        detail = f"{result.kappa_label} ({ratings.measure} {{:z.2f}}; {same})"
    elif ratings.scale.is_interval:  # Identical answers are not expected of a slider.
        detail = f"{{:z.2f}} ({ratings.measure})"
    else:
        detail = f"{{:z.2f}} ({ratings.measure}; {same})"
    sentence = _format_estimate(f"Agreement on {ratings.title}", result.primary, detail)
    icc = result.icc_average if ratings.scale.is_averaged else None
    if icc and icc.value is not None:
        sentence += f" An item’s average rating had a reliability (ICC) of {icc.value:z.2f}."
    return sentence


def _format_estimate(subject: str, result: Estimate, template: str) -> str:
    if result.value is None:
        return f"{subject} is undefined: {result.reason}."
    return f"{subject} was {template.format(result.value)}."


def _chart_primary(analysis: Analysis) -> Figure:
    outcome, results = analysis.primary, analysis.estimate(analysis.primary)
    dots = [
        cells.score(results.get(label), outcome, ItemFilter(system=label))
        for label in analysis.ranked_labels
    ]
    return Figure(
        key="answer",
        title=f"{outcome.title} by system",
        chart="dots",
        categories=analysis.ranked_labels,
        series=[Series(name=outcome.title, cells=dots)],
        value_label=outcome.title
        + (
            " (%)" if outcome.format == "share" else " (lower is simpler)" * outcome.lower_is_better
        ),
        note=f"{outcome.title}: {outcome.definition}. Lines are 95% intervals.",
    )
