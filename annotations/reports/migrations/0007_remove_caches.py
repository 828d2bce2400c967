from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("reports", "0006_convert_caches")]

    operations = [
        migrations.DeleteModel("StoredReport"),
        migrations.DeleteModel("StoredBundle"),
        # `core.0001_initial` declares these two tables.
        migrations.AlterModelTable("StoredFile", "core_storedfile"),
        migrations.AlterModelTable("FilePart", "core_filepart"),
    ]
