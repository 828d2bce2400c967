from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_stable_names"),
        ("datasets", "0002_staging"),
        ("studies", "0002_built_items_and_gold_job"),
    ]

    operations = [
        migrations.CreateModel(
            "CacheEntry",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=200)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "job",
                    models.OneToOneField("jobs.job", models.PROTECT, related_name="cache_entry"),
                ),
                (
                    "dataset",
                    models.ForeignKey(
                        "datasets.dataset", models.CASCADE, null=True, related_name="+"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey("studies.study", models.CASCADE, null=True, related_name="+"),
                ),
            ],
            options={"ordering": ["-pk"]},
        )
    ]
