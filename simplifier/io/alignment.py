"""Joining rewritten sentences to a dataset by position, and checking that they belong there."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from simplifier.errors import InputError
from simplifier.io.columns import list_proposed_columns
from simplifier.io.mapping import ColumnMapping, MappingError
from simplifier.io.records import MatchedOutputs, OutputRecord, OutputsFile, SentenceRecord
from simplifier.io.schema import IGNORE
from simplifier.io.text import quote

# Short words are mostly function words. In scripts without spaces, each character is a term.
TERM = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]{4,}")
MIN_SIMILARITY = 0.5
MIN_MARGIN = 0.3
MAX_SUSPECTS = 200
MIN_MISALIGNED_ROWS = 2
UNRELATED_SIMILARITY = 0.1
MAX_UNRELATED_SHARE = 0.8
MIN_COMPARED_ROWS = 5
REMEDY = "Put the outputs in the dataset's order, or give both files an id or sentence column."


def match_by_position(file: OutputsFile, sentences: Sequence[SentenceRecord]) -> MatchedOutputs:
    """Join the rows of `file` to `sentences` in order. Raise InputError if they do not belong."""
    outputs = _select_rows(file, len(sentences))
    if file.mapping:
        _check_unassigned_ids(file.mapping, sentences)
    _check_alignment(file.name, outputs, sentences)
    has_ids = any(output.id for output in outputs)
    reason = "the dataset has no ids" if has_ids else "it has no id or sentence column"
    note = f"{file.name}: joined to the dataset by position, because {reason}."
    rewritten = {index: output.rewritten for index, output in enumerate(outputs)}
    scores = {index: output.scores for index, output in enumerate(outputs) if output.scores}
    return MatchedOutputs(rewritten=rewritten, scores=scores, notes=[*file.notes, note])


def measure_similarity(first: str, second: str) -> float | None:
    """Return the Dice coefficient of the terms of `first` and `second`; None if either has none."""
    first_terms, second_terms = _extract_terms(first), _extract_terms(second)
    if not (first_terms and second_terms):
        return None
    return 2 * len(first_terms & second_terms) / (len(first_terms) + len(second_terms))


def _extract_terms(text: str) -> set[str]:
    return set(TERM.findall(text.casefold()))


def _select_rows(file: OutputsFile, sentence_count: int) -> list[OutputRecord]:
    """Empty rows are outputs, unless only the non-empty rows number `sentence_count`."""
    outputs = file.outputs
    filled = [output for output in outputs if output.rewritten]
    if len(filled) == sentence_count:
        return filled
    if len(outputs) >= sentence_count and not any(o.rewritten for o in outputs[sentence_count:]):
        return outputs[:sentence_count]
    raise InputError(
        f"{file.name} has {len(outputs):,} rewritten sentences, and the dataset has "
        f"{sentence_count:,}. Give one a line in the dataset's order, or a table with an id or "
        "sentence column. If the dataset's lines were split, import it with one sentence per line."
    )


def _check_unassigned_ids(mapping: ColumnMapping, sentences: Sequence[SentenceRecord]) -> None:
    """Refuse a left-out column that has the values of a dataset column in another order."""
    for column in list_proposed_columns(mapping, IGNORE):
        cells = [row.get_cell(column.index) for row in mapping.rows]
        for name in sentences[0].extra if len(set(cells)) == len(cells) else ():
            values = [sentence.extra.get(name) for sentence in sentences]
            if values != cells and set(values) == set(cells):
                problem = (
                    f"{quote(column.label)} has the values of the dataset's {quote(name)} in "
                    "another order. Give both columns the role id to join by them."
                )
                raise MappingError(mapping, problem, [("id", column), (IGNORE, column)])


def _check_alignment(
    name: str, outputs: list[OutputRecord], sentences: Sequence[SentenceRecord]
) -> None:
    similarities = {
        index: similarity
        for index, (output, sentence) in enumerate(zip(outputs, sentences, strict=True))
        if (similarity := measure_similarity(output.rewritten, sentence.text)) is not None
    }
    suspects = [index for index, value in similarities.items() if value < MIN_SIMILARITY]
    suspects = heapq.nsmallest(MAX_SUSPECTS, suspects, key=similarities.__getitem__)
    nearest = _find_nearest({index: outputs[index].rewritten for index in suspects}, sentences)
    misaligned = sorted(
        (index, other)
        for index, (similarity, other) in nearest.items()
        if similarity >= max(MIN_SIMILARITY, similarities[index] + MIN_MARGIN)
    )
    if len(misaligned) >= MIN_MISALIGNED_ROWS:
        index, other = misaligned[0]
        raise InputError(
            f"{name}, row {outputs[index].row}: {quote(outputs[index].rewritten)} rewrites "
            f"sentence {other + 1:,}, not sentence {index + 1:,}, {quote(sentences[index].text)}. "
            f"At least {len(misaligned):,} rows are misaligned. {REMEDY}"
        )
    unrelated_count = sum(value < UNRELATED_SIMILARITY for value in similarities.values())
    compared_count = len(similarities)
    if (
        compared_count >= MIN_COMPARED_ROWS
        and unrelated_count > MAX_UNRELATED_SHARE * compared_count
    ):
        raise InputError(
            f"{name}: {unrelated_count:,} of {compared_count:,} outputs share almost no word with "
            f"the sentence at their position. Check that the two files belong together. {REMEDY}"
        )


def _find_nearest(
    texts: dict[int, str], sentences: Sequence[SentenceRecord]
) -> dict[int, tuple[float, int]]:
    """Return the similarity and index of the most similar of `sentences`, by key of `texts`."""
    terms = {key: _extract_terms(text) for key, text in texts.items()}
    keys_by_term = defaultdict(list)
    for key, each in terms.items():
        for term in each:
            keys_by_term[term].append(key)
    nearest: dict[int, tuple[float, int]] = {}
    for index, sentence in enumerate(sentences if texts else ()):
        own = _extract_terms(sentence.text)
        for key, count in Counter(k for term in own for k in keys_by_term.get(term, ())).items():
            similarity = 2 * count / (len(own) + len(terms[key]))
            nearest[key] = max(nearest.get(key, (0.0, 0)), (similarity, index))
    return nearest
