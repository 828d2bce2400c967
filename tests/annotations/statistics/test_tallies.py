"""Deleting a judgement from the sums equals recomputing the coefficient without it."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.statistics.agreement import measure_agreement
from annotations.statistics.counts import Scale
from annotations.statistics.groups import compare_group_coefficients
from annotations.statistics.rankings import SEMEVAL_KAPPA
from annotations.statistics.words import WORD_AGREEMENT

CASES = [(SEMEVAL_KAPPA, 3), (WORD_AGREEMENT, 1)]


def sample_judgements(seed, candidates, items=8, annotators=4):
    """Rankings with ties, or words, with a third of the judgements missing."""
    rng = np.random.default_rng(seed)
    rows = [
        (item, annotator, candidate, rng.integers(3))
        for item, annotator in np.argwhere(rng.random((items, annotators)) < 0.67)
        for candidate in range(candidates + item % 2 * (candidates > 1))
    ]
    frame = pd.DataFrame(rows, columns=["item", "annotator", "candidate", "rank"])
    return frame.assign(answer=frame["rank"]).sample(frac=1, random_state=seed)


@pytest.mark.parametrize(("coefficient", "candidates"), CASES)
@settings(max_examples=15)
@given(seed=st.integers(0, 1000))
def test_leaving_an_annotator_out_equals_deleting_their_rows(coefficient, candidates, seed):
    frame = sample_judgements(seed, candidates)

    actual = coefficient.leave_annotators_out(frame)

    assert set(actual) == set(frame["annotator"])
    for name, estimate in actual.items():
        expected = coefficient.measure(frame[frame["annotator"] != name])
        assert estimate.as_json() == pytest.approx(expected.as_json())


def test_agreement_on_words_is_observed_agreement():
    frame = sample_judgements(1, 1, items=30)
    expected = measure_agreement(frame, Scale((0, 1, 2))).observed
    assert WORD_AGREEMENT.measure(frame).as_json() == pytest.approx(expected.as_json())


@pytest.mark.parametrize(("coefficient", "candidates"), CASES)
def test_group_difference_standard_error_matches_the_naive_jackknife(coefficient, candidates):
    frame = sample_judgements(2, candidates, items=12, annotators=10)
    frame = frame.assign(group=frame["annotator"] < 5)

    def compute_variance(*keys):
        parts = [frame.drop(rows.index) for _, rows in frame.groupby(list(keys))]
        shifts = np.array([compute_difference(part) for part in parts]) - compute_difference(frame)
        return (len(parts) - 1) / len(parts) * (shifts**2).sum()

    def compute_difference(rows):
        first, second = (coefficient.measure(subset).value for _, subset in rows.groupby("group"))
        return first - second

    [pair] = compare_group_coefficients(frame, coefficient)

    items, annotators, cells = (
        compute_variance("item"),
        compute_variance("annotator"),
        compute_variance("item", "annotator"),
    )
    assert pair.diff.value == pytest.approx(compute_difference(frame))
    assert pair.diff.se**2 == pytest.approx(max(items + annotators - cells, items, annotators))
