"""Form and API fields that accept any BCP 47 tag or a language's English name."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from rest_framework import serializers

from simplifier.errors import InputError
from simplifier.lang import parse_language_tag
from simplifier.lang.tags import list_language_names


class LanguageInput(forms.TextInput):
    """A text input that suggests language names from a `datalist`."""

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        list_id = f"{name}-suggestions"
        attrs = (attrs or {}) | {"list": list_id, "autocomplete": "off"}
        pairs = ((each, code) for code, each in list_language_names().items())
        return format_html(
            '{}<datalist id="{}">{}</datalist>',
            super().render(name, value, attrs, renderer),
            list_id,
            format_html_join("", '<option value="{}">{}</option>', pairs),
        )


class LanguageField(forms.CharField):
    widget = LanguageInput

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return text and parse_language_tag(text)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class LanguageSerializerField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        try:
            return parse_language_tag(super().to_internal_value(data))
        except InputError as error:
            raise serializers.ValidationError(str(error)) from None
