"""Recomputes an incomplete study's statistics from its bundle's CSV files by brute force.

Half of the tasks are unanswered, an annotator is excluded, sentences have two targets, and the
systems leave targets unchanged and share outputs. Nothing here uses `annotations.statistics`.
"""

import json
import random
from itertools import combinations, permutations

import krippendorff
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats
from statsmodels.stats.multitest import multipletests

from annotations.bundles.exporter import export_bundle
from annotations.questionnaires.quality_control import exclude_annotator
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.studies.factories import make_study

LABELS = ["a", "b", "c"]


@pytest.fixture
def directory(researcher, tmp_path, stub_figures):
    rng = random.Random(3)
    rows = [(f"La urbe {n} tiene una senda.", w) for n in range(10) for w in ("urbe", "senda")]
    systems = dict.fromkeys(LABELS, lambda _: rng.choice([[], ["casa"], ["casa"], ["villa"]]))
    study = make_study(researcher, sentences=rows, systems=systems, judgements_per_item=4)

    def answer(task, _):
        meaning = "yes" if rng.random() < 0.4 + 0.5 * (task.item_id % 2) else "no"
        simplicity = rng.choice(["harder", "same", "simpler", "simpler"])
        raw = to_raw(study, task, meaning=meaning, simplicity=simplicity)
        return raw if rng.random() < 0.45 else None

    answer_study(study, answer)
    exclude_annotator(excluded := study.annotators.first())
    export_bundle(study, tmp_path)
    assert excluded.pseudonym not in set(pd.read_csv(tmp_path / "judgements.csv")["annotator"])
    return tmp_path


def compute_success(label, targets, items, answers):
    """Unchanged targets score 0, and unjudged ones take the mean of the judged."""
    system_rows = items[items["system"] == label].merge(targets[["sentence", "start"]])
    judged = answers[answers["item"].isin(system_rows["item"])]
    success = (judged["meaning"] == "yes") & (judged["simplicity"] == "simpler")
    return success.groupby(judged["item"]).mean().mean() * len(system_rows) / len(targets)


def compute_variance(statistic, targets):
    sentences = targets["sentence"].unique()
    without = np.array([statistic(targets[targets["sentence"] != s]) for s in sentences])
    return (len(sentences) - 1) / len(sentences) * ((without - statistic(targets)) ** 2).sum()


def check_systems(results, targets, items, answers):
    for label in LABELS:
        actual = results["systems"][label]
        system_rows = items[items["system"] == label].merge(answers)
        kept = system_rows[system_rows["meaning"] == "yes"]
        assert actual["success"]["value"] == approx(compute_success(label, targets, items, answers))
        assert actual["meaning"]["value"] == approx(len(kept) / len(system_rows))
        simpler = actual["simpler_if_same_meaning"]
        assert simpler["value"] == approx((kept["simplicity"] == "simpler").mean())
        assert (actual["meaning"]["n"], simpler["n"]) == (len(system_rows), len(kept))


def check_interval(actual, items, answers):
    """Wilson's, with the effective n, for system a's share of preserved meaning."""
    system_rows = items[items["system"] == "a"].merge(answers)

    def find_share(rows):
        return (rows["meaning"] == "yes").mean()

    p, t = find_share(system_rows), stats.t.ppf(0.975, system_rows["sentence"].nunique() - 1)
    n = min(p * (1 - p) / compute_variance(find_share, system_rows), len(system_rows))
    low = optimize.brentq(lambda q: (p - q) ** 2 - t**2 * q * (1 - q) / n, 0, p)
    assert actual["low"] == approx(low)


def check_pairs(pairs, targets, items, answers):
    p_values = []
    for pair, labels in zip(pairs, combinations(LABELS, 2), strict=True):

        def find_gap(kept, labels=labels):
            first, second = (compute_success(label, kept, items, answers) for label in labels)
            return first - second

        # While some targets await judgement, only the sentences with one give degrees of freedom.
        judged = items[items["system"].isin(labels)].merge(answers)["sentence"].nunique()
        t = abs(find_gap(targets)) / compute_variance(find_gap, targets) ** 0.5
        p_values.append(2 * stats.t.sf(t, judged - 1))
        assert (pair["diff"], pair["sentence_p"]) == approx((find_gap(targets), p_values[-1]))
    assert [pair["holm_p"] for pair in pairs] == approx(multipletests(p_values, method="holm")[1])


def check_agreement(actual, answers):
    subset = [list(system_rows) for _, system_rows in answers.groupby("item")["simplicity"]]
    observed = np.mean(
        [
            np.mean([a == b for a, b in permutations(system_rows, 2)])
            for system_rows in subset
            if len(system_rows) > 1
        ]
    )
    scale = ["harder", "same", "simpler"]
    shares = np.mean(
        [
            [system_rows.count(answer) / len(system_rows) for answer in scale]
            for system_rows in subset
        ],
        axis=0,
    )
    for key, chance in (("fleiss_kappa", shares @ shares), ("gwet_ac1", shares @ (1 - shares) / 2)):
        assert actual[key]["value"] == approx((observed - chance) / (1 - chance))
    counts = np.array([[system_rows.count(answer) for answer in scale] for system_rows in subset])
    alpha = krippendorff.alpha(value_counts=counts, level_of_measurement="ordinal")
    assert actual["alpha_ordinal"]["value"] == approx(alpha)


def test_partial_study_statistics_match_recomputation_from_csv(directory):
    targets, items, long = (
        pd.read_csv(directory / f"{name}.csv") for name in ("targets", "items", "judgements")
    )
    answers = long.pivot(index=["item", "annotator"], columns="question", values="answer")
    tables = targets, items, answers.reset_index()
    results = json.loads((directory / "results.json").read_text())

    assert results["partial"] and items["item"].duplicated().any() and len(items) < 3 * len(targets)
    assert not items["item"].isin(long["item"]).all()
    check_systems(results, *tables)
    check_interval(results["systems"]["a"]["meaning"], *tables[1:])
    check_pairs(results["pairs"], *tables)
    check_agreement(results["agreement"]["simplicity"], tables[2])
