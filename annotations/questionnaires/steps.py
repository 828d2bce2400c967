"""An annotator's status transitions, from consent to the completion code.

Each transition is a conditional update, so resubmitting a form is idempotent.
"""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotations.protocols.common.answers import validate_answers
from annotations.protocols.common.questions import Option, Question
from annotations.questionnaires.answer_cycle import renew_lease
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.quality_control import apply_exclusion_rules
from annotations.questionnaires.seats import has_open_tasks, release_seat, replace_personal_link
from annotations.studies.models import Study
from annotations.studies.wording import Wording

Status = Annotator.Status
MAX_COMPREHENSION_TRIES = 2


def _filter_by_status(annotator: Annotator, status: Status) -> QuerySet[Annotator]:
    return Annotator.objects.filter(pk=annotator.pk, status=status)


def list_unanswered(questions: Sequence[Question], form: Mapping[str, str]) -> list[str]:
    """Return the names of the required `questions` that are blank in `form`."""
    return [q.name for q in questions if q.required and not form.get(q.name, "").strip()]


def store_background(annotator: Annotator, answers: dict[str, str]) -> None:
    """Store the background `answers` of `annotator`, who advances to the instructions."""
    study = annotator.study
    background = validate_answers(study.wording.background, answers)
    _filter_by_status(annotator, Status.BACKGROUND).update(
        background=background, status=Status.INSTRUCTIONS
    )
    renew_lease(annotator.pk, study.config.idle_minutes)


def list_comprehension_questions(wording: Wording) -> list[Question]:
    """Return the comprehension questions of `wording` without their answers.

    A study launched by 0.1.0 can repeat an option, which is shown once.
    """
    return [
        Question(
            name=f"q{number}",
            type="choice",
            prompt=question.prompt,
            options=[Option(value=text, label=text) for text in dict.fromkeys(question.options)],
        )
        for number, question in enumerate(wording.comprehension, 1)
    ]


@transaction.atomic
def start_tasks(annotator: Annotator, answers: dict[str, str], is_first_try: bool) -> None:
    """Advance `annotator` to the tasks if `answers` pass the comprehension check, if any."""
    study = annotator.study
    reading = _filter_by_status(annotator, Status.INSTRUCTIONS)
    failed = reading.select_for_update().values_list("failed_tries", flat=True).first()
    expected = [question.answer for question in study.wording.comprehension]
    actual = list(validate_answers(list_comprehension_questions(study.wording), answers).values())
    is_double_click = is_first_try and failed == [actual]
    if failed is None or is_double_click:
        return
    if actual == expected:
        reading.update(status=Status.ANSWERING)
    elif len(failed) + 1 < MAX_COMPREHENSION_TRIES:
        reading.update(failed_tries=[*failed, actual])
    else:
        reading.update(failed_tries=[*failed, actual], status=Status.SCREENED_OUT)
        annotator.assignments.all().delete()
        release_seat(annotator)
    renew_lease(annotator.pk, study.config.idle_minutes)


def find_next_position(annotator: Annotator) -> int | None:
    """Return the position of the first task of `annotator` without a judgement, or None."""
    unanswered = annotator.assignments.filter(judgements=None).order_by("position")
    return unanswered.values_list("position", flat=True).first()


@transaction.atomic
def finish_session(annotator: Annotator) -> None:
    """Mark `annotator` as finished if every task has a judgement or the study is closed."""
    answering = _filter_by_status(annotator, Status.ANSWERING)
    if find_next_position(annotator) is None:
        answering.update(status=Status.FINISHED, finished_at=timezone.now())
        apply_exclusion_rules(annotator.pk)
        # Tasks flagged without answers have just reopened, so the seat needs an unused link.
        if has_open_tasks(annotator.seat_id):
            replace_personal_link(annotator)
    elif annotator.study.status == Study.Status.CLOSED:
        # Without `finished_at`, the remaining tasks are reassigned if the study reopens.
        answering.update(status=Status.FINISHED, lease_ends_at=timezone.now())
