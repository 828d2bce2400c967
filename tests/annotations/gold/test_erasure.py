"""Gold datasets, the studies made from them, and those studies' gold."""

from importlib import import_module

import pytest
from django.apps import apps

from annotations.datasets.models import Target
from annotations.gold import datasets
from annotations.gold.datasets import create_gold_dataset
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.erasure import erase_annotators
from annotations.studies.launching import launch_study, run_study_job
from simplifier.errors import InputError
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study, make_study_of

PRIVATE = "apellidoprivado"


def make_gold_dataset(study):
    dataset = create_gold_dataset(study)
    run_jobs_synchronously()
    return dataset


def make_gold_ranking(dataset, **settings):
    runs = [dataset.runs.get(system="gold")]
    return make_study_of(dataset, runs, "ranking", rank_original=False, **settings)


def rank_in_reverse(study):
    def answer(task, _):
        return to_raw(study, task, ranking=tuple(range(len(task.order), 0, -1)))

    answer_study(study, answer)


def read_stored_gold(dataset):
    targets = Target.objects.filter(sentence__dataset=dataset)
    return [
        [tuple(entry[key] for key in ("text", "votes", "rank")) for entry in t.gold]
        for t in targets
    ]


def list_models_containing(word):
    return [model for model in apps.get_models() if word in str(list(model._base_manager.values()))]


def test_ranking_validated_gold_keeps_its_targets_votes_and_runs(researcher):
    votes = [{"casa": 3, "villa": 2}, {"casa": 2, "villa": 0}, {"casa": 0, "villa": 0}]
    study = make_study(
        researcher, "validation", 3, systems={"a": ["casa", "villa"]}, judgements_per_item=3
    )

    def vote(task, annotator):
        count = votes[task.item.sentence.position][task.item.content["words"][0]]
        return {"validity": "yes" if annotator.seat.number <= count else "no"}

    answer_study(study, vote)
    ranking = make_gold_ranking(make_gold_dataset(study))
    with pytest.raises(InputError, match="no gold yet"):
        create_gold_dataset(ranking)
    rank_in_reverse(ranking)
    ranked = make_gold_dataset(ranking)
    assert read_stored_gold(ranked) == [[("villa", 2, 1), ("casa", 3, 2)], [("casa", 2, 1)], []]
    assert ranked.runs.get(label="a").outputs.count() == 3


@pytest.fixture
def suggestion_study(researcher):
    """Seat 1 is the only one to type `PRIVATE`, and one of two to type "pueblo"."""
    typed = [[PRIVATE, "ciudad", "villa"], ["pueblo", "pueblo", "aldea"]]
    study = make_study(researcher, "suggestion", 2, systems={}, judgements_per_item=3)
    answer_study(
        study, lambda task, a: {"suggestion": typed[task.item.sentence.position][a.seat.number - 1]}
    )
    return study


def withdraw_first_seat(study):
    erase_annotators([study.annotators.get(seat__number=1)])


def test_withdrawal_erases_typed_words_from_every_gold_dataset(suggestion_study, api):
    def read_accuracy():
        for _ in range(2):
            run_jobs_synchronously()
            leaderboard = api.get(f"/api/datasets/{gold_datasets[0].pk}/leaderboard/").json()
        row = next(row for row in leaderboard["result"]["runs"] if row["label"] == "A")
        return row["scores"]["ACC@1"]["value"]

    gold_datasets = [make_gold_dataset(suggestion_study) for _ in range(2)]
    run = make_run(gold_datasets[0], "A", [PRIVATE])
    assert read_accuracy() == 0.5
    withdraw_first_seat(suggestion_study)
    assert read_accuracy() == 0
    run.delete()
    assert list_models_containing(PRIVATE) == []
    for dataset in gold_datasets:
        assert read_stored_gold(dataset) == [
            [("ciudad", 1, 1), ("villa", 1, 1)],
            [("aldea", 1, 1), ("pueblo", 1, 1)],
        ]
        outputs = dataset.runs.get(system="gold").outputs.all()
        assert [output.substitute for output in outputs] == ["ciudad", "aldea"]


def test_withdrawal_reaches_studies_of_the_gold_and_their_gold(suggestion_study, api):
    dataset = make_gold_dataset(suggestion_study)
    make_run(dataset, "Ranker", lambda t: [each["text"] for each in t.gold], rank_only=True)
    ranking, draft = make_gold_ranking(dataset), make_gold_ranking(dataset, launch=False)
    rank_in_reverse(ranking)
    ranked = make_gold_dataset(ranking)
    assert api.get(f"/api/studies/{ranking.pk}/report/").status_code == 200

    withdraw_first_seat(suggestion_study)

    assert list_models_containing(PRIVATE) == []
    expected = [[("villa", 1, 1), ("ciudad", 1, 2)], [("aldea", 1, 1), ("pueblo", 1, 2)]]
    assert read_stored_gold(ranked) == read_stored_gold(make_gold_dataset(ranking)) == expected
    assert api.get(f"/api/studies/{ranking.pk}/report/").status_code == 200
    draft.refresh_from_db()
    launch_study(draft)
    run_study_job(draft)
    assert draft.items.first().content["words"] == ["ciudad", "villa"]


def test_the_migration_links_gold_datasets_made_before_origins_were_recorded(suggestion_study):
    gold_datasets = [make_gold_dataset(suggestion_study).pk for _ in range(2)]
    suggestion_study.gold_origins.all().delete()
    migration = import_module("annotations.gold.migrations.0001_initial")
    migration.link_existing_datasets(apps, None)
    assert sorted(suggestion_study.gold_origins.values_list("dataset", flat=True)) == gold_datasets


def test_a_withdrawal_while_the_dataset_is_being_stored_is_applied(suggestion_study, monkeypatch):
    store_sentences = datasets.store_sentences

    def withdraw_then_store(*arguments):
        withdraw_first_seat(suggestion_study)
        store_sentences(*arguments)

    monkeypatch.setattr(datasets, "store_sentences", withdraw_then_store)
    make_gold_dataset(suggestion_study)
    assert list_models_containing(PRIVATE) == []
