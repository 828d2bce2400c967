"""Several runs' outputs for a page of sentences, and each run's counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from annotations.datasets.highlighting import Segment, mark_changes, mark_spans, trim_context
from annotations.datasets.models import Sentence, Target
from annotations.runs.models import Output, Run
from annotations.runs.progress import Progress, measure_runs

# Up to this many runs, a cell has room for the words around a change.
MAX_RUNS_WITH_CONTEXT = 4


@dataclass(frozen=True)
class OutputCell:
    output: Output
    pieces: list[Segment]


@dataclass(frozen=True)
class TargetRow:
    """One target, or the whole sentence, with a cell for each run that has an output for it."""

    target: Target | None
    cells: list[OutputCell | None]


@dataclass(frozen=True)
class SentenceBlock:
    sentence: Sentence
    pieces: list[Segment]
    lines: list[TargetRow]


def align_outputs(runs: Sequence[Run], sentences: Sequence[Sentence]) -> list[SentenceBlock]:
    """Return a block for each of `sentences`, with a column for each of `runs`."""
    outputs = Output.objects.filter(run__in=runs, sentence__in=sentences).select_related("target")
    grouped: dict[int, dict[Target | None, dict[int, Output]]] = defaultdict(dict)
    for output in outputs.defer("trace", "target__profile", "target__gold"):
        grouped[output.sentence_id].setdefault(output.target, {})[output.run_id] = output
    return [_build_block(sentence, runs, grouped[sentence.pk]) for sentence in sentences]


def _build_block(
    sentence: Sentence, runs: Sequence[Run], by_target: dict[Target | None, dict[int, Output]]
) -> SentenceBlock:
    context = 2 if len(runs) <= MAX_RUNS_WITH_CONTEXT else 0
    lines = [
        TargetRow(
            target, [_build_cell(sentence, by_target[target].get(run.pk), context) for run in runs]
        )
        for target in sorted(by_target, key=lambda target: target.start if target else -1)
    ]
    spans = [(target.start, target.end) for target in by_target if target]
    return SentenceBlock(sentence, mark_spans(sentence.text, spans), lines)


def _build_cell(sentence: Sentence, output: Output | None, context: int) -> OutputCell | None:
    if output is None:
        return None
    pieces = mark_changes(sentence.text, output.text)
    return OutputCell(output, trim_context(pieces, context) if output.target_id else pieces)


@dataclass(frozen=True)
class RunCounts:
    run: Run
    progress: Progress
    outputs: int = 0
    changed: int = 0
    failed: int = 0
    corrected: int = 0


def count_outputs(runs: Sequence[Run]) -> list[RunCounts]:
    """Return the progress and output counts of each of `runs`."""
    rows: QuerySet = (
        Output.objects.filter(run__in=runs)
        .values_list("run")
        .annotate(
            outputs=Count("pk"),
            changed=Count("pk", filter=~Q(text="")),
            failed=Count("pk", filter=~Q(error="")),
            edited=Count("pk", filter=Q(corrected=True)),
        )
        .order_by()
    )
    counts = {row[0]: row[1:] for row in rows}
    return [
        RunCounts(run, progress, *counts.get(run.pk, ()))
        for run, progress in zip(runs, measure_runs(runs), strict=True)
    ]
