"""A study, its items and its plan."""

from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from annotations.accounts.models import Researcher
from annotations.datasets.models import Dataset, Sentence, Target
from annotations.jobs.models import Job
from annotations.protocols.base import Protocol
from annotations.runs.models import Output, Run
from annotations.studies.settings import GroupRules, StudySettings
from annotations.studies.wording import Wording, build_wording, description
from annotations.web.links import make_token


class StudyQuerySet(models.QuerySet["Study"]):
    def visible_to(self, researcher: Researcher) -> "StudyQuerySet":
        return self.filter(dataset__in=Dataset.objects.visible_to(researcher))


class Study(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="studies")
    runs = models.ManyToManyField(Run, through="StudyRun", related_name="studies")
    name = models.CharField(max_length=100)
    # A dump of StudySettings: read it through `config`.
    settings = models.JSONField()
    # A dump of Wording, made at launch: read it through `wording`.
    frozen_wording = models.JSONField(null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    pilot = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(default=1)
    # How many targets (or whole sentences) there were before the sampling filters.
    eligible = models.PositiveIntegerField(default=0)
    # `basis`, the fingerprint of the items' inputs, and the `bands` used to draw the sample.
    built = models.JSONField(default=dict, blank=True)
    # Builds the items or the plan of a study too large to do within a request.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    # The latest dataset made from its judgements.
    gold_dataset = models.ForeignKey(
        Dataset, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The job that creates `gold_dataset`.
    gold_job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    launched_at = models.DateTimeField(null=True, blank=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("studies:detail", args=[self.pk])

    @cached_property
    def config(self) -> StudySettings:
        return StudySettings.model_validate(self.settings)

    @property
    def protocol(self) -> Protocol[Any]:
        return self.config.build_protocol()

    @cached_property
    def wording(self) -> Wording:
        if self.frozen_wording:
            return Wording.model_validate(self.frozen_wording)
        return build_wording(self.config, self.dataset.language)

    def describe_wording(self) -> str:
        return description.describe_wording(self.wording, self.config, self.dataset.language)

    @property
    def real_items(self) -> "models.QuerySet[Item]":
        return self.items.filter(kind=Item.Kind.REAL)

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_preparing(self) -> bool:
        return bool(self.job and self.job.pending)

    def reload(self) -> None:
        """Refresh the fields from the database, and clear the cached `config` and `wording`."""
        self.refresh_from_db()
        self._clear_cache()

    def configure(self, settings: StudySettings) -> None:
        """Set the fields from `settings`, without saving."""
        self.name, self.pilot, self.seed = settings.name, settings.pilot, settings.seed
        self.settings = settings.model_dump(mode="json")
        self._clear_cache()

    def _clear_cache(self) -> None:
        for cached in ("config", "wording"):
            self.__dict__.pop(cached, None)


class StudyRun(models.Model):
    """Keeps a run from being deleted while a study compares it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Run {self.run_id} in study {self.study_id}"


class SampledTarget(models.Model):
    """A target that passed the filters, changed or not: these are the denominator of success.

    In a study of whole sentences there is one a sentence, with no target.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="sample")
    sentence = models.ForeignKey(Sentence, models.PROTECT, related_name="+")
    target = models.ForeignKey(Target, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Sampled target {self.pk}"


class Item(models.Model):
    class Kind(models.TextChoices):
        REAL = "real"
        CHECK = "check"
        PRACTICE = "practice"

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.REAL)
    sentence = models.ForeignKey(Sentence, models.PROTECT, null=True, blank=True, related_name="+")
    target = models.ForeignKey(Target, models.PROTECT, null=True, blank=True, related_name="+")
    # A `Content` dict. Only `build_visible_content` may convert it for an annotator.
    content = models.JSONField()
    # Of a check or a practice task: by question, the answers that pass, relative to the output.
    expected = models.JSONField(default=dict, blank=True)
    feedback = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["study", "kind"])]

    def __str__(self) -> str:
        return f"Item {self.pk}"


class Credit(models.Model):
    """Attributes an item, or one option of a ranking item, to a run."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="credits")
    run = models.ForeignKey(Run, models.PROTECT, related_name="credits")
    # Empty for a whole sentence put together from several outputs.
    output = models.ForeignKey(Output, models.SET_NULL, null=True, blank=True, related_name="+")
    # The word, or the whole rewritten sentence.
    substitute = models.TextField()
    # The substitute's 1-based rank among the run's candidates.
    position = models.PositiveSmallIntegerField(default=1)
    # Its index in the item's content["options"] and content["words"].
    option = models.PositiveSmallIntegerField(default=0)
    edited = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.substitute


class Settlement(models.Model):
    """An expert's decision on a validation item. It overrules the vote in the gold, only."""

    item = models.OneToOneField(Item, models.CASCADE, related_name="settlement")
    accepted = models.BooleanField()
    researcher = models.ForeignKey(Researcher, models.PROTECT, related_name="+")
    settled_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return "Accepted" if self.accepted else "Rejected"


class Group(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=100)
    # Its open or Prolific link. A study with personal links must not accept it.
    token = models.CharField(max_length=40, unique=True, default=make_token)
    # A dump of GroupRules, which top-ups raise: read it through `config`.
    rules = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def config(self) -> GroupRules:
        return GroupRules.model_validate(self.rules)


class Seat(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="seats", db_index=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="seats")
    # From 1, across the study's groups.
    number = models.PositiveIntegerField()
    # Its personal link. A study with an open or Prolific link must not accept it.
    token = models.CharField(max_length=40, unique=True, default=make_token)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="one_seat_a_number")
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Task(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tasks", db_index=False)
    # From 0. Practice comes first, and checks are among the real items.
    position = models.PositiveIntegerField()
    item = models.ForeignKey(Item, models.CASCADE, related_name="tasks")
    # Indexes into the item's options, in the order shown. In pairs, [0, 1] is original first.
    order = models.JSONField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "position"], name="one_planned_task_a_position")
        ]

    def __str__(self) -> str:
        return f"Task {self.pk}"
