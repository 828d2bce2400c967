"""Settings, URLs, the Celery app and the `lexeval` command."""
