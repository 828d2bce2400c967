import pytest
from django.urls import reverse

from annotations.datasets.models import Dataset, Target
from annotations.gold import files
from annotations.gold.datasets import create_gold_dataset
from annotations.gold.verdicts import settle_verdict
from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.simulation import simulate_study
from annotations.studies.launching import set_status
from simplifier.errors import InputError
from simplifier.io import read_dataset
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.studies.factories import make_study, make_study_of

# The votes of seats 1 to 4.
VOTES = {"casa": "yyyy", "villa": "yyyn", "finca": "yynn", "mesa": "ynnn"}


def read_gold(study):
    (target,) = next(files.read_gold(study)).record.targets
    return [(each.text, each.votes, each.rank) for each in target.gold], target.rejected


@pytest.fixture
def validation_study(researcher):
    systems = {"a": ["casa", "villa"], "b": ["mesa", "finca"]}
    study = make_study(researcher, "validation", 1, systems=systems, judgements_per_item=4)

    def vote(task, annotator):
        letter = VOTES[task.item.content["words"][0]][annotator.seat.number - 1]
        return {"validity": "yes" if letter == "y" else "no"}

    answer_study(study, vote)
    return study


def find_item(study, word):
    return next(item.pk for item in study.items.all() if item.content["words"] == [word])


def test_the_majority_decides_and_a_tie_stays_unjudged(validation_study):
    assert read_gold(validation_study) == ([("casa", 4, 1), ("villa", 3, 2)], ["mesa"])


def test_an_excluded_annotators_votes_do_not_count(validation_study):
    validation_study.annotators.filter(seat__number=1).update(excluded=True)
    assert read_gold(validation_study) == ([("casa", 3, 1), ("villa", 2, 2)], ["mesa", "finca"])


def test_experts_settle_a_tie_overrule_a_vote_and_can_undo(validation_study, signed_in):
    url = reverse("gold:settle", args=[validation_study.pk]) + "?show=unsettled"
    signed_in.post(url, {"item": find_item(validation_study, "finca"), "accepted": "true"})
    villa = find_item(validation_study, "villa")
    page = signed_in.post(url, {"item": villa, "accepted": "false"}, follow=True)
    assert [content["words"] for content, _ in page.context["rows"]] == [["mesa"]]
    assert read_gold(validation_study) == ([("casa", 4, 1), ("finca", 2, 2)], ["villa", "mesa"])
    signed_in.post(url, {"item": villa, "accepted": ""})
    assert read_gold(validation_study)[1] == ["mesa"]


def test_an_item_of_another_study_cannot_be_settled(validation_study, researcher, stranger):
    foreign_item = make_study(stranger, "validation").items.first()
    with pytest.raises(InputError, match="no launched item"):
        settle_verdict(validation_study, foreign_item.pk, True, researcher)


def test_the_api_lists_and_settles_and_the_download_reads_back(validation_study, api):
    url = f"/api/studies/{validation_study.pk}/"
    verdicts = api.get(url + "verdicts/?show=unsettled").json()["results"]
    assert {v["candidate"]: v["accepted"] for v in verdicts} == {
        "villa": True,
        "mesa": False,
        "finca": None,
    }
    api.post(
        url + "settle/",
        {"item": find_item(validation_study, "finca"), "accepted": False},
        format="json",
    )
    data = b"".join(api.get(url + "gold/").streaming_content)
    (target,) = read_dataset(data, "gold.jsonl", "es").sentences[0].targets
    assert ([each.votes for each in target.gold], target.rejected) == ([4, 3], ["mesa", "finca"])
    tsar = b"".join(api.get(url + "gold/?layout=tsv").streaming_content).decode()
    assert tsar.rstrip().split("\t")[1:] == ["urbe"] + ["casa"] * 4 + ["villa"] * 3


def test_ranking_accepted_candidates_preserves_rejections(validation_study):
    dataset = create_gold_dataset(validation_study)
    run_jobs_synchronously()
    assert dataset.pooled
    assert dataset.runs.get(label="b").outputs.get().candidates == ["mesa", "finca"]
    assert validation_study.runs.get(label="b").outputs.count() == 1
    ranking = make_study_of(
        dataset, [dataset.runs.get(system="gold")], "ranking", rank_original=False
    )
    assert ranking.items.get().content["words"] == ["casa", "villa"]
    answer_study(ranking, lambda task, _: to_raw(ranking, task, ranking=(2, 1)))
    assert read_gold(ranking) == ([("villa", 3, 1), ("casa", 4, 2)], ["mesa"])


def test_ranking_gold_is_by_mean_rank_with_ties_kept_and_no_original(researcher):
    systems = {"a": ["casa"], "b": ["villa"], "c": ["finca"]}
    study = make_study(researcher, "ranking", 1, systems=systems, ties=True, judgements_per_item=2)
    # Original, casa, villa, finca. As places: 4, 1.5, 1.5, 3 and 2, 3.5, 3.5, 1.
    ranks = {1: (3, 1, 1, 2), 2: (2, 3, 3, 1)}
    answer_study(study, lambda task, a: to_raw(study, task, ranking=ranks[a.seat.number]))
    assert read_gold(study)[0] == [("finca", 1, 1), ("casa", 1, 2), ("villa", 1, 2)]


