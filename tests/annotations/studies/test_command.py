import csv
import json
from collections import Counter

import pytest
from click.testing import CliRunner

from lexeval.cli import main
from tests.annotations.studies.factories import make_study

STUDY = """\
name: news-es
language: es
dataset: {data}/gold/tsar-es.tsv
systems:
  - frequency
  - {{system: lexsis, label: LexSiS global, options: {{resource: thesaurus, wsd: global}}}}
  - {{system: lexsis, label: LexSiS local, options: {{resource: wordnet, wsd: local}}}}
  - {{label: UniHD, outputs: {data}/outputs/tsar-es-UniHD.tsv}}
judgements_per_item: 5
items_per_annotator: 60
pilot: true
"""


@pytest.fixture
def run_study_command(db, monkeypatch):
    monkeypatch.setattr("lexeval.commands.study.start_django", lambda: None)
    return lambda *arguments: CliRunner().invoke(main, ["study", *map(str, arguments)])


def read_rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
def test_tsar_goes_through_create_simulate_and_export(run_study_command, shared, tmp_path):
    (tmp_path / "study.yaml").write_text(STUDY.format(data=shared / "data"), "utf-8")
    links = run_study_command("create", tmp_path / "study.yaml").stdout.splitlines()
    assert run_study_command("simulate", "news-es").exit_code == 0
    assert run_study_command("export", "news-es", tmp_path / "out").exit_code == 0

    sentences = {row["item"]: row["sentence"] for row in read_rows(tmp_path / "out/items.csv")}
    plan = read_rows(tmp_path / "out/plan.csv")
    assert len(links) == len({row["seat"] for row in plan})
    assert len({(row["seat"], sentences[row["item"]]) for row in plan}) == len(plan)
    judgements = read_rows(tmp_path / "out/judgements.csv")
    counts = Counter(row["item"] for row in judgements if row["question"] == "meaning")
    assert counts == dict.fromkeys(sentences, 5)
    systems = json.loads((tmp_path / "out/results.json").read_text("utf-8"))["systems"]
    assert set(systems) == {"frequency", "LexSiS global", "LexSiS local", "UniHD"}


def test_only_a_pilot_is_simulated(run_study_command, researcher):
    real = make_study(researcher)
    result = run_study_command("simulate", real.name)
    assert (result.exit_code, real.annotators.count()) == (1, 0)
    assert "pilot" in result.stderr


def test_a_name_that_two_researchers_use_needs_an_owner(run_study_command, researcher, stranger):
    owned, _ = make_study(researcher, name="Same"), make_study(stranger, name="Same")
    assert "--owner" in run_study_command("links", "Same").stderr
    assert (
        owned.seats.first().token
        in run_study_command("links", "Same", "--owner", researcher.email).stdout
    )
    assert "no study named 'Other'" in run_study_command("links", "Other").stderr
