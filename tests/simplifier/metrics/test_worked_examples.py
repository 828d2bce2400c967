"""Scores derived in the comments from each metric's definition. They need no external data."""

import json

import pytest
from click.testing import CliRunner

from lexeval.cli import main

GOLD = """\
An arduous climb.\tarduous\thard\thard\thard\ttough\ttough\ttiring
A vast plain.\tvast\tvast\tvast\tvast\thuge\thuge\twide\twide\tbig
A swift reply.\tswift\tfast\tfast\tquick
"""
OUTPUTS = """\
An arduous climb.\tarduous\ttough\tsoft\thard
A vast plain.\tvast\tvast\tsmall\twide\twide\ttiny\tbig\tlong\thuge
A swift reply.\tswift\tslow\tlate\tcalm\tquick
"""


@pytest.fixture
def scores(tmp_path):
    paths = [tmp_path / "gold.tsv", tmp_path / "outputs.tsv"]
    for path, text in zip(paths, [GOLD, OUTPUTS], strict=True):
        path.write_text(text, "utf-8")
    return json.loads(CliRunner().invoke(main, ["score", *map(str, paths), "--json"]).stdout)


def test_tsar_metrics(scores):
    # After removing the target and duplicates:
    #
    #   target   gold size  most voted  candidates  hits at ranks  most voted at rank
    #   arduous  3          hard        3           1, 3           3
    #   vast     3          huge, wide  6           2, 4, 6        2
    #   swift    2          fast        4           4              none
    #
    # Each score is a mean over the 3 targets. Average precision at k is the sum of
    # (hits so far / rank) over the hits in the first k, divided by k.
    expected = {
        "ACC@1": (1 + 0 + 0) / 3,
        "Potential@3": (1 + 1 + 0) / 3,
        "Potential@5": (1 + 1 + 1) / 3,
        "Potential@10": (1 + 1 + 1) / 3,
        "ACC@1@Top1": (0 + 0 + 0) / 3,
        "ACC@2@Top1": (0 + 1 + 0) / 3,
        "ACC@3@Top1": (1 + 1 + 0) / 3,
        "MAP@3": ((1 / 1 + 2 / 3) + (1 / 2) + 0) / 3 / 3,
        "MAP@5": ((1 / 1 + 2 / 3) + (1 / 2 + 2 / 4) + (1 / 4)) / 5 / 3,
        "MAP@10": ((1 / 1 + 2 / 3) + (1 / 2 + 2 / 4 + 3 / 6) + (1 / 4)) / 10 / 3,
        # Hits in the first k / candidates in the first k.
        "Precision@3": (2 / 3 + 1 / 3 + 0 / 3) / 3,
        "Precision@5": (2 / 3 + 2 / 5 + 1 / 4) / 3,
        "Precision@10": (2 / 3 + 3 / 6 + 1 / 4) / 3,
        # Hits in the first k / gold size.
        "Recall@3": (2 / 3 + 1 / 3 + 0 / 2) / 3,
        "Recall@5": (2 / 3 + 2 / 3 + 1 / 2) / 3,
        "Recall@10": (2 / 3 + 3 / 3 + 1 / 2) / 3,
    }
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_selector_and_pipeline_metrics(scores):
    # These keep the target on both sides, and sum over the corpus before dividing:
    # hits 2 + 4 + 1 = 7, distinct candidates 3 + 7 + 4 = 14, gold 3 + 4 + 2 = 9.
    selector = {"potential": 1, "precision": 7 / 14, "recall": 7 / 9, "f1": 2 * 7 / (14 + 9)}
    assert scores["selector"] == pytest.approx(selector)
    # The first candidates are "tough" (in the gold), "vast" (unchanged) and "slow" (not in it).
    pipeline = {"changed": 2 / 3, "accuracy": 1 / 3, "precision": 2 / 3}
    assert scores["pipeline"] == pytest.approx(pipeline)
