"""Cell constructors, and the number formatting that all renderers share."""

import math

from annotations.protocols.common.outcomes import Outcome
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Cell, Format, Table
from annotations.statistics.estimate import SIGNIFICANCE, Estimate

UNDEFINED = "undefined"
UNITS = "Brackets hold 95% intervals, and shares are percentages."


def text(value: object, items: ItemFilter | None = None) -> Cell:
    """Return a text cell of `value`, linked to `items`."""
    return Cell(text=str(value), items=items)


def count(value: int, items: ItemFilter | None = None, n: int | None = None) -> Cell:
    """Return a cell for the count `value` out of `n`, linked to `items` unless it is 0."""
    return Cell(format="count", value=value, n=n, items=items if value else None)


def number(
    value: float | None,
    format: Format,
    *,
    low: float | None = None,
    high: float | None = None,
    n: int | None = None,
    items: ItemFilter | None = None,
    reason: str | None = None,
) -> Cell:
    """Return a numeric cell. A `value` of None or NaN is undefined, explained by `reason`."""
    value = _to_finite(value)
    return Cell(
        format=format,
        value=value,
        low=_to_finite(low),
        high=_to_finite(high),
        n=n,
        items=items,
        text=(reason or "no judgements") if value is None else "",
    )


def estimate(result: Estimate | None, format: Format, items: ItemFilter | None = None) -> Cell:
    """Return a cell for `result`, linked to `items` unless its n is 0."""
    result = result or Estimate(None)
    if format == "points":
        result = result.clip(-1, 1)
    return number(
        result.value,
        format,
        low=result.low,
        high=result.high,
        n=result.n,
        items=items if result.n else None,
        reason=result.reason,
    )


def score(result: Estimate | None, outcome: Outcome, items: ItemFilter) -> Cell:
    """Return a cell for `result`, linked to those of `items` that `outcome` scores."""
    if result is None and items.system == ORIGINAL and outcome.per_target:
        return text("")
    clipped = result and result.clip(outcome.minimum, outcome.maximum)
    return estimate(clipped, outcome.format, items.narrow(scored=outcome.key))


def _to_finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def format_number(value: float, format: Format) -> str:
    """Return `value` as display text in `format`."""
    match format:
        case "share":
            formatted = f"{100 * value:z.1f}"
        case "points":
            formatted = f"{100 * value:+z.1f}"
        case "coefficient":
            formatted = f"{value:z.3f}"
        case "count":
            formatted = f"{value:,.0f}"
        case "p":
            # "0.050" would not show whether the value is below the significance level.
            digits = 4 if round(value, 3) == SIGNIFICANCE else 3
            formatted = "<0.001" if value < 0.001 else f"{value:.{digits}f}"
        case _:
            formatted = f"{value:z.2f}"
    return formatted.replace("-", "−")


def format_value(cell: Cell) -> str:
    """Return the text or formatted number of `cell`."""
    if cell.format == "text":
        return cell.text
    return UNDEFINED if cell.value is None else format_number(cell.value, cell.format)


def format_interval(cell: Cell) -> str:
    """Return the interval of `cell` in brackets, or "" if it has none."""
    if cell.value is None or cell.low is None or cell.high is None:
        return ""
    return f"[{format_number(cell.low, cell.format)}, {format_number(cell.high, cell.format)}]"


def format_n(cell: Cell) -> str:
    """Return the sample size of `cell` as text, or "" if it has none."""
    return "" if cell.n is None else f"n = {cell.n:,}"


def extract_common_n(table: Table) -> tuple[list[str], list[list[Cell]]]:
    """Return each column's n where it is constant in `table`, and the rows without those."""
    sizes = [{cell.n for cell in column} - {None} for column in zip(*table.rows, strict=True)]
    common = [ns.pop() if len(ns) == 1 else None for ns in sizes] or [None] * len(table.columns)
    rows = [
        [
            cell if n is None else cell.model_copy(update={"n": None})
            for cell, n in zip(row, common, strict=True)
        ]
        for row in table.rows
    ]
    return [format_n(Cell(n=n)) for n in common], rows
