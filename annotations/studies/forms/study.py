"""The study form. A field named `a__b` is the setting `b` inside `a`."""

from typing import Any, get_args

from django import forms
from django.forms.formsets import BaseFormSet
from django.utils.html import format_html
from pydantic import ValidationError

from annotations.datasets.models import Dataset
from annotations.protocols import PROTOCOLS
from annotations.protocols.common.scales import MAX_POINTS, MIN_POINTS
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.rating import BuiltInName
from annotations.runs.models import Run
from annotations.studies.display import DISPLAY_CHOICES
from annotations.studies.forms.fields import (
    EdgesField,
    YamlField,
    boolean_field,
    choice_field,
    float_field,
    integer_field,
    text_field,
)
from annotations.studies.forms.rows import (
    ALLOCATIONS,
    ROW_LISTS,
    ExclusionFields,
    join_rows,
    list_initial_rows,
)
from annotations.studies.settings import MAX_ROWS, Exclusion, StudySettings
from annotations.web.languages import LanguageField

PROTOCOL_LABELS = {
    name: format_html(
        '<span><strong>{}{}</strong> <span class="hint">{}:{}</span></span>',
        *each.summary.partition("?")[:2],
        name.capitalize(),
        each.summary.partition("?")[2],
    )
    for name, each in PROTOCOLS.items()
}
# The settings that only some protocols have, with the names of those protocols.
PROTOCOL_FIELDS = {
    field: [name for name, each in PROTOCOLS.items() if field in each.settings_class.model_fields]
    for protocol in PROTOCOLS.values()
    for field in protocol.settings_class.model_fields
    if field not in TaskSettings.model_fields
}
RECRUITMENT = {
    "personal": "A personal link for each annotator",
    "open": "One open link",
    "prolific": "Prolific",
}
SCALES = {points: f"{points} points" for points in range(MIN_POINTS, MAX_POINTS + 1)} | {
    "slider": "A slider from 0 to 100"
}
# A blank value disables these settings. Any other blank setting takes its default.
NULL_WHEN_BLANK = {f"exclusion__{rule}" for rule in Exclusion.model_fields}


OUTCOMES = {"": "The protocol's own"} | {
    key: label
    for protocol in PROTOCOLS.values()
    for key, label in protocol.primary_outcomes.items()
    if len(protocol.primary_outcomes) > 1
}


