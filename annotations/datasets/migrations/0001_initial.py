import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Dataset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "language",
                    models.CharField(
                        choices=[("es", "Spanish"), ("en", "English"), ("fr", "French")],
                        max_length=2,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("document_count", models.PositiveIntegerField(default=0)),
                ("sentence_count", models.PositiveIntegerField(default=0)),
                (
                    "target_count",
                    models.PositiveIntegerField(default=0, help_text="Given targets only."),
                ),
                (
                    "gold_count",
                    models.PositiveIntegerField(default=0, help_text="Targets with gold."),
                ),
                (
                    "pooled",
                    models.BooleanField(
                        default=False,
                        help_text="The gold holds only candidates that earlier runs proposed.",
                    ),
                ),
                ("extra_columns", models.JSONField(default=list)),
                (
                    "notes",
                    models.JSONField(
                        default=list, help_text="What the reader decided about the file."
                    ),
                ),
                (
                    "collaborators",
                    models.ManyToManyField(
                        blank=True, related_name="shared_datasets", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="datasets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "language",
                    models.CharField(
                        choices=[("es", "Spanish"), ("en", "English"), ("fr", "French")],
                        max_length=2,
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("content", models.TextField(help_text="The file's bytes in Base64.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(help_text="From 0, in the file's order.")),
                ("document", models.CharField(max_length=200)),
                ("text", models.TextField()),
                (
                    "extra",
                    models.JSONField(
                        default=dict, help_text="Extra columns of the sentence's first row."
                    ),
                ),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="datasets.dataset",
                    ),
                ),
            ],
            options={
                "ordering": ["dataset_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Target",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "text",
                    models.TextField(help_text="The sentence's characters from start to end."),
                ),
                (
                    "listed",
                    models.TextField(
                        blank=True,
                        help_text="The file's spelling of the target, where it is not `text`.",
                    ),
                ),
                (
                    "given",
                    models.BooleanField(default=True, help_text="False if a system found it."),
                ),
                (
                    "gold",
                    models.JSONField(default=list, help_text="Best first: {text, votes, rank}."),
                ),
                (
                    "rejected",
                    models.JSONField(
                        default=list, help_text="Candidates that people judged wrong."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        default=dict, help_text="Extra columns; they win over the sentence's."
                    ),
                ),
                (
                    "profile",
                    models.JSONField(
                        default=dict, help_text="Lemma, senses and frequency, once run."
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="targets",
                        to="datasets.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["sentence_id", "start", "end"],
            },
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["dataset", "document"], name="datasets_se_dataset_d5f983_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.UniqueConstraint(
                fields=("dataset", "position"), name="one_sentence_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="target",
            constraint=models.UniqueConstraint(
                fields=("sentence", "start", "end"), name="one_target_a_span"
            ),
        ),
    ]
