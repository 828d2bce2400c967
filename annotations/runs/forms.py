from dataclasses import dataclass
from typing import Any

from django import forms

from annotations.datasets.models import Dataset
from annotations.runs.models import GOLD, REFERENCE
from annotations.runs.option_fields import build_option_fields
from annotations.runs.specs import MAX_LABEL_LENGTH, RunSpec, make_reference_spec
from annotations.web.column_forms import ReadingForm
from annotations.web.uploads import SourceForm
from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.lang import LANGUAGES
from simplifier.systems import DEFAULT_SYSTEM, check_system, list_systems
from simplifier.systems.spec import SystemSpec


class OptionsForm(forms.Form):
    label = forms.CharField(
        required=False,
        max_length=MAX_LABEL_LENGTH,
        help_text="The run's name in tables and reports.",
    )

    def __init__(self, data: Any, system: SystemSpec, *, has_gold: bool) -> None:
        super().__init__(data, prefix=system.name, label_suffix="")
        self.system = system
        self.option_fields = build_option_fields(system.options)
        self.fields |= {f"option-{name}": field for name, field in self.option_fields.items()}
        if has_gold:
            self.fields["rank_only"] = forms.BooleanField(
                label="Rank only: order the gold candidates", required=False
            )

    def build_spec(self) -> RunSpec:
        """Return a spec with only the options that differ from their defaults."""
        values = {name: self.cleaned_data[f"option-{name}"] for name in self.option_fields}
        changed = {
            name: value
            for name, value in values.items()
            if value not in (None, "", [], self.option_fields[name].initial)
        }
        rank_only = self.cleaned_data.get("rank_only", False)
        details = [f"{name}={value}" for name, value in changed.items()] + ["rank only"] * rank_only
        default_label = f"{self.system.name} ({', '.join(details)[:60]})" if details else ""
        label = self.cleaned_data["label"] or default_label
        return RunSpec(system=self.system.name, label=label, options=changed, rank_only=rank_only)


@dataclass(frozen=True)
class RunChoice:
    value: str
    spec: RunSpec
    checked: bool
    unavailable: str


@dataclass(frozen=True)
class SystemCard:
    system: SystemSpec
    choices: list[RunChoice]
    """The system with the options of the form, then its named variants."""
    options: OptionsForm


class BatchForm(forms.Form):
    """Each checked box is a run."""

    identifier = forms.ChoiceField(
        label="Who finds the complex words?",
        required=False,
        help_text="With one system finding them for all, every run works on the same words.",
    )

    def __init__(self, data: Any, dataset: Dataset) -> None:
        super().__init__(data)
        self.dataset = dataset
        self.checked = data.getlist("runs") if self.is_bound else [DEFAULT_SYSTEM]
        self.cards = [self._build_card(data, system) for system in list_systems(dataset.language)]
        self.references = {
            f"{REFERENCE}/{number}": make_reference_spec(number)
            for number in range(1, dataset.reference_count + 1)
        }
        usable = [card.system.name for card in self.cards if not card.choices[0].unavailable]
        choices = [("", "Each system, in its own way"), *zip(usable, usable, strict=True)]
        self.fields["identifier"].choices = choices  # type: ignore[attr-defined]
        if dataset.target_count or not self.cards:
            del self.fields["identifier"]

    def _build_card(self, data: Any, system: SystemSpec) -> SystemCard:
        specs = {system.name: RunSpec(system=system.name, label=system.name)} | {
            f"{system.name}/{label}": RunSpec(system=system.name, label=label, options={**options})
            for label, options in system.variants.items()
        }
        choices = [
            RunChoice(value, spec, value in self.checked, self._check_availability(spec))
            for value, spec in specs.items()
        ]
        options = OptionsForm(data, system, has_gold=bool(self.dataset.gold_count))
        return SystemCard(system, choices, options)

    def _check_availability(self, spec: RunSpec) -> str:
        try:
            check_system(spec.system, self.dataset.language, spec.options)
        except InputError as error:
            return str(error)
        return ""

    def build_specs(self) -> list[RunSpec]:
        """Return a spec for each checked box."""
        specs = []
        for card in self.cards:
            default, *variants = card.choices
            if default.checked and not card.options.is_valid():
                raise InputError(f"An option of {card.system.name} is not valid: see below.")
            specs += [card.options.build_spec()] if default.checked else []
            specs += [variant.spec for variant in variants if variant.checked]
        specs += [spec for value, spec in self.references.items() if value in self.checked]
        return specs + [RunSpec(system=GOLD)] * (GOLD in self.checked)

    def build_identifier(self) -> RunSpec | None:
        """The chosen system, with its options as they are on the form."""
        for card in self.cards:
            if card.system.name == self.cleaned_data.get("identifier") and card.options.is_valid():
                return card.options.build_spec()
        return None


class UploadForm(SourceForm):
    label = forms.CharField(
        max_length=MAX_LABEL_LENGTH, help_text="The system's name in tables and reports."
    )

    field_order = ["label"]


class OutputsReadingForm(ReadingForm):
    skip_unknown = forms.BooleanField(
        label="Leave out rows that are not in this dataset", required=False
    )


class CorrectionForm(forms.Form):
    substitute = forms.CharField(
        required=False,
        help_text="Change only this, and it is put into the sentence below and repaired. "
        "Empty leaves the target as it is.",
    )
    text = forms.CharField(
        label="Sentence", required=False, widget=forms.Textarea({"rows": 3, "dir": "auto"})
    )


class PlaygroundForm(forms.Form):
    language = forms.ChoiceField(choices=list(LANGUAGES.items()))
    sentence = forms.CharField(
        max_length=limits.SENTENCE_CHARACTERS, widget=forms.Textarea({"rows": 2})
    )
