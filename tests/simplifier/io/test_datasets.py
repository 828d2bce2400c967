import csv
import unicodedata

import pytest

from simplifier.errors import InputError
from simplifier.io import format_dataset, limits
from tests.simplifier.io.samples import (
    HEADER,
    ROWS,
    format_csv,
    format_jsonl,
    format_markdown,
    format_tsv,
    format_xlsx,
    list_gold,
    read_sample,
)

TSV = format_tsv(ROWS)
FILE_VARIANTS = {
    "byte-order mark": (TSV.encode("utf-8-sig"), "data.tsv"),
    "UTF-16": (TSV.encode("utf-16"), "data.txt"),
    "Windows-1252": (TSV.encode("cp1252"), "data.tsv"),
    "CRLF": (TSV.replace("\n", "\r\n"), "data.tsv"),
    "CR": (TSV.replace("\n", "\r"), "data.tsv"),
    "decomposed accents": (unicodedata.normalize("NFD", TSV), "data.tsv"),
    "curly apostrophe in a substitute": (TSV.replace("d'antan", "d’antan"), "data.tsv"),
    "title and empty rows": ("Corpus de noticias\n\n" + TSV.replace("\n", "\n\t\t\n"), "data.tsv"),
    "padded cells": (TSV.replace("\t", " \t "), "data.tsv"),
    "quoted TSV": (format_csv(ROWS, "\t"), "data.tsv"),
    "tabs in a .csv": (TSV, "data.csv"),
    "semicolons": (format_csv(ROWS, ";"), "data.csv"),
    "semicolons, pasted": (format_csv(ROWS, ";"), "The pasted text"),
    "commas": (format_csv(ROWS), "data.csv"),
    "every cell quoted": (format_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL), "data.csv"),
    "Spanish header": (
        format_csv([["Datos"], ["ORACIÓN", "Palabra", "Sustitutos"], *ROWS]),
        "d.csv",
    ),
    "French header": (format_csv([["Phrase", "mot_cible", "Substituts"], *ROWS], ";"), "data.txt"),
    "synonyms": (format_tsv([["Frase", "Palabra difícil", "Sinónimos"], *ROWS]), "data.tsv"),
    "a title named like a column": ("Frases\n" + TSV, "data.tsv"),
    "bars": (format_csv([HEADER, *ROWS], "|"), "data.csv"),
    "two files joined": (
        b"".join(
            format_csv([HEADER, *rows], quoting=csv.QUOTE_ALL).encode("utf-8-sig")
            for rows in (ROWS[:1], ROWS[1:])
        ),
        "data.csv",
    ),
    "a code fence": (f"```tsv\n{TSV}```\n", "The pasted text"),
    "a closing fence alone": (f"{TSV}```\n", "The pasted text"),
    "a fence and surrounding text": (
        f"Here:\n```\n{format_csv([HEADER, *ROWS])}```\nMore?",
        "The pasted text",
    ),
    "Markdown": (
        "Aquí va:\n\n" + format_markdown([HEADER, *ROWS]).replace("urbe", "**urbe**") + "\n¿Más?",
        "The pasted text",
    ),
    "XLSX": (format_xlsx([["Datos"], [], HEADER, *ROWS]), "data.xlsx"),
    "a list in one cell": (
        format_csv([["sentence", "target", "gold"], *([*r[:2], "; ".join(r[2:])] for r in ROWS)]),
        "data.csv",
    ),
    "JSON Lines": (
        format_jsonl({"Sentence": r[0], "target": r[1], "gold": r[2:]} for r in ROWS),
        "data.jsonl",
    ),
}


def list_spans(dataset):
    return [(t.start, t.end) for sentence in dataset.sentences for t in sentence.targets]


