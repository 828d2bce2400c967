from base64 import b64decode
from typing import Any

from django.db import migrations

COLUMNS = {
    "core.FilePart": "content",
    "datasets.Draft": "content",
    "external_judgements.Upload": "pairs",
}


def decode_base64(apps: Any, schema_editor: Any) -> None:
    """These columns have become binary, but still hold the Base64 text that 0.1.0 wrote."""
    for model, column in COLUMNS.items():
        rows = apps.get_model(model).objects
        for pk in list(rows.values_list("pk", flat=True)):
            encoded = rows.values_list(column, flat=True).get(pk=pk)
            rows.filter(pk=pk).update(**{column: b64decode(encoded)})


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("datasets", "0004_binary_content"),
        ("external_judgements", "0002_binary_storage"),
    ]

    operations = [migrations.RunPython(decode_base64, migrations.RunPython.noop)]
