from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("external_judgements", "0001_initial"), ("core", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "Upload",
                    "file",
                    models.ForeignKey(
                        "core.storedfile", models.SET_NULL, blank=True, null=True, related_name="+"
                    ),
                )
            ]
        ),
        migrations.AlterField("Upload", "pairs", models.BinaryField()),
    ]
