"""An outcome is a score for one judgement of one system's output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:  # Every command imports this package through the models, and few need pandas.
    import pandas as pd

Frame: TypeAlias = "pd.DataFrame"
Scores: TypeAlias = "pd.Series"
Scorer = Callable[[Frame], Scores]


@dataclass(frozen=True)
class Outcome:
    """A measure that the report estimates and compares for each system.

    `score` takes a frame with a row per judgement and credit, and a column per question. It
    returns NaN where a judgement does not apply. Only a `per_target` outcome, which covers all
    sampled targets, may be primary. The exception is the mean rank beside the original, whose rank
    an unchanged target takes.
    """

    key: str
    title: str
    definition: str  # Completes "<title>: ...".
    score: Scorer
    format: Literal["share", "number"] = "share"
    per_target: bool = False
    # If `per_target`, scores the outputs that have no item, from `changed` and the number of
    # `options` in their target's ranking.
    score_unjudged: Scorer = lambda outputs: outputs["changed"] * 0.0
    on_target: bool = False  # The answer is about the target, so it also scores not changing it.
    all_candidates: bool = False  # Otherwise only each system's first candidate is scored.
    lower_is_better: bool = False
    conditional: bool = False  # Its denominator depends on another answer, so it is not tested.
    paired_targets: bool = False  # Two systems are compared only on targets scored for both.
    vote: str = ""  # If set, an item can be accepted or rejected on it: "... who <vote>".
    bounds: tuple[float, float] | None = None  # The ends of a rating's scale.
    is_logarithm: bool = False  # Of a time, so it is unbounded and differences are log ratios.

    def find_acceptances(self, scores: Scores) -> Scores:
        """Return which of `scores` are a vote in favour: 1, or a rating above the midpoint."""
        return scores > sum(self.bounds) / 2 if self.bounds else scores == 1

    @property
    def minimum(self) -> float:
        """The lowest possible score: by default 0 for shares, and 1 for ranks and ratings."""
        if self.is_logarithm:
            return float("-inf")
        return self.bounds[0] if self.bounds else float(self.format != "share")

    @property
    def maximum(self) -> float:
        """The top of a rating's scale, and otherwise infinity."""
        return self.bounds[1] if self.bounds else float("inf")


def standardise_outcome(outcome: Outcome) -> Outcome:
    """Return `outcome` with the key and the title of its z-scores."""
    return replace(outcome, key=f"{outcome.key}_z", title=f"{outcome.title}, as z-scores")


def get_answer_column(question: str) -> str:
    """Return the name of the column that holds the answers to `question`."""
    return f"answer:{question}"


def make_answer_scorer(question: str, answer: str) -> Scorer:
    """Return a scorer that is 1 where `question` was answered with `answer`, and otherwise 0."""

    def score_answer(judged: Frame) -> Scores:
        answers = judged[get_answer_column(question)]
        return (answers == answer).astype(float).where(answers.notna())

    return score_answer
