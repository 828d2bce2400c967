import pytest

from annotations.jobs.queue import run_jobs_synchronously
from simplifier.systems import get_system
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run


def test_a_batch_is_launched_polled_read_and_scored(api, gold_dataset):
    systems = [{"system": "frequency", "label": "Baseline"}, {"system": "gold"}]
    batch = api.post(
        "/api/batches/", {"dataset": gold_dataset.pk, "systems": systems}, format="json"
    ).data
    assert batch["progress"] == {"status": "queued", "done": 0, "total": 2, "error": ""}
    assert api.post(f"/api/batches/{batch['id']}/cancel/").data["progress"]["status"] == "cancelled"
    api.post(f"/api/batches/{batch['id']}/retry/")
    run_jobs_synchronously()
    [listed] = api.get("/api/batches/", {"dataset": gold_dataset.pk}).data["results"]
    assert listed["progress"]["status"] == "done"

    output = api.get(f"/api/runs/{batch['runs'][0]['id']}/outputs/").data["results"][0]
    assert (output["word"], output["substitute"]) == ("vivienda", "casa")
    assert api.get(f"/api/datasets/{gold_dataset.pk}/leaderboard/").data["status"] == "queued"
    run_jobs_synchronously()
    [row] = api.get(f"/api/datasets/{gold_dataset.pk}/leaderboard/").data["result"]["runs"]
    assert row["label"] == "Baseline" and row["scores"]["generator.potential"]["value"] > 0


def test_outputs_are_uploaded_corrected_downloaded_and_deleted(api, gold_dataset):
    text = "Compró una vivienda junto al mar.\tvivienda\tpiso\n"
    run = api.post("/api/runs/", {"dataset": gold_dataset.pk, "label": "Theirs", "text": text}).data
    run_jobs_synchronously()
    url = f"/api/runs/{run['id']}/"
    [output] = api.get(url + "outputs/").data["results"]
    corrected = api.patch(f"/api/outputs/{output['id']}/", {"substitute": ""}, format="json").data
    assert (corrected["text"], corrected["corrected"]) == ("", True)
    assert api.get(url + "counts/").data["corrected"] == 1
    assert b"".join(api.get(url + "download/").streaming_content).decode() == text
    assert api.delete(url).status_code == 204
    assert api.get("/api/batches/").data["count"] == 0


@pytest.mark.parametrize("route", ["batches", "runs"])
def test_another_researchers_dataset_can_be_neither_listed_nor_added_to(api, stranger, route):
    dataset = make_dataset(stranger)
    make_run(dataset)
    assert api.get(f"/api/{route}/", {"dataset": dataset.pk}).data["count"] == 0
    data = {"dataset": dataset.pk, "label": "x", "text": "x", "systems": [{"system": "frequency"}]}
    assert api.post(f"/api/{route}/", data, format="json").status_code == 404


def test_the_playground_accepts_a_target_by_its_text(api, monkeypatch):
    systems = [get_system("frequency")]
    monkeypatch.setattr("annotations.runs.playground.list_systems", lambda language: systems)
    data = {"language": "es", "sentence": "Compró una vivienda."}
    assert api.post("/api/playground/", data | {"target": "piso"}).status_code == 400
    trial = api.post("/api/playground/", data | {"target": "vivienda"}).data
    run_jobs_synchronously()
    [answer] = api.get(f"/api/playground/{trial['id']}/").data["systems"]
    assert answer["text"] == "Compró una casa."


def test_systems_are_listed_with_their_options(api):
    systems = {system["name"]: system for system in api.get("/api/systems/").json()}
    assert "global" in systems["lexsis"]["options"]["properties"]["wsd"]["enum"]
