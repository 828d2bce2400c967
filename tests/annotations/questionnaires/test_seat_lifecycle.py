"""Random sequences of actions by annotators and researchers, checked against a model."""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from annotations.questionnaires.counted_judgements import load_judgements
from annotations.questionnaires.links import list_links
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.monitoring import measure_progress
from annotations.questionnaires.quality_control import exclude_annotator, include_annotator
from annotations.questionnaires.seats import release_seat
from annotations.studies.launching import set_status
from annotations.studies.models import Task
from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.conftest import InProcessConnection
from tests.annotations.questionnaires.factories import backdate_leases
from tests.annotations.questionnaires.test_prolific import CODES
from tests.annotations.studies.factories import make_study

ANSWERS = {"meaning": "yes", "simplicity": "first"}
INDEXES = st.integers(0, 5)


@dataclass
class Person:
    browser: AnnotatorClient
    annotator_id: int
    task_ids: list[int]
    answered: set[int] = field(default_factory=set)
    flagged: set[int] = field(default_factory=set)
    excluded: bool = False
    finished: bool = False

    def load_annotator(self):
        return Annotator.objects.get(pk=self.annotator_id)

    def respond(self, flag=False):
        (self.flagged if flag else self.answered).add(self.task_ids[self.browser.position])
        self.browser.answer({} if flag else ANSWERS, flag="Broken" if flag else "")

    def finish(self):
        assert "<h1>Thank you" in self.browser.finish()
        self.finished = True


class SeatLifecycle(RuleBasedStateMachine):
    def __init__(self, study, connection):
        super().__init__()
        self.connection = connection
        self.savepoint = transaction.savepoint()
        study.reload()
        self.study, self.recruitment = study, study.config.recruitment
        self.item_ids = dict(Task.objects.filter(seat__study=study).values_list("pk", "item"))
        self.people, self.used_paths, self.arrival_count = [], set(), 0

    def choose_person(self, index):
        return self.people[index % len(self.people)]

    def list_answered_tasks(self):
        return {task for one in self.people if not one.excluded for task in one.answered}

    def list_missing_tasks(self):
        flags = Counter(task for one in self.people if not one.excluded for task in one.flagged)
        answered = self.list_answered_tasks()
        return {task for task in self.item_ids if task not in answered and flags[task] < 2}

    def join(self, url):
        """A new person opens `url`. Returns None if they get no seat."""
        self.arrival_count += 1
        browser = AnnotatorClient(
            url.replace("{{%PROLIFIC_PID%}}", f"p{self.arrival_count}"), self.connection
        )
        known_ids = set(self.study.annotators.values_list("pk", flat=True))
        if not browser.join():
            assert "This study is full" in browser.page or "has closed" in browser.page
            return None
        annotator = Annotator.objects.get(secret=browser.setup["secret"])
        assert annotator.pk not in known_ids, "The link opened another person's session."
        # Exempts them from the exclusion rules, which these instant answers would trigger.
        include_annotator(annotator)
        tasks = annotator.assignments.order_by("position").values_list("task", flat=True)
        self.people.append(Person(browser, annotator.pk, list(tasks)))
        self.used_paths.add(browser.path)
        return self.people[-1]

    def list_available_urls(self):
        return [link.url for link in list_links(self.study) if link.is_available]

    @initialize()
    def seat_first_person(self):
        assert self.join(self.list_available_urls()[0])

    @rule(index=INDEXES)
    def arrive(self, index):
        if urls := self.list_available_urls():
            person = self.join(urls[index % len(urls)])
            if self.study.status == "closed":
                assert person is None
            elif self.recruitment != "open":
                assert person, "An available personal link or a Prolific link gave no seat."

    @precondition(lambda self: self.people)
    @rule(index=INDEXES, flag=st.booleans(), count=st.integers(1, 3))
    def answer_or_flag(self, index, flag, count):
        """Also in a closed study, as a queued answer does."""
        person = self.choose_person(index)
        if not person.finished:
            for _ in range(min(count, person.browser.remaining)):
                person.respond(flag)

    @precondition(lambda self: self.people)
    @rule(index=INDEXES)
    def finish(self, index):
        person = self.choose_person(index)
        if self.study.status == "open" and not person.finished:
            while person.browser.remaining:
                person.respond()
        person.finish()

    @rule()
    def idle(self):
        backdate_leases(self.study, days=30)

    @precondition(lambda self: self.people)
    @rule(index=INDEXES)
    def hand_over(self, index):
        if not (person := self.choose_person(index)).finished:
            release_seat(person.load_annotator())

    @precondition(lambda self: self.people)
    @rule(index=INDEXES)
    def exclude_or_include(self, index):
        person = self.choose_person(index)
        (include_annotator if person.excluded else exclude_annotator)(person.load_annotator())
        person.excluded = not person.excluded

    @precondition(lambda self: self.people)
    @rule(index=INDEXES)
    def withdraw(self, index):
        person = self.choose_person(index)
        assert "You have withdrawn" in person.browser.submit("withdraw")
        self.people.remove(person)

    @rule()
    def close_or_reopen(self):
        set_status(self.study, "closed" if self.study.status == "open" else "open")

    @rule()
    def view_links(self):
        """A rule and not an invariant, since listing the links hands over expired leases."""
        owners = {one.browser.path: one.load_annotator().pseudonym for one in self.people}
        for link in list_links(self.study):
            path = AnnotatorClient(link.url, self.connection).path
            assert link.annotator == (owners.get(path) if link.seat else None)
            assert not (link.seat and link.is_available and path in self.used_paths)

    @invariant()
    def check_progress(self):
        assert measure_progress(self.study).done == len(self.list_answered_tasks())

    def check_sessions(self):
        for person in self.people:
            secret = person.browser.setup["secret"]
            person.browser.open()
            assert person.browser.setup["secret"] == secret
            assert ("<h1>Thank you" in person.browser.page) == person.finished

    def fill_study(self):
        """With everybody gone, new arrivals are assigned the missing tasks and no others."""
        set_status(self.study, "open")
        self.idle()
        while missing := self.list_missing_tasks():
            person = self.join(self.list_available_urls()[0])
            assert person.task_ids and set(person.task_ids) <= missing
            while person.browser.remaining:
                person.respond()
            person.finish()
        if self.recruitment != "prolific":
            assert not any(self.join(url) for url in self.list_available_urls())
        counted = load_judgements(self.study).query("question == 'meaning'")["item"]
        assert Counter(counted) == Counter(map(self.item_ids.get, self.list_answered_tasks()))

    def teardown(self):
        try:
            self.check_sessions()
            self.fill_study()
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.parametrize("recruitment", ["personal", "open", "prolific"])
def test_a_study_can_always_be_filled_exactly_and_a_link_is_one_persons(researcher, recruitment):
    study = make_study(
        researcher,
        sentences=3,
        systems={"alpha": ["casa"]},
        language="en",
        judgements_per_item=2,
        recruitment=recruitment,
        completion_codes=CODES if recruitment == "prolific" else None,
    )
    connection = InProcessConnection()
    run_state_machine_as_test(
        lambda: SeatLifecycle(study, connection),
        settings=settings(
            max_examples=15, stateful_step_count=25, suppress_health_check=list(HealthCheck)
        ),
    )
