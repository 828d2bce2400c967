from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from annotations.studies.upgrades import pin_exclusion_rules, upgrade_default_checks


def upgrade_rules(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for study in apps.get_model("studies", "Study").objects.all():
        upgrade = upgrade_default_checks if study.status == "draft" else pin_exclusion_rules
        study.settings = upgrade(study.settings)
        study.save(update_fields=["settings"])
    for group in apps.get_model("studies", "Group").objects.all():
        group.rules = pin_exclusion_rules(group.rules)
        group.save(update_fields=["rules"])


class Migration(migrations.Migration):
    dependencies = [("studies", "0003_pin_panel_design")]

    operations = [migrations.RunPython(upgrade_rules, migrations.RunPython.noop)]
