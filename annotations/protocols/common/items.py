"""The input and output types of `Protocol.build_items`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from annotations.protocols.common.content import Content
from simplifier.text import make_word_key, normalize_for_comparison
from simplifier.word_boundaries import WORD

DEFAULT_POOL_DEPTH = 10


class ItemBuildConfig(NamedTuple):
    language: str
    run_ids: tuple[int, ...]
    # The dataset's extra columns by sentence id. Loaded only if the protocol `measures_reading`.
    extras: Mapping[int, Mapping[str, str]] = {}


class Proposal(NamedTuple):
    """One run's change to one case."""

    output: int | None
    substitute: str
    text: str
    # `normalize_for_comparison(text)`.
    text_key: str
    # Best first, starting with the substitute.
    candidates: list[str]
    edited: bool


class Offer(NamedTuple):
    """A word or sentence from a run, with its 1-based `position` among the run's candidates."""

    run: int
    proposal: Proposal
    word: str
    position: int = 1


@dataclass(slots=True)
class Case:
    """A target, or a whole sentence, with each run's change to it, by run id."""

    sentence: int
    text: str
    target: int | None = None
    start: int = 0
    end: int = 0
    proposals: dict[int, Proposal] = field(default_factory=dict)
    # Runs whose first candidate is the target itself. Their other candidates can still be pooled.
    withheld: dict[int, Proposal] = field(default_factory=dict)
    # Runs whose uploaded output is empty, which is not a copy of the sentence.
    empty_runs: set[int] = field(default_factory=set)

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def check_span(self) -> tuple[int, int]:
        """The offsets that a generated check marks: the target, or else the longest word."""
        return (self.start, self.end) if self.target else find_longest_word(self.text)

    @property
    def check_word(self) -> str:
        return self.text[slice(*self.check_span)]

    def replace_check_word(self, word: str) -> str:
        """Return the sentence with `word` in place of `check_word`."""
        start, end = self.check_span
        return self.text[:start] + word + self.text[end:]

    def list_substitutes(self) -> list[Offer]:
        """Return the substitute of each run that changed the case."""
        return [Offer(run, each, each.substitute) for run, each in self.proposals.items()]

    def list_versions(self, run_ids: Iterable[int]) -> list[Offer]:
        """Return the output of each of `run_ids`, which is a copy if it changed nothing."""
        original = self.word or self.text
        copy = Proposal(None, original, self.text, normalize_for_comparison(self.text), [], False)
        proposals = {run: self.proposals.get(run, copy) for run in run_ids}
        return [Offer(run, each, each.substitute) for run, each in proposals.items()]

    def list_candidates(self, depth: int, key: Callable[[str], str]) -> list[Offer]:
        """Return each run's first `depth` candidates, distinct under `key`, without the target."""
        offers = []
        original = make_word_key(self.word or self.text)
        for run, proposal in (self.proposals | (self.withheld if depth > 1 else {})).items():
            distinct: dict[str, str] = {}
            for word in proposal.candidates:
                if len(distinct) < depth and make_word_key(word) not in ("", original):
                    distinct.setdefault(key(word), word)
            offers += [Offer(run, proposal, w, rank) for rank, w in enumerate(distinct.values(), 1)]
        return offers


class NewItem(NamedTuple):
    case: Case
    content: Content
    # By option index, the offers whose runs are credited with that option.
    credits: dict[int, list[Offer]]


def group_offers(offers: list[Offer], key: Callable[[Offer], str]) -> list[list[Offer]]:
    """Group `offers` by `key`, in order of first appearance."""
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(key(offer), []).append(offer)
    return list(groups.values())


def find_longest_word(sentence: str) -> tuple[int, int]:
    """Return the offsets of the longest word of `sentence`, or of all of it if it has none."""
    spans = (word.span() for word in WORD.finditer(sentence))
    return max(spans, key=lambda span: span[1] - span[0], default=(0, len(sentence)))
