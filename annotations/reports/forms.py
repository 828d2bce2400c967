"""Forms for band edges and the items filter."""

from collections.abc import Iterable
from typing import Any

from django import forms

from annotations.reports.data.bands import EDGE_COUNTS, Edges, check_edges
from annotations.reports.data.causes import CAUSES
from annotations.reports.drilldown.filters import AMONG, VIEWS, ItemFilter
from annotations.web.forms import show_errors

# Conditions that a cell's link can set, but that the filter form has no field for.
HIDDEN_FILTERS = {
    "item": "item {}",
    "scored": "counted in “{}”",
    "judged": "judged by {} or more",
    "among": "{}",
    "first": "with the {} first",
    "group": "group {}",
    "position": "candidate {}",
    "question": "on {}",
    "answer": "answered “{}”",
    "annotator": "judged by {}",
    "second_annotator": "and by {}",
}


class NumbersField(forms.Field):
    """Space-separated numbers. A comma inside a number is ambiguous, so it is rejected."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else " ".join(f"{n:.15g}" for n in value or [])

    def to_python(self, value: Any) -> list[float]:
        try:
            return [float(part.rstrip(",;")) for part in (value or "").split()]
        except ValueError:
            message = "Give numbers separated by spaces, with a point for decimals: 1.5 2000."
            raise forms.ValidationError(message) from None


class EdgesForm(forms.Form):
    ambiguity = NumbersField(
        help_text="Two mean numbers of senses. With “2 3”, medium starts at 2 and high at 3."
    )
    frequency = NumbersField(
        help_text="Three counts. With “40 2000 1300000”, low is 40 to 2,000 and high is above "
        "that, up to 1,300,000. Empty: the median, or those edges for Google Books counts."
    )
    words_changed = NumbersField(
        help_text="Each number starts a band. “2 4” gives 1, 2 to 3, and 4 or more."
    )

    def __init__(self, data: Any, edges: Edges, columns: list[str]) -> None:
        super().__init__(data, initial=edges.model_dump())
        self.columns = {f"column_{number}": name for number, name in enumerate(columns)}
        for key, name in self.columns.items():
            self.fields[key] = NumbersField(
                label=f"The column “{name}”",
                help_text="Each number starts a new band. Empty: the median.",
                initial=edges.columns.get(name),
            )

    def clean(self) -> None:
        for name, values in list(self.cleaned_data.items()):
            if values:
                with show_errors(self, name):
                    check_edges(name, values)
                    if name in EDGE_COUNTS and values != sorted(values):
                        self.add_error(name, "Give the lowest first: the edges must rise.")

    def get_edges(self) -> dict[str, Any]:
        """Return the non-empty fields as input for `Edges`."""
        values = {key: numbers for key, numbers in self.cleaned_data.items() if numbers}
        columns = {name: values.pop(key) for key, name in self.columns.items() if key in values}
        return values | {"columns": columns}


class FilterForm(forms.Form):
    """Only renders the filter. `ItemFilter` validates it, for both the page and the API."""

    def __init__(self, criteria: ItemFilter, choices: dict[str, list[Any]]) -> None:
        initial = criteria.model_dump(exclude_none=True)
        if criteria.by and criteria.band:
            initial["in_band"] = f"{criteria.by}\t{criteria.band}"
        super().__init__(initial=initial, label_suffix="")
        views = {
            k: v
            for k, v in VIEWS.items()
            if k != "simpler_not_same" or "meaning" in choices["outcomes"]
        }
        self._add_field("system", "System", _to_choices(choices["systems"]))
        self._add_field("view", "Show", views.items())
        self._add_field("other", "Other system", _to_choices(choices["systems"]), "None")
        self._add_field(
            "in_band", "Band", [(f"{by}\t{band}", f"{by}: {band}") for by, band in choices["bands"]]
        )
        self._add_field("cause", "Suggested cause", CAUSES.items())
        self._add_field("tag", "Tag", _to_choices(choices["tags"]))
        self._add_field(
            "outcome",
            "Accepted means",
            _to_choices(choices["outcomes"][1:]),
            choices["outcomes"][0],
        )
        self.fields["votes"] = forms.IntegerField(
            label="Accepted by exactly", min_value=0, required=False
        )

    def _add_field(self, name: str, label: str, choices: Iterable[Any], empty: str = "Any") -> None:
        if choices := list(choices):
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", empty), *choices], required=False
            )


def _to_choices(names: list[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def list_hidden_filters(criteria: ItemFilter) -> list[tuple[str, object, str]]:
    """Return the name, value and label of each of `HIDDEN_FILTERS` that `criteria` sets."""
    values = criteria.model_dump(exclude_none=True)
    labels = values | {
        "among": criteria.among and AMONG[criteria.among],
        "scored": (criteria.scored or "").replace("_", " "),
    }
    return [
        (name, values[name], pattern.format(labels[name]))
        for name, pattern in HIDDEN_FILTERS.items()
        if name in values
    ]
