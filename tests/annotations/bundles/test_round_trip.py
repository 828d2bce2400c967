import csv
import io
import json
import zipfile
from collections import Counter

import pytest

from annotations.bundles import reader
from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.datasets.models import Dataset
from annotations.questionnaires.models import Judgement
from annotations.reports.band_thresholds import set_edges
from annotations.reports.cache import request_report
from annotations.reports.drilldown.reviews import ReviewInput, save_review
from annotations.studies.study_file import read_study_file
from simplifier.errors import InputError
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.reports.factories import (
    get_scripted_answer,
    make_answered_study,
    make_scripted_study,
)
from tests.annotations.studies.factories import make_study

pytestmark = pytest.mark.usefixtures("stub_figures")
PROLIFIC_ID = "5f3c1b2a9d8e7f6a5b4c3d2e"


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_all_files(directory):
    return "".join(path.read_text(errors="replace") for path in directory.rglob("*.*"))


def test_results_can_be_recomputed_from_csv_files(researcher, tmp_path):
    export_bundle(make_answered_study(researcher, checks={"generated": 2}), tmp_path)

    items, plan, judgements = (
        read_csv(tmp_path / f"{n}.csv") for n in ("items", "plan", "judgements")
    )
    results = json.loads((tmp_path / "results.json").read_text())

    assert list(items[0].values())[:5] == ["1", "1", "strong", "urbe", "buena"]
    assert list(items[0])[:5] == ["item", "sentence", "system", "target", "substitute"]
    assert list(plan[0])[:4] == ["seat", "position", "item", "first"]
    assert Counter(row["item"] for row in plan) == {row["item"]: 3 for row in items}
    assert Counter(row["first"] for row in plan) == {"original": 54, "output": 54}
    weak = {row["item"] for row in items if row["system"] == "weak"}
    answers = Counter((j["question"], j["answer"]) for j in judgements if j["item"] in weak)
    assert (answers["meaning", "yes"], answers["simplicity", "harder"]) == (12, 30)
    meaning = results["systems"]["weak"]["meaning"]
    assert (meaning["value"], meaning["n"]) == (pytest.approx(12 / 60), 60)
    assert meaning["low"] < meaning["value"] < meaning["high"]
    assert results["agreement"]["meaning"]["fleiss_kappa"]["value"] == pytest.approx(1)
    assert read_study_file((tmp_path / "study.yaml").read_bytes(), "study.yaml").seed == 1


def test_a_ranking_is_exported_by_option_and_by_candidate(researcher, tmp_path):
    study = make_study(researcher, "ranking", 2)
    answer_study(study, lambda task, _: to_raw(study, task, ranking=[3, 1, 2]))

    export_bundle(study, tmp_path)

    assert {row["answer"] for row in read_csv(tmp_path / "judgements.csv")} == {"3 1 2"}
    ranks = {(row["candidate"], row["rank"]) for row in read_csv(tmp_path / "ranks.csv")}
    assert ranks == {("urbe", "3"), ("morada", "3"), ("casa", "1"), ("finca", "2")}


def test_bundle_contains_no_identifiers_or_secrets(researcher, tmp_path):
    codes = {"finished": "CODEDONE", "no_consent": "CODENO", "screened_out": "CODEOUT"}
    study = make_scripted_study(
        researcher,
        recruitment="prolific",
        completion_codes=codes,
        consent=f"Write to {researcher.email}.",
        background=[{"name": "age", "type": "text", "prompt": "Age?"}],
        questions=[{"name": "why", "type": "text", "prompt": "Why?"}],
    )
    typed = {"why": f"I am {PROLIFIC_ID}, see https://example.org/me"}
    answer_study(study, lambda task, _: get_scripted_answer(study, task) | typed)
    study.annotators.update(prolific={"participant": PROLIFIC_ID}, background={"age": "ninety"})
    study.annotators.update(exclusion_reason="I know her")
    secrets = [*study.seats.values_list("token"), *study.groups.values_list("token")]
    secrets += [*study.annotators.values_list("secret", "identity"), codes.values()]
    secrets += [[PROLIFIC_ID, "example.org", "I know her"]]

    export_bundle(study, tmp_path, background=True, free_text=True)
    requested = read_all_files(tmp_path)
    export_bundle(study, tmp_path)

    assert not [secret for row in secrets for secret in row if secret in requested]
    assert "ninety" in requested and "ninety" not in read_all_files(tmp_path)


