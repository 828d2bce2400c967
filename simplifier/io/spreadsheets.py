"""Parsing an XLSX workbook into rows."""

import datetime
import io
import warnings
from zipfile import ZipFile

from simplifier.io import limits
from simplifier.io.delimited import NumberedCells
from simplifier.io.shapes import check_archive_shape
from simplifier.io.text import check_cells, check_limit, check_rows


def split_workbook(archive: ZipFile, data: bytes, name: str) -> list[list[NumberedCells]]:
    """Return the non-empty rows of each visible, non-empty sheet of the workbook `name`.

    `archive` is its content `data`, opened.
    """
    check_archive_shape(archive, name, is_streamed=True)
    with warnings.catch_warnings(action="ignore"):
        return _read_sheets(data, name)


def _read_sheets(data: bytes, name: str) -> list[list[NumberedCells]]:
    # Streamed, not through pandas, which pads every row to the widest before any limit applies.
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets: dict[str, list[NumberedCells]] = {}
    cell_count = character_count = 0
    for sheet in (each for each in workbook.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cell_count += len(values) + 1
            check_cells(cell_count, name)
            check_rows(number, name)
            if values.count(None) < len(values):
                # Cells share strings, so the text can be far longer than the file.
                character_count += sum(
                    len(value) for value in filter(None, values) if isinstance(value, str)
                )
                check_limit(character_count, limits.FILE_BYTES, "characters", name)
                cells = ["" if value is None else _format_value(value) for value in values]
                sheets.setdefault(sheet.title, []).append((number, cells))
    return list(sheets.values())


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "")
