"""Background work, recorded in the database and run by Celery workers."""