def test_duplicate_tsar_substitutes_count_as_votes():
    dataset = read_sample(TSV)
    assert (dataset.layout, dataset.notes) == ("TSAR", [])
    assert [sentence.text for sentence in dataset.sentences] == [row[0] for row in ROWS]
    assert list_spans(dataset) == [(3, 7), (14, 20), (14, 21)]
    assert list_gold(dataset)[0] == ("urbe", [("ciudad", 2, 1), ("población", 1, 2)])


@pytest.mark.parametrize("variant", FILE_VARIANTS)
def test_file_variant_parses_like_the_plain_tsv(variant):
    assert read_sample(*FILE_VARIANTS[variant]).sentences == read_sample(TSV).sentences


def test_text_around_a_table_is_noted_and_row_numbers_are_preserved():
    assert read_sample(f"Here:\n```\n{TSV}```\nMore?").notes == [
        "data.tsv, rows 1, 7: outside the table, and left out."
    ]
    with pytest.raises(InputError, match="row 4: the target"):
        read_sample("Here:\n" + format_markdown([HEADER, ["La urbe crece.", "villa"]]))


def test_an_article_with_a_small_table_stays_running_text():
    text = "Subió el paro.\n\n" + format_markdown([["Año", "Tasa"], ["2020", "15"]])
    assert read_sample(text, "text.txt").sentences[0].text == "Subió el paro."


def test_candidate_column_is_not_read_as_gold():
    dataset = read_sample("sentence,target,candidates,gold\nLa urbe.,urbe,ubre,ciudad", "data.csv")
    assert list_gold(dataset) == [("urbe", [("ciudad", 1, 1)])]
    assert dataset.sentences[0].extra == {"candidates": "ubre"}


def test_one_word_above_a_column_of_sentences_is_its_title():
    dataset = read_sample("Input\nLa urbe crece.\n", "data.csv")
    assert [each.text for each in dataset.sentences] == ["La urbe crece."]
    assert "row 1: taken as a title" in dataset.notes[0]


@pytest.mark.parametrize("text", ["1.\tUna va.\n2.\tDos van.", "• Una va.\n• Dos van."])
def test_list_markers_are_removed(text):
    assert [each.text for each in read_sample(text, "text.txt").sentences] == [
        "Una va.",
        "Dos van.",
    ]


def test_sentence_boundaries_do_not_depend_on_the_window():
    sentences = [f"El Sr. Gil dijo «ven. Ya» {number} veces." for number in range(1500)]
    assert [
        each.text for each in read_sample(" ".join(sentences), "text.txt").sentences
    ] == sentences


def test_benchls_ranks_are_kept_and_token_index_selects_the_occurrence():
    dataset = read_sample("the bank by the bank .\tbank\t4\t2:shore\t3:side\t3:edge\n", "bench.txt")
    assert list_spans(dataset) == [(16, 20)]
    assert list_gold(dataset) == [("bank", [("shore", 1, 2), ("side", 1, 3), ("edge", 1, 3)])]


def test_a_wrong_token_index_is_noted():
    dataset = read_sample("a steep bank .\tbank\t0\t1:shore\n", "bench.txt")
    assert list_spans(dataset) == [(8, 12)]
    assert "row 1: the token index is wrong" in dataset.notes[0]


def test_lexmturk_sentence_quotes_are_stripped():
    text = (
        'English Wikipedia Sentence\tWord\tMturk labels\n"A " vast " , dry land ."\tvast\tbig\tbig'
    )
    assert read_sample(text, "lexmturk.txt").sentences[0].text == 'A " vast " , dry land .'


@pytest.mark.parametrize(
    ("sentence", "word", "expected"),
    [
        ("Urbes hay pocas aquí.", "urbes", "Urbes"),
        ("Le chef-d’œuvre est là.", "chef-d'œuvre", "chef-d’œuvre"),
        ("Les tâches sont aisées.", "aisé", "aisées"),
        ("Se dio  cuenta ayer.", "dio cuenta", "dio  cuenta"),
    ],
)
def test_a_target_spelt_another_way_is_found_and_keeps_its_spelling(sentence, word, expected):
    [record] = read_sample(f"{sentence}\t{word}\tx").sentences
    [target] = record.targets
    assert (sentence[target.start : target.end], record.get_word(target)) == (expected, word)


