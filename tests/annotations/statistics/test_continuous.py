import numpy as np
import pytest

from annotations.statistics import continuous
from annotations.statistics.agreement import leave_annotators_out, measure_agreement
from annotations.statistics.counts import Scale
from tests.annotations.statistics.factories import make_judgements

SCALE = Scale((0, 1, 2.5, 4, 9), ordered=True)


@pytest.mark.parametrize("key", ["alpha_interval", "alpha_ordinal"])
def test_alpha_and_its_interval_equal_those_from_the_count_matrix(key):
    choices = np.array([*SCALE.categories, None, None], dtype=object)
    judgements = make_judgements(np.random.default_rng(0).choice(choices, (40, 3)))
    scores, ordinal = continuous.encode_scores(judgements, SCALE), key == "alpha_ordinal"

    actual = continuous.leave_annotators_out(scores, ordinal=ordinal)
    actual["all"] = continuous.compute_alpha(scores, ordinal=ordinal)

    expected = leave_annotators_out(judgements, SCALE, key)
    expected["all"] = measure_agreement(judgements, SCALE).coefficients[key]
    assert actual.keys() == expected.keys()
    for name, estimate in expected.items():
        assert actual[name].as_json() == pytest.approx(estimate.as_json())


@pytest.mark.parametrize(
    ("ratings", "reason"), [([[1], [4]], "two annotators"), ([[1, 1], [4]], "the same")]
)
def test_alpha_is_undefined_without_overlap_or_variation(ratings, reason):
    estimate = continuous.compute_alpha(continuous.encode_scores(make_judgements(ratings), SCALE))
    assert estimate.value is None
    assert reason in estimate.reason
