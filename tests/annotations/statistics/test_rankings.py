import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from statsmodels.duration.hazard_regression import PHReg

from annotations.statistics.plackett_luce import estimate_strengths
from annotations.statistics.rankings import (
    compute_kendall_w,
    compute_midranks,
    compute_semeval_kappa,
    measure_ranking_agreement,
)
from tests.annotations.statistics.factories import make_rankings

STRENGTHS = np.array([0.5, 0.25, 0.15, 0.1])


def sample_rankings(items, annotators=3, step=1e-9):
    """Sample from the Plackett-Luce model; a large `step` produces ties."""
    utility = np.log(STRENGTHS) + np.random.default_rng(1).gumbel(size=(items, annotators, 4))
    return stats.rankdata(-np.round(utility / step), "dense", axis=2)


def add_system_columns(rankings):
    return rankings.assign(sentence=rankings["item"], system=rankings["candidate"])


def test_tied_candidates_get_midranks():
    assert compute_midranks(make_rankings([[[1, 2, 2, 3]]])).tolist() == [1, 2.5, 2.5, 4]


def test_kendalls_w_with_ties_equals_friedmans_test_in_scipy():
    ranks = sample_rankings(3, annotators=6, step=1)
    actual = compute_kendall_w(make_rankings(ranks).sample(frac=1, random_state=0))
    for item, table in enumerate(ranks):
        expected = stats.friedmanchisquare(*table.T)
        assert actual.loc[item, ["w", "p"]].tolist() == pytest.approx(
            [expected.statistic / (6 * 3), expected.pvalue]
        )


def test_semeval_standard_error_matches_the_item_jackknife():
    rankings = make_rankings(sample_rankings(80, step=2))
    without = [compute_semeval_kappa(rankings[rankings["item"] != i]).value for i in range(80)]
    actual = compute_semeval_kappa(rankings.sample(frac=1, random_state=0))
    assert actual.se == pytest.approx(np.std(without) * np.sqrt(79), rel=0.02)


def test_strengths_are_recovered_from_partial_rankings():
    rankings = add_system_columns(make_rankings(sample_rankings(1500))).sample(
        frac=0.7, random_state=0
    )
    for actual, strength in zip(estimate_strengths(rankings).values(), STRENGTHS, strict=True):
        assert actual.value == pytest.approx(strength, abs=0.02)
        assert actual.low < actual.value < actual.high < actual.low + 0.05


def test_strengths_with_ties_equal_a_stratified_cox_model():
    rankings = add_system_columns(make_rankings(sample_rankings(15, step=1.5)))
    systems, strata = np.eye(4)[rankings["system"]], rankings["item"] * 3 + rankings["annotator"]
    fitted = PHReg(rankings["rank"], systems[:, 1:], strata=strata.to_numpy(), ties="efron").fit()
    actual = [strength.value for strength in estimate_strengths(rankings).values()]
    assert actual == pytest.approx(special.softmax([0, *fitted.params]), abs=1e-6)


def test_a_system_that_always_comes_first_has_no_finite_strength():
    rankings = add_system_columns(make_rankings([[[1, 2, 3], [1, 3, 2]]] * 4))
    assert {strength.value for strength in estimate_strengths(rankings).values()} == {None}


def build_item_strategy(size):
    ranking = st.lists(st.integers(1, 3), min_size=size, max_size=size)
    return st.lists(ranking, min_size=1, max_size=3)


@given(st.lists(st.integers(1, 4).flatmap(build_item_strategy), max_size=4), st.booleans())
@settings(max_examples=60)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_rankings_give_numbers_or_reasons_and_never_nan(items, crowd):
    rankings = make_rankings(items)
    agreement = measure_ranking_agreement(rankings)
    strengths = estimate_strengths(add_system_columns(rankings), crowd=crowd).values()
    for estimate in (agreement.kendall_w, agreement.semeval_kappa, *strengths):
        json.dumps(estimate.as_json(), allow_nan=False)
        assert estimate.reason or estimate.low <= estimate.value <= estimate.high <= 1 + 1e-12
