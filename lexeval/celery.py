"""The Celery app. Import it only after `DJANGO_SETTINGS_MODULE` is set."""

from celery import Celery

app = Celery("lexeval", include=["annotations.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is per thread, and the web server is multithreaded.
app.set_default()
