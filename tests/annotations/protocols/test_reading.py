"""Reading studies and display settings, from a study file to the report."""

import json
import math
from collections import Counter

import pytest
import yaml

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.bundles.judgement_table import build_judgement_table
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.power.designs import build_design
from annotations.power.forecasts import PowerQuestion, find_forecast, start_forecast
from annotations.questionnaires.answer_cycle import (
    Submission,
    get_session,
    load_tasks,
    store_answer,
)
from annotations.questionnaires.bulk_answers import fill_seats
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.models import Judgement
from annotations.questionnaires.quality_control import apply_exclusion_rules
from annotations.questionnaires.seats import claim_seat
from annotations.questionnaires.simulation import simulate_study
from annotations.questionnaires.steps import start_tasks
from annotations.reports.data.study_data import ORIGINAL
from annotations.studies.study_file import create_from_file
from simplifier.errors import InputError
from simplifier.io.comprehension import parse_question
from tests.annotations.questionnaires.factories import backdate_consent
from tests.annotations.reports.factories import build_report

TEXTS = [f"The municipality prohibited vehicle number {number}." for number in range(6)]
QUESTIONS = ["What was banned? | *A car | A dog | A song", "By whom? | A shop | *The town"]
OUTPUTS = {
    "plain": [f"The town banned vehicle number {number}." for number in range(6)],
    # It changes only the first half.
    "timid": [text.replace("prohibited", "banned") for text in TEXTS[:3]] + TEXTS[3:],
}
DISPLAY = {"text_size": 150, "spacing": "wide", "contrast": "dark", "read_aloud": True}


@pytest.fixture
def launch_study(researcher, tmp_path):
    def launch(questions=QUESTIONS, **settings):
        header = ["text", *(f"Comprehension {n}" for n in range(1, len(questions) + 1))]
        rows = [header, *([text, *questions] for text in TEXTS)]
        (tmp_path / "data.tsv").write_text("\n".join(map("\t".join, rows)))
        for label, lines in OUTPUTS.items():
            (tmp_path / f"{label}.txt").write_text("\n".join(lines))
        systems = [{"label": label, "outputs": f"{label}.txt"} for label in OUTPUTS]
        values = {"name": "a", "language": "en", "dataset": "data.tsv", "systems": systems}
        values |= {"protocol": "reading", "judgements_per_item": 2, **settings}
        (tmp_path / "study.yaml").write_text(yaml.safe_dump(values))
        return create_from_file(tmp_path / "study.yaml", researcher, launch=True)

    return launch


def build_answers(item, right_count, milliseconds):
    choices = [
        str((question["answer"] + (index >= right_count)) % len(question["options"]))
        for index, question in enumerate(item.content["comprehension"])
    ]
    return {"ease": "3", "_choices": choices, "_reading_milliseconds": str(milliseconds)}


def start_session(study, minutes_ago):
    seat = study.seats.first()
    claim_seat(seat.group, "identity", seat, {})
    annotator = study.annotators.get()
    start_tasks(annotator, {}, is_first_try=True)
    backdate_consent(study, minutes=minutes_ago)
    return annotator, get_session(annotator.secret)


def submit_answers(annotator, position, right_count, milliseconds, **fields):
    item = annotator.assignments.get(position=position).task.item
    values = {"answers": build_answers(item, right_count, milliseconds), "revision": 1, **fields}
    submission = Submission(position=position, milliseconds=1, **values)
    store_answer(get_session(annotator.secret), submission)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("Who?", "needs 2 to 9 options, not 0"),
        ("Who? | A | B", "exactly one option, not 0"),
        ("Who? | *A | *B", "exactly one option, not 2"),
        ("Who? | *A | ", "empty prompt or option"),
        ("Who? | *A | A", "same option twice"),
    ],
)
def test_a_malformed_question_is_refused(cell, message):
    with pytest.raises(InputError, match=message):
        parse_question(cell)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"questions": ["", ""]}, "needs 1 to 20 comprehension questions"),
        ({"questions": ["Who? | A | B"]}, "exactly one option"),
        ({"latin_square": False}, "needs latin_square"),
        ({"groups": [{"name": "a", "latin_square": False}]}, "needs latin_square"),
        ({"unit": "word"}, "whole texts"),
    ],
)
def test_an_invalid_design_is_refused(launch_study, settings, message):
    with pytest.raises(InputError, match=message):
        launch_study(**settings)


def test_each_seat_reads_a_text_once_and_gets_its_share_of_originals(launch_study):
    study = launch_study(primary_outcome="log_reading_time")
    assert study.real_items.count() == 3 * 3 + 3 * 2
    for seat in study.seats.all():
        rows = list(seat.tasks.values_list("item__sentence", "item__content__has_original"))
        assert max(Counter(sentence for sentence, _ in rows).values()) == 1
        assert 1 <= sum(is_original for _, is_original in rows) <= 3
    design = build_design(study)
    assert (design.systems, design.crowd, design.compares_shares) == (3, True, False)


