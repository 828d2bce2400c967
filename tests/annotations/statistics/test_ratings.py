"""Z-scores, the intraclass correlation and the summary of ratings."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from annotations.statistics import icc
from annotations.statistics.agreement import measure_agreement
from annotations.statistics.coefficients import NO_OVERLAP, NO_VARIATION
from annotations.statistics.counts import Scale
from annotations.statistics.groups import compare_group_agreement
from annotations.statistics.ratings import RatingSummary, list_bins
from annotations.statistics.z_scores import NO_Z_SCORES, compute_z_scores, measure_imbalance

NAN = np.nan


def compute_icc(*items):
    sizes = [len(item) for item in items]
    return icc.compute_icc(np.concatenate(items) * 1.0, np.repeat(range(len(items)), sizes))


def sample_items(rng, item_count=30):
    return [rng.normal(rng.normal(), 1, rng.integers(1, 6)) for _ in range(item_count)]


def test_z_scores_use_the_population_standard_deviation():
    ratings = np.array([2, 4, 4, 4, 5, 5, 7, 9, 10, 30.0])
    z_scores = compute_z_scores(ratings, np.array([*"aaaaaaaa", *"bb"]))
    assert z_scores == pytest.approx([-1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2, -1, 1])


def test_z_scores_are_undefined_without_variance_or_an_annotator():
    ratings = np.array([3, 0.1, 0.1, 0.1, 1, 2, NAN, 1, 5])
    annotators = pd.Series(["once", *["constant"] * 3, None, None, *"aaa"])
    expected = [NAN] * 7 + [-1, 1]
    assert compute_z_scores(ratings, annotators) == pytest.approx(expected, nan_ok=True)


def test_a_rating_credited_to_two_systems_counts_once():
    z_scores = compute_z_scores(np.array([1, 1, 5.0]), np.zeros(3), pd.Series([7, 7, 8]))
    assert z_scores == pytest.approx([-1, -1, 1])


@pytest.mark.parametrize("seed", range(5))
def test_z_scores_ignore_each_annotators_offset_and_spread(seed):
    rng = np.random.default_rng(seed)
    ratings, annotators = rng.normal(size=60), rng.permutation(60) % 4
    rescaled = ratings * rng.uniform(1, 9, 4)[annotators] + rng.normal(0, 50, 4)[annotators]
    expected = pd.Series(ratings).groupby(annotators).transform(stats.zscore)
    assert compute_z_scores(rescaled, annotators) == pytest.approx(expected.to_numpy())


@pytest.mark.parametrize(("systems", "expected"), [("xyxy", 0), ("xxyy", 0.5)])
def test_imbalance_is_the_distance_from_equal_exposure(systems, expected):
    scores = pd.DataFrame({"annotator": [*"aabb"], "system": [*systems], "score": 1.0})
    assert measure_imbalance(scores) == expected


def test_icc_matches_shrout_and_fleiss():
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    assert [round(estimate.value, 2) for estimate in compute_icc(*table)] == [0.17, 0.44]


def test_icc_with_unequal_rating_counts_drops_no_item():
    # The mean squares are 24 / 2 and 4 / 3, so F = 9; k = (6 - 14 / 6) / 2 = 11 / 6.
    single, average = compute_icc([1, 3], [5, 6, 7], [2])
    assert (single.value, average.value) == pytest.approx((48 / 59, 8 / 9))
    assert single.n == 3


@pytest.mark.parametrize(
    ("items", "reason"),
    [([[1], [2]], NO_OVERLAP), ([[1, 2]], icc.ONE_ITEM), ([[3, 3], [3, 3]], NO_VARIATION)],
)
def test_undefined_icc_has_a_reason(items, reason):
    assert [(e.value, e.reason) for e in compute_icc(*items)] == [(None, reason)] * 2


def test_icc_at_its_extremes_has_no_interval():
    assert [(e.value, e.low) for e in compute_icc([1, 1], [2, 2], [4, 4])] == [(1, None)] * 2
    single, average = compute_icc([1, 3], [3, 1], [2, 2])
    assert (single.value, average.value, average.reason) == (-1, None, icc.EQUAL_MEANS)


@pytest.mark.parametrize("seed", range(5))
def test_icc_interval_equals_an_explicit_jackknife_of_scipys_f(seed):
    items = sample_items(np.random.default_rng(seed), 12)
    log_fs = [np.log(stats.f_oneway(*items[:i], *items[i + 1 :]).statistic) for i in range(12)]
    margin = stats.t.ppf(0.975, 11) * np.sqrt(11 * np.var(log_fs))
    expected = 1 - 1 / (stats.f_oneway(*items).statistic * np.exp([-margin, 0, margin]))
    _, average = compute_icc(*(1e6 + 20 * item for item in items))
    assert [average.low, average.value, average.high] == pytest.approx(expected)


def test_icc_interval_covers_the_true_value():
    rng = np.random.default_rng(1)
    estimates = [compute_icc(*sample_items(rng))[0] for _ in range(400)]
    assert 0.92 <= np.mean([e.low <= 0.5 <= e.high for e in estimates]) <= 0.98


@pytest.mark.parametrize(
    ("categories", "ordered", "expected"),
    [("123", True, True), ("123", False, False), ("abc", True, False)],
)
def test_agreement_has_iccs_only_for_ordered_numbers(categories, ordered, expected):
    answers = {"item": [1, 1, 2, 2], "annotator": [*"abab"], "answer": [*categories, categories[2]]}
    agreement = measure_agreement(pd.DataFrame(answers), Scale(tuple(categories), ordered))
    assert ("icc_average_z" in agreement.as_json()) is expected


def test_groups_that_rate_are_compared_on_interval_alpha():
    rng, scale = np.random.default_rng(1), Scale(tuple(range(101)), True, is_averaged=True)
    item, annotator = np.divmod(rng.choice(240, 150, replace=False), 8)
    answer = 2 * item + rng.integers(0, np.where(annotator < 4, 5, 40))
    frame = pd.DataFrame({"item": item, "annotator": annotator, "answer": answer})
    noisy, careful = (measure_agreement(g, scale).primary for _, g in frame.groupby(annotator < 4))

    [pair] = compare_group_agreement(frame.assign(group=annotator < 4), scale)

    assert pair.diff.value == pytest.approx(noisy.value - careful.value)
    assert pair.diff.low < pair.diff.value < pair.diff.high


def test_bins_cover_the_scale():
    assert list_bins(np.arange(1.0, 4)) == {"1": 1, "2": 2, "3": 3}
    slider = list(list_bins(np.arange(101.0)).items())
    assert (slider[0], slider[-1], len(slider)) == (("0–9", 0), ("90–100", 90), 10)
    assert list(list_bins(np.linspace(0, 1, 50)))[-1] == "0.900–1.000"


def summarise(annotators, systems, ratings):
    columns = {"annotator": [*annotators], "system": [*systems], "score": np.array(ratings, float)}
    scores = pd.DataFrame(columns).assign(item=lambda f: f.index, sentence=lambda f: f.index // 2)
    return RatingSummary(scores, np.arange(1.0, 6), (1, 5)).as_json()


def test_summary_leaves_a_constant_annotator_out_of_z_scores_only():
    summary = summarise("aabbcc", "xyxyxy", [5, 3, 2, 1, 5, 5])
    assert (summary["systems"]["x"]["value"], summary["systems"]["x"]["high"]) == (4, 5)
    assert (summary["systems_z"]["x"]["value"], summary["systems_z"]["x"]["n"]) == (1, 2)
    assert summary["pairs_z"][0]["diff"] == 2
    shares = [share["value"] for share in summary["distributions"]["x"].values()]
    assert shares == pytest.approx([0, 1 / 3, 0, 0, 2 / 3])
    assert summary["z_warnings"][0].startswith("Z-scores leave out 1 of 3 annotators")


def test_summary_explains_undefined_and_unfair_z_scores():
    assert summarise("abcd", "xyxy", [1, 2, 3, 4])["systems_z"]["x"]["reason"] == NO_Z_SCORES
    assert "equally often" in summarise("abab", "xyxy", [1, 2, 3, 4])["z_warnings"][0]
