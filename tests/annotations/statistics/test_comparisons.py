import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from annotations.statistics.comparisons import (
    apply_holm_correction,
    compare_systems,
    measure_side_effect,
    summarise_systems,
)
from annotations.statistics.means import estimate_by
from tests.annotations.statistics.factories import make_scores


def test_a_balanced_panel_gives_the_textbook_t_interval_and_paired_test():
    scores = make_scores({"A": 0.6, "B": 0.45})
    a, b = scores.pivot_table("score", "sentence", "system").to_numpy().T
    mean, [pair] = estimate_by(scores, share=False)["A"], compare_systems(scores)
    paired = stats.ttest_rel(a, b)
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    assert (pair.diff.low, pair.diff.high) == pytest.approx(paired.confidence_interval())
    assert pair.sentence_p == pytest.approx(paired.pvalue)


def test_difference_from_one_annotator_is_significant_for_a_panel_but_not_a_crowd():
    scores = make_scores({"A": 0, "B": 0}, sentences=60)
    mask = (scores["annotator"] == 0) & (scores["system"] == "A") & (scores["sentence"] > 5)
    scores = scores.assign(score=mask)
    assert compare_systems(scores)[0].is_significant
    assert not compare_systems(scores, crowd=True)[0].is_significant


def test_one_annotator_leaves_only_the_two_way_test_undefined():
    [pair] = compare_systems(make_scores({"A": 0.9, "B": 0.1}, annotators=1))
    assert pair.is_significant
    assert pair.twoway_p is None


@pytest.mark.parametrize(("share", "sentences", "p"), [(1, 30, 1), (0, 2, 0.5), (0, 10, 2**-9)])
def test_a_difference_without_variance_gets_the_sign_test(share, sentences, p):
    [pair] = compare_systems(make_scores({"A": 1, "B": share}, sentences))
    assert pair.sentence_p == p


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
@settings(max_examples=4)
def test_holm_equals_statsmodels_and_skips_undefined_tests(p_values):
    expected = multipletests(p_values, method="holm")[1]
    assert apply_holm_correction([None, *p_values]) == pytest.approx([None, *expected])


@given(
    st.dictionaries(
        st.tuples(st.integers(0, 3), st.integers(0, 2), st.sampled_from("ABC")),
        st.sampled_from([0.0, 1.0]),
    ),
    st.booleans(),
)
@settings(max_examples=60)
def test_small_studies_give_values_or_reasons_and_never_nan(answers, crowd):
    rows = [(*key, score) for key, score in answers.items()]
    scores = pd.DataFrame(rows, columns=["sentence", "annotator", "system", "score"])
    standings = summarise_systems(scores, crowd=crowd)
    json.dumps(standings.as_json(), allow_nan=False)
    for system, share in standings.systems.items():
        assert share.value == pytest.approx(scores["score"][scores["system"] == system].mean())
        assert share.reason or 0 <= share.low <= share.value <= share.high <= 1
    for pair in standings.pairs:
        assert pair.diff.reason or 0 <= pair.sentence_p <= pair.holm_p <= 1


def test_side_effect_is_output_first_minus_original_first():
    scores = make_scores({"original": 0.3, "output": 0.6}, 200).rename(columns={"system": "first"})
    effect = measure_side_effect(scores)
    assert effect.diff.low < 0.3 < effect.diff.high
    assert measure_side_effect(scores[scores["first"] == "output"]) is None
