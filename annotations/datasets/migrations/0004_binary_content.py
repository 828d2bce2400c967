from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("datasets", "0003_language_choices")]

    operations = [
        migrations.AlterField(
            "Draft",
            "content",
            models.BinaryField(help_text="The file, until its dataset is stored."),
        )
    ]
