from typing import Any

from django import forms

from annotations.datasets.storage import MAX_NAME_LENGTH
from annotations.web.column_forms import ReadingForm
from annotations.web.languages import LanguageField
from annotations.web.uploads import MultipleFileField, SourceForm


class DatasetForm(SourceForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    language = LanguageField(
        help_text="Any language: its English name, or a BCP 47 tag such as pt-BR."
    )
    references = MultipleFileField(
        label="Reference files",
        required=False,
        max_length=255,
        help_text="Optional: human simplifications, with a line for each sentence in each file.",
    )

    field_order = ["name", "language"]


class DatasetReadingForm(ReadingForm):
    sentence_per_line = forms.BooleanField(label="Each line is one sentence", required=False)
    skip_missing_targets = forms.BooleanField(
        label="Leave out rows whose target is not in the sentence", required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        del self.fields["sentence_per_line" if self.table else "skip_missing_targets"]


class RenameForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class CollaboratorForm(forms.Form):
    email = forms.CharField(
        label="Colleague's email address",
        max_length=254,
        help_text="They need an account here.",
        widget=forms.EmailInput(),
    )
