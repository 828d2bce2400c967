from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("datasets", "0005_any_language")]

    operations = [
        migrations.AddField("draft", "kind", models.CharField(default="dataset", max_length=20)),
        migrations.AddField(
            "draft", "options", models.JSONField(default=dict, help_text="How to read the file.")
        ),
        migrations.AddField(
            "draft",
            "result_url",
            models.CharField(blank=True, help_text="Set once it is stored.", max_length=200),
        ),
        migrations.AlterField(
            "draft", "content", models.BinaryField(help_text="The file, until it is stored.")
        ),
        migrations.AlterField(
            "draft",
            "preview",
            models.JSONField(default=dict, help_text="Written by `previews.PreviewView`."),
        ),
    ]
