import pytest

from annotations.datasets.models import Target
from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.counted_judgements import load_judgements
from annotations.questionnaires.quality_control import measure_quality
from annotations.questionnaires.simulation import simulate_study
from simplifier.errors import InputError
from tests.annotations.questionnaires.factories import get_judgement_counts
from tests.annotations.studies.factories import make_study

CUSTOM_QUESTIONS = [
    {"name": "fluency", "type": "likert", "prompt": "Fluent?"},
    {"name": "comment", "type": "text", "prompt": "Why?"},
]


@pytest.mark.parametrize(
    "settings",
    [
        {"grammaticality": True, "questions": CUSTOM_QUESTIONS},
        {"two_options": True},
        {"unit": "sentence"},
        {"protocol": "complexity"},
        {"protocol": "validation"},
        {"protocol": "ranking"},
        {"protocol": "ranking", "ties": True, "unit": "sentence"},
        {"protocol": "suggestion"},
    ],
)
def test_every_protocol_is_filled_exactly_and_passes_its_checks(researcher, settings):
    study = make_study(researcher, pilot=True, practice=True, checks={}, **settings)
    simulate_study(study)
    table, annotators = load_judgements(study), list(study.annotators.all())
    assert get_judgement_counts(study) == {3}
    assert table["item"].nunique() == study.items.filter(kind="real").count()
    assert set(table["question"]) == {question.name for question in study.wording.questions}
    assert all(one.simulated and "simulated" in one.pseudonym for one in annotators)
    assert not any(one.failed_checks for one in measure_quality(study, annotators).values())
    assert simulate_study(study) == 0


def test_the_seed_determines_the_answers(researcher):
    answers = []
    for seed in 1, 1, 2:
        simulate_study(study := make_study(researcher, pilot=True, seed=seed))
        answers.append(list(load_judgements(study)["answer"]))
    assert answers[0] == answers[1] != answers[2]


def test_gold_substitutes_are_accepted_more_often(researcher):
    study = make_study(researcher, "validation", 30, pilot=True)
    Target.objects.update(gold=[{"text": "villa", "votes": 3, "rank": 1}])
    simulate_study(study)
    table = load_judgements(study)
    words = table["item"].map({item.pk: item.content["words"][0] for item in study.items.all()})
    accepted = (table["answer"] == "yes").groupby(words).mean()
    assert accepted["villa"] > 0.75 > 0.5 > accepted["casa"]


@pytest.mark.parametrize("settings", [{"pilot": False}, {"pilot": True, "launch": False}])
def test_only_a_launched_pilot_is_simulated(researcher, settings):
    with pytest.raises(InputError, match=r"not a pilot|Launch it"):
        simulate_study(make_study(researcher, **settings))


def test_a_real_annotator_keeps_their_seat(researcher, join_study, api):
    study = make_study(researcher, pilot=True)
    join_study(study)
    assert api.post(f"/api/studies/{study.pk}/simulate/").json() == {"judgements": 24}


def test_a_large_pilot_is_simulated_by_a_job(researcher, signed_in, monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "simulated_tasks", 10)
    study = make_study(researcher, pilot=True)
    signed_in.post(f"/studies/{study.pk}/simulate/")
    assert not study.annotators.exists()
    run_jobs_synchronously()
    assert get_judgement_counts(study) == {3}


def test_the_items_filter_returns_a_subset_of_the_full_table(researcher):
    simulate_study(study := make_study(researcher, pilot=True))
    table = load_judgements(study).drop(columns="first_exposure")
    item_ids = table["item"].unique()[:2].tolist()
    rows = load_judgements(study, items=item_ids)[table.columns].to_numpy().tolist()
    assert rows == table[table["item"].isin(item_ids)].to_numpy().tolist() != []
