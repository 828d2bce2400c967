from django.db import models

from annotations.accounts.models import Researcher
from annotations.core.models import StoredFile
from annotations.jobs.models import Job
from annotations.studies.models import Study


class BundleImport(models.Model):
    """A bundle too large to import within a request. `study` is set when it is all in."""

    owner = models.ForeignKey(Researcher, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    file = models.ForeignKey(StoredFile, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.PROTECT, related_name="+")
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
