from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from annotations.questionnaires.identity import compute_erased_identity


def key_withdrawn_identities(apps: Apps, schema_editor: Any) -> None:
    annotators = apps.get_model("questionnaires", "Annotator").objects
    for pk, identity in annotators.filter(status="withdrawn").values_list("pk", "identity"):
        annotators.filter(pk=pk).update(identity=compute_erased_identity(identity))


class Migration(migrations.Migration):
    dependencies = [("questionnaires", "0002_flagged")]

    operations = [
        migrations.AddField("annotator", "released", models.BooleanField(default=False)),
        migrations.RunPython(key_withdrawn_identities, migrations.RunPython.noop),
    ]
