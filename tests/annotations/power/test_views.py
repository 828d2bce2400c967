import pytest
from django.urls import reverse

from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.simulation import simulate_study
from annotations.statistics import power
from annotations.studies.models import Study
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.factories import make_answered_study, make_scripted_study
from tests.annotations.studies.factories import make_study


@pytest.fixture(autouse=True)
def fewer_replications(monkeypatch):
    monkeypatch.setattr(power, "MIN_REPLICATIONS", 50)
    monkeypatch.setattr(power, "MAX_REPLICATIONS", 50)


def request_forecast(api, study, **question):
    url = f"/api/studies/{study.pk}/power/"
    response = api.post(url, question, format="json")
    assert response.status_code == 202, response.json()
    run_jobs_synchronously()
    return api.get(url).json()


def test_a_draft_gives_its_smallest_difference_and_the_sentences_for_a_smaller_one(researcher, api):
    study = make_scripted_study(researcher, launch=False)
    assert api.get(f"/api/studies/{study.pk}/power/").status_code == 404
    result = request_forecast(api, study, difference=0.1, assumptions={"agreement": 0.3})["result"]
    assert [result["design"][key] for key in ("sentences", "systems", "annotators")] == [20, 3, 3]
    assert 0.2 < result["smallest_difference"] < 0.6
    growth = (result["smallest_difference"] / 0.1) ** 2
    assert result["needed"]["sentences"] == pytest.approx(20 * growth, rel=0.45)
    # 45 of 60 outputs are changed; 4 + 5 + 4 of the 20 + 5 + 5 pairs of those are alike.
    values = {key: result["assumptions"][key] for key in ("coverage", "shared", "agreement")}
    assert values == {"coverage": 0.75, "shared": 0.433, "agreement": 0.3}
    sources = [result["sources"][key] for key in ("shared", "agreement", "taste")]
    assert sources == ["this study’s outputs", "stated", "default"]


def test_pilot_supplies_unspecified_assumptions(researcher, api):
    pilot, study = make_answered_study(researcher), make_study(researcher, launch=False)
    result = request_forecast(api, study, pilot=pilot.pk, assumptions={"taste": 0.2})["result"]
    values = [result["assumptions"][key] for key in ("accepted", "agreement", "taste")]
    assert values == [pytest.approx(25 / 45, abs=0.001), 0.98, 0.2]
    assert result["sources"]["agreement"] == "the pilot"


@pytest.mark.parametrize("protocol", ["ranking", "validation", "complexity"])
def test_simulated_pilot_works_for_other_protocols_and_is_labelled(researcher, api, protocol):
    study = make_study(researcher, protocol, 12, pilot=True, recruitment="open")
    simulate_study(study)
    forecast = request_forecast(api, study, pilot=study.pk)
    assert forecast["status"] == "done", forecast["error"]
    assert "simulated" in forecast["result"]["sources"]["agreement"]


def test_a_pilot_without_judgements_fails_with_a_reason(researcher, api):
    study = make_study(researcher)
    assert "at least 10 sentences" in request_forecast(api, study, pilot=study.pk)["error"]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"difference": 10}, "give 0.1"),
        ({"assumptions": {"kappa": 1}}, "kappa"),
        ([], "dictionary"),
    ],
)
def test_invalid_request_is_rejected(researcher, api, question, message):
    response = api.post(f"/api/studies/{make_study(researcher).pk}/power/", question, format="json")
    assert response.status_code == 400
    assert message in response.json()["detail"]


def test_another_researchers_study_can_be_neither_planned_nor_a_pilot(
    researcher, stranger, api, signed_in
):
    own_study, other = make_study(researcher), make_study(stranger)
    assert signed_in.get(reverse("power:forecast", args=[other.pk])).status_code == 404
    assert api.post(f"/api/studies/{other.pk}/power/", {}, format="json").status_code == 404
    response = api.post(f"/api/studies/{own_study.pk}/power/", {"pilot": other.pk}, format="json")
    assert "cannot be the pilot" in response.json()["detail"]


def test_page_shows_progress_then_forecast_until_the_design_changes(researcher, signed_in):
    study = make_scripted_study(researcher, launch=False)
    url = reverse("power:forecast", args=[study.pk])
    assert "data-pending" in signed_in.post(url, {"difference": 15, "power": 80}, follow=True).text
    run_jobs_synchronously()
    page = signed_in.get(url).text
    assert "This design can detect a difference of" in page
    assert "Detecting 15.0 points takes about" in page
    Study.objects.update(settings=study.settings | {"judgements_per_item": 5})
    page = signed_in.get(url).text
    assert "The design has changed" in page
    assert "can detect a difference of" not in page


def test_single_system_study_is_rejected_with_a_reason(researcher, signed_in):
    study = make_study(researcher, systems={"alone": ["casa"]})
    assert "Add another run" in signed_in.get(reverse("power:forecast", args=[study.pk])).text


def test_suggestion_study_needs_two_systems(researcher, api, signed_in):
    compared = make_scripted_study(researcher, "suggestion")
    answer_study(compared, lambda *_: {"suggestion": "buena"})
    alone = make_study(researcher, "suggestion", systems={}, name="Alone")

    result = request_forecast(api, compared, difference=0.2, pilot=compared.pk)["result"]

    assert result["design"]["one_answer"] and result["needed"]["sentences"] > 20
    assert result["assumptions"]["accepted"] == pytest.approx(25 / 45, abs=0.001)
    assert "compares no two systems" in signed_in.get(f"/studies/{alone.pk}/power/").text


def test_impossible_difference_is_not_attributed_to_sample_size(researcher, api, signed_in):
    study = make_scripted_study(researcher, launch=False)
    assumptions = {"accepted": 0.1, "coverage": 0.9, "shared": 0.2}

    result = request_forecast(api, study, difference=0.2, assumptions=assumptions)["result"]

    assert result["largest_difference"] == pytest.approx(0.144) and result["needed"] is None
    page = signed_in.get(reverse("power:forecast", args=[study.pk])).text
    assert "20.0 points is impossible under these assumptions" in page
    assert "at most 14.4 points" in page and "No study like this one" not in page


def test_a_rating_study_is_forecast_in_scale_points(researcher, api, signed_in):
    pilot = make_scripted_study(researcher, "rating", remove_questions=["meaning", "fluency"])
    answer_study(pilot, lambda task, _: {"simplicity": "24"[task.item.sentence.position % 2]})
    study = make_study(researcher, "rating", launch=False, scale="slider", name="Slider")

    default = request_forecast(api, study, difference=10)["result"]
    page = signed_in.get(reverse("power:forecast", args=[study.pk])).text
    piloted = request_forecast(api, study, pilot=pilot.pk)["result"]

    assert default["assumptions"]["standard_deviation"] == 30
    assert "Detecting 10.00 scale points takes about" in page
    assert "Standard deviation" in page and "Acceptance" not in page
    # One point of five is 25 on a slider.
    assert piloted["assumptions"]["standard_deviation"] == pytest.approx(25, rel=0.05)
    response = api.post(f"/api/studies/{pilot.pk}/power/", {"difference": 10}, format="json")
    assert "at most 4 points" in response.json()["detail"]
