from datetime import timedelta

from django.db.models import F

from annotations.protocols.common.answers import CONFIRMED, find_raw_answers
from annotations.protocols.common.reading_answers import CHOICES, READING_TIME
from annotations.questionnaires.answer_cycle import get_session
from annotations.questionnaires.bulk_answers import fill_seats
from annotations.questionnaires.counted_judgements import load_judgements
from annotations.studies.models import Item


def answer_study(study, answer, milliseconds=5000):
    """Fill every open seat of `study`, passing its checks and practice.

    `answer(task, annotator)` returns a real task's raw answers, or None to leave it unanswered.
    """

    def respond(task, annotator):
        real = task.item.kind == Item.Kind.REAL
        return answer(task, annotator) if real else build_passing_answers(study, task), milliseconds

    return fill_seats(study, respond, simulated=False)


def to_raw(study, task, **values):
    """Convert output-relative answers, such as `simplicity="simpler"`, to raw ones for `task`."""
    questions = {question.name: question for question in study.wording.questions}
    raw = {name: find_raw_answers(questions[name], values[name], task.order)[0] for name in values}
    return raw | {CONFIRMED: True}


def build_passing_answers(study, task):
    answers = {CONFIRMED: True}
    for question in study.wording.questions:
        default = question.scale or [range(1, len(task.order) + 1) if question.ends else "word"]
        passing = task.item.expected.get(question.name, default)
        answers[question.name] = next(
            raw for value in passing for raw in find_raw_answers(question, value, task.order)
        )
    if study.protocol.measures_reading:
        choices = [str(question["answer"]) for question in task.item.content["comprehension"]]
        answers |= {CHOICES: choices, READING_TIME: "3000"}
    return answers


def backdate_leases(study, **duration):
    study.annotators.update(lease_ends_at=F("lease_ends_at") - timedelta(**duration))


def backdate_consent(study, **duration):
    """Move consent back by `duration`, so that reported durations are not clamped."""
    study.annotators.update(consented_at=F("consented_at") - timedelta(**duration))
    get_session.cache_clear()


def get_judgement_counts(study):
    """The distinct numbers of counted judgements that the study's judged items have."""
    return set(load_judgements(study).groupby(["item", "question"]).size())
