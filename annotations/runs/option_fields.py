"""Form fields for a system's options, from their schema."""

from typing import Any

from django import forms
from pydantic import BaseModel

MAX_LINE_LENGTH = 60


class LongTextField(forms.CharField):
    widget = forms.Textarea({"rows": 6})

    def to_python(self, value: Any) -> str:
        # Browsers send CRLF, which would make an untouched prompt differ from the default.
        return (value or "").replace("\r\n", "\n")


def build_option_fields(options: type[BaseModel]) -> dict[str, forms.Field]:
    """Return a form field for each field of `options`. An empty one keeps the default."""
    schema = options.model_json_schema()
    return {
        name: _build_field(name, option, _resolve_type(option, schema.get("$defs", {})))
        for name, option in schema.get("properties", {}).items()
    }


def _resolve_type(option: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Return the schema of `option`, with references resolved and `null` removed."""
    if "$ref" in option:
        return definitions[option["$ref"].rpartition("/")[2]]
    schemas = [schema for schema in option.get("anyOf", [option]) if schema.get("type") != "null"]
    if len(schemas) > 1:
        return {"type": "string"}
    return _resolve_type(schemas[0], definitions) if "$ref" in schemas[0] else schemas[0]


def _build_field(name: str, option: dict[str, Any], schema: dict[str, Any]) -> forms.Field:
    default = option.get("default")
    kwargs: dict[str, Any] = {"label": name, "required": False, "initial": default}
    field: forms.Field
    if "enum" in schema or schema.get("type") == "boolean":
        values = {str(value): value for value in schema.get("enum", [True, False])}
        names = {"True": "yes", "False": "no"}
        choices = [(value, names.get(value, value)) for value in values]
        blank = [("", "default")] if default is None else []
        field = forms.TypedChoiceField(choices=blank + choices, coerce=values.get, **kwargs)
    elif schema.get("type") == "array" and "enum" in schema.get("items", {}):
        choices = [(value, value) for value in schema["items"]["enum"]]
        field = forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, **kwargs
        )
    elif schema.get("type") == "string":
        is_long = isinstance(default, str) and ("\n" in default or len(default) > MAX_LINE_LENGTH)
        field = (LongTextField if is_long else forms.CharField)(**kwargs)
    else:
        classes = {"integer": forms.IntegerField, "number": forms.FloatField}
        field = classes.get(schema.get("type", ""), forms.JSONField)(**kwargs)
    field.help_text = option.get("description", "")
    return field
