"""Sentence scores and complexity scores, directly and through `lexeval score`."""

import json
import random

import numpy as np
import pytest
from click.testing import CliRunner
from sacrebleu.metrics import BLEU
from scipy import stats
from sklearn.metrics import r2_score

from lexeval.commands.score import command
from simplifier.errors import InputError
from simplifier.io import SentenceRecord
from simplifier.metrics.resampling import Resampling, Tally
from simplifier.metrics.sentences import SentenceScorer
from simplifier.metrics.uncertainty import compute_ratios


def score_sentences(rows, language="und"):
    """`rows` are (source, references, output)."""
    scorer = SentenceScorer([SentenceRecord(row[0], references=row[1]) for row in rows], language)
    tallies = scorer.tally_run({index: row[2] for index, row in enumerate(rows)})
    return {name: tally.value for name, tally in tallies.items()}


def run_score(*arguments):
    result = CliRunner().invoke(command, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def write_file(directory, name, text):
    (directory / name).write_text(text, encoding="utf-8")
    return directory / name


def test_sari_matches_a_hand_worked_case():
    scores = score_sentences([("a b", ["a c", "a b"], "A c")])
    # Unigrams: add F1 is 1; keep is 2 correct of 2 and 3; delete is 1 correct of 2 and 1.
    # Bigrams: add F1 is 1; nothing is kept; delete is 1 correct of 2 and 1. No longer n-grams.
    expected = {"sari_add": 50, "sari_keep": 20, "sari_delete": 100 / 3}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert scores["sari"] == pytest.approx(sum(expected.values()) / 3)


def test_an_empty_output_deletes_everything():
    scores = score_sentences([("a b", ["a"], ""), ("c d", [], "C  d")])
    assert scores["sari_delete"] == pytest.approx(100 * (2 / 3 + 1) / 4)
    assert (scores["sari_keep"], scores["bleu"]) == (0, 0)
    assert (scores["copies"], scores["compression"]) == pytest.approx((0.5, 2 / 3))


@pytest.mark.parametrize("seed", range(20))
def test_bleu_equals_sacrebleu(seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices("aBcd,", k=rng.randint(1, 9))) for _ in range(9)]
    references = [texts[3:6], [*texts[6:8], None]]
    rows = [("x", [r[i] for r in references if r[i]], texts[i]) for i in range(3)]
    expected = BLEU(lowercase=True).corpus_score(texts[:3], references).score
    assert score_sentences(rows)["bleu"] == pytest.approx(expected)


def test_unspaced_scripts_are_scored_by_character():
    unspaced = score_sentences([("他购买了书", ["他买了书"], "他买了")])
    assert unspaced["sari"] == score_sentences([("a b c d e", ["a c d e"], "a c d")])["sari"]


def test_reading_ease_needs_a_formula_for_the_language():
    rows = [("x", [], "The cat sat. The dog ran.")]
    assert score_sentences(rows, "en-GB")["reading_ease"] == pytest.approx(206.835 - 3.045 - 84.6)
    assert score_sentences(rows, "pt").keys() == {"compression", "copies"}


def test_resampling_agrees_with_the_normal_interval_and_the_paired_t_test():
    first = np.random.default_rng(1).normal(size=400)
    second = first + np.random.default_rng(2).normal(0.1, size=400)
    parts = [np.column_stack([values, np.ones(400)]) for values in (first, second)]
    sample = Resampling([{"mean": Tally(each, compute_ratios)} for each in parts])
    estimate, difference = sample.estimate(0)["mean"], sample.compare(0, 1)["mean"]
    assert estimate.high - estimate.low == pytest.approx(3.92 * stats.sem(first), rel=0.1)
    expected = stats.ttest_rel(first, second)
    assert difference.p == pytest.approx(expected.pvalue, abs=0.015)
    interval = tuple(expected.confidence_interval())
    assert (difference.low, difference.high) == pytest.approx(interval, abs=0.01)
    assert sample.compare(0, 0)["mean"].p == 1


