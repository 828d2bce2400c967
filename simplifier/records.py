"""The input and output records of a system. They need no language resource."""

from dataclasses import dataclass
from typing import Any, TypedDict


@dataclass(frozen=True, slots=True)
class Target:
    """A word or phrase, as character offsets into its sentence.

    Given `candidates` make the run rank-only: the system orders them, as written, and drops none.
    """

    start: int
    end: int
    candidates: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """Given `targets` are always attempted; with None the system identifies complex words itself.

    Sentences with the same `document` are one text. Without one, it is its own document.
    """

    text: str
    targets: tuple[Target, ...] | None = None
    document: str = ""


class SenseTrace(TypedDict):
    source: str
    words: list[str]
    hypernyms: list[str]
    score: float | None


class CandidateTrace(TypedDict):
    lemma: str
    form: str | None  # Inflected. For a target not given, only the best ten are.
    source: str  # "thesaurus", "wordnet", "hypernym", "given", or a generator's own name.
    scores: dict[str, float]
    selected: bool  # Whether it passed the selection stage.
    dropped: str | None  # The filter that dropped it, at whichever stage.


class Trace(TypedDict):
    """A system's decisions for one target, as JSON with the same keys for every system."""

    lemma: str
    pos: str
    senses: list[SenseTrace]
    sense: int | None  # The index of the chosen sense, if the system disambiguates.
    candidates: list[CandidateTrace]  # All that were generated: the kept ones first, best first.
    unchanged: str | None  # Why there is no substitute, if there is none.
    notes: dict[str, Any]  # The target's own scores; `local_sense` and `global_sense` in LexSiS.


@dataclass(frozen=True, slots=True)
class Output:
    """A system's inflected candidates for one target, best first; none if it leaves the word.

    `text` is the sentence with the first candidate in place and its neighbours repaired, or "".
    """

    start: int
    end: int
    target: str
    candidates: tuple[str, ...]
    text: str
    trace: Trace


@dataclass(frozen=True, slots=True)
class Result:
    """One system's outputs for one sentence, or the `error` that it failed with.

    `text` is the sentence with every substitute in place; the original if nothing changed.
    With `is_rewrite`, the system wrote `text` as a whole, and there are no `outputs`.
    """

    sentence: Sentence
    outputs: tuple[Output, ...]
    text: str
    error: str | None = None
    is_rewrite: bool = False


class ResourceRecord(TypedDict):
    kind: str
    name: str
    version: str
    checksum: str


class StandIn(TypedDict):
    """A resource that the `paper` used, and the replacement that the run `used`."""

    paper: str
    used: str


class Provenance(TypedDict):
    """Everything needed to reproduce a run, as JSON."""

    system: str
    language: str
    options: dict[str, Any]
    identifier: dict[str, Any] | None  # The provenance of the system that found the targets.
    resources: list[ResourceRecord]
    stand_ins: list[StandIn]
    notes: list[str]
    lexeval: str


class Profile(TypedDict):
    """A target's lexicon statistics, as JSON, for bands and error analysis."""

    lemma: str
    pos: str
    thesaurus_senses: int  # 0 without an entry.
    wordnet_senses: int
    thesaurus: list[list[str]]  # The synonyms of each sense.
    wordnet: list[list[str]]
    frequency: int | None  # Occurrences of the lemma, as `frequency_source` describes them.
    frequency_source: str
    google_books: bool  # Whether those are Google Books counts, to which CASSA's bands apply.
