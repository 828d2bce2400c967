from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0003_review_position")]

    # The bundles that are already stored contain free text.
    operations = [
        migrations.AddField(
            model_name="storedbundle",
            name="free_text",
            field=models.BooleanField(default=True),
            preserve_default=False,
        )
    ]
