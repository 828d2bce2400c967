"""Applies Prolific's export of a study's submissions to its annotators."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.seats import release_seat
from annotations.studies.models import Study
from simplifier.errors import InputError
from simplifier.io import IGNORE, MappingError, Role, Schema, map_columns, read_table
from simplifier.text import make_label_key

ROLES = (
    Role("participant", ["Participant id"]),
    Role("submission", ["Submission id"]),
    Role("status"),
)
SCHEMA = Schema(ROLES, required=[[role.name] for role in ROLES], default_role=IGNORE)
RETURNED, TIMED_OUT = make_label_key("RETURNED"), make_label_key("TIMED-OUT")


class ProlificSubmission(NamedTuple):
    # What Prolific passes in the link as SESSION_ID.
    id: str
    status: str


@dataclass(frozen=True)
class SubmissionsResult:
    """The pseudonyms of the annotators who were changed, and counts of the other participants."""

    erased: list[str]
    released: list[str]
    unchanged: int
    unmatched: int


@transaction.atomic
def apply_submissions(study: Study, data: bytes, name: str) -> SubmissionsResult:
    """Erase annotators whose submission was returned, and release those who timed out.

    `data` is Prolific's export for `study`, and `name` its file name. The file is not stored, and
    applying it is idempotent.
    """
    if study.config.recruitment != "prolific":
        raise InputError(f"'{study.name}' does not recruit on Prolific, so it has no submissions.")
    submissions = _read_submissions(data, name)
    returned, timed_out, matched_count = [], [], 0
    for annotator in study.annotators.exclude(prolific={}):
        rows = submissions.get(annotator.prolific.get("participant", "").lower(), [])
        if not _includes_session(rows, annotator):
            continue
        matched_count += 1
        # A participant who was allowed a second submission resumes the same annotator.
        statuses = {submission.status for submission in rows}
        if statuses == {RETURNED}:
            returned.append(annotator)
        elif statuses <= {RETURNED, TIMED_OUT} and annotator.can_hand_over:
            timed_out.append(annotator)
    for annotator in timed_out:
        release_seat(annotator)
    erase_annotators(returned)
    return SubmissionsResult(
        erased=[annotator.pseudonym for annotator in returned],
        released=[annotator.pseudonym for annotator in timed_out],
        unchanged=matched_count - len(returned) - len(timed_out),
        unmatched=len(submissions) - matched_count,
    )


def _read_submissions(data: bytes, name: str) -> dict[str, list[ProlificSubmission]]:
    """Return the submissions by lower-case participant id."""
    table = read_table(data, name)
    try:
        mapping = map_columns(table, SCHEMA)
    except MappingError as error:
        raise InputError(
            f"{name}: expected a header with the columns Participant id, Submission id and "
            f"Status, but {error.problem} Upload Prolific's export unchanged."
        ) from None
    submissions = defaultdict(list)
    for row in mapping.rows:
        participant, submission, status = (mapping.get_cell(row, role.name) for role in ROLES)
        if not (participant and submission and status):
            raise InputError(f"{table.locate(row)} lacks its participant, submission or status.")
        submissions[participant.lower()].append(
            ProlificSubmission(submission.lower(), make_label_key(status))
        )
    return submissions


def _includes_session(submissions: Sequence[ProlificSubmission], annotator: Annotator) -> bool:
    """False for another study's export, in which the same participant has another submission."""
    if session := annotator.prolific.get("session"):
        return any(submission.id == session.lower() for submission in submissions)
    return bool(submissions)
