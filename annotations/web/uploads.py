"""An uploaded file or pasted text, in forms and API requests."""

from collections.abc import Mapping
from typing import Any

from django import forms
from rest_framework import serializers

from annotations.web.column_forms import make_encoding_field
from simplifier.errors import InputError
from simplifier.io import check_size

PASTED_TEXT_NAME = "The pasted text"


def read_source(values: Mapping[str, Any]) -> tuple[bytes, str]:
    """Return the bytes and the name of either `file` or `text` in `values`."""
    file, text = values.get("file"), values.get("text") or ""
    if bool(file) == bool(text.strip()):
        raise InputError("Choose a file or paste some text: one of the two.")
    if file:
        check_size(file.size, file.name)
        return file.read(), file.name
    return text.encode(), PASTED_TEXT_NAME


def read_references(values: Mapping[str, Any]) -> list[tuple[bytes, str]]:
    """Return the bytes and the name of each file under `references` in `values`."""
    files = values.get("references") or []
    check_size(sum(file.size for file in files), "The set of reference files")
    return [(file.read(), file.name) for file in files]


class MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class MultipleFileField(forms.FileField):
    """An optional field whose value is a list of files."""

    widget = MultipleFileInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_file = super().clean
        return [clean_file(file) for file in data or [] if file]


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        max_length=255,
        help_text="Text, TSV, CSV, XLSX or JSON Lines.",
        widget=forms.FileInput({"accept": ".txt,.tsv,.csv,.xlsx,.jsonl,.json"}),
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        strip=False,
        help_text="Text, or cells copied from a spreadsheet.",
        widget=forms.Textarea({"rows": 8}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A file that cannot be decoded has no preview, so the refused form offers the choice.
        if self.files:
            self.fields["encoding"] = make_encoding_field()


class SourceSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, max_length=255, help_text="Give this or `text`.")
    text = serializers.CharField(required=False, trim_whitespace=False)
