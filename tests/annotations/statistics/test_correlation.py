import numpy as np
import pandas as pd
import pytest
from scipy import stats

from annotations.statistics.correlation import compute_correlation


def test_correlations_equal_scipy_and_repeats_of_a_sentence_do_not_narrow_them():
    x, noise = np.random.default_rng(0).normal(size=(2, 80))
    points = pd.DataFrame({"automatic": x.round(), "human": x + noise, "sentence": range(80)})
    actual, repeated = compute_correlation(points), compute_correlation(pd.concat([points] * 5))
    pearson = stats.pearsonr(x.round(), x + noise)
    assert actual.pearson.value == pytest.approx(pearson.statistic)
    assert actual.spearman.value == pytest.approx(stats.spearmanr(x.round(), x + noise).statistic)
    for interval in (actual.pearson, repeated.pearson):
        assert (interval.low, interval.high) == pytest.approx(
            pearson.confidence_interval(), abs=0.03
        )
    assert compute_correlation(points.assign(human=1)).pearson.reason
    assert compute_correlation(points.assign(human=x.round() ** 3)).spearman.low is None