class OutcomeSelect(forms.Select):
    """Marks each outcome with the protocols that offer it, for static/studies/form.js."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if names := [key for key, each in PROTOCOLS.items() if value in each.primary_outcomes]:
            option["attrs"]["data-protocols"] = " ".join(names)
        return option


def _build_display_field(label: str, name: str) -> forms.ChoiceField:
    fixed = {value: f"Fixed: {value}" for value in DISPLAY_CHOICES[name]}
    return choice_field(label, {"": "Each annotator chooses", **fixed})


class StudyForm(ExclusionFields):
    name = forms.CharField(label="Name", help_text="Annotators do not see it.", max_length=100)
    runs = forms.ModelMultipleChoiceField(
        Run.objects.none(), label="Systems", required=False, widget=forms.CheckboxSelectMultiple
    )
    protocol = choice_field("What do you want to learn?", PROTOCOL_LABELS, widget=forms.RadioSelect)
    judgements_per_item = integer_field("Judgements per item")
    items_per_annotator = integer_field("Items per annotator, at most", "Blank: no limit.")
    recruitment = choice_field("How annotators come in", RECRUITMENT, widget=forms.RadioSelect)
    completion_codes__finished = text_field("Completion code: finished")
    completion_codes__no_consent = text_field("Completion code: no consent")
    completion_codes__screened_out = text_field("Completion code: screened out")
    pilot = boolean_field(
        "This is a pilot", "Simulated annotators can fill a pilot, to try the report."
    )

    unit = choice_field(
        "What is judged",
        {"": "As the outputs are", "word": "One word at a time", "sentence": "Whole sentences"},
        "Whole sentences show all of a system's changes at once.",
    )
    candidates_per_system = integer_field(
        "Candidates from each system", "Blank: 10, or 1 when ranking several systems."
    )
    sampling__changed_by_all = boolean_field("Only targets that every system changed")
    sampling__outputs_differ = boolean_field("Only targets with at least two different outputs")
    sampling__per_band = integer_field("Targets from each band", "CASSA took 20 low and 20 high.")
    sampling__band = choice_field(
        "Bands to draw from", {"frequency": "Frequency", "ambiguity": "Ambiguity"}
    )
    sampling__targets = integer_field("Targets in all, at most", "Drawn at random.")

    interface_language = LanguageField(
        label="Language of the annotator's pages",
        help_text="Blank: the dataset's if we have wording in it, else English.",
        required=False,
    )
    instructions = text_field("Instructions", "Blank: ours, in the pages' language.", rows=5)
    wording = YamlField(
        "Your own wording",
        "Replaces any of our phrases, buttons and messages. Paste YAML with the keys that "
        "“lexeval wording” prints, such as script: {next: Onward}.",
    )

    scale = choice_field("Scale", SCALES, "For meaning, fluency and simplicity.")
    remove_questions = forms.MultipleChoiceField(
        label="Questions to leave out",
        required=False,
        choices={name: name.capitalize() for name in get_args(BuiltInName)},
        widget=forms.CheckboxSelectMultiple,
    )

    latin_square = choice_field(
        "Who judges what",
        {"": "Latin square, except in validation", **ALLOCATIONS},
        "In a Latin square nobody sees a sentence twice. A panel needs fewer people, but its "
        "repeats give the original away. Limiting items per annotator splits a panel's work.",
    )
    annotators = integer_field("Annotators available", "You are told if the design needs more.")
    hourly_rate = float_field("Pay per hour", "In any currency, for the estimate.")
    seconds_per_task = float_field("Seconds per task", "Blank: guessed from the sentences' length.")
    lease_minutes = integer_field(
        "Minutes before an idle seat is given away", "Blank: 30, or two weeks with personal links."
    )

    display__text_size = _build_display_field("Text size, in percent", "text_size")
    display__spacing = _build_display_field("Spacing", "spacing")
    display__contrast = _build_display_field("Contrast", "contrast")
    display__read_aloud = choice_field(
        "Reading aloud",
        {"": "Offered", "False": "Not offered"},
        "It uses only voices installed on the annotator's device.",
    )

    consent = text_field(
        "Consent text", "Blank: ours. Put in what your ethics board approved.", rows=5
    )
    preset_comprehension = boolean_field("Ask our comprehension question, with two tries")
    preset_practice = boolean_field("Give our practice tasks, with feedback")

    checks__generated = integer_field(
        "Checks per seat, made from the data", "Ranking and suggestion take written checks only."
    )

    primary_outcome = choice_field(
        "Primary outcome", OUTCOMES, "It decides the report's verdicts.", widget=OutcomeSelect
    )
    primary_question = text_field(
        "Or a question of your own as primary outcome", "The short name of a required scale."
    )
    bands__ambiguity = EdgesField("Ambiguity edges", "Senses at which medium and high start.", 2)
    bands__frequency = EdgesField(
        "Frequency edges", "Lowest, end of low, and highest. Blank: split at the median.", 3
    )
    seed = integer_field("Seed", "The same seed gives the same sample and plan.")

    def __init__(self, data: Any, dataset: Dataset, start: StudySettings, runs: list[Run]) -> None:
        values = _flatten_settings(start.model_dump(mode="json"))
        presets = {f"preset_{key}": values[key] is True for key in ("comprehension", "practice")}
        if values["primary_outcome"] not in OUTCOMES:
            values["primary_question"] = values.pop("primary_outcome")
        super().__init__(data, initial=values | presets | {"runs": runs})
        for name in PROTOCOL_FIELDS.keys() - self.fields.keys():
            setting = StudySettings.model_fields[name]
            self.fields[name] = boolean_field(setting.title or name, setting.description or "")
        self.fields["runs"].queryset = dataset.runs.finished()  # type: ignore[attr-defined]
        values["reword"] = start.model_dump()["reword"]
        self.rows = {path: _make_rows(path, data, values[path]) for path in ROW_LISTS}
        self.settings = start

    def clean(self) -> None:
        if self.errors:
            return
        if not all(rows.is_valid() for rows in self.rows.values() if rows.is_bound):
            raise forms.ValidationError("Correct the entries marked below.")
        try:
            self.settings = StudySettings.model_validate(self._collect_settings())
        except ValidationError as error:
            for problem in error.errors():
                message = problem["msg"].removeprefix("Value error, ")
                message = "This is needed" if problem["type"] == "missing" else message
                if problem["type"] == "string_pattern_mismatch":
                    message = "Use only plain letters and digits, as in the hint"
                self._add_error_at(problem["loc"], f"{message[0].upper()}{message[1:]}.")

    def _collect_settings(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        del values["runs"]
        own_primary, protocol = values.pop("primary_question"), PROTOCOLS.get(values["protocol"])
        if own_primary and protocol and protocol.rates_outputs:
            values["primary_outcome"] = own_primary
        for key in ("comprehension", "practice"):
            values[key] = values.pop(f"preset_{key}")
        for path in self.rows:
            rows = [_nest_settings(row.cleaned_data) for row in self._list_filled_rows(path)]
            values[path] = join_rows(path, rows) or values.get(path)
        settings = _nest_settings(values)
        if settings.get("recruitment") == "prolific":
            settings.setdefault("completion_codes", {})
        else:
            settings.pop("completion_codes", None)
        return settings

    def _list_filled_rows(self, path: str) -> list[forms.Form]:
        rows = self.rows[path]
        return [row for row in rows if row.is_filled()] if rows.is_bound else []

    def _add_error_at(self, location: tuple[int | str, ...], message: str) -> None:
        """Add `message` to the field or row that best matches the pydantic `location`."""
        parts = [part for part in location if part != "own"]
        for size in range(len(parts), 0, -1):
            path = "__".join(map(str, parts[:size]))
            if path in self.fields:
                return self.add_error(path, message)
            if path in self.rows and isinstance(number := next(iter(parts[size:]), None), int):
                row = self._list_filled_rows(path)[number]
                field = "__".join(part for part in parts[size:] if isinstance(part, str))
                row.add_error(field if field in row.fields else None, message)
                message = f"Correct {ROW_LISTS[path].noun} {number + 1} below."
                break
        return self.add_error(None, message)


def _make_rows(path: str, data: Any, value: Any) -> BaseFormSet:
    rows = forms.formset_factory(ROW_LISTS[path].form, extra=0, max_num=MAX_ROWS, absolute_max=100)
    initial = [_flatten_settings(row) for row in list_initial_rows(path, value)]
    is_bound = data is not None and f"{path}-TOTAL_FORMS" in data
    return rows(data, prefix=path) if is_bound else rows(initial=initial, prefix=path)


def _flatten_settings(settings: dict[str, Any]) -> dict[str, Any]:
    inner = {
        f"{key}__{name}": value
        for key, nested in settings.items()
        if isinstance(nested, dict)
        for name, value in nested.items()
    }
    return settings | inner


def _nest_settings(values: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for path, value in values.items():
        if value not in (None, "", []) or path in NULL_WHEN_BLANK:
            outer, _, inner = path.rpartition("__")
            parent = settings.setdefault(outer, {}) if outer else settings
            parent[inner] = value.replace("\r\n", "\n") if isinstance(value, str) else value
    return settings
