"""Renders tables as booktabs LaTeX that pdflatex compiles for any user-supplied text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from annotations.reports.cells import extract_common_n, format_interval, format_n, format_value
from annotations.reports.report import Cell, Report, Table

PACKAGES = r"\usepackage[T1]{fontenc} \usepackage{booktabs,graphicx,longtable}"
LINES_PER_PAGE = 50
HEADING_WIDTH = 16
WRAP_WIDTH = 40  # Characters; a column with longer text wraps.

_GREEK = {
    letter: rf"\ensuremath{{\{unicodedata.name(letter).split()[-1].lower()}}}"
    for letter in "αβγδεζηθικμνξπρστυφχψω"
}
_ESCAPES = {
    **{letter: "\\" + letter for letter in "&%$#_{}"},
    # Braces keep these from being read as the option of a line break or rule before them.
    **{letter: "{" + letter + "}" for letter in "[]*`"},
    **{letter: letter for letter in "‘’“”„–—…€œŒŸšŠžŽčČćĆłŁńŃřŘśŚźŹżŻőŐűŰğĞışŞ"},
    **_GREEK,
    "λ": r"\ensuremath{\lambda}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": r"\ensuremath{-}",
    "≥": r"\ensuremath{\geq}",
    "≤": r"\ensuremath{\leq}",
    "→": r"\ensuremath{\rightarrow}",
}


def escape_latex(text: str) -> str:
    """Escape `text`. A character that pdflatex has no glyph for is shown by its code point."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    escaped = "".join(_ESCAPES.get(char) or _escape_other(char) for char in words)
    return re.sub(r"([-,])(?=\1)", r"\1{}", escaped)  # "--" and ",," are ligatures.


def _escape_other(char: str) -> str:
    return char if char.isprintable() and char <= "ÿ" else f"(U+{ord(char):04X})"


def render_table(table: Table, marks: Sequence[str] = ()) -> str:
    """Return `table` as a LaTeX float or longtable, with `marks` in its caption."""
    sentences = [f"{table.title}.", table.note, _explain_undefined(table)]
    sentences += [f"{mark}." for mark in marks]
    caption = rf"\caption{{{escape_latex(' '.join(sentences))}}}\label{{tab:{table.key}}}"
    sizes, rows = extract_common_n(table)
    headings = _stack_lines([_render_heading(name) for name in table.columns], sizes)
    head = [r"\toprule", *_render_spanners(table), *headings, r"\midrule"]
    body = [line for row in rows for line in _render_row(row)]
    columns = _align_columns(table)
    if len(body) > LINES_PER_PAGE:
        start = [r"{\scriptsize\setlength{\tabcolsep}{3pt}", rf"\begin{{longtable}}{{{columns}}}"]
        lines = [*start, caption + r"\\", *head, r"\endfirsthead", *head, r"\endhead", *body]
        lines += [r"\bottomrule", r"\end{longtable}}"]
    else:
        shrink = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
        lines = [r"\begin{table}[htbp]", r"\centering\small", caption + r"\smallskip", shrink]
        lines += [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\bottomrule"]
        lines += [r"\end{tabular}}", r"\end{table}"]
    return "\n".join([f"% Needs {PACKAGES}", *lines, ""])


def _explain_undefined(table: Table) -> str:
    numbers = (cell for row in table.rows for cell in row if cell.format != "text")
    reasons = dict.fromkeys(cell.text for cell in numbers if cell.value is None)
    return f"Undefined: {'; or '.join(reasons)}." if reasons else ""


def _align_columns(table: Table) -> str:
    def get_alignment(cells: list[Cell]) -> str:
        if any(cell.format != "text" for cell in cells):
            return "r"
        return r"p{0.4\linewidth}" if any(len(cell.text) > WRAP_WIDTH for cell in cells) else "l"

    return "".join(get_alignment([row[i] for row in table.rows]) for i in range(len(table.columns)))


def _render_spanners(table: Table) -> list[str]:
    headings, rules, start = [], [], 1
    for name, run in groupby(table.spanners):
        width = len(list(run))
        headings.append(rf"\multicolumn{{{width}}}{{c}}{{{escape_latex(name)}}}")
        if name:
            rules.append(rf"\cmidrule(lr){{{start}-{start + width - 1}}}")
        start += width
    return [_join_cells(headings), " ".join(rules)] if rules else []


def _render_heading(name: str) -> str:
    lines = [
        escape_latex(line) for line in textwrap.wrap(name, HEADING_WIDTH, break_long_words=False)
    ]
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{tabular}[b]{@{}r@{}}" + r"\\".join(lines) + r"\end{tabular}"


def _render_row(row: list[Cell]) -> list[str]:
    details = ([formatter(cell) for cell in row] for formatter in (format_interval, format_n))
    return _stack_lines([_render_value(cell) for cell in row], *details)


def _stack_lines(main: list[str], *details: list[str]) -> list[str]:
    """Put `details` (intervals, n) on separate small lines below `main`, for easy deletion."""
    lines = [_join_cells(main)]
    for texts in filter(any, details):
        lines[-1] += "[-2pt]"
        lines.append(
            _join_cells(rf"{{\scriptsize {escape_latex(text)}}}" if text else "" for text in texts)
        )
    if len(lines) > 1:
        lines[-1] += "[2pt]"
    return lines


def _render_value(cell: Cell) -> str:
    value = escape_latex(format_value(cell))
    if cell.value is not None and cell.text:
        value += f" ({escape_latex(cell.text)})"
    return rf"\textbf{{{value}}}" if cell.strong else value


def _join_cells(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def render_document(report: Report) -> str:
    """Return the text and all tables of `report` as a standalone document."""
    lines = [r"\documentclass{article}", PACKAGES, r"\usepackage[margin=2cm]{geometry}"]
    lines += [
        r"\extrafloats{200}",
        r"\begin{document}",
        rf"\section*{{{escape_latex(report.title)}}}",
    ]
    lines += [escape_latex(notice) + "\n" for notice in report.notices]
    for section in report.sections:
        lines.append(rf"\subsection*{{{escape_latex(section.title)}}}")
        lines += [escape_latex(paragraph) + "\n" for paragraph in section.paragraphs]
        tables = [block for block in section.blocks if isinstance(block, Table)]
        lines += [render_table(table, report.marks) for table in tables]
        if tables:
            lines.append(r"\clearpage")
    return "\n".join([*lines, r"\end{document}", ""])
