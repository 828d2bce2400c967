"""Converting a long or wide judgement file to the data frames that the statistics take."""

from annotations.external_judgements.files.frames import (
    identifies_systems,
    prepare_judgements,
    prepare_scores,
    read_judgements,
)
from annotations.external_judgements.files.preview import JudgementPreview, preview_judgements
from annotations.external_judgements.files.records import JudgementFile, ReadingOptions

__all__ = [
    "JudgementFile",
    "JudgementPreview",
    "ReadingOptions",
    "identifies_systems",
    "prepare_judgements",
    "prepare_scores",
    "preview_judgements",
    "read_judgements",
]
