from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def link_existing_datasets(apps: Any, schema_editor: Any) -> None:
    """A study refers to its latest gold dataset only. Earlier ones name it in their notes."""
    Study, Dataset = apps.get_model("studies", "Study"), apps.get_model("datasets", "Dataset")
    GoldOrigin = apps.get_model("gold", "GoldOrigin")
    studies = list(Study.objects.exclude(gold_dataset=None).select_related("gold_dataset"))
    latest = {study.gold_dataset_id: study for study in studies}
    for dataset in Dataset.objects.all():
        matches = [
            study
            for study in studies
            if dataset.pk < study.gold_dataset_id
            and dataset.owner_id == study.gold_dataset.owner_id
            and dataset.notes == study.gold_dataset.notes
        ]
        if study := latest.get(dataset.pk) or (len(matches) == 1 and matches[0]):
            GoldOrigin.objects.create(study=study, dataset=dataset)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("datasets", "0002_staging"),
        ("studies", "0003_pin_panel_design"),
    ]

    operations = [
        migrations.CreateModel(
            name="GoldOrigin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "dataset",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="datasets.dataset",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_origins",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.RunPython(link_existing_datasets, migrations.RunPython.noop),
    ]
