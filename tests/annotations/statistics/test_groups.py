import pandas as pd
import pytest

from annotations.statistics.agreement import measure_agreement
from annotations.statistics.counts import Scale
from annotations.statistics.groups import compare_group_agreement, compare_groups, estimate_groups
from tests.annotations.statistics.factories import compute_jackknife_variance, make_scores


def make_groups(shares, **size):
    scores = make_scores(shares, **size).rename(columns={"system": "group"})
    return scores.assign(annotator=scores["group"] + scores["annotator"].astype(str))


def test_the_smaller_group_sets_the_degrees_of_freedom():
    scores = make_groups({"a": 0.8, "b": 0.3}, annotators=8)
    [pair] = compare_groups(scores[~scores["annotator"].isin(["b0", "b1", "b2"])])
    assert (pair.twoway_df, pair.is_significant) == (4, True)
    assert pair.diff.low < 0.5 < pair.diff.high


def test_every_group_counts_the_unchanged_targets():
    scores = make_groups({"a": 1, "b": 1}, sentences=6)
    scores = scores[(scores["group"] == "a") | (scores["sentence"] < 2)]
    scores = pd.concat([scores, pd.DataFrame({"sentence": [6, 7], "score": 0.0})])
    actual = estimate_groups(scores.assign(target=scores["sentence"]), per_target=True)
    assert {group: share.value for group, share in actual.items()} == {"a": 0.75, "b": 0.75}


def test_group_agreement_comparison_equals_recomputing_kappa():
    scale = Scale((0, 1))
    frame = make_groups({"a": 0.5, "b": 0.7}, sentences=8, annotators=3).sample(42, random_state=1)
    frame = frame.assign(
        item=frame["sentence"], sentence=frame["sentence"] // 2, answer=frame["score"]
    )

    def compute_difference(rows):
        a, b = (
            measure_agreement(subset, scale).fleiss_kappa.value
            for _, subset in rows.groupby("group")
        )
        return a - b

    vs, va, vc = (
        compute_jackknife_variance(
            compute_difference, [frame, *(frame.drop(r.index) for _, r in frame.groupby(k))]
        )
        for k in ("sentence", "annotator", ["sentence", "annotator"])
    )
    [pair] = compare_group_agreement(frame, scale)
    assert pair.diff.value == pytest.approx(compute_difference(frame))
    assert pair.diff.se**2 == pytest.approx(max(vs + va - vc, vs, va))
