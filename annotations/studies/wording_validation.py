"""Checks that a study's wording can be shown to annotators and answered.

These are not validators of the settings models, because a stored study must load even if it
fails them.
"""

import unicodedata
from collections.abc import Sequence

from annotations.protocols.common.written import build_expected
from annotations.studies.settings import StudySettings
from annotations.studies.wording import Wording
from simplifier.errors import InputError

# Browsers rewrite line breaks in a submitted value and trim U+FEFF, so it matches no option.
BYTE_ORDER_MARK = "\ufeff"


def validate_wording(wording: Wording, settings: StudySettings) -> None:
    """Raise InputError for the first question or written task that annotators could not answer."""
    for question in [*wording.questions, *wording.background]:
        labels = [option.label for option in question.options]
        _validate_options(labels, f"The question '{question.name}'")
    for check in wording.comprehension:
        _validate_options(check.options, f"The comprehension question “{check.prompt[:60]}”")
    protocol = settings.build_protocol()
    protocol.build_written_content(wording.example)
    for task in [*wording.practice, *settings.checks.written]:
        protocol.build_written_content(task)
        build_expected(task, wording.questions)
        _validate_distinct(task.candidates, f"The written task “{task.sentence[:60]}”")


def _validate_options(labels: Sequence[str], subject: str) -> None:
    _validate_distinct(labels, subject)
    for label in labels:
        if any(unicodedata.category(char) == "Cc" or char == BYTE_ORDER_MARK for char in label):
            raise InputError(
                f"{subject} has a line break or control character in the option {label[:60]!r}. "
                "Write each option as one line of text."
            )


def _validate_distinct(labels: Sequence[str], subject: str) -> None:
    seen = set()
    for label in labels:
        rendered = " ".join(unicodedata.normalize("NFC", label).split())
        if rendered in seen:
            raise InputError(
                f"{subject} has the option “{rendered[:60]}” twice. Remove or reword one."
            )
        seen.add(rendered)
