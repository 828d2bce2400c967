"""Form fields for settings that are lists or mappings."""

import re
from collections.abc import Mapping
from typing import Any

import yaml
from django import forms

from annotations.studies.typed_yaml import read_yaml
from simplifier.errors import InputError


def text_field(label: str, help_text: str = "", rows: int = 0, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
    return forms.CharField(
        label=label, help_text=help_text, required=False, widget=widget, **options
    )


def integer_field(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False)


def float_field(label: str, help_text: str = "") -> forms.FloatField:
    return forms.FloatField(label=label, help_text=help_text, required=False)


def boolean_field(label: str, help_text: str = "", initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=initial)


def choice_field(
    label: str, choices: Mapping[Any, str], help_text: str = "", **options: Any
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, help_text=help_text, required=False, choices=choices, **options
    )


class LinesField(forms.CharField):
    """A list, entered as one entry per line."""

    def __init__(self, label: str, help_text: str = "One a line.") -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class MappingField(LinesField):
    """A mapping, entered as `key: value` lines. With `multiple`, each value is split at "|"."""

    def __init__(self, label: str, help_text: str, multiple: bool = False) -> None:
        super().__init__(label, help_text)
        self.multiple = multiple

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        joined = {key: v if isinstance(v, str) else " | ".join(v) for key, v in value.items()}
        return "\n".join(f"{key}: {entry}" for key, entry in joined.items())

    def clean(self, value: Any) -> Any:
        mapping = {}
        for line in super().clean(value):
            key, colon, entry = line.partition(":")
            if not colon:
                raise forms.ValidationError(f"“{line}” needs a colon, as in the example.")
            mapping[key.strip().lower()] = entry.split("|") if self.multiple else entry
        return mapping


class YamlField(forms.CharField):
    """A nested mapping, entered as YAML."""

    def __init__(self, label: str, help_text: str) -> None:
        widget = forms.Textarea({"rows": 5, "spellcheck": "false"})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return yaml.safe_dump(value, allow_unicode=True, sort_keys=False) if value else ""

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return read_yaml(text.encode(), str(self.label)) if text else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class EdgesField(forms.CharField):
    """Exactly `count` numbers, separated by spaces, commas or semicolons."""

    def __init__(self, label: str, help_text: str, count: int) -> None:
        super().__init__(label=label, help_text=help_text, required=False)
        self.count = count

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(f"{edge:.12g}" for edge in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        edges = re.findall(r"[^\s,;]+", super().clean(value))
        if edges and len(edges) != self.count:
            raise forms.ValidationError(f"Give {self.count} numbers, with no thousands separator.")
        return edges
