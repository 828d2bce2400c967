from django.db import models
from django.utils import timezone


class FormSubmission(models.Model):
    """A form POST that is running or has succeeded. The primary key admits one request per key."""

    key = models.CharField(max_length=64, primary_key=True)
    redirect_url = models.TextField(blank=True, help_text="Empty while the view is running.")
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
