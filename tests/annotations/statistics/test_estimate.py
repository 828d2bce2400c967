import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from annotations.statistics.estimate import find_wilson_bounds


def test_wilsons_bounds_equal_statsmodels():
    expected = proportion_confint(7, 20, method="wilson")
    assert find_wilson_bounds(0.35, 20, stats.norm.ppf(0.975)) == pytest.approx(expected)
