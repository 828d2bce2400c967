"""Values derived in the comments from each statistic's definition. They need no external data."""

from math import atan, exp, pi, sqrt

import pandas as pd
import pytest
from pytest import approx

from annotations.statistics.agreement import measure_agreement
from annotations.statistics.anova import analyse_variance
from annotations.statistics.comparisons import apply_holm_correction, compare_systems
from annotations.statistics.counts import Scale
from annotations.statistics.estimate import find_wilson_bounds
from annotations.statistics.rankings import compute_kendall_w, compute_semeval_kappa
from tests.annotations.statistics.factories import make_judgements, make_rankings

SCALE = Scale((1, 2, 3), ordered=True)
# 4 items by 3 annotators. The categories have 6, 3 and 3 answers: p = 1/2, 1/4, 1/4.
RATINGS = [[1, 1, 1], [1, 1, 2], [2, 2, 3], [1, 3, 3]]
# One item: 3 annotators' ranks of the candidates a, b and c.
RANKINGS = [[[1, 2, 3], [1, 3, 2], [1, 1, 2]]]


def test_fleiss_kappa_and_gwet_ac1():
    agreement = measure_agreement(make_judgements(RATINGS), SCALE)
    # The items' shares of agreeing pairs are 1, 1/3, 1/3, 1/3: mean 1/2, squared deviations 1/3,
    # so the standard error is sqrt((1/3) / (4 × 3)) = 1/6.
    assert (agreement.observed.value, agreement.observed.se) == approx((1 / 2, 1 / 6))
    # Chance = Σp² = 3/8, and (1/2 - 3/8) / (1 - 3/8) = 1/5.
    assert agreement.fleiss_kappa.value == approx(1 / 5)
    # Chance = Σp(1 - p) / 2 = 5/16, and (1/2 - 5/16) / (1 - 5/16) = 3/11.
    assert agreement.gwet_ac1.value == approx(3 / 11)
    # With q = 1 - p, Σpq = 5/8 and Σpq(q - p) = 3/16. There are 4 × 3 × 2 = 24 ordered pairs.
    # The null variance is 2/24 × ((5/8)² - 3/16) / (5/8)² = 13/300.
    assert agreement.fleiss_z == approx((1 / 5) / sqrt(13 / 300))
    # 1 - Σn(3 - n) / (24pq), where n is an item's count. The sum is 4 for every category.
    assert [kappa.value for kappa in agreement.categories.values()] == approx([1 / 3, 1 / 9, 1 / 9])


def test_krippendorff_alpha_at_each_level():
    # Alpha = 1 - (12 - 1) × Σ coincidences × distance / Σ product of totals × distance.
    #
    #   categories  coincidences  product  nominal  interval  ordinal (midranks 3.5, 8, 11)
    #   1, 2        1             18       1        1         20.25
    #   2, 3        1             9        1        1         9
    #   1, 3        1             18       1        4         56.25
    agreement = measure_agreement(make_judgements(RATINGS), SCALE)
    assert agreement.alpha_nominal.value == approx(1 - 11 * 3 / 45)
    assert agreement.alpha_interval.value == approx(1 - 11 * 6 / 99)
    assert agreement.alpha_ordinal.value == approx(1 - 11 * 85.5 / 1458)


def test_kappa_and_alpha_with_missing_answers():
    ratings = [["yes", "yes", "yes"], ["yes", "no", None], [None, "no", "no"], ["yes", None, None]]
    agreement = measure_agreement(make_judgements(ratings), Scale(("yes", "no")))
    # Observed agreement uses the 3 items with a pair: (1 + 0 + 1) / 3. Prevalence uses all 4:
    # p(yes) = (1 + 1/2 + 0 + 1) / 4 = 5/8, so chance = 17/32 and kappa = 13/45.
    assert agreement.fleiss_kappa.value == approx(13 / 45)
    # The pairable answers are 4 yes and 3 no, with 1 coincidence: 1 - (7 - 1) × 1 / (4 × 3).
    assert agreement.alpha_nominal.value == approx(1 / 2)


