import pytest

from simplifier.errors import InputError
from simplifier.io import read_outputs, read_table
from tests.simplifier.io.samples import DOCX_BODY, HTML, format_docx, read_sample


def read_sentences(content, name):
    return [sentence.text for sentence in read_sample(content, name).sentences]


@pytest.mark.parametrize("name", ["page.html", "Pasted text"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_html_gives_its_visible_text(name, encoding):
    assert read_sentences(HTML.encode(encoding), name) == [
        "Título",
        "La urbe creció & cambió.",
        "Nadie protestó.",
        "Uno",
        "Dos",
    ]


def test_text_that_mentions_a_tag_is_not_html():
    assert read_sentences("Escribe <p> aquí.", "text.txt") == ["Escribe <p> aquí."]


def test_html_that_the_parser_would_truncate_is_rejected():
    with pytest.raises(InputError, match="unreadable HTML"):
        read_sentences("<p>Uno." + "<div>" * 3000 + "Dos.", "page.html")


def test_docx_gives_its_text_with_tracked_changes_accepted():
    assert read_sentences(format_docx(DOCX_BODY), "letter.docx") == [
        "La urbe creció mucho.",
        "Primera línea",
        "Segunda <b>línea</b>.",
    ]


def test_each_docx_paragraph_is_an_output():
    body = "<w:p><w:r><w:t>Uno.</w:t></w:r></w:p><w:p><w:r><w:t>Dos.</w:t></w:r></w:p>"
    outputs = read_outputs(format_docx(body), "outputs.docx").outputs
    assert [output.rewritten for output in outputs] == ["Uno.", "Dos."]


@pytest.mark.parametrize("data", [HTML.encode(), format_docx(DOCX_BODY)], ids=["HTML", "DOCX"])
def test_a_document_is_rejected_where_a_table_is_required(data):
    with pytest.raises(InputError, match="Save its table as XLSX"):
        read_table(data, "answers.xls")
