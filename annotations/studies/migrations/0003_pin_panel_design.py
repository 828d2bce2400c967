from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from annotations.studies.upgrades import pin_panel_design


def pin_launched_studies(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for study in apps.get_model("studies", "Study").objects.exclude(status="draft"):
        study.settings = pin_panel_design(study.settings)
        study.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [("studies", "0002_built_items_and_gold_job")]

    operations = [migrations.RunPython(pin_launched_studies, migrations.RunPython.noop)]
