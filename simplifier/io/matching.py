"""Matching the rows of an output file to a dataset's sentences and targets."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from simplifier.errors import InputError
from simplifier.io.alignment import MIN_SIMILARITY, match_by_position, measure_similarity
from simplifier.io.column_names import get_id
from simplifier.io.notes import Notes
from simplifier.io.records import (
    MatchedOutputs,
    OutputRecord,
    OutputsFile,
    SentenceRecord,
    Span,
    TargetLocator,
    TargetRecord,
)
from simplifier.io.targets import locate_target
from simplifier.io.text import quote
from simplifier.text import make_match_key

RowKey = tuple[str, str, TargetLocator | None]


class NotInDataset(InputError):
    """An output row names a sentence or target that the dataset does not have."""


def match_outputs(
    file: OutputsFile, sentences: Sequence[SentenceRecord], *, skip_unknown: bool = False
) -> MatchedOutputs:
    """Match the rows of `file` to `sentences`, ignoring row order, tokenisation and case.

    Rows join by id if both sides have ids, else by their sentence, else by position. If the dataset
    gives no targets, any word of a sentence may be one. With `skip_unknown`, a row that is not in
    the dataset adds a note instead of raising InputError.
    """
    has_ids = any(output.id for output in file.outputs)
    ids = _index_ids(sentences) if has_ids else {}
    if ids or any(output.sentence for output in file.outputs):
        matched = _match_by_key(
            file, _Matcher(Notes(file.name, file.notes), sentences, ids), skip_unknown
        )
    elif any(output.locator for output in file.outputs):
        raise InputError(
            f"{file.name} identifies its targets by id, and the dataset has no ids. "
            "Add a column of sentences."
        )
    else:
        matched = match_by_position(file, sentences)
    if empty_count := sum(not text for text in matched.rewritten.values()):
        total = len(matched.rewritten)
        matched.notes.append(f"{file.name}: empty outputs: {empty_count:,} of {total:,}.")
    return matched


def _index_ids(sentences: Sequence[SentenceRecord]) -> dict[str, list[int]]:
    """Return the indexes of `sentences` by the id of each sentence and of each of its targets."""
    indexes = defaultdict(list)
    for index, sentence in enumerate(sentences):
        extras = [sentence.extra, *(target.extra for target in sentence.targets)]
        for key in set(map(get_id, extras)) - {""}:
            indexes[key].append(index)
    return dict(indexes)


def _match_by_key(file: OutputsFile, matcher: "_Matcher", skip_unknown: bool) -> MatchedOutputs:
    for output in file.outputs:
        try:
            matcher.add(output)
        except InputError as error:
            if not (skip_unknown and isinstance(error, NotInDataset)):
                raise InputError(f"{file.name}, row {output.row}: {error}") from None
            matcher.notes.add(output.row, "not in the dataset, and left out")
    matched = matcher.matched
    if not (matched.candidates or matched.rewritten):
        raise InputError(
            f"{file.name}, row {file.outputs[0].row}: neither this row nor any other is about a "
            "sentence and target of the dataset. Check that the two files belong together."
        )
    matched.notes = matcher.notes.format_lines()
    return matched


class _Matcher:
    def __init__(
        self, notes: Notes, sentences: Sequence[SentenceRecord], ids: dict[str, list[int]]
    ) -> None:
        self.sentences, self.ids = sentences, ids
        self.has_targets = any(sentence.targets for sentence in sentences)
        self.notes = notes
        self.matched = MatchedOutputs()
        self.exact: dict[str, list[int]] = defaultdict(list)
        self.loose: dict[str, list[int]] = defaultdict(list)
        for index, sentence in enumerate(sentences):
            self.exact[sentence.text].append(index)
            self.loose[make_match_key(sentence.text)].append(index)
        self.row_counts: Counter[RowKey] = Counter()
        self.matches: dict[RowKey, list] = {}

    def add(self, output: OutputRecord) -> None:
        """Assign `output` to its next unused match. A duplicate of the last must be identical."""
        key = (output.id if output.id in self.ids else "", output.sentence, output.locator)
        if key not in self.matches:
            self.matches[key] = self.find_matches(output)
        matches = self.matches[key]
        match_key = matches[min(self.row_counts[key], len(matches) - 1)]
        self.row_counts[key] += 1
        results: dict = self.matched.candidates if output.locator else self.matched.rewritten
        value = output.candidates if output.locator else output.rewritten
        if results.setdefault(match_key, value) != value:
            raise InputError(
                "an earlier row gives another output for the same thing. Keep one; or, if each "
                "row is one candidate, add a column “rank”."
            )
        if output.scores:
            self.matched.scores.setdefault(match_key, output.scores)

    def find_sentences(self, output: OutputRecord) -> tuple[list[int], list[int]]:
        """Return the indexes of the sentences that `output` matches exactly, and loosely."""
        exact = self.exact.get(output.sentence, [])
        loose = self.loose.get(make_match_key(output.sentence), [])
        if output.id in self.ids:
            indexes = self.find_by_id(output, loose)
            return indexes, indexes
        if not output.sentence:
            raise NotInDataset(
                f"the dataset has no id {quote(output.id)}. Correct or remove the row."
            )
        if not loose:
            raise NotInDataset(
                f"the dataset has no sentence {quote(output.sentence)}. "
                "Check the order of the columns, or remove the row."
            )
        if self.ids:
            self.notes.add(output.row, "the id is not in the dataset, so joined by its sentence")
        return exact, loose

    def find_by_id(self, output: OutputRecord, same_text: list[int]) -> list[int]:
        """Return the sentences with the id of `output`. `same_text` are those with its sentence."""
        indexes = self.ids[output.id]
        if agreeing := sorted({*indexes} & {*same_text}):
            return agreeing
        if len(indexes) > 1:
            raise InputError(
                f"{len(indexes):,} sentences of the dataset have the id {quote(output.id)}. "
                "Give the row's sentence as the dataset has it."
            )
        text = self.sentences[indexes[0]].text
        if output.sentence and (
            same_text or (measure_similarity(output.sentence, text) or 0) < MIN_SIMILARITY
        ):
            raise InputError(
                f"the id {quote(output.id)} is {quote(text)} in the dataset, not "
                f"{quote(output.sentence)}. Correct the ids, or give their column the role ignore."
            )
        return indexes

    def find_matches(self, output: OutputRecord) -> list:
        exact, loose = self.find_sentences(output)
        if output.locator is None:
            return exact or loose
        for indexes in (exact, loose):
            matches = [
                (i, *span) for i in indexes for span in self.find_spans(i, output, output.locator)
            ]
            if len(matches) > 1 and output.locator == TargetLocator(""):
                raise InputError(
                    f"the id {quote(output.id)} has several targets. Add a column of targets."
                )
            if matches:
                return matches
        raise NotInDataset(
            f"{quote(output.locator.word)} is not a target of this sentence in the dataset. "
            "Remove the row."
        )

    def find_spans(self, index: int, output: OutputRecord, locator: TargetLocator) -> list[Span]:
        sentence = self.sentences[index]
        same_length = len(output.sentence) in (0, len(sentence.text))
        if not self.has_targets:
            if locator == TargetLocator(""):
                raise InputError("neither the row nor the dataset gives a target. Add a column.")
            locator = locator if same_length else TargetLocator(locator.word)
            span, message = locate_target(sentence.text, locator)
            self.notes.add(output.row, message)
            return [span]
        # Offsets into a tokenised copy differ from the dataset's, so match by word alone.
        start = locator.start if same_length or not locator.word else None
        word = make_match_key(locator.word)
        with_id = [t for t in sentence.targets if output.id and get_id(t.extra) == output.id]
        targets = [t for t in with_id if not word or word in _list_match_keys(sentence, t)]
        return [
            (target.start, target.end)
            for target in targets or sentence.targets
            if start in (None, target.start)
            and (not word or word in _list_match_keys(sentence, target))
        ]


def _list_match_keys(sentence: SentenceRecord, target: TargetRecord) -> tuple[str, str]:
    return make_match_key(target.listed), make_match_key(sentence.text[target.start : target.end])
