"""Tables as CSV and XLSX: numbers stay numbers, and text is never run as a formula."""

import io
import re
from collections.abc import Sequence
from typing import Any

import pandas as pd
import xlsxwriter

from annotations.reports.cells import UNDEFINED
from annotations.reports.report import Cell, Figure, Report, Table

Value = str | float | int | None

_FORMULA = re.compile(r"(?![+-]?\d+(\.\d+)?$)[=+\-@\t\r]")
_NUMBER_FORMATS = {
    "share": "0.0%",
    "points": "+0.0%;-0.0%;0.0%",
    "count": "#,##0",
    "number": "0.00",
}


def escape_formula(value: Any) -> Any:
    """Prefix `value` with an apostrophe if a spreadsheet would evaluate it from a CSV file."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def escape_formulas(frame: pd.DataFrame) -> pd.DataFrame:
    """Return `frame` with `escape_formula` applied to its headings and text cells."""
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        changes = {
            old: new for old in frame[name].dropna().unique() if (new := escape_formula(old)) != old
        }
        if changes:
            safe[name] = frame[name].astype(object).map(changes).fillna(frame[name].astype(object))
    return safe.rename(columns=escape_formula)


def tabulate_figure(figure: Figure) -> Table:
    """Return the data of `figure` as a table."""
    return Table(
        key=figure.key,
        title=figure.title,
        columns=[figure.value_label, *figure.categories],
        rows=[[Cell(text=series.name), *series.cells] for series in figure.series],
        note=figure.note,
    )


def flatten_table(table: Table) -> list[tuple[str, str, list[Value]]]:
    """Return (heading, format, values) per column of `table`; intervals and n get their own."""
    columns = []
    for index, heading in enumerate(table.columns):
        if table.spanners and table.spanners[index]:
            heading = f"{table.spanners[index]}: {heading}"
        columns += _flatten_column(heading, [row[index] for row in table.rows])
    return columns


def _flatten_column(heading: str, cells: list[Cell]) -> list[tuple[str, str, list[Value]]]:
    formats = {cell.format for cell in cells} - {"text"}
    format = formats.pop() if len(formats) == 1 else "coefficient"
    parts: list[tuple[str, str, list[Value]]] = [
        (f"{heading} low", format, [cell.low for cell in cells]),
        (f"{heading} high", format, [cell.high for cell in cells]),
        (f"{heading} n", "count", [cell.n for cell in cells]),
        (
            f"{heading} note",
            "text",
            [c.text or None if c.format != "text" else None for c in cells],
        ),
    ]
    used = [part for part in parts if any(value is not None for value in part[2])]
    return [(heading, format, [_read_value(cell) for cell in cells]), *used]


def _read_value(cell: Cell) -> Value:
    if cell.format == "text":
        return cell.text
    if cell.value is None:
        return UNDEFINED
    return round(cell.value) if cell.format == "count" else cell.value


def render_csv(table: Table, marks: Sequence[str] = ()) -> bytes:
    """Return `table` as CSV, with `marks` in a column of their own."""
    columns = flatten_table(table)
    if marks:
        columns.append(("Caution", "text", [". ".join(marks)] * len(table.rows)))
    rows = zip(*(map(escape_formula, values) for _, _, values in columns), strict=True)
    headings = [escape_formula(heading) for heading, _, _ in columns]
    frame = pd.DataFrame(list(rows), columns=headings, dtype=object)
    return frame.to_csv(index=False).encode("utf-8-sig")  # Excel needs the BOM for UTF-8.


def render_xlsx(report: Report) -> bytes:
    """Return `report` as a workbook: a summary, then one sheet per table or figure."""
    output = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as book:
        styles = {name: book.add_format({"num_format": f}) for name, f in _NUMBER_FORMATS.items()}
        styles["coefficient"] = styles["p"] = book.add_format({"num_format": "0.000"})
        styles["heading"] = book.add_format({"bold": True, "text_wrap": True, "bottom": 1})
        styles["title"] = book.add_format({"bold": True, "font_size": 13})
        styles["prose"] = book.add_format({"text_wrap": True, "valign": "top"})
        summary = book.add_worksheet("Summary")
        tables = [b if isinstance(b, Table) else tabulate_figure(b) for b in report.iter_blocks()]
        names = [f"{number} {table.key}"[:31] for number, table in enumerate(tables, 1)]
        _write_summary(summary, report, dict(zip(names, tables, strict=True)), styles)
        for name, table in zip(names, tables, strict=True):
            _write_table(book.add_worksheet(name), table, report.marks, styles)
    return output.getvalue()


def _write_summary(sheet: Any, report: Report, tables: dict[str, Table], styles: Any) -> None:
    sheet.set_column(0, 0, 120)
    sheet.write_string(0, 0, report.title, styles["title"])
    prose = [line for section in report.sections for line in section.paragraphs]
    lines = [report.subtitle, *report.notices, *prose, ""]
    for row, line in enumerate(lines, 1):
        sheet.write_string(row, 0, line, styles["prose"])
    for row, (name, table) in enumerate(tables.items(), len(lines) + 1):
        sheet.write_url(row, 0, f"internal:'{name}'!A1", string=table.title)


def _write_table(sheet: Any, table: Table, marks: list[str], styles: Any) -> None:
    sheet.write_string(0, 0, table.title, styles["title"])
    sheet.write_string(1, 0, ". ".join([*marks, table.note]))
    for column, (heading, format, values) in enumerate(flatten_table(table)):
        widest = max((len(value) for value in values if isinstance(value, str)), default=0)
        sheet.set_column(column, column, min(60, max(13, widest + 2)))
        sheet.write_string(3, column, heading, styles["heading"])
        for row, value in enumerate(values, 4):
            if isinstance(value, str):
                sheet.write_string(row, column, value)  # `write` takes "{=1}" for a formula.
            elif value is not None:
                sheet.write_number(row, column, value, styles.get(format))
    sheet.freeze_panes(4, table.stubs)
