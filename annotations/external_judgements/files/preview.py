"""The column mapping and the resulting counts of a judgement file, for a preview."""

from dataclasses import dataclass

from annotations.external_judgements.files.frames import prepare_judgements, read_judgements
from annotations.external_judgements.files.records import ReadingOptions, attach_mapping
from simplifier.io.mapping import ColumnMapping


@dataclass(frozen=True)
class JudgementPreview:
    """`counts` has items, annotators, systems, questions and answers.

    Items are those of the question that has the most. `encoding` is empty for a workbook.
    """

    mapping: ColumnMapping
    encoding: str
    counts: dict[str, int]
    notes: list[str]


def preview_judgements(data: bytes, name: str, options: ReadingOptions) -> JudgementPreview:
    """Read and validate `data`, the file `name`, with `options`, without computing statistics.

    Raise MappingError, which has the proposed `mapping`, or InputError if there is no table.
    """
    file = read_judgements(data, name, options)
    with attach_mapping(file.mapping):
        frames = [prepare_judgements(part, options)[0] for part in file.split_questions().values()]
    counts = {
        "items": max(frame["item"].nunique() for frame in frames),
        "annotators": file.answers["annotator"].nunique(),
        "systems": file.answers["system"].nunique() if "system" in file.answers else 0,
        "questions": len(frames),
        "answers": sum(map(len, frames)),
    }
    notes = list(dict.fromkeys(file.notes))
    return JudgementPreview(file.mapping, file.mapping.table.encoding, counts, notes)
