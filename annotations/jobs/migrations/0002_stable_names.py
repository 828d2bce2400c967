from typing import Any

from django.db import migrations

# The Python paths that 0.1.0 stored. Its summaries were keyed by function names that equal these.
NAMES = {
    "annotations.datasets.drafts.store_draft": "store_dataset",
    "annotations.datasets.staging.purge_later": "purge_dataset",
    "annotations.questionnaires.gold.datasets.create_in_background": "create_gold_dataset",
    "annotations.questionnaires.gold.tallies.tally_gold": "tally_gold",
    "annotations.questionnaires.gold.tallies.tally_disputes": "tally_disputes",
    "annotations.questionnaires.simulation.simulate_in_background": "simulate_study",
    "annotations.reports.bundle.receiving.import_stored_bundle": "import_bundle",
    "annotations.reports.bundle.sending.make_bundle": "export_bundle",
    "annotations.reports.power.forecasts.forecast_power": "forecast_power",
    "annotations.reports.storing.compute_report": "compute_report",
    "annotations.reports.uploads.importing.report_on_upload": "report_external_judgements",
    "annotations.runs.chunks.run_chunk": "run_chunk",
    "annotations.runs.coverage.compute_coverage": "compute_coverage",
    "annotations.runs.leaderboard.compute_leaderboard": "compute_leaderboard",
    "annotations.runs.playground.try_systems": "run_playground",
    "annotations.studies.drafts.build_draft": "build_study_items",
    "annotations.studies.launching.launch_draft": "launch_study",
    "annotations.studies.launching.top_up_groups": "top_up_study",
}


def replace_paths(apps: Any, schema_editor: Any) -> None:
    for path, name in NAMES.items():
        apps.get_model("jobs", "Job").objects.filter(name=path).update(name=name)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.RenameField("job", "function", "name"),
        migrations.RunPython(replace_paths, migrations.RunPython.noop),
    ]
