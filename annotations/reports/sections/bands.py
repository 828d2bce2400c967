"""Every result by band."""

from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Cell, Section, Table
from annotations.reports.sections.results import build_result_rows, list_result_columns


def build_bands(analysis: Analysis, bandings: list[Banding]) -> Section | None:
    """Return the results of `analysis` for each of `bandings`, or None if there are none."""
    if not bandings or not analysis.data.labels:
        return None
    summaries: list[Block] = []
    details: list[Block] = []
    for banding in bandings:
        rows = {
            band: build_result_rows(
                analysis, banding.get_mask(band), ItemFilter(by=banding.name, band=band)
            )
            for band in banding.bands
        }
        summaries.append(_tabulate_primary(analysis, banding, rows, folded=len(summaries) >= 2))
        details.append(_tabulate_all(analysis, banding, rows))
    return Section(key="bands", title="Bands", blocks=summaries + details)


def _tabulate_primary(
    analysis: Analysis, banding: Banding, rows: dict[str, list[list[Cell]]], folded: bool
) -> Table:
    primary = {(row[0].text, band): row[1] for band in rows for row in rows[band]}
    return Table(
        key=f"by-{banding.key}",
        title=f"{analysis.primary.title} by {banding.phrase}",
        columns=["System", *rows],
        spanners=["", *[banding.name] * len(rows)],
        rows=[
            [cells.text(label), *(primary.get((label, band), cells.text("")) for band in rows)]
            for label in analysis.ranked_labels
        ],
        note=f"{cells.UNITS} {banding.note}".strip(),
        folded=folded,
    )


def _tabulate_all(analysis: Analysis, banding: Banding, rows: dict[str, list[list[Cell]]]) -> Table:
    return Table(
        key=f"results-by-{banding.key}",
        title=f"All results by {banding.phrase}",
        columns=[banding.name, "System", *list_result_columns(analysis)],
        stubs=2,
        rows=[[cells.text(band), *row] for band in rows for row in rows[band]],
        note=f"{cells.UNITS} {banding.note}".strip(),
        folded=True,
    )
