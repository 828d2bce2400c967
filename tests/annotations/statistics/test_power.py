from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.power import TTestPower

from annotations.statistics import power
from annotations.statistics.assumptions import Assumptions, estimate_assumptions
from annotations.statistics.comparisons import compare_systems
from annotations.statistics.simulation import (
    Design,
    build_scores,
    rank_latent_scores,
    sample_allocation,
    sample_biases,
    sample_latent_scores,
)
from simplifier.errors import InputError

PANEL = Design(sentences=60, systems=2, judgements_per_item=3, annotators=3)
INDEPENDENT = Assumptions(coverage=1, shared=0, agreement=0, sentence=0, annotator=0, taste=0)


@pytest.fixture(autouse=True)
def reduced_replications(monkeypatch):
    monkeypatch.setattr(power, "MAX_REPLICATIONS", 200)


def simulate_scores(design, params, rng):
    allocation = sample_allocation(design, params, rng)
    latent = sample_latent_scores(allocation, params, sample_biases(design, params, rng), rng)
    return build_scores(allocation, -rank_latent_scores(latent) if design.ranking else latent > 0)


def test_with_independent_answers_the_simulation_agrees_with_the_formula():
    effect = TTestPower().solve_power(nobs=60, alpha=0.05, power=0.8)
    expected = effect * np.sqrt(2 * 0.25 / 3)
    assert power.find_smallest_difference(PANEL, INDEPENDENT) == pytest.approx(expected, rel=0.08)


@pytest.mark.parametrize("design", [PANEL, replace(PANEL, annotators=12, crowd=True, ranking=True)])
def test_smallest_difference_is_detected_with_80_percent_power(design):
    smallest = power.find_smallest_difference(design, Assumptions())
    params, rng = (
        power.inject_effect_size(design, Assumptions(), smallest),
        np.random.default_rng(5),
    )
    pairs = [
        compare_systems(simulate_scores(design, params, rng), crowd=design.crowd, per_target=True)[
            0
        ]
        for _ in range(200)
    ]
    assert np.mean([-pair.diff.value for pair in pairs]) == pytest.approx(smallest, rel=0.08)
    assert np.mean([pair.is_significant for pair in pairs]) == pytest.approx(0.8, abs=0.09)


def test_more_systems_need_a_larger_difference():
    two, ten = (
        power.find_smallest_difference(replace(PANEL, systems=n), INDEPENDENT) for n in (2, 10)
    )
    assert ten > 1.3 * two


def test_the_sentences_needed_agree_with_the_formula():
    expected = TTestPower().solve_power(0.1 / np.sqrt(2 * 0.25 / 3), alpha=0.05, power=0.8)
    needed = power.find_sentences_needed(PANEL, INDEPENDENT, 0.1)
    assert needed.sentences == pytest.approx(expected, rel=0.15)
    assert needed.annotators == 3


def test_undetectable_differences_return_none():
    assert power.find_smallest_difference(replace(PANEL, sentences=3), Assumptions()) is None
    assert power.find_sentences_needed(PANEL, Assumptions(shared=0.9), 0.2) is None
    one_annotator = Design(20, 2, judgements_per_item=1, annotators=1, crowd=True)
    assert power.find_smallest_difference(one_annotator, Assumptions()) is None


def test_large_pilot_recovers_the_generating_assumptions():
    assumed = Assumptions(accepted=0.35, agreement=0.45, annotator=0.08, taste=0)
    params = assumed.build_parameters()
    scores = simulate_scores(Design(6000, 2, 3, annotators=600), params, np.random.default_rng(0))
    actual = estimate_assumptions(scores)
    assert actual.model_dump() == pytest.approx(assumed.model_dump(), abs=0.025)


def test_pilot_with_too_few_sentences_is_rejected():
    scores = simulate_scores(
        Design(5, 2, 3, 3), Assumptions().build_parameters(), np.random.default_rng(0)
    )
    with pytest.raises(InputError, match="at least 10 sentences"):
        estimate_assumptions(scores)


def test_one_answer_design_has_the_power_of_the_sign_test():
    design = Design(400, 2, judgements_per_item=1, annotators=1, one_answer=True)
    assumptions = Assumptions(coverage=1, shared=0.5, sentence=0, annotator=0)

    # Half of the targets differ by 1 or -1, and 80% power takes 2.8 standard errors.
    expected = 2.8 * (0.5 / 400) ** 0.5
    assert power.find_smallest_difference(design, assumptions) == pytest.approx(expected, rel=0.08)


def test_power_for_a_mean_rating_agrees_with_the_paired_t_test():
    design = replace(PANEL, scale_range=100)
    assumptions = Assumptions(shared=0, agreement=0.4, sentence=0.1, standard_deviation=25)
    effect = TTestPower().solve_power(nobs=60, alpha=0.05, power=0.8)
    # Sentence and annotator effects cancel in a difference; the output effect and the noise remain.
    expected = effect * 25 * np.sqrt(2 * (0.3 + 0.55 / 3))
    assert power.find_smallest_difference(design, assumptions) == pytest.approx(expected, rel=0.08)


def test_a_rating_pilot_recovers_the_injected_difference_and_the_assumptions():
    design, rng = Design(1500, 2, 3, 60, scale_range=4), np.random.default_rng(1)
    truth = Assumptions(shared=0.3, agreement=0.5, annotator=0.2, standard_deviation=1.1)
    params = power.inject_effect_size(design, truth, 0.2)
    allocation = sample_allocation(design, params, rng)
    latent = sample_latent_scores(allocation, params, sample_biases(design, params, rng), rng)
    scores = build_scores(allocation, 1.1 * latent)

    estimated = estimate_assumptions(scores, is_rating=True)

    assert compare_systems(scores)[0].diff.value == pytest.approx(-0.2, abs=0.06)
    actual = estimated.standard_deviation, estimated.agreement, estimated.annotator
    assert actual == pytest.approx((1.1, 0.5, 0.2), abs=0.08)