def test_formulas_are_escaped_in_csv_and_intact_after_import(researcher, stranger, tmp_path):
    rows = [("=SUMA(1) es una urbe.", "urbe"), ("@ella vio la senda.", "senda")]
    study = make_study(researcher, sentences=rows, systems={"=cmd": ["+casa"], "NA": ["null"]})
    answer_study(study, lambda task, _: to_raw(study, task, meaning="no", simplicity="same"))
    review = ReviewInput(target=study.sample.first().pk, system="NA", tags=["=tag"], note="Mine")
    save_review(study, review)
    set_edges(study, {"ambiguity": [1.5, 9]})
    export_bundle(study, tmp_path / "first")

    imported = import_bundle(tmp_path / "first", stranger)
    export_bundle(imported, tmp_path / "second")

    row = read_csv(tmp_path / "first/items.csv")[0]
    assert (row["system"], row["substitute"]) == ("'=cmd", "'+casa")
    assert row["original"] == "'=SUMA(1) es una urbe."
    assert imported.dataset.sentences.first().text == rows[0][0]
    assert imported.status == "closed"
    for name in ["items.csv", "plan.csv", "judgements.csv", "report.json", "tables/tags.csv"]:
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()
    assert set(request_report(imported).read_index()["system"]) == {"=cmd", "NA"}


def test_corrupt_bundle_is_rejected_with_its_cause_and_rolled_back(researcher, stranger, tmp_path):
    study = make_study(researcher, sentences=2)
    answer_study(study, lambda task, _: to_raw(study, task, meaning="yes", simplicity="same"))
    export_bundle(study, tmp_path)
    files = {str(path.relative_to(tmp_path)): path.read_bytes() for path in tmp_path.rglob("*.*")}
    judgements = "data/judgements.jsonl"
    corruptions = [
        (judgements, lambda data: data[:-9], "judgements.jsonl, line 13: Invalid JSON"),
        (judgements, lambda data: data.replace(b",5000,", b',"slow",'), "line 2, milliseconds"),
        (judgements, lambda data: data.replace(b'"yes"', b'"no"', 1), "changed after export"),
        (judgements, lambda data: data.replace(b'"equal"', b'"odd"'), "do not fit together"),
        (judgements, lambda data: data + data.splitlines()[-1], "do not fit together"),
        ("data/tasks.jsonl", lambda data: data.splitlines()[0], "line 2: there is no task"),
        ("data/items.jsonl", lambda data: b"[]", "line 1: the columns must be id, kind"),
        ("data/items.jsonl", lambda data: data.replace(b'"context"', b'"x"'), "line 2, content"),
        ("data/study.json", lambda data: data.replace(b'"es"', b'"xx"'), "'language' is 'xx'"),
        ("data/seats.jsonl", lambda data: None, "it has no data/seats.jsonl"),
    ]
    for name, corrupt, message in corruptions:
        with pytest.raises(InputError, match=message):
            import_bundle(build_zip(files | {name: corrupt(files[name])}), stranger)

    assert not Dataset.objects.filter(owner=stranger).exists()
    in_directory = build_zip({f"export/{name}": data for name, data in files.items()})
    with pytest.raises(InputError, match="already a study named"):
        import_bundle(in_directory, researcher)
    assert import_bundle(in_directory, researcher, "Again").name == "Again"
    assert Judgement.objects.count() == 24


def build_zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return packed


def test_oversized_bundle_is_rejected_before_parsing(researcher, monkeypatch):
    monkeypatch.setattr(reader, "MAX_UNPACKED_BYTES", 1000)

    with pytest.raises(InputError, match="The limits are"):
        import_bundle(build_zip({"data/study.json": b" " * 1001}), researcher)
    with pytest.raises(InputError, match="not a readable zip"):
        import_bundle(io.BytesIO(b"item,annotator"), researcher)


def test_bundle_lacking_a_newer_outcome_imports(researcher, stranger, tmp_path):
    study = make_study(researcher, "complexity", 2)
    answer_study(study, lambda *_: {"complexity": "complex"})
    export_bundle(study, tmp_path)
    results = json.loads((tmp_path / "results.json").read_text())
    for figures in results["systems"].values():
        del figures["correct_decisions"]
    (tmp_path / "results.json").write_text(json.dumps(results))

    assert import_bundle(tmp_path, stranger).name == study.name
