from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0007_remove_caches")]

    initial = True

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "StoredFile",
                    [
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("size", models.PositiveBigIntegerField(default=0)),
                    ],
                ),
                migrations.CreateModel(
                    "FilePart",
                    [
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("content", models.TextField()),
                        (
                            "file",
                            models.ForeignKey(
                                "core.storedfile", models.CASCADE, related_name="parts"
                            ),
                        ),
                    ],
                ),
            ]
        ),
        migrations.AlterField("FilePart", "content", models.BinaryField()),
        migrations.AddField("StoredFile", "name", models.CharField(blank=True, max_length=20)),
        migrations.AddField(
            "StoredFile",
            "entry",
            models.ForeignKey("jobs.cacheentry", models.CASCADE, null=True, related_name="files"),
        ),
    ]
