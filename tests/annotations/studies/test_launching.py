from collections import Counter

import pytest
from django.db.models import ProtectedError

from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.models import Job
from annotations.questionnaires.links import list_links
from annotations.runs.corrections import correct_output
from annotations.runs.models import Output
from annotations.studies.drafts import clone_study, delete_study, edit_study
from annotations.studies.estimates import estimate_study
from annotations.studies.launching import launch_study, preview_tasks, run_study_job, top_up
from annotations.studies.models import Task
from annotations.studies.wording import read_phrases
from simplifier.errors import InputError
from tests.annotations.studies.factories import make_study


@pytest.mark.parametrize("language", ["es", "en", "fr"])
@pytest.mark.parametrize(
    ("protocol", "items"),
    [("pairs", 12), ("complexity", 6), ("validation", 18), ("ranking", 6), ("suggestion", 6)],
)
def test_every_protocol_launches_with_its_own_practice(researcher, protocol, items, language):
    study = make_study(
        researcher, protocol, language=language, practice=True, comprehension=True, checks={}
    )
    assert study.status == "open"
    assert study.items.filter(kind="real").count() == items
    for seat in study.seats.all():
        kinds = list(seat.tasks.order_by("position").values_list("item__kind", flat=True))
        assert kinds[0] == "practice"
        assert kinds.count("real") == items
        assert kinds.count("check") == (0 if protocol in ("ranking", "suggestion") else 6)


def read_plan(study):
    tasks = Task.objects.filter(seat__study=study).order_by("seat__number", "position")
    return [(t.seat.number, t.item.content, t.order) for t in tasks.select_related("seat", "item")]


def test_a_clone_launches_to_the_same_plan(researcher):
    study = make_study(researcher, items_per_annotator=4, checks={})
    clone = clone_study(study)
    assert (clone.name, clone.status) == (f"{study.name} (2)", "draft")
    launch_study(clone)
    assert read_plan(clone) == read_plan(study)
    assert not {s.token for s in clone.seats.all()} & {s.token for s in study.seats.all()}


def test_launching_applies_corrections_and_then_freezes_them(researcher):
    study = make_study(researcher, sentences=1, systems={"a": ["casa"]}, launch=False)
    correct_output(Output.objects.get(), researcher, "villa", "La villa número 1 es grande.")
    launch_study(study)
    Output.objects.update(substitute="finca", text="La finca número 1 es grande.")
    assert study.items.get().content["words"] == ["urbe", "villa"]
    assert study.items.get().credits.get().edited


def test_launched_wording_survives_a_change_to_the_presets(researcher, monkeypatch):
    study = make_study(researcher)
    monkeypatch.setitem(read_phrases("es")["questions"]["meaning"], "prompt", "Changed?")
    study.reload()
    assert study.wording.questions[0].prompt == "¿Significan lo mismo las dos frases?"


def test_a_launched_study_cannot_be_edited_deleted_or_launched_again(researcher):
    study = make_study(researcher)
    for change in (launch_study, delete_study, lambda s: edit_study(s, s.runs.all(), s.config)):
        with pytest.raises(InputError, match="frozen"):
            change(study)
    assert study.seats.count() == 3


def test_a_run_in_a_study_is_kept_even_if_it_changed_nothing(researcher):
    study = make_study(researcher, systems={"a": ["casa"], "idle": []})
    with pytest.raises(ProtectedError):
        study.runs.get(label="idle").delete()


def test_each_group_has_its_own_seats_and_rules(researcher):
    groups = [
        {"name": "dyslexia", "judgements_per_item": 2, "exclusion": {"failed_checks": None}},
        {"name": "control", "items_per_annotator": 6},
    ]
    study = make_study(researcher, groups=groups)
    dyslexia, control = study.groups.all()
    assert (dyslexia.seats.count(), control.seats.count()) == (2, 6)
    assert (dyslexia.config.exclusion.failed_checks, control.config.exclusion.failed_checks) == (
        None,
        2,
    )
    assert list(study.seats.values_list("number", flat=True)) == list(range(1, 9))


def test_a_top_up_adds_seats_and_keeps_the_sides_balanced(researcher):
    study = make_study(researcher, items_per_annotator=6)
    before = read_plan(study)
    top_up(study, 1)
    assert read_plan(study)[: len(before)] == before
    assert study.groups.get().config.judgements_per_item == 4
    for item in study.items.all():
        assert sorted(task.order[0] for task in item.tasks.all()) == [0, 0, 1, 1]


