from django.db import migrations


class Migration(migrations.Migration):
    """Rename the tables of two models, which the first migrations of their new apps declare."""

    dependencies = [("reports", "0004_bundle_free_text")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(model, f"{app}_{model}")],
            state_operations=[migrations.DeleteModel(model)],
        )
        for app, model in [("bundles", "bundleimport"), ("external_judgements", "upload")]
    ]
