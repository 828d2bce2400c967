from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("questionnaires", "0001_initial")]

    operations = [
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(condition=~models.Q(flag=""), fields=["id"], name="flagged"),
        ),
    ]
