import pytest
from scipy import stats

from annotations.statistics.anova import analyse_variance
from tests.annotations.statistics.factories import make_scores


def test_the_raw_anova_equals_scipy_and_is_undefined_without_variation():
    scores = make_scores({"A": 0.6, "B": 0.5, "C": 0.4})
    expected = stats.f_oneway(*(subset for _, subset in scores.groupby("system")["score"]))
    actual = analyse_variance(scores)
    assert (actual.f, actual.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert analyse_variance(make_scores({"A": 1, "B": 0})).reason
