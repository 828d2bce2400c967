from types import SimpleNamespace

import pytest

import simplifier
from annotations.datasets.models import Target
from annotations.datasets.storage import import_dataset
from annotations.jobs.execution import run_next_job
from annotations.jobs.models import Interrupted, Job
from annotations.runs import chunks, launching
from annotations.runs.launching import launch_batch, launch_comparison
from annotations.runs.models import Batch, Output, Run
from annotations.runs.progress import (
    cancel_batch,
    delete_run,
    finish_here,
    get_progress,
    retry_batch,
)
from annotations.runs.specs import RunSpec
from simplifier import pipeline
from simplifier.errors import InputError

FREQUENCY = RunSpec(system="frequency")
GLOBAL = RunSpec(system="lexsis", label="global", options={"wsd": "global"})
STORY = (
    "El árbol perdió una hoja en otoño. Firmó la hoja de papel con su pluma. "
    "Cada hoja de la rama era verde. El galeno examinó al infante."
)


@pytest.fixture
def tiny_chunks(monkeypatch):
    monkeypatch.setattr(launching, "CHUNK_SIZE_RANGE", range(1, 1))


def run_batch(dataset, *specs, **options):
    batch = launch_batch(dataset, specs, **options)
    finish_here(batch)
    return list(batch.runs.all())


def list_outputs(run):
    outputs = run.outputs.order_by("sentence__position", "target__start")
    return list(outputs.values_list("target__text", "candidates", "text", "trace", "error"))


def test_a_run_stores_outputs_traces_profiles_and_provenance(gold_dataset):
    [frequency] = run_batch(gold_dataset, FREQUENCY)
    output = frequency.outputs.get(target__text="vivienda")
    assert (output.substitute, output.text) == ("casa", "Compró una casa junto al mar.")
    assert output.trace["candidates"][0]["lemma"] == "casa"
    assert output.target.profile["thesaurus_senses"] > 0
    assert frequency.outputs.count() == 3
    assert all(resource["checksum"] for resource in frequency.provenance["resources"])


def test_targets_found_in_running_text_are_stored_once_for_all_batches(text_dataset):
    [first], [second] = run_batch(text_dataset, FREQUENCY), run_batch(text_dataset, FREQUENCY)
    assert second.label == "frequency (2)"
    assert list_outputs(first) == list_outputs(second)
    assert Target.objects.filter(given=False).count() == first.outputs.count() > 0
    assert not Target.objects.filter(profile={}).exists()


def test_a_cancelled_batch_resumes_from_its_last_chunk_with_the_same_outputs(researcher, request):
    dataset = import_dataset(researcher, "Story", "es", STORY.encode(), "story.txt")
    [uninterrupted] = run_batch(dataset, GLOBAL)
    request.getfixturevalue("tiny_chunks")
    batch = launch_batch(dataset, [GLOBAL])
    run_next_job(Job.objects.all())
    cancel_batch(batch)
    progress = get_progress(batch)
    assert (progress.status, progress.done, progress.total) == ("cancelled", 1, 4)
    assert list(Run.objects.finished()) == [uninterrupted]

    retry_batch(batch)
    finish_here(batch)
    assert list_outputs(batch.runs.get()) == list_outputs(uninterrupted) != []


def test_a_chunk_that_runs_twice_stores_once(gold_dataset):
    [frequency] = run_batch(gold_dataset, FREQUENCY)
    before = list(frequency.outputs.values())
    Job.objects.update(status="queued")
    run_next_job(Job.objects.all())
    assert list(frequency.outputs.values()) == before


def test_a_worker_that_lost_its_lease_stores_nothing(gold_dataset, monkeypatch):
    batch = launch_batch(gold_dataset, [FREQUENCY])
    Job.objects.update(status="running")
    job = Job.objects.get()
    monkeypatch.setattr(
        chunks._ChunkProcessor, "profile_targets", lambda _: Job.objects.update(attempt=9)
    )
    with pytest.raises(Interrupted):
        chunks.run_chunk(job, batch.chunks.get().pk)
    assert not Output.objects.exists()


def test_a_bad_sentence_fails_alone_and_a_retry_runs_it_again(gold_dataset, monkeypatch):
    run_stages = pipeline.run_stages

    def fail_on_one_word(stages, problems):
        if any(problem.text == "vivienda" for problem in problems):
            raise InputError("The lexicon timed out.")
        run_stages(stages, problems)

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "run_stages", fail_on_one_word)
        [frequency] = run_batch(gold_dataset, FREQUENCY)
    failed = frequency.outputs.exclude(error="").get()
    assert (failed.target.text, "timed out" in failed.error) == ("vivienda", True)
    untouched = set(frequency.outputs.filter(error=""))

    retry_batch(frequency.batch)
    finish_here(frequency.batch)
    assert untouched < set(frequency.outputs.filter(error=""))
    assert frequency.outputs.count() == 3


@pytest.fixture
def loader_spy(monkeypatch):
    """Records the systems that are loaded, and raises the error that `broken` has for one."""
    load, state = simplifier.load_system, SimpleNamespace(loaded=[], broken={})

    def record(name, *arguments):
        state.loaded.append(name)
        if name in state.broken:
            raise state.broken[name]
        return load(name, *arguments)

    monkeypatch.setattr(simplifier, "load_system", record)
    return state


