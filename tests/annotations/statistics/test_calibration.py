"""A quick form of benchmarks/calibration.py, with bounds widened for its few replications."""

from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from annotations.statistics.jackknife import Jackknife

REPLICATIONS = 200
# The targets of 6% and 93%, plus or minus three standard errors.
MAX_ERROR_RATE, MIN_COVERAGE = 0.11, 0.876


@pytest.fixture
def calibration(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    return import_module("calibration")


OUTCOMES = ["success", "three-point", "conditional", "ranking", "five-point", "slider", "z-score"]
CASES = [
    *product(OUTCOMES, ["panel of 5", "crowd of 30"]),
    *product(["accuracy", "reading-time"], ["panel of 12, 16 texts", "crowd of 40, 12 texts"]),
]


@pytest.mark.parametrize(("outcome", "design"), CASES)
@pytest.mark.slow
def test_type_one_error_and_coverage_meet_their_targets(calibration, outcome, design):
    case = calibration.list_cases(include_all=False)[f"{outcome}, {design}"]
    rates = calibration.measure_rates(*case, REPLICATIONS)
    assert max(rates["error"], rates["error after Holm"]) <= MAX_ERROR_RATE
    assert min(rates["coverage"], rates["coverage of differences"]) >= MIN_COVERAGE


def test_panel_variance_undercovers_in_a_crowd_design(calibration, monkeypatch):
    original = Jackknife.estimate_variance
    monkeypatch.setattr(
        Jackknife, "estimate_variance", lambda self, *_, **__: original(self, False)
    )
    rates = calibration.measure_rates(
        "three-point", calibration.MORE_DESIGNS["crowd of 5"], REPLICATIONS
    )
    assert rates["coverage"] < MIN_COVERAGE


def test_a_simulated_reader_sees_one_version_of_each_text_and_all_equally_often(calibration):
    design = calibration.READING_DESIGNS["crowd of 40, 12 texts"]
    scores = calibration.simulate_scores("accuracy", design, None, np.random.default_rng(1))
    assert set(scores.groupby(["annotator", "sentence"]).size()) == {1}
    assert set(scores.groupby(["annotator", "system"]).size()) == {3}
