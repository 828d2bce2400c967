from django.db import models

from annotations.jobs.models import CacheEntry


class StoredFile(models.Model):
    """A job's input or output, kept in the database so that every machine can read it."""

    size = models.PositiveBigIntegerField(default=0)
    # Set for the files of a cached result.
    entry = models.ForeignKey(CacheEntry, models.CASCADE, null=True, related_name="files")
    name = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return f"File {self.pk}"


class FilePart(models.Model):
    """A chunk of a file, ordered by id. Chunks bound each write and let a download be streamed."""

    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part {self.pk} of file {self.file_id}"
