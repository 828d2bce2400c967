"""Reading a dataset's reference simplifications, from its columns or from line-aligned files."""

import json
from collections.abc import Sequence
from contextlib import suppress

from simplifier.errors import InputError
from simplifier.io.mapping import ColumnMapping
from simplifier.io.matching import match_outputs
from simplifier.io.options import ReadOptions
from simplifier.io.outputs import read_outputs
from simplifier.io.records import DatasetFile, Row, SentenceRecord
from simplifier.io.text import UNSTORABLE, check_length
from simplifier.text import clean_text

MAX_REFERENCES = 100

ReferenceFile = tuple[bytes, str]
"""A file's content and name."""


def add_row_references(sentence: SentenceRecord, mapping: ColumnMapping, row: Row) -> None:
    """Add to `sentence` the cells of `row` in the `reference` columns of `mapping`.

    A cell is one reference or a JSON list of them. A later row adds only new references.
    """
    indexes = mapping.indexes.get("reference", ())
    texts = [text for index in indexes for text in _parse_cell(row.get_cell(index))]
    if not any(texts):
        return
    for text in texts:
        check_length(text, "a reference")
    if sentence.references:
        texts = [text for text in texts if text and text not in sentence.references]
    sentence.references += texts
    _check_count(len(sentence.references))


def add_file_references(
    dataset: DatasetFile, files: Sequence[ReferenceFile], encoding: str = ""
) -> None:
    """Add a reference from each of `files`, in `encoding`, to each sentence of `dataset`.

    The files are read and checked for alignment as a system's outputs are.
    """
    if not files:
        return
    column_count = max(len(sentence.references) for sentence in dataset.sentences)
    _check_count(column_count + len(files))
    for sentence in dataset.sentences:
        sentence.references += [""] * (column_count - len(sentence.references))
    for data, name in files:
        file = read_outputs(data, name, ReadOptions(encoding=encoding))
        rewritten = match_outputs(file, dataset.sentences).rewritten
        if not rewritten:
            raise InputError(f"{name} has no whole sentences. Give one reference a line.")
        for index, sentence in enumerate(dataset.sentences):
            sentence.references.append(rewritten.get(index, ""))
        if missing_count := len(dataset.sentences) - sum(map(bool, rewritten.values())):
            dataset.notes.append(f"{name}: sentences with no reference: {missing_count:,}.")


def _parse_cell(cell: str) -> list[str]:
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            texts = json.loads(cell)
            if all(isinstance(text, str) and not UNSTORABLE.search(text) for text in texts):
                return list(map(clean_text, texts))
    return [cell]


def _check_count(reference_count: int) -> None:
    if reference_count > MAX_REFERENCES:
        raise InputError(f"A sentence has more than the limit of {MAX_REFERENCES} references.")