@pytest.mark.parametrize("system", ["ACCESS", "Dress-Ls", "Hybrid", "PBMT-R"])
def test_published_systems_get_the_reference_values(shared, system):
    data, name = shared / "data", f"outputs/asset-{system}.txt"
    expected = json.loads((data / "reference-values.json").read_text())["sentence_scores"][name]
    references = sorted(data.glob("asset/asset.test.simp.*"))
    scores = run_score(data / "asset/asset.test.orig", data / name, "--references", *references)
    assert {metric: scores[metric] for metric in expected} == pytest.approx(expected, abs=1e-9)


def test_reference_and_score_columns_are_scored(tmp_path):
    gold = write_file(tmp_path, "gold.csv", "id,sentence,ref1,ref2\n1,a b,a c,a b\n2,d e,,\n")
    outputs = write_file(tmp_path, "outputs.csv", "id,output,LENS\n2,d e,70\n1,a c,50\n")
    scores = run_score(gold, outputs, "--against", outputs)
    assert (scores["sari_keep"], scores["uploaded"]["LENS"]) == pytest.approx((20, 60))
    assert scores["against"]["copies"]["value"] == 0


def test_a_reference_file_of_another_length_is_refused(tmp_path):
    sources = write_file(tmp_path, "sources.txt", "The cat sat.\nThe dog ran.\n")
    short = write_file(tmp_path, "short.txt", "The cat sat.\n")
    with pytest.raises(InputError, match=r"short\.txt has 1"):
        run_score("--references", short, sources, sources)


GOLD_VALUES, PREDICTED_VALUES = [0.1, 0.5, 0.5, 0.9], [0.2, 0.7, 0.3, 0.8]


def format_rows(template, values, step=1):
    return "".join([template.format(i, value) + "\n" for i, value in enumerate(values)][::step])


@pytest.mark.parametrize("header", ["id\tcorpus\tsentence\ttoken\tcomplexity\n", ""])
@pytest.mark.parametrize(
    ("template", "step"), [("w{0},{1}", -1), ("{1}", 1), ("w{0}\ten\tA cat sat.\tcat\t{1}", -1)]
)
def test_complexity_predictions_are_scored(tmp_path, header, template, step):
    rows = format_rows("w{0}\ten\tA cat sat.\tcat\t{1}", GOLD_VALUES)
    gold = write_file(tmp_path, "gold.tsv", header + rows)
    predictions = write_file(tmp_path, "run.txt", format_rows(template, PREDICTED_VALUES, step))
    expected = {
        "pearson": stats.pearsonr(GOLD_VALUES, PREDICTED_VALUES).statistic,
        "spearman": stats.spearmanr(GOLD_VALUES, PREDICTED_VALUES).statistic,
        "mae": 0.15,
        "r2": r2_score(GOLD_VALUES, PREDICTED_VALUES),
    }
    scores = run_score(gold, predictions)
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_constant_predictions_have_no_correlation_and_missing_ones_are_refused(tmp_path):
    gold = write_file(tmp_path, "gold.csv", format_rows("w{0},{1}", GOLD_VALUES))
    constant = write_file(tmp_path, "constant.csv", format_rows("w{0},{1}", [0.3] * 4))
    assert run_score(gold, constant)["pearson"] is None
    with pytest.raises(InputError, match="no prediction for row 4"):
        run_score(gold, write_file(tmp_path, "short.csv", format_rows("w{0},{1}", [0.3] * 3)))


def test_predictions_beside_a_copy_of_the_gold_need_a_chosen_column(tmp_path):
    gold = write_file(tmp_path, "gold.csv", "a,0.1\nb,0.5\n")
    both = write_file(tmp_path, "both.csv", "id,complexity,pred\na,0.1,0.2\nb,0.5,0.8\n")
    with pytest.raises(InputError, match="could hold the values"):
        run_score(gold, both)
    assert run_score(gold, both, "--outputs-column", "complexity=pred")["mae"] == pytest.approx(0.2)


@pytest.mark.parametrize("name", ["trial", "train"])
def test_published_complexity_scores_perfectly_against_itself(shared, name):
    path = shared / f"data/gold/complex-lcp-{name}.tsv"
    scores = run_score(path, path)
    assert (scores["pearson"], scores["mae"]) == pytest.approx((1, 0))
    assert scores["instances"] == len(path.read_bytes().splitlines()) - 1