def test_a_target_is_a_whole_word():
    assert list_spans(read_sample("Un suburbe y la urbe.\turbe")) == [(16, 20)]


def test_target_inside_a_longer_word_matches_with_a_note():
    dataset = read_sample("Creció laurbe ayer.\turbe")
    assert list_spans(dataset) == [(9, 13)]
    assert "row 1: the target occurs only inside a longer word" in dataset.notes[0]


def test_ambiguous_target_uses_start_offset_or_first_occurrence():
    guessed = read_sample("La urbe y la urbe.\turbe")
    assert list_spans(guessed) == [(3, 7)]
    assert "row 1: the target occurs more than once" in guessed.notes[0]
    explicit = read_sample("sentence,target,start\nLa urbe y la urbe.,urbe,13", "data.csv")
    assert (list_spans(explicit), explicit.notes) == ([(13, 17)], [])


def test_rows_with_the_same_sentence_are_merged_in_order():
    dataset = read_sample("Una urbe enorme.\turbe\nOtra cosa rara.\trara\nUna urbe enorme.\tenorme")
    assert len(dataset.sentences) == 2
    assert dataset.order == [(0, 0), (1, 0), (0, 1)]


def test_a_row_for_each_substitute_gives_votes_ranks_and_rejections():
    rows = [["sentence", "target", "substitute", "votes", "rank", "accepted"]]
    for cells in (["villa", 2, 2, "sí"], ["ciudad", 1, 1, "YES"], ["ubre", 0, "", "no"]):
        rows.append(["La urbe crece.", "urbe", *cells])
    dataset = read_sample(format_csv(rows), "data.csv")
    assert list_gold(dataset) == [("urbe", [("ciudad", 1, 1), ("villa", 2, 2)])]
    assert dataset.sentences[0].targets[0].rejected == ["ubre"]


def test_documents_and_extra_columns_are_kept():
    text = "Genre,doc,text,word\nnews,A,La urbe crece.,urbe\nblog,A,La urbe crece.,crece\n"
    [sentence] = read_sample(text, "data.csv").sentences
    assert sentence.document == "A"
    assert [target.extra for target in sentence.targets] == [{"Genre": "news"}, {"Genre": "blog"}]


def test_a_substitute_named_like_a_column_does_not_make_its_row_a_header():
    assert len(read_sample("Il lit une locution rare.\tlocution\tphrase\tmot\n").sentences) == 1


def test_one_column_of_sentences_is_not_split_at_commas():
    dataset = read_sample("Frase\nUno, dos y tres.\nCuatro, cinco, seis.\n", "data.csv")
    assert [each.text for each in dataset.sentences] == ["Uno, dos y tres.", "Cuatro, cinco, seis."]


def test_running_text_is_split_into_sentences_and_documents():
    text = "\tEl Sr. Gil llegó, y se\r\nfue. ¿Volvió?\r\n\r\n# Dos\r\nSin punto\r\nOtra línea.\r\n"
    dataset = read_sample(text, "text.txt")
    assert dataset.layout == "running text"
    assert [(each.document, each.text) for each in dataset.sentences] == [
        ("1", "El Sr. Gil llegó, y se fue."),
        ("1", "¿Volvió?"),
        ("Dos", "Sin punto"),
        ("Dos", "Otra línea."),
    ]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("fr", ["M. Dupont lit le vol. II ici.", "Il aime l'art.", "Il part."]),
        ("es", ["Vive junto al mar.", "Dijo que no.", "¿Está bien?"]),
        ("en", ["Dr. Gil left the U.S. today.", "He flew."]),
    ],
)
def test_abbreviations_are_distinguished_from_sentence_final_words(language, sentences):
    records = read_sample(" ".join(sentences), "text.txt", language).sentences
    assert [each.text for each in records] == sentences


