"""Reading datasets: running text, the published gold layouts, and tables with a header."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.dataset_columns import map_dataset_columns, name_extra_columns
from simplifier.io.mapping import RowError
from simplifier.io.notes import Notes
from simplifier.io.options import DEFAULT_OPTIONS, ReadOptions
from simplifier.io.records import (
    DatasetFile,
    Row,
    SentenceRecord,
    Span,
    Table,
    TargetLocator,
    TargetRecord,
)
from simplifier.io.references import ReferenceFile, add_file_references, add_row_references
from simplifier.io.running_text import read_running_text
from simplifier.io.sources import is_line_aligned, read_content
from simplifier.io.targets import TargetNotFound, locate_target
from simplifier.io.text import DecodedText, check_sentences, quote
from simplifier.io.words import GoldTally, has_list_cells, read_list, read_words
from simplifier.lang import UNDETERMINED
from simplifier.text import make_label_key

RUNNING_TEXT = "running text"
MAX_SKIPPED_ROWS = 200
YES = {"yes", "y", "true", "1", "10", "si", "oui", "vrai", "verdadero", "accepted", "accept"}
NO = {"no", "n", "false", "0", "00", "non", "faux", "falso", "rejected", "reject"}


class MissingTargetsError(RowError):
    """A few targets are not in their sentences. `skip_missing_targets` leaves those rows out."""


def read_dataset(
    data: bytes,
    name: str,
    language: str = UNDETERMINED,
    options: ReadOptions = DEFAULT_OPTIONS,
    references: Sequence[ReferenceFile] = (),
) -> DatasetFile:
    """Parse the file `name` from `data` with `options`. `language` only splits running text.

    Each file in `references` adds one reference to every sentence.
    """
    if references and options.sentence_per_line is None:
        options = replace(options, sentence_per_line=True)
    content = read_content(data, name, options)
    if isinstance(content, Table):
        dataset = _TableReader(content, options).read()
    else:
        dataset = _read_text(content, name, language, options.sentence_per_line)
    dataset.encoding = content.encoding
    if not dataset.sentences:
        raise InputError(f"{name} has no sentences. Choose a file that has some.")
    check_sentences(len(dataset.sentences), name)
    add_file_references(dataset, references, options.encoding)
    return dataset


def _read_text(
    content: DecodedText, name: str, language: str, per_line: bool | None
) -> DatasetFile:
    notes = []
    if per_line is None:
        per_line = is_line_aligned(content.text, language)
        if per_line:
            notes.append(f"{name}: each line was kept as one sentence, as most lines hold one.")
    records = read_running_text(content.text, name, language, one_per_line=per_line)
    sentences = list(islice(records, limits.SENTENCES + 1))
    return DatasetFile(sentences, RUNNING_TEXT, notes, sentence_per_line=per_line)


class _TableReader:
    """Merges rows with the same sentence, and then those with the same target span."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options = table, options
        self.notes = Notes(table.name, table.notes)
        self.columns = map_dataset_columns(table, options.columns, self.notes)
        self.extra_indexes = name_extra_columns(self.columns)
        self.missing_targets: list[tuple[Row, TargetNotFound]] = []
        self.has_lists = has_list_cells(self.columns)
        self.dataset = DatasetFile([], self.columns.layout, mapping=self.columns.mapping)
        self.indexes: dict[tuple[str, str], int] = {}
        self.tallies: dict[tuple[int, int, int], tuple[TargetRecord, GoldTally]] = {}
        self.has_targets = self.columns.has_targets

    def read(self) -> DatasetFile:
        if len(self.columns.rows) > limits.SENTENCES:
            check_sentences(self.count_sentences(), self.table.name)
        for row in self.columns.rows:
            try:
                self.add_row(row)
            except TargetNotFound as error:
                self.missing_targets.append((row, error))
                if len(self.missing_targets) > MAX_SKIPPED_ROWS:
                    break
            except InputError as error:
                raise self.columns.locate_error(row, error) from None
        self.report_missing_targets()
        for target, tally in self.tallies.values():
            target.gold, target.rejected = tally.rank(), list(tally.rejected)
        self.dataset.notes = self.notes.format_lines()
        return self.dataset

    def count_sentences(self) -> int:
        rows, read = self.columns.rows, self.columns.read
        if not self.has_targets:
            return len(rows)
        return len({(read(row, "document"), read(row, "sentence")) for row in rows})

    def report_missing_targets(self) -> None:
        """List the rows whose target was not found if the user chose to skip them, else raise."""
        if not (count := len(self.missing_targets)):
            return
        refusal = self.columns.locate_error(*self.missing_targets[0])
        if count > min(MAX_SKIPPED_ROWS, len(self.columns.rows) // 2):
            raise refusal
        if not self.options.skip_missing_targets:
            raise MissingTargetsError(
                self.columns.mapping,
                f"{refusal} To leave out such rows ({count:,} in this file), use "
                "--skip-missing-targets (`skip_missing_targets` in a study file or the API).",
            )
        for row, _ in self.missing_targets:
            target = quote(self.columns.read(row, "target"))
            self.notes.add(row.number, f"the target {target} was not found, so the row is left out")

    def add_row(self, row: Row) -> None:
        text = self.columns.read_sentence(row)
        if locator := self.columns.read_locator(row):
            span, message = locate_target(text, locator)
            self.notes.add(row.number, message)
            self.add_gold(row, self.add_target(row, self.add_sentence(row, text), locator, span))
            return
        self.add_sentence(row, text)
        if self.columns.read_word_cells(row) or self.columns.layout in ("TSAR", "BenchLS"):
            raise InputError("the target is missing. Put it in the cell after the sentence.")
        if self.has_targets:
            self.notes.add(row.number, "no target, so systems leave the sentence as it is")

    def add_sentence(self, row: Row, text: str) -> int:
        document = self.columns.read(row, "document")
        if len(document) > limits.WORD_CHARACTERS:
            raise InputError(f"the document's name {quote(document)} is too long. Shorten it.")
        sentences = self.dataset.sentences
        index = len(sentences)
        if self.has_targets:
            index = self.indexes.setdefault((document, text), index)
        if index == len(sentences):
            sentences.append(SentenceRecord(text, document, extra=self.read_extra(row)))
        add_row_references(sentences[index], self.columns.mapping, row)
        return index

    def read_extra(self, row: Row) -> dict[str, str]:
        return {name: row.get_cell(column) for name, column in self.extra_indexes.items()}

    def add_target(self, row: Row, index: int, locator: TargetLocator, span: Span) -> GoldTally:
        sentence = self.dataset.sentences[index]
        start, end = span
        if (index, start, end) not in self.tallies:
            listed = "" if locator.word == sentence.text[start:end] else locator.word
            target = TargetRecord(start, end, listed, extra=self.read_extra(row))
            self.dataset.order.append((index, len(sentence.targets)))
            sentence.targets.append(target)
            self.tallies[index, start, end] = target, GoldTally()
        elif len(self.columns.read_word_cells(row)) != 1:
            self.notes.add(row.number, "the same target as an earlier row, and merged with it")
        return self.tallies[index, start, end][1]

    def add_gold(self, row: Row, tally: GoldTally) -> None:
        words = read_words(self.columns, row, has_lists=self.has_lists)
        for count in ("votes", "rank"):
            if (number := self.columns.read_number(row, count)) is not None:
                words = [replace(word, **{count: number}) for word in words]  # type: ignore[arg-type]
        verdict = self.columns.read(row, "accepted")
        if make_label_key(verdict) in NO:
            tally.reject(words)
        elif not verdict or make_label_key(verdict) in YES:
            tally.accept(words)
        else:
            raise InputError(f"accepted is {quote(verdict)}. Write yes or no.")
        if rejected := self.columns.read(row, "rejected"):
            tally.reject(read_list(rejected))
        tally.check()
