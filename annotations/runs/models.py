from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.urls import reverse

from annotations.datasets.models import Dataset, Sentence, Target, list_language_choices
from annotations.jobs.models import Job, delete_job

UPLOAD = "upload"
GOLD = "gold"
REFERENCE = "reference"


class BatchQuerySet(models.QuerySet["Batch"]):
    def visible_to(self, researcher: Any) -> "BatchQuerySet":
        return self.filter(dataset__in=Dataset.objects.visible_to(researcher))


class Batch(models.Model):
    """Runs launched together. Its state is that of its chunks' jobs."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="batches")
    identifier = models.JSONField(
        null=True, help_text="The system, with options, that finds the targets for all the runs."
    )
    notes = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    objects = BatchQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Batch {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("runs:batch", args=[self.pk])


class Chunk(models.Model):
    """The sentences at positions from `start` up to `stop`, for all the batch's runs.

    A chunk with a `run` repeats such a range for that run alone, after it failed there.
    """

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="chunks")
    run = models.ForeignKey("Run", models.CASCADE, null=True, related_name="+")
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="chunk")
    stored = models.BooleanField(default=False, help_text="Set with the outputs, atomically.")
    uploaded = models.JSONField(
        default=list, help_text="Until it is stored: [position, start, end, candidates] rows."
    )

    class Meta:
        ordering = ["batch_id", "start"]

    def __str__(self) -> str:
        return f"Sentences {self.start + 1} to {self.stop}"


class RunQuerySet(models.QuerySet["Run"]):
    def visible_to(self, researcher: Any) -> "RunQuerySet":
        return self.filter(dataset__in=Dataset.objects.visible_to(researcher))

    def finished(self) -> "RunQuerySet":
        """Return the runs that have all their outputs: the only ones to score or to study."""
        of_run = models.Q(run=None) | models.Q(run=models.OuterRef("pk"))
        unstored = Chunk.objects.filter(of_run, batch=models.OuterRef("batch"), stored=False)
        return self.exclude(models.Exists(unstored))


class Run(models.Model):
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="runs")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="runs")
    label = models.CharField(max_length=100)
    system = models.CharField(
        max_length=40, help_text="A system's name, `gold`, `reference` or `upload`."
    )
    options = models.JSONField(default=dict)
    rank_only = models.BooleanField(default=False, help_text="It ranks the gold candidates.")
    provenance = models.JSONField(default=dict, help_text="Options, resources and stand-ins.")

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["dataset", "label"], name="one_run_a_label")]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("runs:run", args=[self.pk])


class Output(models.Model):
    """Candidates for one target; or, with no target, a rewritten or a failed sentence."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="outputs")
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="outputs")
    target = models.ForeignKey(Target, models.CASCADE, null=True, related_name="outputs")
    candidates = models.JSONField(default=list, help_text="The system's words, best first.")
    substitute = models.TextField(blank=True, help_text="What replaces the target in `text`.")
    text = models.TextField(blank=True, help_text="The repaired sentence; empty if unchanged.")
    trace = models.JSONField(default=dict)
    scores = models.JSONField(
        default=dict, db_default={}, help_text="Uploaded scores of a rewritten sentence, by name."
    )
    error = models.TextField(blank=True)
    corrected = models.BooleanField(
        default=False, help_text="A researcher edited `substitute` or `text`, never `candidates`."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["run", "target"], name="one_output_a_target"),
            models.UniqueConstraint(
                fields=["run", "sentence"],
                condition=models.Q(target=None),
                name="one_whole_output_a_sentence",
            ),
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("runs:output", args=[self.pk])


class Correction(models.Model):
    """One manual edit of an output. The first one holds what the system wrote."""

    output = models.ForeignKey(Output, models.CASCADE, related_name="corrections")
    researcher = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    substitute_before = models.TextField(blank=True)
    text_before = models.TextField(blank=True)
    text_after = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text_after


class Trial(models.Model):
    """One playground request. The systems' outputs are its job's result."""

    researcher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trials")
    language = models.CharField(max_length=2, choices=list_language_choices)
    sentence = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.sentence[self.start : self.end]


post_delete.connect(delete_job, Chunk)
post_delete.connect(delete_job, Trial)
