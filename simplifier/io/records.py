"""The records that the file readers return."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from simplifier.io.mapping import ColumnMapping

Span = tuple[int, int]


class Row(NamedTuple):
    number: int
    """The line or spreadsheet row that the user sees, from 1."""
    cells: list[str]
    """Stripped, with composed accents, and without empty cells at the end."""

    def get_cell(self, column: int | None) -> str:
        """Return the cell at index `column`, or "" if there is none."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[Row]
    """Every row that is not empty, titles and header included."""
    notes: list[str] = field(default_factory=list)
    """Messages for the user about the lines skipped around the table."""
    encoding: str = ""
    """The key of `ENCODINGS` that decoded the file, or "" if the format is binary."""

    def locate(self, row: Row) -> str:
        """Return the location of `row`, as the prefix of an error message."""
        return f"{self.name}, row {row.number}"


class TargetLocator(NamedTuple):
    """A target as a file identifies it: by word, character offsets or token index."""

    word: str
    start: int | None = None
    end: int | None = None
    token: int | None = None


class GoldSubstitute(NamedTuple):
    text: str
    votes: int = 1
    rank: int = 1
    """1 is best. Ties share a rank. Without ranks in the file, more votes rank higher."""


@dataclass(slots=True)
class TargetRecord:
    start: int
    end: int
    listed: str = ""
    """The file's spelling of the target, where it is not the sentence's."""
    gold: list[GoldSubstitute] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class SentenceRecord:
    text: str
    document: str = ""
    """Empty if the sentence belongs to no document."""
    targets: list[TargetRecord] = field(default_factory=list)
    extra: dict[str, str] = field(default_factory=dict)
    references: list[str] = field(default_factory=list)
    """Human simplifications, in the order of their columns or files. "" is a missing one."""

    def get_word(self, target: TargetRecord) -> str:
        """Return the file's spelling of `target`, which the metrics compare with."""
        return target.listed or self.text[target.start : target.end]


@dataclass
class DatasetFile:
    sentences: list[SentenceRecord]
    layout: str = "records"
    """`running text`, `TSAR`, `BenchLS`, `LexMTurk`, `CWI 2018`, `MLSP` or `table`."""
    notes: list[str] = field(default_factory=list)
    """Messages for the user about the reader's assumptions."""
    order: list[tuple[int, int]] = field(default_factory=list)
    """For each target, in the file's order: its sentence's index, and its index there."""
    mapping: "ColumnMapping | None" = field(default=None, compare=False)
    """None if the file is not a table."""
    encoding: str = ""
    """The key of `ENCODINGS` that decoded the file, or "" if the format is binary."""
    sentence_per_line: bool = False
    """Whether each line of running text was kept as one sentence."""


@dataclass(frozen=True, slots=True)
class OutputRecord:
    """A row of an outputs file: `locator` and `candidates`, or else `rewritten`."""

    row: int
    sentence: str
    """Empty if the file has no column of original sentences."""
    locator: TargetLocator | None = None
    candidates: tuple[str, ...] = ()
    """As written: repeats and the target itself are kept."""
    rewritten: str = ""
    id: str = ""
    scores: dict[str, float] = field(default_factory=dict)
    """Scores of `rewritten` that were computed elsewhere, by column heading."""


@dataclass
class OutputsFile:
    name: str
    outputs: list[OutputRecord]
    notes: list[str] = field(default_factory=list)
    mapping: "ColumnMapping | None" = field(default=None, compare=False)
    """None if the file is not a table."""
    encoding: str = ""
    """The key of `ENCODINGS` that decoded the file, or "" if the format is binary."""


@dataclass
class MatchedOutputs:
    candidates: dict[tuple[int, int, int], tuple[str, ...]] = field(default_factory=dict)
    """By the sentence's index and the target's start and end."""
    rewritten: dict[int, str] = field(default_factory=dict)
    """By the sentence's index."""
    scores: dict[int, dict[str, float]] = field(default_factory=dict)
    """`OutputRecord.scores` by the sentence's index, where there are any."""
    notes: list[str] = field(default_factory=list)
