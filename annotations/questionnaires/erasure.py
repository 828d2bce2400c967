"""Erases annotators' data, on their withdrawal or at a researcher's request."""

from collections.abc import Sequence

from django.db import transaction

from annotations.questionnaires.identity import compute_erased_identity
from annotations.questionnaires.models import Annotator, Assignment
from annotations.questionnaires.scrubbing import scrub_database
from annotations.questionnaires.seats import release_seat
from annotations.questionnaires.signals import annotator_withdrew


@transaction.atomic
def erase_annotators(annotators: Sequence[Annotator]) -> None:
    """Delete the data of `annotators` (of one study), revoke their links and reopen their tasks."""
    if not annotators:
        return
    assigned = Assignment.objects.filter(annotator__in=annotators)
    target_ids = set(assigned.values_list("task__item__target", flat=True)) - {None}
    for annotator in annotators:
        _erase_annotator(annotator)
    annotator_withdrew.send(Annotator, study=annotators[0].study, target_ids=target_ids)
    # Registered last, so that it runs after the receivers' own `on_commit` deletions.
    transaction.on_commit(scrub_database)


def _erase_annotator(annotator: Annotator) -> None:
    # Locked first, so that a concurrent answer is either deleted here or refused.
    list(annotator.assignments.select_for_update().values_list("pk"))
    annotator.assignments.all().delete()
    # Prolific has screened-out participants return their submissions, and reports count them.
    if annotator.status != Annotator.Status.SCREENED_OUT:
        annotator.status = Annotator.Status.WITHDRAWN
    annotator.background, annotator.prolific = {}, {}
    annotator.failed_tries, annotator.finished_at = [], None
    annotator.excluded, annotator.exclusion_reason = False, ""
    annotator.save()
    # Before the identity changes: it is what associates the seat's link with this annotator.
    release_seat(annotator)
    annotator.identity = compute_erased_identity(annotator.identity)
    annotator.save(update_fields=["identity"])
