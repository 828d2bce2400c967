import pytest

from simplifier.errors import InputError
from simplifier.io import read_table
from tests.simplifier.io.samples import format_semeval, read_sample


def list_targets(xml):
    return [
        (sentence.text, target.start, sentence.get_word(target))
        for sentence in read_sample(xml, "markup-a.xml").sentences
        for target in sentence.targets
    ]


def test_each_head_is_a_target():
    xml = format_semeval(
        "El juez decidió <head>postergar</head> la vista.",
        "Vive en una <head>morada</head> muy pequeña.",
        "Fue una tarea <head>ardua</head> para todos.",
    )
    assert list_targets(xml) == [
        ("El juez decidió postergar la vista.", 16, "postergar"),
        ("Vive en una morada muy pequeña.", 12, "morada"),
        ("Fue una tarea ardua para todos.", 14, "ardua"),
    ]


def test_offsets_select_the_marked_occurrence_after_normalisation():
    xml = format_semeval("\n  Un cafe\u0301  bar y otro<head> bar </head>.")
    assert list_targets(xml) == [("Un café bar y otro bar .", 19, "bar")]


def test_ill_formed_references_are_resolved():
    xml = format_semeval("&#8220;R&D&#8221 ; & &lt;b&gt; &#150; &copyx; &apos;<head>bar</head>")
    assert list_targets(xml)[0][0] == "“R&D” & <b> – &copyx; 'bar"


def test_concatenated_files_keep_ids_and_line_numbers():
    table = read_table((format_semeval("A <head>bar</head>") * 2).encode(), "Standard input")
    assert [(row.number, *row.cells[:2]) for row in table.rows[1:]] == [
        (5, "1", "word.n"),
        (12, "1", "word.n"),
    ]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (format_semeval("No target."), "row 5: an <instance> needs"),
        (format_semeval("<head>a</head> <head>b</head>"), "row 5: an <instance> needs"),
        (format_semeval("<head>a"), "row 5: the XML is not well-formed"),
        ('<?xml version="1.0"?><TEI><p>Hola.</p></TEI>', "XML without SemEval"),
        ('<!DOCTYPE corpus [<!ENTITY a "b">]><corpus>&a;</corpus>', "not well-formed"),
    ],
    ids=["no head", "two heads", "unclosed", "other XML", "entity"],
)
def test_unusable_xml_is_rejected(xml, message):
    with pytest.raises(InputError, match=message):
        list_targets(xml)
