"""Every format escapes user text and includes the report's warnings."""

import csv
import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import openpyxl
import pytest

from annotations.reports import cells
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.render.downloads import list_downloads
from annotations.reports.render.figures import render_figure
from annotations.reports.render.html import render_body
from annotations.reports.render.latex import escape_latex, render_document
from annotations.reports.report import Figure, Report, Section, Series, Table
from tests.annotations.reports.factories import build_report, make_answered_study

NAMES = [
    "=1+1",
    "{=A1}",
    "R&D 100% #1_x",
    "Ñandú œuf «été» ¿sí?",
    r"$\frac{$ ^~ \input{x}",
    "[ok] *",
    "_hidden",
    "<script>α≥😀 Ж</script>",
]
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def make_report():
    share = cells.number(0.625, "share", low=0.5, high=0.75, n=40, items=ItemFilter(system="a&b"))
    undefined = cells.number(None, "coefficient", reason="one annotator")
    rows = [[cells.text(name), share, undefined] for name in NAMES]
    table = Table(key="t", title=NAMES[2], columns=NAMES[:3], spanners=["", "%", "%"], rows=rows)
    long = table.model_copy(update={"key": "long", "rows": rows * 10})
    series = [Series(name=name, cells=[share] * 2) for name in NAMES[4:7]]
    figures = [
        Figure(key=c, title="A", chart=c, categories=NAMES[4:6], series=series, value_label="$x$")
        for c in ("dots", "bars", "heatmap")
    ]
    section = Section(key="s", title="S", paragraphs=NAMES, blocks=[table, long, *figures])
    return Report(title=NAMES[4], marks=["Simulated"], notices=["Simulated."], sections=[section])


def compile_latex(source, directory):
    (directory / "report.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "report"]
    process = subprocess.run(command, cwd=directory, capture_output=True, errors="replace")
    assert process.returncode == 0, process.stdout[-2000:]


@needs_latex
def test_latex_compiles_with_special_characters_in_names(tmp_path):
    every_letter = "".join(map(chr, range(0x250)))
    report = make_report()
    report.sections[0].paragraphs.append(every_letter + "αβγδεζηθικλμνξοπρστυφχψω‘’“”„–—…€→≤")
    compile_latex(render_document(report), tmp_path)


@needs_latex
def test_the_latex_of_a_whole_study_compiles(researcher, tmp_path):
    systems = {"R&D_1 50%": ["buena", "mala"] * 10, "Léxico ñ": ["falsa", None] * 10}
    compile_latex(render_document(build_report(make_answered_study(researcher, systems))), tmp_path)


def test_latex_keeps_accents_and_escapes_commands():
    assert escape_latex(r"é & 5% \x --") == r"é \& 5\% \textbackslash{}x -{}-"


def test_a_spreadsheet_holds_text_as_text_and_numbers_as_numbers():
    book = openpyxl.load_workbook(io.BytesIO(list_downloads(make_report())["report.xlsx"]()))

    rows = list(book["1 t"].iter_rows(min_row=5, values_only=True))
    assert [row[0] for row in rows] == NAMES
    assert rows[0][1:] == (0.625, 0.5, 0.75, 40, "undefined", "one annotator")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_a_csv_file_starts_no_cell_with_a_formula():
    text = list_downloads(make_report())["tables/t.csv"]().decode("utf-8-sig")

    heading, first, *_ = csv.reader(io.StringIO(text))

    assert heading[0] == first[0] == "'=1+1"
    assert first[1:5] == ["0.625", "0.5", "0.75", "40"]


def test_figures_show_labels_as_typed():
    for figure in make_report().figures:
        rendered = " ".join(ElementTree.fromstring(render_figure(figure, "svg")).itertext())
        assert all(name in rendered for name in [*NAMES[4:7], "$x$"])


def test_every_file_says_that_the_judgements_are_simulated():
    files = list_downloads(make_report())
    for name in ["report.html", "report.tex", "report.json", "tables/t.csv", "tables/t.tex"]:
        assert b"Simulated" in files[name]()
    assert b"Simulated" in files["figures/dots.svg"]()
    book = openpyxl.load_workbook(io.BytesIO(files["report.xlsx"]()))
    assert all(any("Simulated" in str(row[0]) for row in sheet.values) for sheet in book)
    assert files["figures/dots.pdf"]().startswith(b"%PDF")
    assert files["figures/dots.png"]().startswith(b"\x89PNG")


def test_html_file_is_self_contained():
    html = list_downloads(make_report())["report.html"]().decode()

    assert "<script" not in html and "<svg" in html
    assert not re.search(r'(href|src)="(?!#)|url\((?!#)|https?:', html)


def test_the_page_has_no_inline_style_and_its_bars_link_to_their_items():
    html = render_body(make_report(), "/items/", "/files/")

    assert "<style" not in html and "style=" not in html
    assert re.search(r'<a href="/items/\?system=a%26b" aria-label="[^"]*">\s*<path', html)


def test_p_near_the_significance_level_has_four_decimals():
    rendered = [cells.format_number(p, "p") for p in (0.0004, 0.0497, 0.0503, 0.051)]
    assert rendered == ["<0.001", "0.0497", "0.0503", "0.051"]
