import json

import pytest
from click.testing import CliRunner

from lexeval.cli import main

GOLD = "An arduous climb.\tarduous\thard\thard\ttough\nA vast plain.\tvast\thuge\twide\thuge\n"


def run_score(*arguments):
    return CliRunner().invoke(main, ["score", *map(str, arguments)])


@pytest.fixture
def write_file(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write_file


def test_tsar_scores_match_the_official_scorer(shared):
    data = shared / "data"
    cases = json.loads((data / "tsar-scores.json").read_text())
    assert len(cases) == 8
    for case in cases:
        scores = json.loads(run_score(data / case["gold"], data / case["outputs"], "--json").stdout)
        for name, truncated in case["expected"].items():
            assert -1e-9 <= scores[name] - truncated < 1e-4 + 1e-9, (case["outputs"], name)


def test_benchls_scores_match_lexenstein(shared):
    data = shared / "data"
    case = json.loads((data / "benchls-scores.json").read_text())
    scores = json.loads(run_score(data / case["gold"], data / case["outputs"], "--json").stdout)
    assert scores["selector"] == pytest.approx(case["selector"], abs=1e-12)
    assert scores["pipeline"] == pytest.approx(case["pipeline"], abs=1e-12)


def test_missing_target_lowers_the_score_and_is_reported(write_file):
    result = run_score(
        write_file("gold.tsv", GOLD), write_file("out.tsv", "A vast plain.\tvast\thuge\n")
    )
    assert "lacks 1 of 2 targets" in result.stderr
    assert result.stdout.splitlines()[2].split()[:2] == ["ACC@1", "0.5000"]


def test_two_files_are_compared_on_the_same_targets(write_file):
    gold, worse = (
        write_file("gold.tsv", GOLD),
        write_file("worse.tsv", "A vast plain.\tvast\thuge\n"),
    )
    result = run_score(gold, gold, "--against", worse, "--by-word", "--json")
    assert json.loads(result.stdout)["against"]["ACC@1"]["value"] == 0.5


def test_file_without_gold_is_rejected(write_file):
    result = run_score(
        write_file("plain.tsv", "A vast plain.\tvast\n"), write_file("out.tsv", GOLD)
    )
    assert result.exit_code == 1
    assert "plain.tsv has no gold substitutes" in result.stderr


def test_target_words_are_resampled_by_default(write_file):
    rows = [(f"A {word} plain {n}.", word) for word in ("vast", "arid") for n in range(20)]
    gold = write_file("gold.tsv", "".join(f"{text}\t{word}\t{word}ish\n" for text, word in rows))
    outputs = write_file("out.tsv", "".join(f"{text}\t{word}\tvastish\n" for text, word in rows))

    def read_interval(*options):
        estimate = json.loads(run_score(gold, outputs, "--json", *options).stdout)["intervals"][
            "ACC@1"
        ]
        return estimate["low"], estimate["high"]

    assert read_interval() == read_interval("--by-word") == (0, 1)
    assert read_interval("--by-target") == pytest.approx((0.35, 0.65), abs=0.03)
