import pandas as pd
from django.db import models
from django.urls import reverse

from annotations.accounts.models import Researcher
from annotations.core.models import StoredFile
from annotations.jobs.models import Job
from annotations.reports.report import Report
from annotations.reports.serialization import unpack_frame


class Upload(models.Model):
    """The report on a file of judgements collected elsewhere. The file itself is not kept."""

    owner = models.ForeignKey(Researcher, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)
    # A dump of Report, as text because PostgreSQL's JSON type would reorder its keys.
    report_json = models.TextField(blank=True)
    pairs = models.BinaryField()  # The result of `pack_frame`.
    # A large file is stored until its job has read it; `report_json` is empty until then.
    file = models.ForeignKey(StoredFile, models.SET_NULL, null=True, blank=True, related_name="+")
    job = models.ForeignKey(Job, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("external_judgements:detail", args=[self.pk])

    @property
    def report(self) -> Report:
        return Report.model_validate_json(self.report_json)

    def read_pairs(self) -> pd.DataFrame:
        return unpack_frame(self.pairs)
