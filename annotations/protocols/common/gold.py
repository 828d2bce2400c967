"""The types and tallies with which a protocol turns judgements into gold substitutes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from annotations.protocols.common.content import Content
from simplifier.io import GoldSubstitute


class Verdict(NamedTuple):
    """The votes on one candidate, by pseudonym, and a researcher's decision if there is one."""

    item: int
    accepted_by: list[str]
    rejected_by: list[str]
    settled: bool | None

    @property
    def accepted(self) -> bool | None:
        """None while the votes are tied, or there are none: such a candidate stays unjudged."""
        if self.settled is not None:
            return self.settled
        margin = len(self.accepted_by) - len(self.rejected_by)
        return margin > 0 if margin else None

    @property
    def disputed(self) -> bool:
        return bool(self.accepted_by and self.rejected_by)


class JudgedItem(NamedTuple):
    pk: int
    target: int
    content: Content
    settled: bool | None
    # The answers that count, by pseudonym.
    answers: dict[str, Any]

    @property
    def verdict(self) -> Verdict:
        """Defined for a yes-or-no question."""
        accepted_by = [name for name, answer in self.answers.items() if answer == "yes"]
        rejected_by = [name for name, answer in self.answers.items() if answer != "yes"]
        return Verdict(self.pk, accepted_by, rejected_by, self.settled)


@dataclass(slots=True)
class TargetGold:
    gold: list[GoldSubstitute] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class GoldMethod:
    """How the answers to `question` become gold. `tally` takes all the items of one target."""

    question: str
    tally: Callable[[Sequence[JudgedItem]], TargetGold]
    description: str
    # Each item is accepted or rejected by vote, which a researcher can overrule.
    has_verdicts: bool = False
    # The answers order the candidates and say nothing of their validity.
    only_orders: bool = False
    # Annotators typed the substitutes, so they are not pooled, and a withdrawal erases them.
    is_typed: bool = False


def rank_by_votes(votes: Mapping[str, int]) -> list[GoldSubstitute]:
    """Return the words of `votes` as gold, with the most votes first."""
    ranks = rank_densely({word: -count for word, count in votes.items()})
    return [GoldSubstitute(word, votes[word], rank) for word, rank in ranks.items()]


def rank_densely(scores: Mapping[str, float]) -> dict[str, int]:
    """Rank `scores` from 1, lowest first. Equal scores share a rank, in alphabetical order."""
    ranks = {score: rank for rank, score in enumerate(sorted(set(scores.values())), 1)}
    return {word: ranks[scores[word]] for word in sorted(scores, key=lambda w: (scores[w], w))}
