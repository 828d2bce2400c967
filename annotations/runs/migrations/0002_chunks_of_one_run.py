import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="chunk",
            name="run",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="runs.run",
            ),
        ),
        migrations.AddField(
            model_name="chunk",
            name="uploaded",
            field=models.JSONField(
                default=list,
                help_text="Until it is stored: [position, start, end, candidates] rows.",
            ),
        ),
    ]