def test_complete_lower_case_lines_are_not_joined():
    lines = ["the rules are onerous .", "nobody follows them ."]
    assert [
        each.text for each in read_sample("\n".join(lines), "text.txt", "en").sentences
    ] == lines


def test_wrapped_text_is_joined_before_capitals_too():
    sentence = "El comité adoptó ayer por la tarde una regla en Madrid que nadie quiere cumplir."
    wrapped = sentence.replace("en Madrid", "en\nMadrid").replace("nadie ", "nadie\n")
    sentences = read_sample(f"Un título\n{wrapped}", "text.txt").sentences
    assert [each.text for each in sentences] == ["Un título", sentence]


def test_formatted_dataset_round_trips():
    rows = [["sentence", "target", "gold", "rejected", "genre"]]
    rows += [["Urbes y más.", "urbes", "a|a|b, c", "d|e", "=1"], ["Nada aquí.", "", "", "", "x"]]
    sentences = read_sample(format_csv(rows), "data.csv").sentences
    assert read_sample("".join(format_dataset(sentences)), "data.jsonl").sentences == sentences


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TSV + "Una frase más.\tausente\tx", "row 4: the target “ausente” is not in"),
        (TSV + "Una frase que no tiene ninguna palabra.", "row 4: the target is missing"),
        ("Una frase que no tiene ninguna palabra.\n" + TSV, "row 1: the target is missing"),
        (TSV + "\turbe\tciudad", "row 4: the sentence is empty"),
        ("sentence,target,start\nLa urbe.,urbe,2", "row 2: characters 2 to 6"),
        ("sentence,target,start\nLa urbe.,urbe,tres", "row 2: start is “tres”"),
        ("sentence,genre\nUno, dos,news", "row 2 has 3 cells, and the header has 2"),
        ("sentence,target,gold,rejected\nLa urbe.,urbe,a,a", "row 2: “a” is both"),
        ("sentence,target,gold,accepted\nLa urbe.,urbe,a,maybe", "row 2: accepted is “maybe”"),
        ("a b c\tb\t1\t1:x\ty", "row 1: “y” has no rank"),
        ('{"sentence": "La urbe.", "target": "urbe", "gold": [1]}', "row 1: “1” is not a word"),
        (TSV.replace("\t", "    "), "row 1: the columns are separated by spaces"),
        (
            format_csv([[line] for line in format_csv(ROWS).splitlines()]),
            "row 1: each row is all in one",
        ),
        ("sentence,target,gold,annotator 1\nLa urbe.,urbe,a,a", "both “gold” and"),
        ("sentence,target" + ",gold" * 1001 + "\nLa urbe.,urbe", "row 1: more than the limit"),
        ('{"data": [{"sentence": "La urbe."}]}', "row 1: the rows are inside “data”"),
        ("{\\rtf1 La urbe.}", "is rich text"),
        ("sentence,target\n", "a header and nothing below it"),
        (" \n\n", "is empty"),
        ("a " * 3000 + "\ta", "row 1: a sentence has 5,999 characters"),
        ("La urbe crece.\turbe" + "\tx" * 1001, "row 1: more than the limit of 1,000"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_file_error_gives_row_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_sample(text)


def test_an_overlong_sentence_in_running_text_names_its_line():
    with pytest.raises(InputError, match="row 4: a sentence has"):
        read_sample("Uno.\n# Dos\nTres.\nY " + "a " * 3000, "text.txt")


def test_rows_about_one_sentence_count_once_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "SENTENCES", 1)
    assert len(read_sample("La urbe crece.\turbe\nLa urbe crece.\tcrece").sentences) == 1


@pytest.mark.parametrize("name", ["data.csv", "text.txt"])
def test_sentence_limit_is_enforced(monkeypatch, name):
    monkeypatch.setattr(limits, "SENTENCES", 2)
    with pytest.raises(InputError, match="the limit of 2 sentences"):
        read_sample("Uno va.\nDos van.\nTres van.\n", name)