def test_payloads_do_not_depend_on_the_right_answer(launch_study):
    annotator, session = start_session(launch_study(), minutes_ago=1)
    submit_answers(annotator, 0, 2, 5000)
    tasks = load_tasks(session, range(session.task_count))
    assert set(tasks[0]["given"]["answers"]) == {"ease", "_choices", "_reading_milliseconds"}
    questions = [question for task in tasks for question in task["comprehension"]]
    assert {tuple(question) for question in questions} == {("prompt", "options")}
    assert "*" not in json.dumps(tasks)
    assert len({question["options"].index("A car") for question in questions[::2]}) > 1


@pytest.mark.parametrize(
    "change",
    [{"_choices": ["0"]}, {"_choices": ["0", "2"]}, {"_reading_milliseconds": "-1"}],
)
def test_invalid_choices_and_times_are_refused(launch_study, change):
    annotator, _ = start_session(launch_study(), minutes_ago=1)
    answers = {"ease": "3", "_choices": ["0", "0"], "_reading_milliseconds": "9"} | change
    with pytest.raises(InputError, match=next(iter(change))):
        submit_answers(annotator, 0, 0, 0, answers=answers)


def test_reading_time_is_bounded_by_the_server_clock(launch_study):
    study = launch_study()
    annotator, _ = start_session(study, minutes_ago=10)
    submit_answers(annotator, 0, 2, 5000)
    submit_answers(annotator, 1, 2, 3_600_000)
    table = build_judgement_table(study).query("question == 'reading_seconds'")
    seconds = table.groupby("position")["answer"].first().astype(float)
    assert seconds[1] == 5
    assert 600 <= seconds[2] < 700


def test_a_slow_reader_with_only_wrong_answers_is_not_excluded(launch_study):
    annotator, session = start_session(launch_study(), minutes_ago=120)
    for position in range(session.task_count):
        submit_answers(annotator, position, 0, 900_000)
    apply_exclusion_rules(annotator.pk)
    annotator.refresh_from_db()
    assert not annotator.excluded


@pytest.mark.usefixtures("stub_figures")
def test_display_settings_are_exported_and_erased(launch_study, stranger, tmp_path):
    study = launch_study()
    annotator, _ = start_session(study, minutes_ago=1)
    submit_answers(annotator, 0, 1, 5000, display=DISPLAY)
    submit_answers(annotator, 0, 2, 5000, revision=2, display=DISPLAY | {"read_aloud": False})
    export_bundle(study, tmp_path / "bundle")
    imported = import_bundle(tmp_path / "bundle", stranger)
    for each in (study, imported):
        rows = build_judgement_table(each)[list(DISPLAY)].drop_duplicates()
        assert rows.to_dict("records") == [DISPLAY]
    erase_annotators([annotator])
    assert not Judgement.objects.filter(assignment__annotator__study=study).exists()


def test_a_fixed_display_setting_is_applied_and_not_offered(launch_study, signed_in):
    study = launch_study(display={"text_size": 150, "read_aloud": False})
    page = signed_in.get(f"/studies/{study.pk}/preview/").content.decode()
    assert 'data-text_size="150"' in page and 'name="spacing"' in page
    assert 'name="text_size"' not in page and "Read aloud" not in page


def test_the_report_compares_each_system_with_the_original_by_group(launch_study):
    study = launch_study(groups=[{"name": "dyslexia"}, {"name": "control"}])

    def respond(task, annotator):
        """Only the group "dyslexia" gains from a change: twice the speed and the accuracy."""
        gains = annotator.group.name == "dyslexia" and not task.item.content["has_original"]
        return build_answers(task.item, 1 + gains, 400 if gains else 800), 9000

    fill_seats(study, respond, simulated=False)
    report = build_report(study)
    differences = {
        (key, pair["group"], pair["a"]): pair["diff"]
        for key, pairs in report.results["against_original"].items()
        for pair in pairs
    }
    for group, gain in {"dyslexia": 1, "control": 0, None: 0.5}.items():
        for system, share in {"plain": 1, "timid": 0.5}.items():
            assert differences["accuracy", group, system] == pytest.approx(gain * share / 2)
            expected = -math.log(2) * gain * share
            assert differences["log_reading_time", group, system] == pytest.approx(expected)
    original = report.results["systems"][ORIGINAL]
    assert original["log_reading_time"]["value"] == pytest.approx(math.log(0.8))
    assert report.results["verdict_test"] == "twoway_holm_p"
    [section] = (section for section in report.sections if section.key == "reading")
    row = next(row for row in section.blocks[1].rows if row[0].text == "dyslexia")
    assert [cell.value for cell in row[2:5]] == pytest.approx([0.4, 0.8, 0.5])


@pytest.mark.slow
@pytest.mark.parametrize("outcome", ["accuracy", "log_reading_time", "ease"])
def test_power_is_forecast_from_a_pilot(launch_study, researcher, monkeypatch, outcome):
    monkeypatch.setattr("annotations.statistics.assumptions.MIN_PILOT_SENTENCES", len(TEXTS))
    study = launch_study(pilot=True, primary_outcome=outcome, judgements_per_item=8)
    simulate_study(study)
    start_forecast(study, researcher, PowerQuestion(pilot=study.pk))
    run_jobs_synchronously(Job.objects.all())
    sources = find_forecast(study).result["sources"]
    name = "accepted" if outcome == "accuracy" else "standard_deviation"
    assert sources[name].startswith("the pilot")
