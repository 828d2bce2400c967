"""Reading an external system's outputs: candidates per target, or rewritten sentences."""

from dataclasses import replace

from simplifier.errors import InputError
from simplifier.io.columns import Columns
from simplifier.io.delimited import sample_lines, split_lines
from simplifier.io.mapping import MappingError
from simplifier.io.notes import Notes
from simplifier.io.options import DEFAULT_OPTIONS, ReadOptions
from simplifier.io.output_columns import map_output_columns
from simplifier.io.records import OutputRecord, OutputsFile, Row, Table, TargetLocator
from simplifier.io.running_text import LIST_MARK
from simplifier.io.score_columns import read_scores
from simplifier.io.sources import read_content
from simplifier.io.text import check_length, check_sentences
from simplifier.io.words import has_list_cells, read_words
from simplifier.text import clean_text


def read_outputs(data: bytes, name: str, options: ReadOptions = DEFAULT_OPTIONS) -> OutputsFile:
    """Parse the output file `name` from `data`, with the columns and encoding in `options`."""
    content = read_content(data, name, options)
    if not isinstance(content, Table):
        return OutputsFile(name, _read_lines(content.text, name), encoding=content.encoding)
    notes = Notes(name, content.notes)
    columns = map_output_columns(content, options.columns, notes)
    has_lists = has_list_cells(columns)
    outputs = []
    for row in columns.rows:
        try:
            outputs.append(_read_row(columns, row, has_lists))
        except InputError as error:
            raise columns.locate_error(row, error) from None
    if not any(output.rewritten or output.locator for output in outputs):
        raise MappingError(columns.mapping, "every output is empty.", [("output", None)])
    if len(columns.mapping.columns) == 1:
        outputs = _restore_empty_rows(columns, outputs)
    elif "rank" in columns.mapping.indexes and "output" not in columns.mapping.indexes:
        outputs = _join_ranked_rows(columns, outputs)
    return OutputsFile(name, outputs, notes.format_lines(), columns.mapping, content.encoding)


def _read_lines(text: str, name: str) -> list[OutputRecord]:
    """Return one output per line of `text`. An empty line is an empty output."""
    outputs = []
    is_list = all(LIST_MARK.match(line) for line in sample_lines(text))
    for number, line in enumerate(map(clean_text, split_lines(text)), 1):
        check_length(line, f"{name}, row {number}")
        check_sentences(number, name)
        rewritten = LIST_MARK.sub("", line) if is_list else line
        outputs.append(OutputRecord(number, "", rewritten=rewritten))
    if not any(output.rewritten for output in outputs):
        raise InputError(f"{name} is empty. Choose a file that has some outputs.")
    return outputs


def _restore_empty_rows(columns: Columns, outputs: list[OutputRecord]) -> list[OutputRecord]:
    """Insert an empty output for each empty row of a one-column table, which `Table` omits."""
    restored: list[OutputRecord] = []
    header = columns.mapping.header
    next_row = header.number + 1 if header else outputs[0].row
    for output in outputs:
        check_sentences(len(restored) + output.row - next_row, columns.mapping.table.name)
        restored += [*(OutputRecord(row, "") for row in range(next_row, output.row)), output]
        next_row = output.row + 1 + output.rewritten.count("\n")
    return restored


def _read_row(columns: Columns, row: Row, has_lists: bool) -> OutputRecord:
    roles, row_id = columns.mapping.indexes, columns.read(row, "id")
    sentence = columns.read_sentence(row) if "sentence" in roles else ""
    if "output" in roles:
        rewritten = columns.read(row, "output")
        check_length(rewritten, "the output")
        scores = read_scores(columns.mapping, row)
        return OutputRecord(row.number, sentence, rewritten=rewritten, id=row_id, scores=scores)
    locator = columns.read_locator(row)
    if locator is None and (columns.has_targets or not row_id):
        raise InputError("the target is missing. Put it in the cell after the sentence.")
    columns.read_number(row, "rank")
    words = sorted(read_words(columns, row, has_lists=has_lists), key=lambda word: word.rank or 0)
    candidates = tuple(word.text for word in words)
    return OutputRecord(row.number, sentence, locator or TargetLocator(""), candidates, id=row_id)


def _join_ranked_rows(columns: Columns, outputs: list[OutputRecord]) -> list[OutputRecord]:
    """Merge `outputs` that hold one candidate each into one per target, sorted by rank."""
    ranks = {row.number: columns.read_number(row, "rank") or 0 for row in columns.rows}
    groups: dict[object, list[OutputRecord]] = {}
    for output in outputs:
        groups.setdefault((output.sentence or output.id, output.locator), []).append(output)
    joined = []
    for group in groups.values():
        group.sort(key=lambda output: ranks[output.row])
        words = tuple(word for output in group for word in output.candidates)
        joined.append(replace(group[0], candidates=words))
    return joined
