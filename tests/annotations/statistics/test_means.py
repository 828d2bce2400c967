import numpy as np
import pandas as pd
import pytest
from scipy import stats

from annotations.statistics.means import estimate_share, jackknife_levels
from tests.annotations.statistics.factories import compute_jackknife_variance, make_scores

COLUMNS = ["sentence", "target", "annotator", "score"]
UNCHANGED, PENDING = [None, 0.0], [None, np.nan]


def compute_success(scores):
    """Reference implementation: pending targets get the mean of the judged targets."""
    targets = scores.groupby("target").agg(score=("score", "mean"), votes=("annotator", "count"))
    return targets["score"].fillna(targets["score"][targets["votes"] > 0].mean()).mean()


def test_unchanged_targets_score_zero_and_targets_have_equal_weight():
    rows = [[0, 0, "a", 1], [0, 0, "b", 1], [0, 0, "c", 1], [1, 1, "a", 0], [2, 2, *UNCHANGED]]
    success = estimate_share(pd.DataFrame(rows, columns=COLUMNS), per_target=True)
    assert (success.value, success.n) == (pytest.approx(1 / 3), 3)


def test_pending_targets_are_imputed_from_judged_targets():
    rows = [[0, 0, "a", 1], [1, 1, "a", 1], [2, 2, *PENDING], [3, 3, *PENDING], [4, 4, *UNCHANGED]]
    success = estimate_share(pd.DataFrame(rows, columns=COLUMNS), per_target=True)
    assert (success.value, success.n) == (pytest.approx(0.8), 3)


def test_success_is_undefined_until_a_changed_target_is_judged():
    scores = pd.DataFrame([[0, 0, *PENDING], [1, 1, *UNCHANGED]], columns=COLUMNS)
    assert estimate_share(scores, per_target=True).reason == "there are no judgements"
    assert estimate_share(scores[1:], per_target=True).value == 0


def test_jackknife_equals_recomputing_success_without_each_cluster():
    judged = make_scores({"A": 0.6}, sentences=12, annotators=4).sample(frac=0.55, random_state=2)
    others = pd.DataFrame({"sentence": [12, 13, 14], "system": "A", "score": [0, 0, np.nan]})
    scores = pd.concat([judged, others]).rename(columns={"sentence": "target"})
    scores = scores.assign(sentence=scores["target"] // 2).reset_index(drop=True)

    def mask_clusters(keys):
        for _, rows in scores.groupby(keys):
            yield scores.assign(**{c: scores[c].drop(rows.index) for c in ("annotator", "score")})

    actual = jackknife_levels(scores, "system", per_target=True)["A"]
    assert actual.value == pytest.approx(compute_success(scores))
    for deletions, samples in [
        (actual.sentence, [scores[scores["sentence"] != s] for s in set(scores["sentence"])]),
        (actual.annotator, mask_clusters("annotator")),
        (actual.cell, mask_clusters(["sentence", "annotator"])),
    ]:
        expected = compute_jackknife_variance(compute_success, [scores, *samples])
        assert deletions.variance == pytest.approx(expected)


def test_duplicated_annotators_do_not_narrow_the_interval():
    single = make_scores({"A": 0.5}, annotators=1)
    copied = pd.concat([single.assign(annotator=copy) for copy in range(5)])
    one, five = estimate_share(single), estimate_share(copied)
    assert (five.low, five.high, five.n) == pytest.approx((one.low, one.high, 150))


def test_a_share_of_one_still_has_an_interval():
    share = estimate_share(make_scores({"A": 1}, sentences=20))
    assert (share.value, share.high) == (1, 1)
    assert share.low == pytest.approx(20 / (20 + stats.t.ppf(0.975, 19) ** 2))
