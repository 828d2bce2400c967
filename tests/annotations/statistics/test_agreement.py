import json

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from statsmodels.stats import inter_rater

from annotations.statistics import alpha, cohen
from annotations.statistics.agreement import (
    interpret_kappa,
    leave_annotators_out,
    measure_agreement,
)
from annotations.statistics.counts import Scale, find_distinct_rows, find_patterns
from simplifier.errors import InputError
from tests.annotations.statistics.factories import make_judgements

SCALE = Scale((1, 2, 3, 5), ordered=True)
answers = st.sampled_from([*SCALE.categories, None])
tables = st.lists(st.lists(answers, min_size=4, max_size=4), max_size=12)
few_examples = settings(max_examples=40)


def sample_ratings(items, annotators, seed=0):
    rng = np.random.default_rng(seed)
    latent = rng.normal(size=(items, 1)) + rng.normal(size=(items, annotators))
    return np.array(SCALE.categories)[np.digitize(latent, [-1, 0, 1.5])]


def test_kappa_equals_statsmodels_with_equal_answer_counts():
    ratings = sample_ratings(50, 5)
    expected = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(ratings)[0])
    actual = measure_agreement(make_judgements(ratings), SCALE)
    assert actual.fleiss_kappa.value == pytest.approx(expected)


@few_examples
@given(tables)
def test_alpha_equals_the_krippendorff_package_on_sparse_data(ratings):
    actual = measure_agreement(make_judgements(ratings), SCALE)
    assume(actual.alpha_nominal.value is not None)
    for level in ("nominal", "ordinal", "interval"):
        expected = krippendorff.alpha(np.array(ratings, float).T, level_of_measurement=level)
        assert getattr(actual, f"alpha_{level}").value == pytest.approx(expected)


@pytest.mark.parametrize(
    "compute",
    [
        alpha.compute_nominal_alpha,
        alpha.compute_ordinal_alpha,
        lambda patterns: alpha.compute_interval_alpha(patterns, SCALE.values),
    ],
)
def test_alpha_standard_error_matches_the_item_jackknife(compute):
    counts = inter_rater.aggregate_raters(sample_ratings(300, 3))[0]
    counts[::3, 0] += 1
    without = [compute(find_patterns(np.delete(counts, i, axis=0))).value for i in range(300)]
    jackknife = np.std(without) * np.sqrt(299)
    assert compute(find_patterns(counts)).se == pytest.approx(jackknife, rel=0.015)


@few_examples
@given(tables)
def test_every_coefficient_is_a_number_inside_its_interval_or_has_a_reason(ratings):
    actual = measure_agreement(make_judgements(ratings), SCALE)
    json.dumps(actual.as_json(), allow_nan=False)
    for estimate in (*actual.coefficients.values(), *actual.categories.values()):
        if estimate.low is None:
            assert estimate.reason
        else:
            assert estimate.low <= estimate.value <= estimate.high <= 1 + 1e-12


@few_examples
@given(tables)
def test_agreement_is_invariant_to_row_order_and_missing_answers(ratings):
    judgements = make_judgements(ratings)
    padded = make_judgements([[answer or "none" for answer in row] for row in ratings])
    padded = padded.assign(answer=padded["answer"].mask(padded["answer"] == "none"))[::-1]
    actual, expected = (measure_agreement(frame, SCALE).as_json() for frame in (judgements, padded))
    assert actual == {key: pytest.approx(value) for key, value in expected.items()}


@few_examples
@given(tables, st.sampled_from(["fleiss_kappa", "alpha_ordinal", "alpha_interval"]))
def test_leaving_an_annotator_out_equals_deleting_their_rows(ratings, key):
    judgements = make_judgements(ratings)
    kappas = leave_annotators_out(judgements, SCALE, key)
    assert list(kappas) == sorted(set(judgements["annotator"]))
    for annotator, kappa in kappas.items():
        expected = measure_agreement(judgements[judgements["annotator"] != annotator], SCALE)
        assert kappa.as_json() == pytest.approx(expected.coefficients[key].as_json())


@pytest.mark.parametrize(("weights", "power"), [("linear", 1), ("quadratic", 2), ("plain", 0)])
def test_cohens_kappa_equals_statsmodels_for_every_pair(weights, power, monkeypatch):
    monkeypatch.setattr(cohen, "MAX_BATCH_CELLS", 70)
    judgements = make_judgements(sample_ratings(60, 5)).sample(frac=0.7, random_state=1)
    wide = judgements.pivot(index="item", columns="annotator", values="answer")
    deltas = np.abs(np.subtract.outer(SCALE.values, SCALE.values))
    pairs = cohen.compare_annotators(judgements, SCALE, weights)
    assert len(pairs) == 10
    for pair in pairs.itertuples():
        both = wide[[pair.a, pair.b]].dropna().to_numpy()
        table = np.histogram2d(*both.T, bins=[0.5, 1.5, 2.5, 3.5, 5.5])[0]
        expected = inter_rater.cohens_kappa(table, weights=(deltas / 4) ** power * (deltas > 0))
        assert (pair.n, pair.value, pair.se) == pytest.approx(
            (len(both), expected.kappa, expected.std_kappa)
        )


def test_only_ac1_and_observed_agreement_are_defined_for_constant_answers():
    actual = measure_agreement(make_judgements([["a", "a"]] * 3), Scale(("a",)))
    values = {key: estimate.value for key, estimate in actual.coefficients.items()}
    undefined = dict.fromkeys(["fleiss_kappa", "alpha_nominal", "cohen_kappa"])
    assert values == undefined | {"gwet_ac1": 1, "observed": 1}


def test_answer_outside_the_scale_is_rejected():
    with pytest.raises(InputError, match="“4” is not one of 1, 2, 3, 5"):
        measure_agreement(make_judgements([[1, 4]]), SCALE)


def test_find_distinct_rows_handles_key_overflow():
    table = np.vstack([np.eye(80, dtype=int) * 3] * 2)
    distinct, codes = find_distinct_rows(table)
    assert len(distinct) == 80
    assert (distinct[codes] == table).all()


def test_kappa_labels_follow_landis_and_koch():
    labels = [interpret_kappa(kappa) for kappa in (-0.1, 0, 0.2, 0.33, 0.54, 0.61, 0.81)]
    assert labels == [
        "poor",
        "slight",
        "slight",
        "fair",
        "moderate",
        "substantial",
        "almost perfect",
    ]
