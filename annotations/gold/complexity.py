"""Each target's mean complexity from 0 to 1, in the layouts of CompLex and MLSP 2024."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from annotations.datasets.models import Target
from annotations.datasets.storage import to_record
from annotations.gold.parts import split_into_parts
from annotations.questionnaires.counted_judgements import load_judgements
from annotations.studies.models import Item, Study
from simplifier.errors import InputError
from simplifier.io import SentenceRecord, format_dataset, format_tsar_row
from simplifier.lang.tags import get_language_name

COMPLEXITY_LAYOUTS = ("jsonl", "complex", "mlsp")
COMPLEX_HEADER = "id\tcorpus\tsentence\ttoken\tcomplexity\n"


class TargetComplexity(NamedTuple):
    target: Target
    # The mean rating, with the scale's lowest point as 0 and its highest as 1.
    complexity: float
    rating_count: int


def compute_complexities(study: Study, items: QuerySet[Item]) -> list[TargetComplexity]:
    """Return the complexity of each of the real `items` of `study` that has a counted rating."""
    name = study.protocol.complexity_question
    [question] = (each for each in study.wording.questions if each.name == name)
    judgements = load_judgements(study, items=items.values_list("pk", flat=True))
    answers = judgements[judgements["question"] == question.name]
    lowest, highest = int(question.scale[0]), int(question.scale[-1])
    scores = (answers["answer"].astype(float) - lowest) / (highest - lowest)
    by_item = scores.groupby(answers["item"])
    means, counts = by_item.mean().to_dict(), by_item.size().to_dict()
    rows = items.select_related("target__sentence").defer("target__profile", "content")
    return [
        TargetComplexity(item.target, means[item.pk], counts[item.pk])
        for item in rows
        if item.target and item.pk in means
    ]


def format_complexities(study: Study, layout: str, metadata: dict[str, str]) -> Iterator[str]:
    """Format the complexities of `study` in `layout`. JSON Lines also get the `metadata` fields.

    If there are none, `InputError` is raised by this call, before iteration.
    """
    rows = chain.from_iterable(
        compute_complexities(study, part.items) for part in split_into_parts(study)
    )
    if not (first := next(rows, None)):
        raise InputError(f"'{study.name}' has no gold yet. It needs judgements first.")
    rows = chain([first], rows)
    if layout == "jsonl":
        return format_dataset(_build_record(row, metadata) for row in rows)
    lines = (_format_row(study, row, layout) for row in rows)
    return chain([COMPLEX_HEADER], lines) if layout == "complex" else lines


def _build_record(row: TargetComplexity, metadata: dict[str, str]) -> SentenceRecord:
    sentence, record = row.target.sentence, to_record(row.target)
    ratings = {"complexity": f"{row.complexity:.10g}", "rating_count": str(row.rating_count)}
    record.extra = record.extra | ratings | metadata
    return SentenceRecord(sentence.text, sentence.document, [record], sentence.extra)


def _format_row(study: Study, row: TargetComplexity, layout: str) -> str:
    """The id and corpus come from the dataset's own columns, if it has them."""
    target, sentence = row.target, row.target.sentence
    extra = {name.casefold(): value for name, value in (sentence.extra | target.extra).items()}
    identifier = extra.get("id") or f"{sentence.position + 1}_{target.start}_{target.end}"
    if layout == "complex":
        source = extra.get("corpus") or extra.get("subcorpus") or study.dataset.name
    else:
        source = extra.get("language") or get_language_name(study.dataset.language).lower()
    cells = [sentence.text, target.text, f"{row.complexity:.10g}"]
    return format_tsar_row(str(identifier), str(source), cells) + "\n"
