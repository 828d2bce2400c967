"""Annotators, their assigned tasks and their judgements."""

from django.db import models
from django.utils import timezone

from annotations.questionnaires.identity import ERASED_PREFIX, compute_erased_identity
from annotations.studies.models import Group, Seat, Study, Task
from annotations.web.links import make_token


class AnnotatorQuerySet(models.QuerySet["Annotator"]):
    def find_by_identity(self, identity: str) -> "Annotator | None":
        """Return the annotator with `identity`, even after erasure, or None."""
        return self.filter(identity__in=[identity, compute_erased_identity(identity)]).first()


class Annotator(models.Model):
    """One person in one seat. After a drop-out or an exclusion, a seat has several."""

    class Status(models.TextChoices):
        BACKGROUND = "background", "Background questions"
        INSTRUCTIONS = "instructions", "Reading instructions"
        ANSWERING = "answering", "Answering"
        FINISHED = "finished", "Finished"
        SCREENED_OUT = "screened_out", "Screened out"
        # The row is kept without its data, so that the link stays revoked.
        WITHDRAWN = "withdrawn", "Withdrawn"

    # These have no assignments.
    GONE = (Status.SCREENED_OUT, Status.WITHDRAWN)
    UNFINISHED = (Status.BACKGROUND, Status.INSTRUCTIONS, Status.ANSWERING)

    study = models.ForeignKey(Study, models.CASCADE, related_name="annotators")
    group = models.ForeignKey(Group, models.CASCADE, related_name="annotators")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="annotators")
    pseudonym = models.CharField(max_length=100)
    # A digest of the personal link, Prolific id or browser. Being unique, it is what limits
    # each of them to one seat.
    identity = models.CharField(max_length=64, unique=True, default=make_token)
    # Authenticates the answers that the annotator's page sends.
    secret = models.CharField(max_length=64, unique=True, default=make_token)
    prolific = models.JSONField(default=dict, blank=True)
    background = models.JSONField(default=dict, blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.INSTRUCTIONS)
    # The answers of each failed attempt at the comprehension check.
    failed_tries = models.JSONField(default=list, blank=True)
    excluded = models.BooleanField(default=False)
    exclusion_reason = models.CharField(max_length=500, blank=True)
    # Set by a researcher's manual exclusion or inclusion, which disables the automatic rules.
    reviewed = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    consented_at = models.DateTimeField(default=timezone.now)
    lease_ends_at = models.DateTimeField(default=timezone.now)
    # Their lease no longer reserves their unanswered tasks, though they can still answer them.
    released = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = AnnotatorQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_pseudonym_a_study")
        ]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def idle(self) -> bool:
        return self.status in self.UNFINISHED and self.lease_ends_at <= timezone.now()

    @property
    def can_hand_over(self) -> bool:
        return self.status in self.UNFINISHED and not self.released

    @property
    def erased(self) -> bool:
        return self.identity.startswith(ERASED_PREFIX)


class Assignment(models.Model):
    """A task assigned to an annotator.

    The browser identifies it only by `position`, which is 0, 1, 2... for every annotator and so
    reveals nothing about the item.
    """

    annotator = models.ForeignKey(
        Annotator, models.CASCADE, related_name="assignments", db_index=False
    )
    task = models.ForeignKey(Task, models.CASCADE, related_name="assignments")
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["annotator", "position"], name="one_task_a_position")
        ]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"


class JudgementQuerySet(models.QuerySet["Judgement"]):
    def latest_revisions(self) -> "JudgementQuerySet":
        later = Judgement.objects.filter(
            assignment=models.OuterRef("assignment"), revision__gt=models.OuterRef("revision")
        )
        return self.filter(~models.Exists(later))

    def filter_answered(self) -> "JudgementQuerySet":
        """Latest revisions that contain answers."""
        return self.latest_revisions().exclude(answers={})

    def filter_skipped(self) -> "JudgementQuerySet":
        """Latest revisions that contain a flag and no answers."""
        return self.latest_revisions().exclude(flag="").filter(answers={})


class Judgement(models.Model):
    """One revision of the answers to an assignment. Never updated: the highest revision wins."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="judgements", db_index=False
    )
    revision = models.PositiveBigIntegerField()
    # Raw, by question name: "the first is simpler". Empty if the item was flagged instead.
    answers = models.JSONField(blank=True)
    order = models.JSONField(blank=True)
    milliseconds = models.PositiveIntegerField()
    flag = models.TextField(blank=True)
    # A dump of DisplayState, if the browser reported one.
    display = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = JudgementQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_row_a_revision")
        ]
        indexes = [models.Index(fields=["id"], condition=~models.Q(flag=""), name="flagged")]

    def __str__(self) -> str:
        return f"Judgement {self.pk}"
