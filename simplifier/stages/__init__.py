"""The four stages (identify, generate, select, rank) and their shared state.

A stage receives all problems of a chunk, so that a neural stage can batch them, and mutates them.
Stages never delete a candidate: they `drop` it, so that the trace records the filter.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simplifier.lexicons.senses import Sense
from simplifier.records import Result, Sentence
from simplifier.tokens import Analysis

if TYPE_CHECKING:
    from simplifier.documents import Document


@dataclass(slots=True, eq=False)
class Candidate:
    lemma: str
    source: str
    form: str | None = None  # If set, the pipeline does not inflect `lemma`.
    scores: dict[str, float] = field(default_factory=dict)
    dropped: str | None = None
    selected: bool = False


@dataclass(slots=True, eq=False)
class Problem:
    """One system's mutable state for one target."""

    sentence: Analysis
    start: int
    end: int
    first: int  # The indexes of the target's first and last tokens.
    last: int
    lemma: str  # For a phrase: its words, with the head lemmatised.
    pos: str
    inflect: Callable[[str], str]  # Maps a lemma to its form at the target's position.
    document: "Document"
    is_explicit: bool = False  # Whether the caller specified the target.
    rank_only: bool = False
    senses: list[Sense] = field(default_factory=list)
    sense_scores: list[float] = field(default_factory=list)
    sense: int | None = None
    candidates: list[Candidate] = field(default_factory=list)  # Ranking reorders this list.
    unchanged: str | None = None
    error: str | None = None  # If set, only this problem's sentence fails.
    notes: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def kept(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.dropped is None]

    def get_form(self, candidate: Candidate) -> str:
        """Return `candidate` inflected for the target's position, and cache it."""
        if candidate.form is None:
            candidate.form = self.inflect(candidate.lemma)
        return candidate.form

    def add(self, lemmas: Iterable[str], source: str) -> None:
        """Add `lemmas` as candidates from `source`, skipping the target's lemma and duplicates."""
        seen = {self.lemma, *(candidate.lemma for candidate in self.candidates)}
        for lemma in lemmas:
            if lemma not in seen:
                seen.add(lemma)
                self.candidates.append(Candidate(lemma, source))

    def drop(self, reason: str, predicate: Callable[[Candidate], bool]) -> None:
        """Drop, with `reason`, the kept candidates that match `predicate`, unless `rank_only`."""
        if self.rank_only:
            return
        for candidate in self.candidates:
            if candidate.dropped is None and predicate(candidate):
                candidate.dropped = reason

    def sort(self, *score_names: str) -> None:
        """Stable-sort the kept candidates by `score_names`, in descending order."""
        kept = sorted(self.kept, key=lambda each: [-each.scores[name] for name in score_names])
        self.candidates = kept + [each for each in self.candidates if each.dropped is not None]


# Maps a sentence and the indexes of its replaceable tokens (content words other than names and
# numbers) to the indexes of the complex ones. The pipeline then removes parts of fixed expressions.
Identifier = Callable[[Analysis, Sequence[int]], Iterable[int]]
Stage = Callable[[Sequence[Problem]], None]


def each(step: Callable[[Problem], None]) -> Stage:
    """Wrap `step`, a function of one problem, as a stage."""

    def stage(problems: Sequence[Problem]) -> None:
        for problem in problems:
            step(problem)

    return stage


@dataclass(frozen=True)
class PerDocument:
    """A factory that creates an identifier for each document."""

    make: Callable[["Document"], Identifier]


SentenceRewriter = Callable[[Sequence[Sentence]], list[Result]]


@dataclass(frozen=True)
class Stages:
    """A system's stages. A rank-only problem goes through `rank` alone."""

    identify: Identifier | PerDocument
    generate: Sequence[Stage]
    select: Sequence[Stage] = ()
    rank: Sequence[Stage] = ()
    reads_documents: bool = False  # Whether any stage looks at `Problem.document`.
    # If set, it runs instead of the other stages.
    rewrite: SentenceRewriter | None = None
