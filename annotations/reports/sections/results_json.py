"""The main results, as `results.json` and the API give them."""

from typing import Any

from annotations.protocols.common.outcomes import standardise_outcome
from annotations.reports.data.analysis import Analysis
from annotations.reports.sections.notices import is_partial, list_notices
from annotations.reports.sections.reading import summarise_reading
from annotations.reports.sections.results import compute_strengths
from annotations.statistics.estimate import Estimate
from annotations.statistics.means import NO_JUDGEMENTS


def summarise_results(analysis: Analysis) -> dict[str, Any]:
    """Return the contents of `results.json` for `analysis`."""
    info = analysis.info
    return {
        "study": info.name,
        "protocol": info.protocol,
        "simulated": info.simulated,
        "partial": is_partial(analysis),
        "notices": list_notices(analysis),
        "judgements": len(analysis.answers),
        "planned": info.planned,
        "primary_outcome": analysis.primary.key,
        "verdict_test": "twoway_holm_p" if info.crowd else "holm_p",
        "agreement": _summarise_agreement(analysis),
        "systems": _summarise_systems(analysis),
        "pairs": [pair.as_json() for pair in analysis.compare(analysis.primary)],
        **_summarise_ratings(analysis),
        **summarise_reading(analysis),
    }


def _summarise_ratings(analysis: Analysis) -> dict[str, Any]:
    """Return the entry `ratings`, if the study has any. Their means are under `systems`."""
    ratings = {
        outcome.key: {k: v for k, v in summary.as_json().items() if not k.startswith("systems")}
        for outcome, summary in analysis.rating_summaries
    }
    return {"ratings": ratings} if ratings else {}


def _summarise_agreement(analysis: Analysis) -> dict[str, Any]:
    agreement = {r.key: r.agreement.as_json() for r in analysis.categorical_ratings}
    for ratings in analysis.pairwise_ratings:
        agreement[ratings.key] = {key: result.as_json() for key, result in ratings.overall.items()}
    return agreement


def _summarise_systems(analysis: Analysis) -> dict[str, Any]:
    columns = {outcome.key: analysis.estimate(outcome) for outcome in analysis.outcomes}
    for outcome, summary in analysis.rating_summaries:
        columns[standardise_outcome(outcome).key] = summary.standardised.systems
    columns["coverage"] = analysis.estimate_coverage(analysis.outputs)
    if analysis.protocol.has_rankings:
        columns["strength"] = compute_strengths(analysis)
    missing = Estimate(None, reason=NO_JUDGEMENTS)
    return {
        label: {key: column.get(label, missing).as_json() for key, column in columns.items()}
        for label in (
            analysis.labels if analysis.protocol.measures_reading else analysis.data.labels
        )
    }
