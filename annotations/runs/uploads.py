"""Another system's outputs, as a run."""

import hashlib
from bisect import bisect

from django.db import transaction

from annotations.core.bulk_writes import insert_rows
from annotations.datasets.models import Dataset
from annotations.datasets.storage import load_sentences
from annotations.runs.launching import create_batch, queue_chunks, split_into_chunks
from annotations.runs.models import UPLOAD, Chunk, Output, Run
from annotations.runs.provenance import build_provenance
from annotations.runs.specs import RunSpec, check_label
from simplifier.io import SentenceRecord, match_outputs, read_outputs
from simplifier.io.options import DEFAULT_OPTIONS, ReadOptions
from simplifier.io.records import MatchedOutputs, OutputsFile
from simplifier.text import is_same_text

EMPTY_OUTPUT_ERROR = "The system's output is empty."


def match_upload(
    dataset: Dataset, file: OutputsFile, *, skip_unknown: bool = False
) -> tuple[list[SentenceRecord], MatchedOutputs]:
    """Return the sentences of `dataset`, and the outputs of `file` matched to them."""
    sentences = list(load_sentences(dataset))
    matched = match_outputs(file, sentences, skip_unknown=skip_unknown)
    matched.notes = matched.notes + _describe_missing(dataset, matched)
    return sentences, matched


def upload_outputs(
    dataset: Dataset,
    label: str,
    data: bytes,
    file_name: str,
    *,
    skip_unknown: bool = False,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> Run:
    """Read `data` from `file_name` with `options`, and store it as the run `label` of `dataset`.

    The run's batch then builds outputs from the candidates. With `skip_unknown`, rows that are not
    in `dataset` are ignored.
    """
    spec = RunSpec(system=UPLOAD, label=check_label(label))
    file = read_outputs(data, file_name, options)
    sentences, matched = match_upload(dataset, file, skip_unknown=skip_unknown)
    with transaction.atomic():
        batch = create_batch(dataset, [spec], notes=matched.notes)
        source = build_provenance(dataset, UPLOAD, file_name, hashlib.sha256(data).hexdigest())
        names = sorted({name for scores in matched.scores.values() for name in scores})
        batch.runs.update(provenance={**source, "scores": names} if names else source)
        run = batch.runs.get()
        _store_sentences(run, sentences, matched)
        if matched.candidates:
            queue_chunks(_assign_to_chunks(matched, split_into_chunks(batch)))
    return run


def _describe_missing(dataset: Dataset, matched: MatchedOutputs) -> list[str]:
    count, total, unit = len(matched.candidates), dataset.target_count, "targets"
    if matched.rewritten:
        count, total, unit = len(matched.rewritten), dataset.sentence_count, "sentences"
    if count >= total:
        return []
    return [f"The file has nothing for {total - count:,} of {total:,} {unit}: they stay unchanged."]


def _assign_to_chunks(matched: MatchedOutputs, chunks: list[Chunk]) -> list[Chunk]:
    starts = [chunk.start for chunk in chunks]
    for (position, start, end), words in sorted(matched.candidates.items()):
        chunk = chunks[bisect(starts, position) - 1]
        chunk.uploaded.append([position, start, end, list(dict.fromkeys(words))])
    return chunks


def _store_sentences(run: Run, sentences: list[SentenceRecord], matched: MatchedOutputs) -> None:
    """Rewritten sentences are stored as they are, so they need no job."""
    if not matched.rewritten:
        return
    ids = list(run.dataset.sentences.values_list("pk", flat=True))
    defaults = {"candidates": [], "substitute": "", "trace": {}, "corrected": False}
    rows = (
        (
            run.pk,
            ids[index],
            "" if is_same_text(text, sentences[index].text) else text,
            # An empty `text` alone would mean that the system kept the sentence.
            "" if text else EMPTY_OUTPUT_ERROR,
            matched.scores.get(index, {}),
            *defaults.values(),
        )
        for index, text in matched.rewritten.items()
    )
    insert_rows(Output, ("run", "sentence", "text", "error", "scores", *defaults), rows)
