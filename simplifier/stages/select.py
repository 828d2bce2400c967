"""Sense selection shared by several systems."""

from collections.abc import Sequence

from simplifier.stages import Problem
from simplifier.stages.generate import list_words


def choose_sense(problem: Problem, scores: Sequence[float], hypernyms: bool = False) -> None:
    """Keep `problem`'s candidates from the first sense with the highest of `scores`."""
    problem.sense_scores = list(scores)
    problem.sense = problem.sense_scores.index(max(scores))
    words = list_words(problem.senses[problem.sense], hypernyms)
    problem.drop("other sense", lambda candidate: candidate.lemma not in words)
