"""What reports store: band edges, tags and notes."""

from django.db import models

from annotations.runs.models import Run
from annotations.studies.models import SampledTarget, Study


class BandEdges(models.Model):
    """Edges chosen after launch, as a dump of `bands.Edges`."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    edges = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Band edges of study {self.study_id}"


class Review(models.Model):
    """A researcher's tags and note on one of a system's candidates for one target."""

    target = models.ForeignKey(SampledTarget, models.CASCADE, related_name="+")
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField(default=1, help_text="As in `Credit`.")
    tags = models.JSONField(default=list)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["target", "run", "position"], name="one_review_a_candidate"
            )
        ]

    def __str__(self) -> str:
        return f"Review {self.pk}"
