import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import annotations.web.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Annotator",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pseudonym", models.CharField(max_length=100)),
                (
                    "identity",
                    models.CharField(
                        default=annotations.web.links.make_token, max_length=64, unique=True
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=annotations.web.links.make_token, max_length=64, unique=True
                    ),
                ),
                ("prolific", models.JSONField(blank=True, default=dict)),
                ("background", models.JSONField(blank=True, default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("background", "Background questions"),
                            ("instructions", "Reading instructions"),
                            ("answering", "Answering"),
                            ("finished", "Finished"),
                            ("screened_out", "Screened out"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="instructions",
                        max_length=20,
                    ),
                ),
                ("failed_tries", models.JSONField(blank=True, default=list)),
                ("excluded", models.BooleanField(default=False)),
                ("exclusion_reason", models.CharField(blank=True, max_length=500)),
                ("reviewed", models.BooleanField(default=False)),
                ("simulated", models.BooleanField(default=False)),
                ("consented_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease_ends_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotators",
                        to="studies.group",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotators",
                        to="studies.seat",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotators",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "annotator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="questionnaires.annotator",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="studies.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveBigIntegerField()),
                ("answers", models.JSONField(blank=True)),
                ("order", models.JSONField(blank=True)),
                ("milliseconds", models.PositiveIntegerField()),
                ("flag", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judgements",
                        to="questionnaires.assignment",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="annotator",
            constraint=models.UniqueConstraint(
                fields=("study", "pseudonym"), name="one_pseudonym_a_study"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("annotator", "position"), name="one_task_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.UniqueConstraint(
                fields=("assignment", "revision"), name="one_row_a_revision"
            ),
        ),
    ]
