"""Researchers' tags and notes. They are counted when a report is read, so none is ever cached."""

from collections import Counter
from typing import Annotated, Any

from django.db import transaction
from django.db.models import QuerySet
from pydantic import Field, StringConstraints

from annotations.protocols.common.questions import Settings
from annotations.reports.models import Review
from annotations.reports.report import Report
from annotations.reports.sections.errors import tabulate_tags
from annotations.studies.models import Study
from simplifier.errors import InputError, validate

Tag = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]*$")]
# The sampled target's id, the system's label and the candidate's position.
ReviewKey = tuple[int, str, int]


class ReviewInput(Settings):
    target: int = Field(ge=1, lt=2**63, description="The `target` of an entry of the items list.")
    system: str = Field(pattern=r"^[^\x00]*$")
    position: int = Field(1, ge=1, lt=2**15, description="The `position` of one of its outputs.")
    tags: list[Tag] = Field([], max_length=20)
    note: str = Field("", max_length=5000, pattern=r"^[^\x00]*$")


class NoteConflictError(InputError):
    def __init__(self, stored_note: str) -> None:
        super().__init__(
            "The note was changed after this page was loaded, so nothing was saved yet. "
            "Combine the two notes below, then save."
        )
        self.stored_note = stored_note


def filter_reviews(study: Study) -> QuerySet[Review]:
    """Return the reviews of `study`, oldest first."""
    return Review.objects.filter(target__study=study).order_by("pk")


def save_review(study: Study, review: ReviewInput) -> None:
    """Replace one candidate's tags and note with `review`, or delete them if it has neither."""
    key = _resolve_key(study, review)
    if review.tags or review.note:
        fields = {"tags": list(dict.fromkeys(review.tags)), "note": review.note}
        Review.objects.update_or_create(**key, defaults=fields)
    else:
        Review.objects.filter(**key).delete()


@transaction.atomic
def merge_review(study: Study, review: ReviewInput, base_tags: list[str], base_note: str) -> None:
    """Applies only what differs from `base_tags` and `base_note`, which the edited form showed.

    Raises `NoteConflictError` if the stored note and `review.note` have both changed since.
    """
    study.dataset.lock()
    stored = Review.objects.filter(**_resolve_key(study, review)).first() or Review()
    removed = set(base_tags) - set(review.tags)
    added = [tag for tag in review.tags if tag not in base_tags]
    tags = list(dict.fromkeys(tag for tag in [*stored.tags, *added] if tag not in removed))
    note = stored.note
    if not _is_same_note(review.note, base_note):
        if note and not (_is_same_note(note, base_note) or _is_same_note(note, review.note)):
            raise NoteConflictError(note)
        note = review.note
    save_review(study, validate(ReviewInput, review.model_dump() | {"tags": tags, "note": note}))


def _is_same_note(first: str, second: str) -> bool:
    """Browsers submit line breaks as CRLF, whatever was stored."""
    return first.strip().splitlines() == second.strip().splitlines()


def _resolve_key(study: Study, review: ReviewInput) -> dict[str, Any]:
    run = study.runs.filter(label=review.system).first()
    if run is None:
        raise InputError(f"This study has no system labelled '{review.system}'.")
    if not (sampled := study.sample.filter(pk=review.target).first()):
        raise InputError(f"This study has no target {review.target}.")
    credits = run.credits.filter(item__study=study, item__target=sampled.target_id)
    if review.position > 1 and not credits.filter(position=review.position).exists():
        raise InputError(
            f"'{review.system}' has no candidate {review.position} for target {review.target}."
        )
    return {"target": sampled, "run": run, "position": review.position}


def list_tags(study: Study) -> list[tuple[str, ReviewKey]]:
    """Return each tag in `study` with the key of its candidate."""
    rows = filter_reviews(study).values_list("tags", "target", "run__label", "position")
    return [(tag, (pk, label, position)) for tags, pk, label, position in rows for tag in tags]


def add_tag_counts(report: Report, study: Study) -> Report:
    """Insert the table of the tags of `study` into `report`, in place, and return `report`."""
    counts = Counter((tag, label) for tag, (_, label, _) in list_tags(study))
    for section in report.sections:
        if section.key == "errors" and counts:
            position = sum(not block.folded for block in section.blocks)
            section.blocks.insert(position, tabulate_tags(counts, list(report.results["systems"])))
    return report