def test_cohen_kappa_with_each_weighting():
    # Kappa = 1 - observed / expected weighted disagreement. Of 5 items, 1 is at distance 1 and 1
    # at distance 2. The marginals (2, 1, 2) and (2, 2, 1) put 11 and 6 of 25 pairs there.
    agreement = measure_agreement(make_judgements([[1, 1], [1, 2], [2, 2], [3, 3], [3, 1]]), SCALE)
    assert agreement.cohen_kappa.value == approx(1 - ((1 + 1) / 5) / ((11 + 6) / 25))
    assert agreement.cohen_linear.value == approx(1 - ((1 + 2) / 5) / ((11 + 2 * 6) / 25))
    assert agreement.cohen_quadratic.value == approx(1 - ((1 + 4) / 5) / ((11 + 4 * 6) / 25))


def test_kendall_w_with_a_tie():
    # The third ranking's midranks are 1.5, 1.5, 3. The rank sums 3.5, 6.5, 8 have S = 10.5.
    # W = 12S / (3² × (3³ - 3) - 3T) = 126 / (216 - 3T), where the tie gives T = 2³ - 2 = 6.
    # Friedman's χ² = 3 × 2 × W, and with 2 degrees of freedom p = exp(-χ² / 2).
    item = compute_kendall_w(make_rankings(RANKINGS)).loc[0]
    assert (item["w"], item["w_uncorrected"]) == approx((126 / 198, 126 / 216))
    assert (item["chi2"], item["p"]) == approx((42 / 11, exp(-21 / 11)))


def test_semeval_kappa_with_a_tie():
    # Of the 3 pairs of annotators, 1 agrees on (a, b), 3 on (a, c) and 1 on (b, c): A = 5/9.
    # 1 of 9 comparisons is a tie, so E = (1/9)² + (8/9)² / 2 = 33/81. (A - E) / (1 - E) = 1/4.
    assert compute_semeval_kappa(make_rankings(RANKINGS)).value == approx(1 / 4)


@pytest.fixture
def scores():
    """3 sentences by 2 annotators. The differences a - b have mean 2:

    sentence  annotator 0  annotator 1  mean
    0         -1           1            0
    1          1           3            2
    2          3           5            4
    mean       1           3
    """
    rows = [
        (sentence, annotator, system, score)
        for sentence, scores_of_a in enumerate([[1, 3], [3, 5], [5, 7]])
        for annotator, score_of_a in enumerate(scores_of_a)
        for system, score in [("a", score_of_a), ("b", 2)]
    ]
    return pd.DataFrame(rows, columns=["sentence", "annotator", "system", "score"])


def test_panel_comparison(scores):
    # Vs = 8 / (3 × 2) = 4/3, so t = √3. With 2 degrees of freedom p = 1 - t / sqrt(2 + t²),
    # and the 97.5% quantile is 4.3027.
    [pair] = compare_systems(scores)
    assert (pair.diff.value, pair.diff.se, pair.sentence_df) == approx((2, sqrt(4 / 3), 2))
    assert pair.sentence_p == approx(1 - sqrt(3 / 5))
    margin = 4.3027 * sqrt(4 / 3)
    assert (pair.diff.low, pair.diff.high) == approx((2 - margin, 2 + margin), abs=1e-4)


def test_crowd_comparison(scores):
    # Va = 2 / (2 × 1) = 1 and Vc = 22 / (6 × 5), so Vs + Va - Vc = 8/5 and t = sqrt(5/2).
    # With min(3, 2) - 1 = 1 degree of freedom, p = 1 - 2 atan(t) / π.
    [pair] = compare_systems(scores, crowd=True)
    assert (pair.diff.se, pair.twoway_df) == approx((sqrt(8 / 5), 1))
    assert pair.twoway_p == approx(1 - 2 * atan(sqrt(5 / 2)) / pi)


def test_one_way_anova(scores):
    # The means are 4 and 2. Sums of squares: 12 × 1² between the systems, 22 + 0 within them.
    anova = analyse_variance(scores)
    assert (anova.f, anova.df_between, anova.df_within) == approx(((12 / 1) / (22 / 10), 1, 10))


def test_holm_correction():
    # In ascending order 3 × 0.01, 2 × 0.03 and 1 × 0.04, then the running maximum.
    assert apply_holm_correction([0.04, 0.01, 0.03]) == approx([0.06, 0.03, 0.06])


def test_wilson_interval():
    # The bounds b solve (p - b)² = z² b(1 - b) / n. For z = 2 and n = 12 the right side is
    # b(1 - b) / 3, which is 1/16 at b = 1/4 and b = 3/4.
    assert find_wilson_bounds(1 / 2, 12, 2) == approx((1 / 4, 3 / 4))
    assert find_wilson_bounds(0, 12, 2) == approx((0, 1 / 4))
