"""A report as HTML: the body of a page, or one self-contained file that prints well."""

from itertools import groupby
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from annotations.reports.cells import extract_common_n, format_interval, format_n, format_value
from annotations.reports.render.figures import IMAGE_FORMATS
from annotations.reports.render.sheets import tabulate_figure
from annotations.reports.render.svg import render_inline_svg
from annotations.reports.report import Cell, Figure, Report, Table

STYLESHEETS = ["lexeval.css", "reports/report.css"]
LONG_TEXT_LENGTH = 30


def render_body(report: Report, items_url: str = "", files_url: str = "") -> SafeString:
    """Render `report` for a page that also loads `reports/report.css`.

    Cells link to `items_url?FILTER`, and each table and figure to `files_url` + its file name.
    """
    sections = [
        {
            "section": section,
            "shown": [
                _get_context(b, items_url, files_url) for b in section.blocks if not b.folded
            ],
            "folded": [_get_context(b, items_url, files_url) for b in section.blocks if b.folded],
        }
        for section in report.sections
    ]
    # One notice explains each mark. Those go above the summary, and the others below it.
    warnings, small_print = report.notices[: len(report.marks)], report.notices[len(report.marks) :]
    context = {"report": report, "sections": sections, "items_url": items_url}
    context |= {"files_url": files_url, "warnings": warnings, "small_print": small_print}
    return mark_safe(render_to_string("reports/_body.html", context))


def render_file(report: Report) -> str:
    """Render `report` as a standalone, printable file. Folded blocks go in an appendix."""
    main = [
        s.model_copy(update={"blocks": [b for b in s.blocks if not b.folded]})
        for s in report.sections
    ]
    appendix = [
        (section, [_get_context(block, "", "") for block in section.blocks if block.folded])
        for section in report.sections
    ]
    styles = "\n".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLESHEETS)
    kept = [section for section in main if section.blocks or section.paragraphs]
    context = {
        "report": report,
        "body": render_body(report.model_copy(update={"sections": kept})),
        "appendix": [entry for entry in appendix if entry[1]],
        "styles": mark_safe(styles),
    }
    return render_to_string("reports/file.html", context)


def _get_context(block: Table | Figure, items_url: str, files_url: str) -> dict[str, Any]:
    if isinstance(block, Table):
        return {"block": block, "table": _render_table(block, items_url), "formats": ["tex", "csv"]}
    return {
        "block": block,
        "image": _render_image(block, items_url, files_url),
        "table": _render_table(tabulate_figure(block), items_url) if files_url else "",
        "formats": [*IMAGE_FORMATS, "csv"],
    }


def _render_image(figure: Figure, items_url: str, files_url: str) -> SafeString:
    """Render `figure`. A folded heat map has no links, so it is loaded lazily as an image."""
    if files_url and figure.folded and figure.chart == "heatmap":
        tag = '<img src="{}{}.png" alt="{}" loading="lazy">'
        return format_html(tag, files_url, figure.key, figure.title)
    return render_inline_svg(figure, items_url)


def _render_table(table: Table, items_url: str) -> SafeString:
    sizes, rows = extract_common_n(table)
    kinds = [_get_css_class([row[index] for row in rows]) for index in range(len(table.columns))]
    headings = format_html_join(
        "",
        '<th scope="col" class="{}">{} <small>{}</small></th>',
        zip(kinds, table.columns, sizes, strict=True),
    )
    body = ([_render_row(row, kinds, table.stubs, items_url)] for row in rows)
    return format_html(
        "<table><thead>{}<tr>{}</tr></thead><tbody>{}</tbody></table>",
        _render_spanners(table.spanners),
        headings,
        format_html_join("", "<tr>{}</tr>", body),
    )


def _get_css_class(column: list[Cell]) -> str:
    if any(cell.format != "text" for cell in column):
        return "figure"
    return "prose" if any(len(cell.text) > LONG_TEXT_LENGTH for cell in column) else "name"


def _render_spanners(names: list[str]) -> str:
    tags = {True: '<th colspan="{}" class="spanner">{}</th>', False: '<td colspan="{}">{}</td>'}
    parts = [format_html(tags[bool(name)], len(list(run)), name) for name, run in groupby(names)]
    return format_html("<tr>{}</tr>", mark_safe("".join(parts))) if parts else ""


def _render_row(row: list[Cell], kinds: list[str], stubs: int, items_url: str) -> SafeString:
    tags = {True: '<th scope="row" class="{}">{}</th>', False: '<td class="{}">{}</td>'}
    parts = [
        format_html(tags[index < stubs and bool(cell.text)], kind, _render_cell(cell, items_url))
        for index, (cell, kind) in enumerate(zip(row, kinds, strict=True))
    ]
    return mark_safe("".join(parts))


def _render_cell(cell: Cell, items_url: str) -> SafeString:
    markup = format_html("<strong>{}</strong>" if cell.strong else "{}", format_value(cell))
    if cell.items and items_url:
        markup = format_html('<a href="{}?{}">{}</a>', items_url, cell.items.query, markup)
    remark = cell.text if cell.format != "text" else ""
    details = [("remark", remark), ("interval", format_interval(cell)), ("n", format_n(cell))]
    small = format_html_join("", ' <small class="{}">{}</small>', (d for d in details if d[1]))
    return markup + small
