"""Simulated rating and reading outcomes for `calibration.py`.

`biases` is a panel's fixed annotator × system matrix, or None to sample a new crowd's.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from annotations.statistics.simulation import (
    Allocation,
    Design,
    SimulationParameters,
    build_scores,
    sample_allocation,
    sample_biases,
    sample_latent_scores,
)
from annotations.statistics.z_scores import standardise_scores

RATING_OUTCOMES = ("five-point", "slider", "z-score")
READING_OUTCOMES = ("accuracy", "reading-time")
# Skewed: about 60% of the ratings are 4 or 5.
FIVE_POINT_THRESHOLDS = [-1.3, -0.7, -0.05, 0.7]
QUESTIONS_PER_TEXT, GUESS_RATE, DISTRACTION_RATE = 3, 0.25, 0.05


def simulate_ratings(
    outcome: str,
    design: Design,
    params: SimulationParameters,
    biases: np.ndarray | None,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """Simulate five-point ratings, slider ratings with a ceiling at 100, or their z-scores."""
    allocation = sample_allocation(design, params, rng)
    biases = sample_biases(design, params, rng) if biases is None else biases
    latent = sample_latent_scores(allocation, params, biases, rng)
    if outcome == "five-point":
        return build_scores(allocation, 1 + np.digitize(latent, FIVE_POINT_THRESHOLDS))
    scores = build_scores(allocation, np.clip(np.round(65 + 30 * latent), 0, 100))
    return standardise_scores(scores) if outcome == "z-score" else scores


def build_latin_square(design: Design) -> Allocation:
    """Rotate the versions over the readers of each text. Any further readers take other texts."""
    text, version, repeat = np.indices((design.targets, design.systems, design.judgements_per_item))
    block_size = design.systems * design.judgements_per_item
    block = text // design.systems % (design.annotators // block_size)
    return Allocation(
        sentence=np.arange(design.targets),
        source=version[:, :, 0],
        changed=np.ones(text.shape[:2], dtype=bool),
        annotator=block * block_size + repeat * design.systems + (version + text) % design.systems,
    )


def simulate_reading(
    outcome: str,
    design: Design,
    params: SimulationParameters,
    biases: np.ndarray | None,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """Simulate each reading's share of correct answers, or its log time with some outliers."""
    allocation = build_latin_square(design)
    biases = sample_biases(design, params, rng) if biases is None else biases
    # Readers differ more than raters do, and a text's versions differ less than outputs do.
    latent = sample_latent_scores(allocation, replace(params, output=0.1), 2 * biases, rng)
    if outcome == "accuracy":
        correct_rate = GUESS_RATE + (1 - GUESS_RATE) / (1 + np.exp(-0.5 - 1.5 * latent))
        correct_counts = rng.binomial(QUESTIONS_PER_TEXT, correct_rate)
        return build_scores(allocation, correct_counts / QUESTIONS_PER_TEXT)
    delays = rng.exponential(60, latent.shape) * (rng.random(latent.shape) < DISTRACTION_RATE)
    return build_scores(allocation, np.log(30 * np.exp(-0.4 * latent) + delays))
