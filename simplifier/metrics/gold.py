"""The inputs of the metrics: one target's gold, and one system's candidates for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Gold:
    """One target's gold. `ranks` holds each accepted substitute; 1 is best, and ties share a rank.

    `rejected` holds the candidates that annotators judged and rejected, where gold was pooled.
    """

    target: str
    ranks: Mapping[str, float]
    rejected: frozenset[str] = field(default_factory=frozenset)

    @classmethod
    def from_ranks(
        cls, target: str, ranks: Mapping[str, float], rejected: Iterable[str] = ()
    ) -> "Gold":
        """Strip the words, and keep `ranks` as given: some BenchLS rows have no rank 1."""
        stripped = {word.strip(): rank for word, rank in ranks.items() if word.strip()}
        return cls(target.strip(), stripped, frozenset(clean_words(rejected)))


@dataclass(frozen=True)
class Prediction:
    """A system's candidates for one target, best first, in the form that goes in the sentence.

    `generated` and `selected` are the candidates after those stages, where the system traced them.
    """

    candidates: Sequence[str]
    generated: Sequence[str] | None = None
    selected: Sequence[str] | None = None


def clean_words(words: Iterable[str]) -> list[str]:
    """Return `words` stripped, without blanks or duplicates, keeping order and letter case."""
    return list(dict.fromkeys(filter(None, map(str.strip, words))))
