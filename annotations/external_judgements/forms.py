from typing import Any

from django import forms

from annotations.external_judgements.layouts import LAYOUTS
from annotations.web.column_forms import ReadingForm
from annotations.web.uploads import SourceForm

LAYOUT_CHOICES = [(name, f"{name.capitalize()}: {meaning}") for name, meaning in LAYOUTS.items()]


class UploadForm(SourceForm):
    layout = forms.ChoiceField(choices=LAYOUT_CHOICES, initial="long", widget=forms.RadioSelect)
    name = forms.CharField(help_text="By default, the file’s.", max_length=200, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].help_text = "CSV, TSV or XLSX. The report is kept, and the file is not."


class JudgementsReadingForm(ReadingForm):
    layout_fields = (*ReadingForm.layout_fields, "layout")

    layout = forms.ChoiceField(choices=LAYOUT_CHOICES)
    scale = forms.CharField(
        label="Scale (optional)",
        help_text="All the possible answers, lowest first, such as: harder, same, simpler.",
        required=False,
    )
    missing = forms.CharField(
        label="Codes for no answer", help_text="With commas, such as: -1, NA.", required=False
    )
    question = forms.CharField(help_text="Report on only this question.", required=False)
    ordered = forms.BooleanField(label="The answers have an order, as ratings do", required=False)
    crowd = forms.BooleanField(
        label="The annotators were a crowd: verdicts must hold for new people too", required=False
    )

    field_order = ["layout"]
