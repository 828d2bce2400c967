"""The job that runs all of a batch's systems over one chunk of sentences."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache

import simplifier
from annotations.datasets.models import Dataset, Sentence, Target
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from annotations.runs.corrections import replace_target
from annotations.runs.models import GOLD, REFERENCE, UPLOAD, Chunk, Output, Run
from annotations.runs.output_storage import ChunkResults, store_chunk
from annotations.runs.provenance import build_provenance
from simplifier import records
from simplifier.errors import InputError
from simplifier.text import is_same_text, make_word_key

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_SECONDS = 1.0


@job("run_chunk", queue="runs")
def run_chunk(job: Job, chunk_id: int) -> None:
    chunk = Chunk.objects.select_related("batch__dataset").filter(pk=chunk_id).first()
    if chunk is None or chunk.stored or chunk.batch.dataset.hidden:
        return
    dataset = chunk.batch.dataset
    sentences = dataset.sentences.filter(position__gte=chunk.start, position__lt=chunk.stop)
    processor = _ChunkProcessor(job, chunk, dataset, list(sentences.prefetch_related("targets")))
    runs = [run for run in chunk.batch.runs.all() if chunk.run_id in (None, run.pk)]
    systems = [run for run in runs if run.system not in (GOLD, REFERENCE, UPLOAD)]
    processor.report_progress(0)
    for rank_only in (False, True):
        processor.run_systems([run for run in systems if run.rank_only == rank_only], rank_only)
    for run in runs:
        if run.system == GOLD:
            processor.add_gold_outputs(run)
        elif run.system == REFERENCE:
            processor.add_reference_outputs(run)
        elif run.system == UPLOAD:
            processor.add_uploaded_outputs(run)
    processor.profile_targets()
    store_chunk(job, chunk, processor.sentences, processor.results)


@dataclass
class _ChunkProcessor:
    job: Job
    chunk: Chunk
    dataset: Dataset
    sentences: list[Sentence]
    results: ChunkResults = field(default_factory=ChunkResults)
    reported_at: float = 0.0

    def report_progress(self, done: int) -> None:
        if time.monotonic() - self.reported_at > PROGRESS_INTERVAL_SECONDS:
            self.job.report_progress(done, len(self.sentences))
            self.reported_at = time.monotonic()

    def run_systems(self, runs: list[Run], rank_only: bool) -> None:
        loaded = {run: system for run in runs if (system := self.try_load_system(run))}
        if not loaded:
            return
        runs, systems = list(loaded), list(loaded.values())
        inputs = [_build_input(self.dataset, sentence, rank_only) for sentence in self.sentences]
        rows = simplifier.run_systems(systems, inputs, self.get_document)
        for done, (sentence, row) in enumerate(zip(self.sentences, rows, strict=True)):
            for run, result in zip(runs, row, strict=True):
                self.results.outputs += self.iter_outputs(run, sentence, result)
            self.report_progress(done)
        max_length = 1 if self.dataset.has_only_single_sentence_documents else 2
        for run, system in zip(runs, systems, strict=True):
            notes = system.provenance["notes"] + simplifier.list_document_notes(system, max_length)
            self.results.provenance[run.pk] = {**system.provenance, "notes": notes}

    def try_load_system(self, run: Run) -> "simplifier.System | None":
        """Return None, and record why, if loading `run` fails or failed since the last retry."""
        if self.chunk.run_id:
            return self.load_system(run)
        failed = Job.objects.filter(chunk__run=run, status=Job.Status.FAILED)
        if not (reason := failed.values_list("error", flat=True).first()):
            try:
                return self.load_system(run)
            except InputError as error:
                reason = str(error)
        self.results.load_errors[run.pk] = reason
        return None

    def load_system(self, run: Run) -> "simplifier.System":
        language = self.dataset.language
        try:
            return simplifier.load_system(run.system, language, run.options, self.identifier)
        except InputError as error:
            cause = str(error)
        except Exception as error:
            logger.exception("Run %s could not be loaded", run.pk)
            cause = f"An unexpected {type(error).__name__}. The worker's log has it."
        raise InputError(f"“{run}” could not be loaded. {cause}")

    @cached_property
    def identifier(self) -> "simplifier.System | None":
        if not (spec := self.chunk.batch.identifier):
            return None
        return simplifier.load_system(spec["system"], self.dataset.language, spec["options"])

    def get_document(self, name: str) -> list[str]:
        return _load_documents(self.dataset.pk, self.dataset.created, self.documents)[name]

    @cached_property
    def documents(self) -> frozenset[str]:
        return frozenset(sentence.document for sentence in self.sentences)

    def iter_outputs(
        self, run: Run, sentence: Sentence, result: records.Result
    ) -> Iterator[Output]:
        if result.is_rewrite:
            yield _build_sentence_output(run, sentence, result.text, result.error or "")
        elif result.error:
            spans = [(t.start, t.end) for t in result.sentence.targets or ()]
            targets = [self.results.get_target(sentence, *span) for span in spans]
            for target in targets if result.sentence.targets is not None else [None]:
                yield Output(run=run, sentence=sentence, target=target, error=result.error)
            return
        for output in result.outputs:
            yield Output(
                run=run,
                sentence=sentence,
                target=self.results.get_target(sentence, output.start, output.end),
                candidates=list(output.candidates),
                substitute=output.candidates[0] if output.text else "",
                text=output.text,
                trace=output.trace,
            )

    def add_gold_outputs(self, run: Run) -> None:
        self.results.provenance[run.pk] = build_provenance(self.dataset, GOLD, "the dataset's gold")
        for sentence in self.sentences:
            for target in sentence.targets.all():
                target_keys = {make_word_key(target.text), make_word_key(target.listed)}
                words = [w for w in _list_gold(target) if make_word_key(w) not in target_keys]
                output = Output(run=run, sentence=sentence, target=target, candidates=words)
                self.results.outputs.append(self.apply_candidate(output))

    def add_reference_outputs(self, run: Run) -> None:
        number = run.options["number"]
        source = f"the dataset's reference {number}"
        self.results.provenance[run.pk] = build_provenance(self.dataset, REFERENCE, source)
        for sentence in self.sentences:
            text = sentence.references[number - 1] if len(sentence.references) >= number else ""
            error = "" if text else f"The sentence has no reference {number}."
            self.results.outputs.append(_build_sentence_output(run, sentence, text, error))

    def add_uploaded_outputs(self, run: Run) -> None:
        for position, start, end, words in self.chunk.uploaded:
            sentence = self.sentences[position - self.chunk.start]
            target = self.results.get_target(sentence, start, end)
            output = Output(run=run, sentence=sentence, target=target, candidates=words)
            self.results.outputs.append(self.apply_candidate(output))

    def apply_candidate(self, output: Output) -> Output:
        if output.target and output.candidates and output.candidates[0] != output.target.listed:
            output.substitute, output.text = replace_target(
                output.sentence.text, output.target, output.candidates[0], self.dataset.language
            )
        return output

    def profile_targets(self) -> None:
        unprofiled = [
            (sentence, targets)
            for sentence in self.sentences
            if (targets := [t for t in self.results.list_targets(sentence) if not t.profile])
        ]
        inputs = [
            records.Sentence(sentence.text, tuple(records.Target(t.start, t.end) for t in targets))
            for sentence, targets in unprofiled
        ]
        profiles = simplifier.profile_targets(self.dataset.language, inputs) if inputs else []
        for (_, targets), row in zip(unprofiled, profiles, strict=True):
            for target, profile in zip(targets, row, strict=True):
                target.profile = profile
                self.results.profiled_targets.append(target)


@lru_cache(maxsize=1)
def _load_documents(pk: int, created: datetime, names: frozenset[str]) -> dict[str, list[str]]:
    """Sentences are immutable, so a long document is loaded once for all its chunks.

    `created` distinguishes datasets that have had the same id, as after a restore.
    """
    documents: dict[str, list[str]] = {name: [] for name in names}
    sentences = Sentence.objects.filter(dataset=pk, document__in=names)
    for name, text in sentences.values_list("document", "text"):
        documents[name].append(text)
    return documents


def _build_sentence_output(run: Run, sentence: Sentence, text: str, error: str) -> Output:
    text = "" if is_same_text(text, sentence.text) else text
    return Output(run=run, sentence=sentence, text=text, error=error)


def _build_input(dataset: Dataset, sentence: Sentence, rank_only: bool) -> records.Sentence:
    if not dataset.target_count:
        return records.Sentence(sentence.text, None, sentence.document)
    targets = tuple(
        records.Target(target.start, target.end, _list_gold(target) if rank_only else None)
        for target in sentence.targets.all()
    )
    return records.Sentence(sentence.text, targets, sentence.document)


def _list_gold(target: Target) -> tuple[str, ...]:
    return tuple(entry["text"] for entry in target.gold)
