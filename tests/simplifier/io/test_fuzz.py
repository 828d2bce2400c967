"""For any bytes, a reader returns well-formed records or raises InputError naming the file."""

from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.errors import InputError
from simplifier.io import match_outputs, read_dataset, read_outputs, split_sentences
from tests.simplifier.io.damage import PIECES, damaged
from tests.simplifier.io.samples import (
    DOCX_BODY,
    HEADER,
    HTML,
    ROWS,
    format_csv,
    format_docx,
    format_jsonl,
    format_markdown,
    format_semeval,
    format_tsv,
    format_xlsx,
    read_sample,
)

SEEDS = [
    HTML.encode(),
    format_docx(DOCX_BODY),
    format_semeval("La <head>urbe</head> &#8221 ; crece.").encode(),
    b'[{"sentence": "La urbe.", "target": "urbe"}, {"sentence": "Otra."}]',
    format_tsv(ROWS).encode(),
    format_tsv(ROWS).encode("utf-16"),
    format_csv([HEADER, *ROWS], ";").encode("cp1252"),
    format_xlsx([HEADER, *ROWS]),
    format_markdown([["sentence", "target", "candidates"], *ROWS]).encode(),
    f"Here:\n```\n{format_tsv(ROWS)}```\n".encode(),
    b"a steep bank .\tbank\t2\t1:shore\t2:side\n",
    b"sentence,target,start,end,substitute,votes,rank\nLa urbe.,urbe,3,7,villa,2,1\n",
    format_jsonl([{"sentence": "La urbe.", "target": "urbe", "gold": [{"text": "a"}]}]).encode(),
]
NAMES = st.sampled_from(
    ["file.tsv", "file.csv", "file.txt", "file.jsonl", "file.xlsx", "file.html", "file.xml"]
)
RANDOM_TEXT = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


FILES = damaged(SEEDS) | RANDOM_TEXT.map(str.encode) | st.binary(max_size=40)


@settings(max_examples=400)
@given(FILES, NAMES)
def test_dataset_is_well_formed_or_rejected(data, name):
    try:
        dataset = read_dataset(data, name, "es")
    except InputError as error:
        assert str(error).startswith(name)
        return
    for sentence in dataset.sentences:
        assert sentence.text and sentence.text == sentence.text.strip()
        assert b"\0" not in sentence.text.encode()
        assert all(0 <= t.start < t.end <= len(sentence.text) for t in sentence.targets)
        assert len({(t.start, t.end) for t in sentence.targets}) == len(sentence.targets)


@settings(max_examples=400)
@given(FILES, NAMES)
def test_outputs_match_dataset_targets_or_are_rejected(data, name):
    sentences = read_sample(format_tsv(ROWS)).sentences
    try:
        matched = match_outputs(read_outputs(data, name), sentences, skip_unknown=True)
    except InputError as error:
        assert str(error).startswith(name)
        return
    assert matched.candidates.keys() <= {(0, 3, 7), (1, 14, 20), (2, 14, 21)}
    assert matched.rewritten.keys() <= {0, 1, 2}


@given(RANDOM_TEXT | st.text(), st.sampled_from(["es", "en", "fr"]))
def test_sentence_splitting_drops_only_white_space(text, language):
    sentences = [text[start:end] for start, end in split_sentences(text, language)]
    assert "".join("".join(sentences).split()) == "".join(text.split())
