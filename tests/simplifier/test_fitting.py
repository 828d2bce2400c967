import json

import numpy as np
import pytest
from click.testing import CliRunner

from lexeval.cli import main
from simplifier.fitting import FOLDS, score_held_out
from simplifier.stages.ranker.linear_model import CandidateGroups
from simplifier.stages.ranker.listwise import TrainingSet, fit_listwise

GOLD = {
    "arduous": "hard",
    "colossal": "huge",
    "erroneous": "wrong",
    "frigid": "cold",
    "lucid": "clear",
    "opulent": "rich",
    "perilous": "dangerous",
    "rapid": "fast",
    "serene": "calm",
    "tedious": "boring",
    "vacant": "empty",
    "minuscule": "tiny",
}


def test_fitting_recovers_the_generating_weights():
    rng, lists = np.random.default_rng(0), CandidateGroups([6] * 1500)
    features = {name: rng.normal(size=9000) for name in ("good", "bad", "noise")}
    shares = np.exp(lists.log_softmax(features["good"] - 0.5 * features["bad"]))
    votes = rng.multinomial(1, shares.reshape(-1, 6)).ravel()
    weights = fit_listwise({"en": TrainingSet(features, votes, lists)})["en"]
    assert weights == pytest.approx({"good": 1, "bad": -0.5, "noise": 0, "offset": 0}, abs=0.1)


def test_held_out_scores_are_independent_of_their_folds_votes():
    rng, lists, folds = (
        np.random.default_rng(0),
        CandidateGroups([4] * 50),
        np.arange(50) % FOLDS,
    )
    features, votes = {"x": rng.normal(size=200)}, rng.integers(3, size=200)
    first = (folds == 0)[lists.group_ids]
    before, after = (
        score_held_out({"en": TrainingSet(features, each, lists)}, {"en": folds})["en"]
        for each in (votes, np.where(first, 2 - votes, votes))
    )
    assert (before[first] == after[first]).all()
    assert (before[~first] != after[~first]).any()


def run_fit(path, words):
    rows = (f"It was so {word} there.\t{word}\t{GOLD[word]}\t{GOLD[word]}\n" for word in words)
    path.write_text("".join(rows))
    return CliRunner().invoke(main, ["fit", "dictionary", "--gold", "en", str(path)])


def test_fit_command_prints_weights_and_scores_but_no_gold_words(tmp_path):
    output = run_fit(tmp_path / "gold.tsv", GOLD).stdout
    fitted = json.loads(output)["languages"]["en"]
    assert fitted["rounds"][0]["frequency.zipf"] > 0
    assert fitted["cross_validated"]["gold.tsv"]["Potential@3"]["value"] > 0.5
    assert not any(word in output for word in GOLD)


def test_too_few_target_words_are_rejected(tmp_path):
    assert "at least 10 target words" in run_fit(tmp_path / "gold.tsv", ["lucid"]).stderr
