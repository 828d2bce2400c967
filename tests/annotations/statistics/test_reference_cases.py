"""Every expected value in the reference cases, which come from R and other implementations."""

import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from annotations.statistics import coefficients
from annotations.statistics.agreement import measure_agreement
from annotations.statistics.anova import analyse_variance
from annotations.statistics.comparisons import compare_systems
from annotations.statistics.counts import Scale, count_answers, find_patterns
from annotations.statistics.estimate import find_wilson_bounds
from annotations.statistics.means import estimate_by, jackknife_levels
from annotations.statistics.rankings import compute_kendall_w, compute_semeval_kappa
from tests.annotations.statistics.factories import make_judgements, make_rankings


def compute_rating_statistics(case):
    judgements = make_judgements(case["ratings"])
    scale = Scale(tuple(case["categories"]), case["ordered"])
    agreement = measure_agreement(judgements, scale)
    patterns = find_patterns(count_answers(judgements, scale).counts)
    prevalence = coefficients.compute_prevalence(patterns)[1]
    pairable = coefficients.compute_fleiss_kappa(patterns.filter_min_size(2))
    actual = {
        "fleiss_se": agreement.fleiss_kappa.se,
        "fleiss_z": agreement.fleiss_z,
        "fleiss_se_null": coefficients.compute_null_error(patterns),
        "fleiss_kappa_pairable_only": pairable.value,
        "observed_agreement": agreement.observed.value,
        "chance_agreement": prevalence @ prevalence,
    }
    for name, estimate in agreement.coefficients.items():
        assert estimate.value is not None or estimate.reason
        actual |= {name: estimate.value, f"{name}_se": estimate.se}
    for position, (name, kappa) in enumerate(agreement.categories.items()):
        actual |= {f"category_kappa[{name}]": kappa.value, f"category_se[{name}]": kappa.se}
        if null_error := coefficients.compute_null_error(patterns.binarise(position)):
            actual[f"category_z[{name}]"] = kappa.value / null_error
    return actual


def compute_ranking_statistics(case):
    rankings = make_rankings(case["rankings"])
    pairs = [
        compute_semeval_kappa(rankings[rankings["annotator"].isin(pair)]).value
        for pair in combinations(rankings["annotator"].unique(), 2)
    ]
    actual = {
        "semeval_kappa[0,1]": pairs[0],
        "semeval_kappa_mean_of_rater_pairs": None if None in pairs else np.mean(pairs),
        "semeval_kappa_pooled": compute_semeval_kappa(rankings).value,
    }
    for (item, column), value in compute_kendall_w(rankings).stack().items():
        actual[f"kendall_{column}[{item}]"] = None if np.isnan(value) else value
    return actual


def compute_comparison_statistics(case):
    scores = pd.DataFrame(case["judgements"]).rename(columns={"y": "score"})
    anova, pairs = analyse_variance(scores), compare_systems(scores, crowd=True)
    return {
        "anova_raw": {"F": anova.f, "df1": anova.df_between, "df2": anova.df_within, "p": anova.p},
        "rates": {
            system: {
                "yes": share.value * share.n,
                "n": share.n,
                "wilson": list(find_wilson_bounds(share.value, share.n, stats.norm.ppf(0.975))),
            }
            for system, share in estimate_by(scores).items()
        },
        "pairs": [describe_pair(pair, scores) for pair in pairs],
        "holm_of_sentence_p": [pair.holm_p for pair in pairs],
    }


def describe_pair(pair, scores):
    means = jackknife_levels(scores, "system", per_target=False)
    delta = means[pair.a] - means[pair.b]
    # The paired t test is our test on one mean a sentence, for the sentences that both have.
    table = scores.pivot_table("score", "sentence", "system")[[pair.a, pair.b]].dropna()
    balanced = table.stack().rename("score").reset_index().assign(annotator=0)
    return vars(pair) | {
        "diff": pair.diff.value,
        "twoway_se": pair.diff.se,
        "var_sentence": delta.sentence.variance,
        "var_annotator": delta.annotator.variance,
        "var_cell": delta.cell.variance,
        "paired_t_p": compare_systems(balanced)[0].sentence_p,
    }


def assert_matches(actual, expected, path):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for position, (value, reference) in enumerate(zip(actual, expected, strict=True)):
            assert_matches(value, reference, f"{path}[{position}]")
    elif expected is None or isinstance(expected, str):
        assert actual == expected, path
    else:
        assert actual == pytest.approx(expected, abs=1e-9), path


@pytest.mark.parametrize(
    ("kind", "compute"),
    [
        ("ratings", compute_rating_statistics),
        ("rankings", compute_ranking_statistics),
        ("comparison", compute_comparison_statistics),
    ],
)
def test_every_reference_value_matches(shared, kind, compute):
    cases = json.loads((shared / "data" / "statistics.json").read_text())["cases"]
    cases = [case for case in cases if case["kind"] == kind]
    assert cases
    for case in cases:
        actual = compute(case)
        expected = {name: entry["value"] for name, entry in case["expected"].items()}
        if case["name"] == "variation_only_in_single_rated_item":
            # irrCAC gives 1 here. We leave kappa undefined, as irr does.
            expected |= {name: None for name in expected if name.startswith(("fleiss", "category"))}
        assert_matches(actual, expected, case["name"])
        for name, printed in case.get("printed", {}).items():
            assert f"{actual[name]:.{len(printed.split('.')[1])}f}" == printed, (case["name"], name)
