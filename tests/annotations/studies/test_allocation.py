"""The Latin square is the default, and a small panel that judges everything is a named choice."""

import json
from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.power.designs import build_design
from annotations.reports.cache import request_report
from annotations.studies.drafts import clone_study
from annotations.studies.estimates import estimate_study
from annotations.studies.launching import launch_study, preview_tasks, top_up
from annotations.studies.models import Study, Task
from tests.annotations.questionnaires.factories import answer_study, build_passing_answers
from tests.annotations.studies.factories import make_study

FOUR_SYSTEMS = {"a": ["casa"], "b": ["villa"], "c": ["finca"], "d": ["aldea"]}


def count_repeats(study, **filters):
    """The number of real tasks whose seat has another task on the same sentence."""
    tasks = Task.objects.filter(seat__study=study, item__kind="real", **filters)
    counts = Counter(tasks.values_list("seat", "item__sentence"))
    return sum(count - 1 for count in counts.values())


def make_answered_study(researcher, **settings):
    study = make_study(researcher, **settings)
    answer_study(study, lambda task, _: build_passing_answers(study, task))
    return study


def get_methods_section(study):
    sections = request_report(study).read_report().sections
    return next(section for section in sections if section.key == "methods")


def migrate_from_release(study, **settings):
    """Store `settings` as 0.1.0 did, then apply the data migration."""
    Study.objects.filter(pk=study.pk).update(settings=study.settings | settings)
    migration = import_module("annotations.studies.migrations.0003_pin_panel_design")
    migration.pin_launched_studies(apps, None)
    study.reload()


def test_by_default_no_seat_repeats_a_sentence_in_plan_preview_or_top_up(researcher):
    study = make_study(researcher, systems=FOUR_SYSTEMS, latin_square=None, launch=False)
    assert len(preview_tasks(study)) == 6
    estimate = estimate_study(study)
    assert (estimate.seats, estimate.groups[0].items_per_seat) == (12, 6)
    assert "a small panel judges everything" in estimate.groups[0].note
    launch_study(study)
    top_up(study)
    assert (study.seats.count(), count_repeats(study)) == (16, 0)


def test_validation_defaults_to_a_panel(researcher):
    assert make_study(researcher, "validation", latin_square=None).seats.count() == 3


def test_a_group_can_override_latin_square(researcher):
    groups = [{"name": "experts", "latin_square": False}, {"name": "crowd"}]
    study = make_answered_study(researcher, latin_square=None, groups=groups)
    assert [group.seats.count() for group in study.groups.all()] == [3, 6]
    methods = get_methods_section(study).paragraphs[0]
    assert "In group experts, a small panel judged everything" in methods
    assert "In group crowd, items were allocated in a Latin square" in methods


@pytest.mark.parametrize(
    ("latin_square", "label", "methods", "items_per_annotator"),
    [
        (None, "nobody sees a sentence twice", "allocated in a Latin square", "not limited"),
        (False, "a small panel judges everything", "A small panel judged everything", "all"),
    ],
)
def test_pages_and_methods_name_the_design(
    researcher, client, latin_square, label, methods, items_per_annotator
):
    study = make_answered_study(researcher, latin_square=latin_square)
    client.force_login(researcher)
    for url in (study.get_absolute_url(), reverse("power:forecast", args=[study.pk])):
        assert label in client.get(url).text.lower()
    section = get_methods_section(study)
    assert methods in section.paragraphs[0]
    facts = {name.text: value.text for name, value in section.blocks[0].rows}
    assert facts["Items per annotator"] == items_per_annotator


@pytest.mark.parametrize("stored_latin_square", [None, True])
def test_a_study_launched_by_0_1_0_keeps_its_panel(researcher, stored_latin_square):
    study = make_answered_study(researcher, latin_square=False)
    migrate_from_release(study, latin_square=stored_latin_square)
    assert "A small panel judged everything" in get_methods_section(study).paragraphs[0]
    assert estimate_study(clone_study(study)).seats == 3
    top_up(study)
    assert build_design(study).annotators == study.seats.count() == 4


def test_migration_keeps_each_design_of_a_mixed_study(researcher):
    groups = [{"name": "panel"}, {"name": "crowd", "items_per_annotator": 12}]
    study = make_study(
        researcher, latin_square=None, groups=[groups[0] | {"latin_square": False}, groups[1]]
    )
    migrate_from_release(study, groups=groups)
    top_up(study)
    assert [group.seats.count() for group in study.groups.all()] == [4, 8]
    assert count_repeats(study, seat__group__name="crowd") == 0


def test_a_draft_of_0_1_0_gets_the_latin_square(researcher):
    draft = make_study(researcher, launch=False)
    migrate_from_release(draft, latin_square=None)
    assert estimate_study(draft).seats == 6


@pytest.mark.usefixtures("stub_figures")
def test_only_a_bundle_of_format_1_is_converted_to_a_panel(researcher, tmp_path):
    export_bundle(make_answered_study(researcher, latin_square=None), tmp_path)
    assert import_bundle(tmp_path, researcher, "current").config.latin_square is None
    manifest = tmp_path / "data/study.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 1}))
    assert import_bundle(tmp_path, researcher, "released").config.latin_square is False
