from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0007_remove_caches"),
        ("bundles", "0002_core_files"),
        ("external_judgements", "0002_binary_storage"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("FilePart"),
                migrations.DeleteModel("StoredFile"),
            ]
        )
    ]
