"""The papers' percentages, as cells."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from annotations.protocols.common.outcomes import Outcome, get_answer_column
from annotations.protocols.pairs import SIMPLER
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import ALL_ITEMS, ItemFilter
from annotations.reports.report import Cell

MERGING_TIES = "merging ties"
FLIPPED_NOTE = (
    f" “{MERGING_TIES.capitalize()}” flips the answers given with the original first, so that "
    "“not simpler” there counts for the output although it may mean “equally simple”."
)


def score_flipped(judged: pd.DataFrame) -> pd.Series:
    """Score the simplicity answers in `judged`, counting "not_harder" as simpler."""
    answers = judged[get_answer_column("simplicity")]
    return answers.isin(["simpler", "not_harder"]).astype(float).where(answers.notna())


FLIPPED = replace(SIMPLER, key="simpler_flipped", score=score_flipped)


def format_shares(
    analysis: Analysis, outcome: Outcome, banding: Banding | None = None, band: str = ""
) -> dict[str, Cell]:
    """Return each system's cell for `outcome`, over all outputs or one `band` of `banding`."""
    if banding is None:
        estimates, items = analysis.estimate(outcome), ALL_ITEMS
    else:
        estimates = analysis.estimate(outcome, banding.get_mask(band))
        items = ItemFilter(by=banding.name, band=band)
    # The flipped shares are none of the study's outcomes, so the index has no column for them.
    items = (
        items.narrow(scored=outcome.key) if outcome in analysis.outcomes else items.narrow(judged=1)
    )
    return {
        label: cells.estimate(estimates.get(label), "share", items.narrow(system=label))
        for label in analysis.labels
    }


def highlight_maximum(column: Sequence[Cell]) -> None:
    """Set `strong` on the cells of `column` that have its maximum value."""
    highest = max((cell.value for cell in column if cell.value is not None), default=None)
    for cell in column:
        cell.strong = cell.value is not None and cell.value == highest
