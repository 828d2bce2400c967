"""Rating studies: their items, scales, checks and means."""

from itertools import product
from random import Random

import pandas as pd
import pytest
from django.urls import reverse
from pydantic import ValidationError

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.protocols.common.answers import grade_answers, validate_answers
from annotations.protocols.common.checks import CheckPool, build_checks
from annotations.protocols.common.items import Case
from annotations.protocols.common.scales import expand_answers, list_values
from annotations.protocols.common.written import convert_to_scale
from annotations.questionnaires.simulation import simulate_study
from annotations.runs.uploads import EMPTY_OUTPUT_ERROR
from annotations.studies.settings import StudySettings
from annotations.studies.wording import build_wording
from annotations.studies.wording_validation import validate_wording
from simplifier.errors import InputError
from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.conftest import InProcessConnection
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.factories import build_report
from tests.annotations.studies.factories import make_study, make_study_of

NAMES = ["meaning", "fluency", "simplicity"]
SYSTEMS = {"short": ["casa"], "twin": ["casa"], "long": ["residencia"], "idle": []}
SLIDER = {"name": "ease", "type": "slider", "prompt": "How easy?", "options": ["Hard", "Easy"]}


def make_wording(**fields):
    settings = StudySettings(name="a", **{"protocol": "rating", "practice": True} | fields)
    wording = build_wording(settings, "en")
    validate_wording(wording, settings)
    return settings, wording


def rate_by_word(task, side_by_side):
    """Rate "casa" 5, "residencia" 2 and the unchanged target 1, in the order shown."""
    words = [task.item.content["words"][option] for option in task.order]
    ratings = [{"casa": "5", "residencia": "2"}.get(word, "1") for word in words]
    return dict.fromkeys(NAMES, ratings if side_by_side else ratings[0])


@pytest.mark.usefixtures("stub_figures")
@pytest.mark.parametrize("side_by_side", [False, True])
def test_each_rating_reaches_its_own_system(researcher, stranger, tmp_path, side_by_side):
    study = make_study(researcher, "rating", 3, systems=SYSTEMS, side_by_side=side_by_side)
    assert study.real_items.count() == (3 if side_by_side else 9)
    answer_study(study, lambda task, _: rate_by_word(task, side_by_side))

    export_bundle(study, tmp_path)
    report = build_report(study)
    assert (report.results["judgements"], report.results["planned"]) == (27, 27)
    assert report.results["primary_outcome"] == "simplicity"
    systems = report.results["systems"]
    expected = {"short": 5, "twin": 5, "long": 2, "idle": 1}
    for name in NAMES:
        assert {label: systems[label][name]["value"] for label in SYSTEMS} == expected
    assert [systems[label]["coverage"]["value"] for label in ("long", "idle")] == [1, 0]
    judgements, items, plan = (
        pd.read_csv(tmp_path / f"{name}.csv") for name in ("judgements", "items", "plan")
    )
    means = judgements.merge(items[["item", "system"]]).groupby("system")["answer"].mean()
    assert means.to_dict() == expected
    assert plan.groupby("item").size().to_dict() == dict.fromkeys(range(1, 10), 3)
    assert plan["position"].max() == study.real_items.count()
    assert build_report(import_bundle(tmp_path, stranger)) == report


@pytest.mark.usefixtures("stub_figures")
@pytest.mark.parametrize("error", [EMPTY_OUTPUT_ERROR, "The endpoint timed out."])
def test_an_empty_or_failed_output_counts_as_the_lowest_point(researcher, error):
    study = make_study(researcher, "rating", 4, unit="sentence", launch=False)
    alpha, beta = study.runs.order_by("label")
    emptied = alpha.outputs.filter(sentence__position=0)
    emptied.update(text="", substitute="", error=error)
    study = make_study_of(study.dataset, [alpha, beta], "rating", unit="sentence")
    answer_study(study, lambda *_: dict.fromkeys(NAMES, "5"))
    results = build_report(study).results
    assert not results["partial"]
    assert [results["systems"][run.label]["meaning"]["value"] for run in (alpha, beta)] == [4, 5]


def test_each_output_is_shown_equally_often_in_each_position(researcher):
    study = make_study(researcher, "rating", 2, systems=SYSTEMS, side_by_side=True)
    for item in study.real_items:
        orders = list(item.tasks.values_list("order", flat=True))
        assert [sorted(column) for column in zip(*orders, strict=True)] == [[0, 1, 2]] * 3


@pytest.mark.usefixtures("stub_figures")
def test_sliders_and_own_questions_are_simulated_and_reported(researcher):
    comment = {"name": "comment", "type": "text", "prompt": "Why?", "required": False}
    study = make_study(
        researcher,
        "rating",
        4,
        unit="sentence",
        scale="slider",
        side_by_side=True,
        remove_questions=["fluency"],
        questions=[SLIDER, comment],
        primary_outcome="ease",
        pilot=True,
    )
    simulate_study(study)
    results = build_report(study).results
    assert results["primary_outcome"] == "ease"
    assert "fluency" not in results["systems"]["alpha"]
    assert 11 < results["systems"]["alpha"]["ease"]["value"] < 100


