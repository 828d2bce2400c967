"""Scores of a system's candidates against gold, with intervals and paired tests."""

from simplifier.metrics.gold import Gold, Prediction
from simplifier.metrics.scores import (
    Comparison,
    RunTally,
    Scores,
    compare_predictions,
    compare_tallies,
    score_predictions,
    score_tally,
    tally_run,
)
from simplifier.metrics.uncertainty import Difference, RatioEstimate

__all__ = [
    "Comparison",
    "Difference",
    "Gold",
    "Prediction",
    "RatioEstimate",
    "RunTally",
    "Scores",
    "compare_predictions",
    "compare_tallies",
    "score_predictions",
    "score_tally",
    "tally_run",
]
