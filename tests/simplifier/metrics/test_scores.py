import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from simplifier.errors import InputError
from simplifier.metrics import Gold, Prediction, compare_predictions, score_predictions

GOLD = Gold.from_ranks("arduous", {"hard": 1, " tough": 1, "tiring": 2, "": 2})
HIT, MISS = Prediction(["hard"]), Prediction(["soft"])


def compute_scores(golds, predictions):
    return {name: e.value for name, e in score_predictions(golds, predictions).metrics.items()}


def test_target_and_repeats_are_dropped_before_the_cut_off():
    values = compute_scores(
        [GOLD], [Prediction(["arduous", "Hard", "tiring ", "tiring", "tough", "hard"])]
    )
    assert values["ACC@1"] == 0
    assert values["MAP@3"] == pytest.approx((1 / 2 + 2 / 3) / 3)
    assert values["MAP@10"] == pytest.approx((1 / 2 + 2 / 3 + 3 / 4) / 10)
    assert (values["ACC@2@Top1"], values["ACC@3@Top1"]) == (0, 1)
    assert values["Precision@5"] == 3 / 4
    assert values["Recall@3"] == 2 / 3


def test_a_missing_output_scores_zero_and_is_counted():
    scores = score_predictions([GOLD, GOLD], [HIT, None])
    assert scores.missing == 1
    assert scores.metrics["ACC@1"].value == scores.metrics["pipeline.precision"].value == 0.5


def test_an_unchanged_word_is_precise_but_not_accurate():
    values = compute_scores(
        [GOLD] * 4, [HIT, MISS, Prediction([]), Prediction(["arduous", "hard"])]
    )
    assert values["pipeline.changed"] == 2 / 4
    assert values["pipeline.accuracy"] == 1 / 4
    assert values["pipeline.precision"] == 3 / 4


def test_stages_are_scored_separately_and_micro_averaged():
    traced = Prediction(["hard"], generated=["hard", "tough", "soft"], selected=["hard", "soft"])
    values = compute_scores([GOLD, GOLD], [traced, Prediction([], ["easy"], [])])
    assert (values["generator.precision"], values["generator.recall"]) == (2 / 4, 2 / 6)
    assert values["generator.f1"] == pytest.approx(stats.hmean([2 / 4, 2 / 6]))
    assert (values["selector.potential"], values["selector.precision"]) == (1 / 2, 1 / 2)
    assert "generator.f1" not in compute_scores([GOLD], [HIT])


def test_precision_of_no_candidates_is_undefined_not_zero():
    assert compute_scores([GOLD], [Prediction([])])["selector.precision"] is None


def test_deeper_ranking_scores_count_only_targets_with_enough_substitutes():
    long = Gold.from_ranks("x", {"a": 1, "b": 2, "c": 2, "d": 3})
    short = Gold.from_ranks("x", {"a": 1, "b": 2})
    values = compute_scores(
        [long, short], [Prediction(["b", "d", "a", "c"]), Prediction(["a", "b"])]
    )
    assert (values["ranker.TRank@1"], values["ranker.TRank@2"]) == (1 / 2, 1)
    assert (values["ranker.recall@1"], values["ranker.recall@2"]) == (1 / 2, 1 / 3)
    assert values["ranker.recall@3"] == 3 / 4
    assert compute_scores([short], [Prediction(["a"])])["ranker.TRank@2"] is None


def test_pooled_gold_reports_the_unjudged_share():
    pooled = Gold.from_ranks("arduous", {"hard": 1}, rejected=["soft"])
    values = compute_scores([pooled], [Prediction(["soft", "hard", "steep", "long"])])
    assert (values["unjudged.candidates"], values["unjudged.first"]) == (1 / 2, 0)


def test_interval_matches_the_binomial_quantiles():
    estimate = score_predictions([GOLD] * 200, [HIT] * 120 + [MISS] * 80).metrics["ACC@1"]
    expected = np.array(stats.binom.interval(0.95, 200, 0.6)) / 200
    assert [estimate.low, estimate.high] == pytest.approx(expected, abs=0.006)


def test_copies_of_a_word_do_not_narrow_a_clustered_interval():
    predictions = [HIT] * 12 + [MISS] * 8
    once = score_predictions([GOLD] * 20, predictions).metrics["ACC@1"]
    copied = score_predictions([GOLD] * 200, predictions * 10, list(range(20)) * 10)
    assert (copied.metrics["ACC@1"].low, copied.metrics["ACC@1"].high) == (once.low, once.high)


def test_paired_test_of_accuracy_agrees_with_the_exact_sign_test():
    first = [HIT] * 15 + [MISS] * 6 + [HIT] * 40
    second = [MISS] * 15 + [HIT] * 6 + [HIT] * 40
    difference = compare_predictions([GOLD] * 61, first, second)["ACC@1"]
    assert difference.value == pytest.approx(9 / 61)
    assert difference.p == pytest.approx(stats.binomtest(15, 21).pvalue, abs=0.01)
    assert difference.low < difference.value < difference.high


def test_empty_gold_is_rejected():
    with pytest.raises(InputError, match="nothing to score"):
        score_predictions([], [])


WORDS = st.lists(st.sampled_from("abcdefx"), max_size=8)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=2, max_size=6))
def test_scores_are_shares_and_a_run_never_differs_from_itself(rows):
    golds = [Gold("x", {word: 1 + i // 2 for i, word in enumerate(gold)}) for gold, _ in rows]
    predictions = [Prediction(words) for _, words in rows]
    values = compute_scores(golds, predictions)
    assert all(value is None or 0 <= value <= 1 for value in values.values())
    assert values["MAP@3"] <= values["Potential@3"] <= values["Potential@10"]
    same = compare_predictions(golds, predictions, predictions)["MAP@3"]
    assert (same.value, same.low, same.high, same.p) == (0, 0, 0, 1)
