import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotations.studies.models import Study
from tests.annotations.studies.factories import make_study

CODES = {"finished": "DONE1", "no_consent": "NO2", "screened_out": "OUT3"}


def read_download(response):
    return b"".join(response.streaming_content).decode("utf-8-sig")


@pytest.fixture
def submit(signed_in, researcher):
    draft = make_study(researcher, launch=False)
    defaults = {"name": "Mine", "runs": [run.pk for run in draft.runs.all()]}
    url = reverse("studies:create", args=[draft.dataset_id])
    return lambda **fields: signed_in.post(url, defaults | fields)


def build_formset_data(path, *entries):
    data = {f"{path}-TOTAL_FORMS": len(entries), f"{path}-INITIAL_FORMS": 0}
    return data | {f"{path}-{n}-{k}": v for n, row in enumerate(entries) for k, v in row.items()}


def test_the_form_makes_a_draft_from_fields_and_rows(submit):
    response = submit(
        sampling__targets=4,
        bands__ambiguity="1.5, 4",
        **build_formset_data("groups", {"name": "a", "own_rules": "on"}, {}, {"name": "b"}),
        **build_formset_data("reword", {"name": "meaning", "labels": "yes: Igual"}),
    )
    study = Study.objects.get(name="Mine")
    assert response.url == study.get_absolute_url()
    assert (study.sample.count(), study.config.bands.ambiguity) == (4, (1.5, 4))
    assert [(g.name, bool(g.exclusion)) for g in study.config.groups] == [("a", True), ("b", False)]
    assert study.wording.questions[0].options[0].label == "Igual"


def test_the_form_makes_and_reopens_a_rating_draft(submit, signed_in):
    slider = {"name": "overall", "type": "slider", "prompt": "How good?", "required": "on"}
    submit(
        protocol="rating",
        scale="7",
        remove_questions=["fluency"],
        primary_question="overall",
        **build_formset_data("questions", slider),
        **build_formset_data("reword", {"name": "meaning", "labels": "7: Igual"}),
    )
    study = Study.objects.get(name="Mine")
    meaning, _, overall = study.wording.questions
    assert (meaning.options[6].label, len(overall.scale)) == ("Igual", 101)
    assert study.protocol.primary_outcome == "overall"
    form = signed_in.get(reverse("studies:edit", args=[study.pk])).context["form"]
    values = [form[name].value() for name in ("scale", "remove_questions", "primary_question")]
    assert values == [7, ["fluency"], "overall"]


def test_the_form_takes_an_interface_language_and_wording(submit, signed_in):
    assert "no phrase" in submit(wording="script: {nxt: Vorwärts}").text
    submit(interface_language="German", wording="script: {next: Vorwärts}")
    study = Study.objects.get(name="Mine")
    assert (study.wording.page["back"], study.wording.script["next"]) == ("Zurück", "Vorwärts")
    assert "next: Vorwärts" in signed_in.get(reverse("studies:edit", args=[study.pk])).text


def test_an_error_is_attached_to_its_field_and_expands_its_section(submit):
    response = submit(
        sampling__targets=0,
        **build_formset_data("questions", {}, {"name": "Bad name", "prompt": "?"}),
    )
    form = response.context["form"]
    assert "greater than or equal to 1" in form.errors["sampling__targets"][0]
    assert list(form.rows["questions"][1].errors) == ["name"]
    assert [section["open"] for section in response.context["sections"][:3]] == [True, True, False]


def test_prolific_asks_for_each_missing_code(submit):
    form = submit(recruitment="prolific", completion_codes__finished="A1").context["form"]
    assert set(form.errors) == {"completion_codes__no_consent", "completion_codes__screened_out"}


def test_the_overview_shows_the_primary_outcome(signed_in, researcher):
    study = make_study(researcher, primary_outcome="meaning")
    assert (
        "<dt>Primary outcome</dt><dd>Meaning</dd>" in signed_in.get(study.get_absolute_url()).text
    )


def test_a_name_in_use_is_refused(submit):
    submit()
    assert "already a study named" in submit().text


def test_launching_shows_a_personal_link_for_each_seat(signed_in, researcher):
    study = make_study(researcher, groups=[{"name": "=readers"}], launch=False)
    page = signed_in.post(reverse("studies:launch", args=[study.pk]), follow=True).text
    tokens = [seat.token for seat in study.seats.all()]
    assert len(tokens) == 3
    assert all(f"/a/{token}/" in page for token in tokens)
    assert study.groups.get().token not in page
    lines = read_download(
        signed_in.get(reverse("questionnaires:links", args=[study.pk]))
    ).splitlines()
    assert lines[:2] == [
        "group,seat,link,state,annotator",
        f"'=readers,1,http://testserver/a/{tokens[0]}/,unused,",
    ]


def test_a_study_is_paused_resumed_and_closed_but_a_draft_is_not(signed_in, researcher):
    study, draft = make_study(researcher), make_study(researcher, launch=False)
    for action, status in [("pause", "paused"), ("resume", "open"), ("close", "closed")]:
        for each in (study, draft):
            signed_in.post(reverse(f"studies:{action}", args=[each.pk]), follow=True)
            each.reload()
        assert (study.status, draft.status) == (status, "draft")


@pytest.mark.parametrize(
    "name", ["studies:detail", "studies:items", "study-items", "study-monitor-links"]
)
def test_queries_do_not_grow_with_the_study(signed_in, researcher, name):
    counts = []
    for sentences in (2, 30):
        study = make_study(researcher, sentences=sentences, items_per_annotator=4)
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.get(reverse(name, args=[study.pk])).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_another_researchers_study_is_not_found(signed_in, api, stranger):
    study = make_study(stranger, name="Secret")
    assert "Secret" not in signed_in.get(reverse("studies:list")).text
    assert signed_in.get(reverse("questionnaires:links", args=[study.pk])).status_code == 404
    assert api.get("/api/studies/").json()["results"] == []
    body = {"dataset": study.dataset_id, "settings": {"name": "Mine"}}
    assert api.post("/api/studies/", body, format="json").status_code == 404


def test_the_api_takes_a_study_from_draft_to_links(api, researcher):
    dataset = make_study(researcher).dataset
    body = {"dataset": dataset.pk, "settings": {"name": "Crowd", "items_per_annotator": 4}}
    url = f"/api/studies/{api.post('/api/studies/', body, format='json').json()['id']}/"
    assert api.get(url + "estimate/").json()["seats"] == 9
    settings = api.get(url).json()["settings"] | {
        "recruitment": "prolific",
        "completion_codes": CODES,
    }
    assert api.put(url, {"settings": settings}, format="json").status_code == 200
    assert api.post(url + "launch/").json()["status"] == "open"
    (link,) = api.get(url + "links/").json()["results"]
    assert "/?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID=" in link["url"]
    api.post(url + "top-up/", {"judgements_per_item": 2}, format="json")
    assert api.get(url + "estimate/").json()["seats"] == 15
    assert "DONE1" not in read_download(api.get(url + "file/"))
    assert api.delete(url).status_code == 400
    assert api.post(url + "clone/").json()["status"] == "draft"


def test_the_api_refuses_a_run_of_another_dataset(api, researcher, stranger):
    foreign_run_id = make_study(stranger).runs.first().pk
    body = {
        "dataset": make_study(researcher).dataset_id,
        "runs": [foreign_run_id],
        "settings": {"name": "x"},
    }
    assert api.post("/api/studies/", body, format="json").json() == {
        "detail": f"The dataset has no run {foreign_run_id}."
    }
