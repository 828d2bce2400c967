from typing import Any

from django.db import migrations

DISCARDED_JOBS = [
    "compute_coverage",
    "compute_leaderboard",
    "compute_report",
    "export_bundle",
    "tally_disputes",
    "tally_gold",
]


def convert_caches(apps: Any, schema_editor: Any) -> None:
    """Discard the results that are recomputed on request. Keep each study's latest forecast."""
    jobs = apps.get_model("jobs", "Job").objects
    jobs.filter(name__in=DISCARDED_JOBS).update(status="done", error="", result=None)
    apps.get_model("reports", "StoredFile").objects.filter(bundle__isnull=False).delete()
    forecasts = jobs.filter(name="forecast_power").order_by("pk")
    latest = {job.arguments["study_id"]: job for job in forecasts}
    for study in apps.get_model("studies", "Study").objects.filter(pk__in=latest):
        apps.get_model("jobs", "CacheEntry").objects.create(
            key=f"forecast_power {study.pk}", job=latest[study.pk], dataset_id=study.dataset_id
        )


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0005_move_models"),
        ("jobs", "0003_cache_entry"),
        ("bundles", "0001_initial"),
        ("external_judgements", "0001_initial"),
    ]

    operations = [migrations.RunPython(convert_caches, migrations.RunPython.noop)]
