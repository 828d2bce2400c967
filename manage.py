#!/usr/bin/env python
"""Django's management commands, such as `runserver`, `migrate` and `shell`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexeval.settings")
    import lexeval.celery  # noqa: F401  Views queue jobs through this Celery app.

    execute_from_command_line(sys.argv)