def test_suggestions_are_votes_however_they_were_typed(researcher):
    typed = ["ciudad", "Ciudad.", " CIUDAD ", "pueblo", "Urbe"]
    study = make_study(researcher, "suggestion", 1, systems={}, judgements_per_item=len(typed))
    answer_study(study, lambda _, annotator: {"suggestion": typed[annotator.seat.number - 1]})
    assert read_gold(study) == ([("ciudad", 3, 1), ("pueblo", 1, 2)], [])


def test_simulated_gold_is_labelled(researcher, signed_in):
    study = make_study(researcher, "validation", pilot=True)
    simulate_study(study)
    assert "simulated judgements" in signed_in.get(reverse("gold:detail", args=[study.pk])).text
    assert next(files.read_gold(study)).record.targets[0].extra == {"judgements": "simulated"}
    assert create_gold_dataset(study).name.endswith("simulated gold")


@pytest.mark.parametrize(
    ("protocol", "message"), [("pairs", "Only validation"), ("ranking", "no gold yet")]
)
def test_a_study_without_gold_raises_a_specific_error(researcher, protocol, message):
    with pytest.raises(InputError, match=message):
        files.read_gold(make_study(researcher, protocol))


def test_the_studys_runs_are_scored_against_its_gold(validation_study, api):
    pk = api.post(f"/api/studies/{validation_study.pk}/gold-dataset/").json()["id"]
    for _ in range(2):
        run_jobs_synchronously()
        leaderboard = api.get(f"/api/datasets/{pk}/leaderboard/").json()
    scores = {row["label"]: row["scores"] for row in leaderboard["result"]["runs"]}
    assert [scores[label]["ACC@1"]["value"] for label in "ab"] == [1, 0]


@pytest.fixture
def force_jobs(monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "analysed_rows", 1)
    monkeypatch.setattr("annotations.gold.parts.SENTENCES_PER_PART", 1)


def test_gold_is_read_in_parts_that_keep_documents_whole(researcher, force_jobs):
    study = make_study(researcher, "suggestion", 5, systems={}, judgements_per_item=1)
    for position, document in enumerate("abacd"):
        study.dataset.sentences.filter(position=position).update(document=document)
    judged = (2, 4)
    answer_study(
        study,
        lambda task, _: {"suggestion": "x"} if task.item.sentence.position in judged else None,
    )
    read = [(each.record.document, len(each.sources)) for each in files.read_gold(study)]
    assert read == [("a", 0), ("a", 1), ("d", 1)]


def test_each_occurrence_of_a_repeated_sentence_keeps_its_outputs(researcher):
    systems = {"a": lambda target: [f"casa{target.sentence.position}"]}
    study = make_study(researcher, "validation", 2, systems=systems)
    answer_study(study, lambda *_: {"validity": "yes"})
    study.dataset.sentences.update(document="one", text="La urbe es grande.")
    Target.objects.update(start=3, end=7)
    outputs = create_gold_dataset(study).runs.get(label="a").outputs.all()
    assert [(o.candidates, o.target.gold[0]["text"]) for o in outputs] == [
        (["casa0"], "casa0"),
        (["casa1"], "casa1"),
    ]


def test_a_job_counts_a_large_studys_disputes_once_however_many_are_settled(
    validation_study, api, force_jobs
):
    url = f"/api/studies/{validation_study.pk}/verdicts/?show=unsettled"
    assert api.get(url).status_code == 202
    run_jobs_synchronously()
    assert api.get(url).json()["count"] == 3
    settle_verdict(
        validation_study, find_item(validation_study, "finca"), True, validation_study.dataset.owner
    )
    assert [each["candidate"] for each in api.get(url).json()["results"]] == ["villa", "mesa"]


def test_a_large_studys_totals_lag_only_while_it_is_open(validation_study, signed_in, force_jobs):
    def count_rejections():
        for _ in range(2):
            run_jobs_synchronously()
            page = signed_in.get(reverse("gold:detail", args=[validation_study.pk]))
        return page.context["tally"].result["rejections"], len(page.context["rows"][0][1].rejected)

    assert count_rejections() == (1, 1)
    validation_study.annotators.filter(seat__number=1).update(excluded=True)
    assert count_rejections() == (1, 2)
    set_status(validation_study, "closed")
    assert count_rejections() == (2, 2)


def test_a_job_makes_a_large_gold_dataset_once(validation_study, api, force_jobs):
    url = f"/api/studies/{validation_study.pk}/gold-dataset/"
    assert [api.post(url).status_code for _ in range(2)] == [202, 202]
    job = Job.objects.filter(pk=Job.objects.get().pk)
    for _ in range(2):
        job.update(status="queued")
        run_jobs_synchronously(job)
    dataset = Dataset.objects.exclude(pk=validation_study.dataset_id).get()
    assert api.get(url).json() == {"status": "done", "error": "", "dataset": dataset.pk}
    assert (dataset.hidden, dataset.runs.get(label="b").outputs.count()) == (False, 1)
