"""Tables of numeric ratings: z-scores and distributions. Studies and uploads share them."""

from collections.abc import Callable, Sequence

from annotations.protocols.common.outcomes import Outcome, standardise_outcome
from annotations.reports import cells
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Table
from annotations.statistics.ratings import RatingSummary

# Returns the filter for the given `ItemFilter` fields, or None if the report has no items page.
FilterFactory = Callable[..., ItemFilter | None]

Z_SCORE_DEFINITION = (
    "A z-score is a rating less its annotator’s mean, divided by their population standard "
    "deviation, so 0 is an average rating."
)


def tabulate_z_scores(
    summaries: Sequence[tuple[Outcome, RatingSummary]],
    labels: Sequence[str],
    make_filter: FilterFactory,
) -> Table:
    """Return the mean z-score of each system in `labels` on each outcome of `summaries`."""
    rows = [
        [
            cells.text(label),
            *(
                cells.estimate(
                    summary.standardised.systems.get(label),
                    "number",
                    make_filter(system=label, scored=standardise_outcome(outcome).key),
                )
                for outcome, summary in summaries
            ),
        ]
        for label in labels
    ]
    warnings = [
        f"{outcome.title}: {warning}" if len(summaries) > 1 else warning
        for outcome, summary in summaries
        for warning in summary.warnings
    ]
    return Table(
        key="z-scores",
        title="Z-scores by system",
        columns=["System", *(outcome.title for outcome, _ in summaries)],
        rows=rows,
        note=" ".join(["Brackets hold 95% intervals.", Z_SCORE_DEFINITION, *warnings]),
    )


def tabulate_distribution(
    key: str, name: str, summary: RatingSummary, labels: Sequence[str], make_filter: FilterFactory
) -> Table:
    """Return the share of each rating in `summary` for each system in `labels`.

    `key` is the question's key, and `name` is its name in the title.
    """
    rows = [
        [
            cells.text(label),
            *(
                cells.estimate(
                    shares.get(label), "share", make_filter(system=label, question=key, answer=bin)
                )
                for bin, shares in summary.distribution.items()
            ),
        ]
        for label in labels
    ]
    return Table(
        key=f"answers-{key}",
        title=f"Distribution of ratings{f' on {name}' if name else ''}",
        columns=["System", *summary.distribution],
        rows=rows,
        note="Percent of n ratings, with 95% intervals.",
    )
