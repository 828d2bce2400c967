from typing import Any

from django.db import migrations


def convert_drafts(apps: Any, schema_editor: Any) -> None:
    """In 0.1.0, `dataset` was a draft's result, and `preview` held only what is now `details`."""
    for draft in apps.get_model("datasets", "Draft").objects.defer("content"):
        if draft.dataset_id:
            draft.result_url, draft.dataset_id = f"/datasets/{draft.dataset_id}/", None
        notes = draft.preview.get("fields", {}).get("notes", [])
        draft.preview = {
            "error": "" if draft.preview else "Discard this file, and upload it again.",
            "table": None,
            "encoding": "",
            "counts": [],
            "notes": notes,
            "details": draft.preview,
        }
        draft.save(update_fields=["result_url", "dataset", "preview"])


class Migration(migrations.Migration):
    dependencies = [("datasets", "0006_draft_kinds")]

    operations = [migrations.RunPython(convert_drafts, migrations.RunPython.noop)]