@pytest.mark.parametrize(
    ("error", "reason"), [(InputError("No model."), "No model."), (OSError(), "OSError")]
)
def test_a_system_that_cannot_load_fails_alone_and_a_retry_runs_only_it(
    gold_dataset, tiny_chunks, loader_spy, signed_in, error, reason
):
    loader_spy.broken["lexsis"] = error
    batch = launch_batch(gold_dataset, [GLOBAL, FREQUENCY])
    with pytest.raises(InputError, match=f"“global” could not be loaded.*{reason}"):
        finish_here(batch)
    lexsis, frequency = batch.runs.all()
    assert loader_spy.loaded == ["lexsis", "frequency", "frequency"]
    assert (list(Run.objects.finished()), lexsis.outputs.count()) == ([frequency], 0)
    page = signed_in.get(batch.get_absolute_url())
    assert [row.progress.status for row in page.context["counts"]] == ["failed", "done"]
    assert reason in page.text and "frequency has finished" in page.text
    assert reason in signed_in.get(lexsis.get_absolute_url()).text

    loader_spy.loaded, loader_spy.broken = [], {}
    retry_batch(batch)
    assert list(Run.objects.finished()) == [frequency]
    finish_here(batch)
    assert (loader_spy.loaded, str(get_progress(batch))) == (["lexsis"] * 2, "2 of 2 sentences")
    assert list_outputs(lexsis) == list_outputs(*run_batch(gold_dataset, GLOBAL)) != []


def test_a_system_that_still_cannot_load_fails_again_and_can_be_deleted(gold_dataset, loader_spy):
    loader_spy.broken["lexsis"] = InputError("No model.")
    batch = launch_batch(gold_dataset, [GLOBAL, FREQUENCY])
    for _ in range(2):
        retry_batch(batch)
        with pytest.raises(InputError, match="No model"):
            finish_here(batch)
    delete_run(batch.runs.get(label="global"))
    assert (get_progress(batch).status, Job.objects.count()) == ("done", 1)


def test_a_retry_of_failed_sentences_leaves_the_other_runs_finished(gold_dataset, loader_spy):
    lexsis, frequency = run_batch(gold_dataset, GLOBAL, FREQUENCY)
    lexsis.outputs.filter(target__text="veloz").update(error="It timed out.")
    loader_spy.loaded.clear()
    for _ in range(2):
        retry_batch(lexsis.batch)
    assert list(Run.objects.finished()) == [frequency]
    finish_here(lexsis.batch)
    assert (loader_spy.loaded, lexsis.outputs.filter(error="").count()) == (["lexsis"], 3)


def test_a_resource_that_changes_midway_stops_the_run(gold_dataset, tiny_chunks):
    batch = launch_batch(gold_dataset, [FREQUENCY])
    run_next_job(Job.objects.all())
    frequency = batch.runs.get()
    frequency.provenance["resources"][0]["checksum"] = "another"
    frequency.save()
    with pytest.raises(InputError, match="have changed since it began"):
        finish_here(batch)
    assert get_progress(batch).done == 1


def test_the_gold_run_takes_the_best_substitute_that_is_not_the_target(gold_dataset):
    [best] = run_batch(gold_dataset, RunSpec(system="gold"))
    assert [row.substitute for row in best.outputs.all()] == ["casa", "coche", "rápido"]


def test_a_rank_only_run_orders_the_gold_candidates(gold_dataset):
    [ranker] = run_batch(gold_dataset, RunSpec(system="frequency", rank_only=True))
    assert sorted(ranker.outputs.first().candidates) == ["casa", "hogar", "piso"]


def test_runs_that_share_an_identifier_work_on_the_same_words(text_dataset):
    runs = run_batch(text_dataset, FREQUENCY, GLOBAL, identifier="global")
    words = [[row[0] for row in list_outputs(one)] for one in runs]
    assert words[0] == words[1] != []
    assert runs[0].provenance["identifier"]["system"] == "lexsis"


def test_global_disambiguation_of_single_sentence_documents_adds_a_note(gold_dataset, text_dataset):
    [isolated], [connected] = run_batch(gold_dataset, GLOBAL), run_batch(text_dataset, GLOBAL)
    [note] = set(isolated.provenance["notes"]) - set(connected.provenance["notes"])
    assert "local" in note


def test_one_call_launches_the_lexsis_comparison(gold_dataset):
    runs = list(launch_comparison(gold_dataset, "lexsis").runs.all())
    variants = {(r.options["resource"], r.options["wsd"]) for r in runs if r.system == "lexsis"}
    assert len(variants) == 6
    assert [row.system for row in runs if row.system != "lexsis"] == ["frequency", "gold"]


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        ([], "at least one system"),
        ([FREQUENCY, FREQUENCY], "Two runs have the label"),
        ([RunSpec(system="gold")], "needs gold"),
        ([RunSpec(system="frequency", rank_only=True)], "needs gold"),
        ([RunSpec(system="lexsis", options={"wsd": "\0"})], "not text"),
        ([RunSpec(system="upload")], "Unknown system"),
        ([RunSpec(system="lexsis", options={"wsd": "psychic"})], "psychic"),
    ],
)
def test_a_batch_that_cannot_run_is_refused_before_anything_is_stored(text_dataset, specs, message):
    with pytest.raises(InputError, match=message):
        launch_batch(text_dataset, specs)
    assert not Batch.objects.exists()
