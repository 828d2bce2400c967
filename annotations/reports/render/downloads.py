"""Every file that can be made from a report, by name."""

import json
from collections.abc import Callable
from functools import partial

import pandas as pd
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from annotations.reports.render import html, latex, sheets
from annotations.reports.render.figures import IMAGE_FORMATS, render_figure
from annotations.reports.render.pairs import FULL_MAP_FORMATS, render_full_map
from annotations.reports.report import Figure, Report, Table

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "tex": "application/x-tex; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


# Loads `ReportArtifacts.pairs`, which only the full heat maps need.
ReadPairs = Callable[[], pd.DataFrame]


def list_downloads(
    report: Report, read_pairs: ReadPairs = pd.DataFrame
) -> dict[str, Callable[[], bytes]]:
    """Return a render function for each file of `report`, by bundle path. Names are unique."""
    files: dict[str, Callable[[], bytes]] = {
        "report.html": lambda: html.render_file(report).encode(),
        "report.xlsx": lambda: sheets.render_xlsx(report),
        "report.tex": lambda: latex.render_document(report).encode(),
        "report.json": lambda: report.model_dump_json(indent=1).encode(),
        "results.json": lambda: json.dumps(report.results, indent=2, ensure_ascii=False).encode(),
    }
    if "methods" in report.section_keys:
        files["methods.txt"] = lambda: _render_methods(report).encode()
    for block in report.iter_blocks():
        files |= _list_block_files(block, report.marks)
    for figure in report.figures:
        for format in FULL_MAP_FORMATS if figure.whole else ():
            render = partial(render_full_map, figure, read_pairs, format, report.marks)
            files[f"figures/{figure.key}-all.{format}"] = render
    return files


def _list_block_files(block: Table | Figure, marks: list[str]) -> dict[str, Callable[[], bytes]]:
    if isinstance(block, Table):
        return {
            f"tables/{block.key}.csv": lambda: sheets.render_csv(block, marks),
            f"tables/{block.key}.tex": lambda: latex.render_table(block, marks).encode(),
        }
    return {
        f"figures/{block.key}.csv": lambda: sheets.render_csv(sheets.tabulate_figure(block), marks),
        **{
            f"figures/{block.key}.{f}": partial(render_figure, block, f, marks)
            for f in IMAGE_FORMATS
        },
    }


def _render_methods(report: Report) -> str:
    methods = next(section for section in report.sections if section.key == "methods")
    lines = [" ".join([*methods.paragraphs, *report.notices])]
    if isinstance(datasheet := report.find_block("datasheet"), Table):
        lines += ["", datasheet.title, *(f"- {a.text}: {b.text}" for a, b in datasheet.rows)]
    return "\n".join([*lines, ""])


def send_download(
    report: Report, read_pairs: ReadPairs, name: str, free_text: bool = False
) -> HttpResponse:
    """Return the file `name` of `report`, such as `agreement.tex`, as an attachment.

    A table of free-text answers is sent under its own name, but is part of the whole report's files
    only if `free_text` is set.
    """
    paths = list_downloads(report, read_pairs)
    if not free_text:
        paths |= list_downloads(report.drop_free_text(), read_pairs)
    files = {path.rpartition("/")[2]: render for path, render in paths.items()}
    if name not in files:
        raise Http404("This report has no such file.")
    disposition = content_disposition_header(as_attachment=True, filename=name)
    content_type = CONTENT_TYPES[name.rpartition(".")[2]]
    return HttpResponse(files[name](), content_type, headers={"Content-Disposition": disposition})
