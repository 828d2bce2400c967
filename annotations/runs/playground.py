"""Running every available system on one word. Only the worker loads the systems."""

import re
from typing import Any

from django.db import transaction

import simplifier
from annotations.accounts.models import Researcher
from annotations.jobs.models import Job
from annotations.jobs.queue import enqueue_job
from annotations.jobs.registry import job
from annotations.runs.models import Trial
from simplifier import records
from simplifier.errors import InputError
from simplifier.io.columns import check_word
from simplifier.io.records import TargetLocator
from simplifier.io.targets import locate_target
from simplifier.io.text import check_length
from simplifier.systems import list_systems
from simplifier.text import normalize_spacing

MAX_TRIALS = 50
EMPTY_RESULT: dict[str, Any] = {"candidates": [], "text": "", "trace": None, "error": ""}
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?:['’]t\b)?")


def clean_sentence(text: str) -> str:
    """Check the length of `text`, and normalize its spacing."""
    check_length(text, "The playground")
    return normalize_spacing(text)


def find_words(sentence: str) -> list[tuple[int, int]]:
    """Return the span of each word in `sentence`."""
    return [word.span() for word in WORD.finditer(sentence)]


@transaction.atomic
def start_trial(researcher: Researcher, language: str, sentence: str, span: TargetLocator) -> Trial:
    """Queue `researcher`'s request for the word at `span` of `sentence`, in `language`."""
    check_length(sentence, "The playground")
    if not check_word(span.word) and span.start is None:
        raise InputError("Choose a word: give `target`, or `start` and `end`.")
    (start, end), _ = locate_target(sentence, span)
    fields: dict[str, Any] = {
        "language": language,
        "sentence": sentence,
        "start": start,
        "end": end,
    }
    expired = researcher.trials.values_list("pk", flat=True)[MAX_TRIALS:]
    Trial.objects.filter(pk__in=list(expired)).delete()
    return Trial.objects.create(
        researcher=researcher, job=enqueue_job(run_playground, **fields), **fields
    )


@job("run_playground", queue="interactive")
def run_playground(job: Job, language: str, sentence: str, start: int, end: int) -> list[dict]:
    record = records.Sentence(sentence, (records.Target(start, end),))
    specs = list_systems(language)
    results = []
    for done, spec in enumerate(specs):
        job.report_progress(done, len(specs))
        result = {"system": spec.name, **EMPTY_RESULT}
        try:
            result |= _run_system(spec.name, language, record)
        except InputError as error:
            result["error"] = str(error)
        results.append(result)
    return results


def _run_system(name: str, language: str, sentence: records.Sentence) -> dict[str, Any]:
    system = simplifier.load_system(name, language)
    [result] = system.run([sentence])
    if result.error:
        raise InputError(result.error)
    [output] = result.outputs
    return {
        "candidates": list(output.candidates),
        "text": output.text,
        "trace": output.trace,
        "stand_ins": system.provenance["stand_ins"],
    }
