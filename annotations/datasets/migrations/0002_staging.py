import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("datasets", "0001_initial"), ("jobs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="dataset",
            name="hidden",
            field=models.BooleanField(default=False, help_text="It is being stored or deleted."),
        ),
        migrations.AddField(
            model_name="draft",
            name="dataset",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="datasets.dataset",
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="preview",
            field=models.JSONField(default=dict, help_text="A dump of `drafts.Preview`."),
        ),
        migrations.AlterField(
            model_name="draft",
            name="content",
            field=models.TextField(help_text="The file's bytes in Base64, until it is stored."),
        ),
    ]
