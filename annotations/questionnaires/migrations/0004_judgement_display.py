from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("questionnaires", "0003_released_and_erased")]

    operations = [
        migrations.AddField(
            model_name="judgement", name="display", field=models.JSONField(blank=True, null=True)
        )
    ]