def test_a_large_study_is_built_launched_and_topped_up_by_idempotent_jobs(researcher, monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "dataset_rows", 2)
    study = make_study(researcher, launch=False)
    for start, seats in ((launch_study, 3), (top_up, 4)):
        start(study)
        assert study.is_preparing
        with pytest.raises(InputError, match="still being prepared"):
            start(study)
        for _ in range(2):
            Job.objects.filter(pk=study.job_id).update(status="queued")
            run_study_job(study)
            assert study.seats.count() == seats


def test_an_impossible_design_is_explained_and_not_launched(researcher):
    study = make_study(researcher, items_per_annotator=60, annotators=4, launch=False)
    assert "needs 6 seats, and the limit is 4" in estimate_study(study).problems[0]
    with pytest.raises(InputError, match="Latin square"):
        launch_study(study)
    study.reload()
    assert (study.status, study.groups.count(), study.items.count()) == ("draft", 0, 12)


def test_the_estimate_gives_seats_minutes_and_cost(researcher):
    study = make_study(
        researcher,
        items_per_annotator=4,
        seconds_per_task=60,
        hourly_rate=15,
        checks={"generated": 1},
        launch=False,
    )
    estimate = estimate_study(study)
    # 12 items by 3 over seats of 4; four items, one check and two minutes of instructions each.
    assert (estimate.seats, estimate.minutes_per_seat, estimate.cost) == (9, 7, 9 * 7 / 60 * 15)
    launch_study(study)
    assert estimate_study(study) == estimate


def test_a_preview_is_one_seat_and_stores_no_task(researcher):
    study = make_study(researcher, practice=True, checks={}, launch=False)
    kinds = Counter(task.item.kind for task in preview_tasks(study))
    assert kinds == {"practice": 2, "real": 12, "check": 6}
    assert not Task.objects.exists()


def test_a_launch_that_is_interrupted_leaves_a_draft_and_starts_again(researcher, monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "dataset_rows", 2)
    study = make_study(researcher, launch=False)
    with monkeypatch.context() as patch:
        patch.setattr("annotations.studies.plan_storage.insert_rows", lambda *_: 1 / 0)
        launch_study(study)
        with pytest.raises(InputError):
            run_study_job(study)
    assert (study.status, study.seats.count(), list_links(study)) == ("draft", 3, [])
    launch_study(study)
    run_study_job(study)
    assert [seat.tasks.count() for seat in study.seats.all()] == [12] * 3


def test_a_launch_builds_the_items_again_only_if_an_output_has_changed(researcher):
    untouched, corrected = (make_study(researcher, launch=False) for _ in range(2))
    before = list(untouched.items.all())
    output = corrected.runs.first().outputs.first()
    correct_output(output, researcher, "aldea", "La aldea es grande.")
    for study in (untouched, corrected):
        launch_study(study)
    assert list(untouched.items.all()) == before
    assert corrected.items.filter(credits__substitute="aldea", credits__edited=True).count() == 1


def test_many_items_from_a_small_dataset_are_stored_by_a_job(researcher, monkeypatch):
    study = make_study(researcher)
    monkeypatch.setitem(INLINE_LIMITS, "stored_items", 11)
    copy = clone_study(study)
    assert (copy.is_preparing, copy.items.count()) == (True, 0)
    run_study_job(copy)
    assert copy.items.count() == 12


def test_a_top_up_that_fails_adds_no_seat(researcher, monkeypatch):
    study = make_study(researcher)
    monkeypatch.setitem(INLINE_LIMITS, "dataset_rows", 2)
    monkeypatch.setattr("annotations.studies.plan_storage.insert_rows", lambda *_: 1 / 0)
    top_up(study)
    with pytest.raises(InputError):
        run_study_job(study)
    assert (study.seats.count(), study.groups.get().config.judgements_per_item) == (3, 3)


def test_an_edited_draft_can_be_previewed_while_its_job_waits(researcher, monkeypatch):
    study = make_study(researcher, launch=False)
    monkeypatch.setitem(INLINE_LIMITS, "dataset_rows", 2)
    edit_study(study, [study.runs.first()], study.config)
    assert len(preview_tasks(study)) == 12
    run_study_job(study)
    assert len(preview_tasks(study)) == 6