@pytest.mark.parametrize("scale", [2, 4, 7, 11, "slider"])
def test_a_scale_keeps_its_end_labels(scale):
    options = make_wording(scale=scale)[1].questions[0].options
    assert [option.value for option in options] == list_values(scale)
    assert (options[0].label, options[-1].label) == ("Strongly disagree", "Strongly agree")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"scale": 12}, "2 to 11 points"),
        ({"scale": True}, "2 to 11 points"),
        ({"remove_questions": NAMES}, "at least one required question"),
        ({"remove_questions": ["meaning"], "primary_outcome": "meaning"}, "simplicity, fluency"),
        ({"questions": [SLIDER | {"required": False}], "primary_outcome": "ease"}, "are: simpl"),
        ({"questions": [SLIDER | {"name": "coverage"}]}, "choose another"),
        ({"questions": [SLIDER], "protocol": "pairs"}, "only a rating study"),
        ({"background": [SLIDER]}, "cannot be a slider"),
    ],
)
def test_invalid_settings_are_refused(fields, message):
    with pytest.raises(ValidationError, match=message):
        make_wording(**fields)


def test_an_own_question_replaces_the_built_in_one_and_its_practice():
    _, wording = make_wording(questions=[SLIDER | {"name": "meaning"}])
    assert [(q.name, q.type) for q in wording.questions][1:] == [
        ("simplicity", "points"),
        ("meaning", "slider"),
    ]
    assert [list(task.expected) for task in wording.practice] == [["fluency"], ["simplicity"]]


def test_another_protocol_can_have_an_own_question_named_fluency():
    own = {"name": "fluency", "type": "likert", "prompt": "Fluent?"}
    assert make_wording(protocol="pairs", questions=[own])[1].questions[-1].type == "likert"


@pytest.mark.parametrize("answer", ["50", ["50"], ["50", "101"], ["50", ""], ["50", 5], ["0"] * 3])
def test_a_side_by_side_answer_needs_a_valid_value_per_output(answer):
    questions = make_wording(scale="slider", side_by_side=True)[1].questions[:1]
    assert validate_answers(questions, {"meaning": ["0", "100"]}, [1, 0])
    with pytest.raises(InputError, match="meaning"):
        validate_answers(questions, {"meaning": answer}, [1, 0])


def test_expected_answers_can_be_ranges_and_regions():
    assert expand_answers(["1-2", "high"], list_values(5)) == ["1", "2", "4", "5"]
    assert expand_answers(["not_high"], list_values(4)) == ["1", "2"]


def build_graders(**fields):
    """Return the questions, and for each of a seat's six checks its content and passing answers."""
    settings, wording = make_wording(unit="sentence", **fields)
    texts = [f"The {word} was opened by the mayor of town {n}." for n, word in enumerate("abcdef")]
    pool = CheckPool([Case(n, text) for n, text in enumerate(texts)], {}, [], Random(1))
    by_name = {question.name: question for question in wording.questions}
    return wording.questions, [
        (content, {name: convert_to_scale(by_name[name], a) for name, a in expected.items()})
        for _, (content, expected) in build_checks(
            pool, settings.build_protocol().check_builders, 6
        )
    ]


REMOVED = [[], ["meaning"], ["fluency"], ["meaning", "fluency"]]


@pytest.mark.parametrize(("scale", "removed"), list(product([2, 4, 5, 11, "slider"], REMOVED)))
def test_checks_exclude_constant_and_random_clickers(scale, removed):
    questions, checks = build_graders(scale=scale, remove_questions=removed)
    values, rng = list_values(scale), Random(1)

    def is_excluded(choose):
        answers = [{q.name: choose() for q in questions} for _ in checks]
        pairs = zip(checks, answers, strict=True)
        return sum(not grade_answers(questions, c[1], a, [0]) for c, a in pairs) >= 2

    assert all(is_excluded(lambda value=value: value) for value in values)
    assert sum(is_excluded(lambda: rng.choice(values)) for _ in range(200)) >= 165


def test_a_text_without_spaces_is_damaged_by_character():
    texts = ["市長は辞任を発表して建物を出た。", "病気は 国の村々に急速に広がった。"]
    pool = CheckPool([Case(n, text) for n, text in enumerate(texts)], {}, [], Random(1))
    _, build_damaged = make_wording(unit="sentence")[0].build_protocol().check_builders
    content, _ = build_damaged(pool.cases[1], pool)
    [damaged] = content["words"]
    assert len(damaged) == 15 and set(damaged) <= set("".join(texts)) - {" "}
    assert not any(text[:4] in damaged for text in texts)


@pytest.mark.parametrize("simplicity", "12345")
def test_a_careful_annotator_passes_without_using_the_ends_of_the_scale(simplicity):
    questions, checks = build_graders()
    for content, expected in checks:
        is_copy = content["context"] == content["options"][0]
        meaning, fluency = "43" if is_copy else "32"
        answers = {"meaning": meaning, "fluency": fluency, "simplicity": simplicity}
        assert grade_answers(questions, expected, answers, [0])


def test_a_constant_side_by_side_clicker_is_excluded(researcher):
    study = make_study(researcher, "rating", 8, side_by_side=True, checks={"generated": 6})
    client = AnnotatorClient(
        reverse("questionnaires:enter", args=[study.seats.first().token]), InProcessConnection()
    )
    client.join()
    while client.remaining:
        size = len(client.tasks[client.position]["options"])
        client.answer({name: ["5"] * size for name in NAMES})
    client.finish()
    assert study.annotators.get().exclusion_reason == "Failed 3 of 6 attention checks"
