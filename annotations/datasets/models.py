from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from annotations.jobs.dispatch import is_large
from annotations.jobs.models import Job
from simplifier.errors import InputError
from simplifier.lang import LANGUAGES, has_resources
from simplifier.lang.tags import MAX_TAG_LENGTH, get_direction, get_language_name


def list_language_choices() -> list[tuple[str, str]]:
    """Return (code, name) pairs. As a callable, a new language needs no migration."""
    return list(LANGUAGES.items())


class DatasetQuerySet(models.QuerySet["Dataset"]):
    def visible_to(self, researcher: Any) -> "DatasetQuerySet":
        """Return the datasets that `researcher` owns or collaborates on, without duplicates."""
        shared = Dataset.collaborators.through.objects.filter(researcher=researcher.pk)
        allowed = Q(owner=researcher.pk) | Q(pk__in=shared.values("dataset"))
        return self.filter(allowed, hidden=False)


class Dataset(models.Model):
    """Sentences are immutable after the import, so the counts are stored."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="datasets")
    collaborators = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="shared_datasets", blank=True
    )
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=MAX_TAG_LENGTH, help_text="A BCP 47 tag.")
    created = models.DateTimeField(auto_now_add=True)
    document_count = models.PositiveIntegerField(default=0)
    sentence_count = models.PositiveIntegerField(default=0)
    target_count = models.PositiveIntegerField(default=0, help_text="Given targets only.")
    gold_count = models.PositiveIntegerField(default=0, help_text="Targets with gold.")
    reference_count = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The most references that a sentence has."
    )
    pooled = models.BooleanField(
        default=False, help_text="The gold holds only candidates that earlier runs proposed."
    )
    extra_columns = models.JSONField(default=list)
    notes = models.JSONField(default=list, help_text="What the reader decided about the file.")
    hidden = models.BooleanField(default=False, help_text="It is being stored or deleted.")

    objects = DatasetQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("datasets:detail", args=[self.pk])

    def get_language_display(self) -> str:
        return get_language_name(self.language)

    @property
    def direction(self) -> str:
        """The HTML `dir` value of the dataset's texts."""
        return get_direction(self.language)

    @property
    def has_language_resources(self) -> bool:
        """Whether built-in systems, lexicons and grammar repair exist for the language."""
        return has_resources(self.language)

    @property
    def has_sentence_scores(self) -> bool:
        """Whether it has references, or a run with scores that were computed elsewhere."""
        return bool(self.reference_count) or self.runs.filter(provenance__has_key="scores").exists()

    @property
    def has_leaderboard(self) -> bool:
        return bool(self.gold_count) or self.has_sentence_scores

    def lock(self) -> None:
        """Lock the row until the transaction ends. Inserts that refer to it are not blocked."""
        visible = Dataset.objects.filter(pk=self.pk, hidden=False)
        if not list(visible.select_for_update(no_key=True).values("pk")):
            raise InputError(f"“{self}” has just been deleted.")

    @property
    def is_large(self) -> bool:
        return is_large(dataset_rows=max(self.sentence_count, self.target_count))

    @property
    def has_only_single_sentence_documents(self) -> bool:
        return self.document_count == self.sentence_count


class Sentence(models.Model):
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="sentences")
    position = models.PositiveIntegerField(help_text="From 0, in the file's order.")
    document = models.CharField(max_length=200)
    text = models.TextField()
    extra = models.JSONField(default=dict, help_text="Extra columns of the sentence's first row.")
    references = models.JSONField(
        default=list, db_default=[], help_text="Human simplifications. An empty one is missing."
    )

    class Meta:
        ordering = ["dataset_id", "position"]
        indexes = [models.Index(fields=["dataset", "document"])]
        constraints = [
            models.UniqueConstraint(fields=["dataset", "position"], name="one_sentence_a_position")
        ]

    def __str__(self) -> str:
        return self.text


class Target(models.Model):
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="targets")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    text = models.TextField(help_text="The sentence's characters from start to end.")
    listed = models.TextField(
        blank=True, help_text="The file's spelling of the target, where it is not `text`."
    )
    given = models.BooleanField(default=True, help_text="False if a system found it.")
    gold = models.JSONField(default=list, help_text="Best first: {text, votes, rank}.")
    rejected = models.JSONField(default=list, help_text="Candidates that people judged wrong.")
    extra = models.JSONField(default=dict, help_text="Extra columns; they win over the sentence's.")
    profile = models.JSONField(default=dict, help_text="Lemma, senses and frequency, once run.")

    class Meta:
        ordering = ["sentence_id", "start", "end"]
        constraints = [
            models.UniqueConstraint(fields=["sentence", "start", "end"], name="one_target_a_span")
        ]

    def __str__(self) -> str:
        return self.text


class Draft(models.Model):
    """An uploaded file whose preview its owner has not yet confirmed."""

    class Kind(models.TextChoices):
        DATASET = "dataset"
        OUTPUTS = "outputs"
        JUDGEMENTS = "judgements"

    kind = models.CharField(max_length=20, default=Kind.DATASET)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=MAX_TAG_LENGTH, help_text="A BCP 47 tag.")
    file_name = models.CharField(max_length=255)
    content = models.BinaryField(help_text="The file, until it is stored.")
    references = models.JSONField(
        default=list, db_default=[], help_text="Reference files: [Base64 content, name] pairs."
    )
    options = models.JSONField(default=dict, help_text="How to read the file.")
    preview = models.JSONField(default=dict, help_text="Written by `previews.PreviewView`.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # The dataset that uploaded outputs are for.
    dataset = models.ForeignKey(Dataset, models.CASCADE, null=True, related_name="+")
    result_url = models.CharField(max_length=200, blank=True, help_text="Set once it is stored.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def lock_unstored(self) -> bool:
        """Lock the row in this transaction, and return whether it has yet to be stored."""
        return bool(Draft.objects.select_for_update().filter(pk=self.pk, result_url="").only("pk"))

    def mark_stored(self, result_url: str) -> bool:
        """Drop the file and record `result_url`. False if it was stored or discarded meanwhile."""
        unstored = Draft.objects.filter(pk=self.pk, result_url="")
        return bool(unstored.update(result_url=result_url, content=b"", references=[], preview={}))
