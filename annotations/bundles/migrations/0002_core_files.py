from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bundles", "0001_initial"), ("core", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "BundleImport",
                    "file",
                    models.ForeignKey(
                        "core.storedfile", models.SET_NULL, null=True, related_name="+"
                    ),
                )
            ]
        )
    ]
