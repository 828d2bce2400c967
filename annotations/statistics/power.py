"""Power analysis by running the report's test on simulated studies.

Two of the design's systems differ. They must pass Holm's first and strictest step, as they must
when no other pair differs as much. Differences are in the share of successes, in mean rank for a
ranking design, or in scale points for ratings. Ratings are simulated as normal scores, since the
test depends on them only through their variance components.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import special

from annotations.statistics.assumptions import Assumptions
from annotations.statistics.estimate import SIGNIFICANCE, find_critical_t
from annotations.statistics.means import jackknife_levels
from annotations.statistics.simulation import (
    Design,
    SimulationParameters,
    build_scores,
    mirror_latent_scores,
    rank_latent_scores,
    sample_allocation,
    sample_biases,
    sample_latent_scores,
)

POWER = 0.8
MIN_SENTENCES, MAX_SENTENCES, MAX_JUDGEMENTS = 5, 20_000, 1_000_000
# A large design varies little between replications, and each of them is slow.
MIN_REPLICATIONS, MAX_REPLICATIONS, JUDGEMENT_BUDGET = 100, 1_000, 3_000_000
LOW_EFFORT = 0.2


def find_smallest_difference(
    design: Design, assumptions: Assumptions, power: float = POWER, seed: int = 0
) -> float | None:
    """Return the true difference that `design` detects with `power`; None if it is infeasible."""
    largest = find_largest_difference(design, assumptions)
    initial = _find_detectable_effect(design, assumptions, 0, power, seed, LOW_EFFORT)
    smallest = _find_detectable_effect(design, assumptions, min(initial, largest), power, seed, 1)
    return smallest if smallest <= largest else None


def find_sentences_needed(
    design: Design,
    assumptions: Assumptions,
    difference: float,
    power: float = POWER,
    seed: int = 0,
    *,
    more_annotators: bool = False,
) -> Design | None:
    """Return `design` resized to detect `difference`; None if the maximum size is insufficient.

    With `more_annotators` each seat keeps its load, so the seat count grows with the sentences.
    """
    if difference > find_largest_difference(design, assumptions):
        return None
    max_sentences = get_max_sentences(design)

    def find_size_factor(sentences: int, effort: float) -> float:
        trial = resize_design(design, sentences, more_annotators)
        detectable = _find_detectable_effect(trial, assumptions, difference, power, seed, effort)
        return (detectable / difference) ** 2

    sentences = min(max(design.sentences, MIN_SENTENCES), 200, max_sentences)
    for effort in (LOW_EFFORT, LOW_EFFORT, 1):
        factor = find_size_factor(sentences, effort)
        if factor > 1 and sentences == max_sentences:
            return None
        sentences = math.ceil(np.clip(sentences * factor, MIN_SENTENCES, max_sentences))
    if design.crowd and not more_annotators and factor > 1:
        # The annotators' part of the error does not shrink with more sentences.
        if find_size_factor(max_sentences, LOW_EFFORT) > 1:
            return None
        sentences = _bisect_size(
            lambda size: find_size_factor(size, 0.5) <= 1, sentences, max_sentences
        )
    return resize_design(design, sentences, more_annotators)


def _bisect_size(is_sufficient: Callable[[int], bool], low: int, high: int) -> int:
    """Return the minimum size in [`low`, `high`] for which `is_sufficient` holds, within 10%."""
    while high > 1.1 * low + 1:
        middle = round(math.sqrt(low * high))
        low, high = (low, middle) if is_sufficient(middle) else (middle, high)
    return high


def get_max_sentences(design: Design) -> int:
    """Return the maximum sentence count that is simulated for `design`."""
    per_sentence = design.targets_per_sentence * design.systems * design.judgements_per_item
    return int(np.clip(MAX_JUDGEMENTS / per_sentence, MIN_SENTENCES, MAX_SENTENCES))


def resize_design(design: Design, sentences: int, more_annotators: bool) -> Design:
    """Return `design` with `sentences` sentences, scaling its seats if `more_annotators` is set."""
    seats = math.ceil(design.annotators * (sentences / design.sentences if more_annotators else 1))
    return replace(design, sentences=sentences, annotators=max(seats, design.judgements_per_item))


def find_largest_difference(design: Design, assumptions: Assumptions) -> float:
    """Return the maximum true difference: two systems can differ only where their outputs do."""
    if design.scale_range:
        return (1 - assumptions.shared) * design.scale_range
    if design.ranking:
        return (1 - assumptions.shared) * assumptions.coverage * design.systems / 2
    max_gap = 2 * min(assumptions.accepted, 1 - assumptions.accepted)
    return max_gap * (1 - assumptions.shared) * assumptions.coverage


def inject_effect_size(
    design: Design, assumptions: Assumptions, difference: float
) -> SimulationParameters:
    """Return parameters under which the second system exceeds the first by `difference`."""
    params = assumptions.build_parameters(is_rating=bool(design.scale_range))
    if not design.crowd:
        # A panel's annotators are fixed, so their system preferences are part of the difference.
        params = replace(params, taste=0)
    if design.scale_range:
        gap = difference / (1 - assumptions.shared) / assumptions.standard_deviation
        return replace(params, means=(0.0, gap))
    fraction = min(difference / find_largest_difference(design, assumptions), 0.999)
    if design.ranking:
        sd = math.sqrt(2 * (1 - params.sentence - params.annotator))
        means = np.zeros(design.systems)
        means[1] = sd * special.ndtri((1 + fraction) / 2)
        return replace(params, means=tuple(means))
    step = fraction * min(assumptions.accepted, 1 - assumptions.accepted)
    shares = assumptions.accepted + np.array([-step, step])
    return replace(params, means=tuple(special.ndtri(shares)))


def _find_detectable_effect(
    design: Design, assumptions: Assumptions, effect: float, power: float, seed: int, effort: float
) -> float:
    """Simulate `effect`, then shift the estimates until a fraction `power` is significant.

    `effort` scales the number of replications.
    """
    params, rng = inject_effect_size(design, assumptions, effect), np.random.default_rng(seed)
    significance = SIGNIFICANCE / math.comb(design.systems, 2)
    design = replace(design, systems=len(params.means))
    budget = JUDGEMENT_BUDGET / (design.targets * design.systems * design.judgements_per_item)
    replications = int(effort * np.clip(budget, MIN_REPLICATIONS, MAX_REPLICATIONS))
    estimates, margins = np.transpose(
        [_simulate_test(design, params, significance, rng) for _ in range(replications)]
    )
    shortfalls = margins - (estimates - estimates.mean())
    unit = assumptions.standard_deviation if design.scale_range else 1
    return unit * float(np.quantile(shortfalls, power, method="higher"))


def _simulate_test(
    design: Design, params: SimulationParameters, significance: float, rng: np.random.Generator
) -> tuple[float, float]:
    """Simulate one study, and return its estimated difference and significance threshold."""
    allocation = sample_allocation(design, params, rng)
    latent = sample_latent_scores(allocation, params, sample_biases(design, params, rng), rng)
    if design.one_answer:
        latent = mirror_latent_scores(allocation, params, latent)
    if design.ranking:  # Reversed ranks, so that unchanged targets (score 0) rank after the last.
        scores = build_scores(allocation, design.systems + 1 - rank_latent_scores(latent))
    else:
        scores = build_scores(allocation, latent if design.scale_range else latent > 0)
    if design.systems > 2:
        scores = scores[scores["system"] < 2]
    first, second = jackknife_levels(scores, "system", per_target=True).values()
    assert first and second, "every simulated target is judged"
    delta = second - first
    variance = delta.estimate_variance(design.crowd)
    if variance.reason:
        return delta.value, math.inf
    return delta.value, find_critical_t(variance.df, significance) * variance.se
