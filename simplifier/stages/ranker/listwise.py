"""Fits linear rankers by ListNet's loss (Cao et al. 2007), one for each language."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from simplifier.stages.ranker import Features
from simplifier.stages.ranker.linear_model import OFFSET, CandidateGroups, apply_weights

# Ridge penalties on standardised weights: shared weights from 0, a language's from the shared.
SHARED_PENALTY, LANGUAGE_PENALTY = 5.0, 30.0
# A substitute with four times the votes should get twice the probability.
VOTE_POWER = 0.5


@dataclass(frozen=True)
class TrainingSet:
    """One language's candidates: their features, their votes, and their grouping by target."""

    features: Features
    votes: np.ndarray
    groups: CandidateGroups

    def take(self, targets: np.ndarray) -> "TrainingSet":
        """Return the subset for the boolean mask `targets`."""
        rows = targets[self.groups.group_ids]
        features = {name: values[rows] for name, values in self.features.items()}
        return TrainingSet(features, self.votes[rows], CandidateGroups(self.groups.sizes[targets]))


class _Loss:
    """Cross-entropy between the softmax of the scores and the normalised votes."""

    def __init__(self, sample: TrainingSet, names: list[str]) -> None:
        self.groups = sample.groups
        centred = np.column_stack([self.groups.centre(sample.features[name]) for name in names])
        std = centred.std(axis=0)
        self.std = np.where(std > 1e-6, std, np.inf)
        self.features = centred / self.std
        gains = sample.votes**VOTE_POWER
        totals = self.groups.sum_by_group(gains)
        self.has_gold, self.target_probs = totals > 0, gains / np.maximum(totals, 1e-9)

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_probs = self.groups.log_softmax(self.features @ weights)
        residuals = np.exp(log_probs) * self.has_gold - self.target_probs
        return -self.target_probs @ log_probs, residuals @ self.features


def fit_listwise(samples: Mapping[str, TrainingSet]) -> dict[str, dict[str, float]]:
    """Fit weights to each language's `samples`, regularised towards a fit to all languages."""
    names = list(next(iter(samples.values())).features)
    losses = {language: _Loss(sample, names) for language, sample in samples.items()}
    shared = _minimise(list(losses.values()), np.zeros(len(names)), SHARED_PENALTY)
    weights = {}
    for language, loss in losses.items():
        fitted = _minimise([loss], shared, LANGUAGE_PENALTY) / loss.std
        weights[language] = dict(zip(names, fitted.round(5).tolist(), strict=True))
        mean = apply_weights(samples[language].features, weights[language]).mean()
        weights[language][OFFSET] = round(-float(mean), 5)
    return weights


def _minimise(losses: list[_Loss], prior: np.ndarray, penalty: float) -> np.ndarray:
    def compute_objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        values, gradients = zip(*(loss(weights) for loss in losses), strict=True)
        delta = weights - prior
        return sum(values) + penalty * (delta @ delta) / 2, sum(gradients) + penalty * delta

    return minimize(compute_objective, prior, jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x
