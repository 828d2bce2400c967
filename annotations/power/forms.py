"""The power analysis form."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from annotations.power.forecasts import PowerQuestion
from annotations.statistics.assumptions import Assumptions, list_assumption_names
from annotations.statistics.power import POWER
from annotations.statistics.simulation import Design
from annotations.studies.models import Study
from simplifier.errors import validate


def get_difference_unit(design: Design) -> str:
    """Return the unit in which the page gives the differences of `design`."""
    if design.compares_shares:
        return "points"
    if design.is_logarithm:
        return "log units"
    return "places" if design.ranking else "scale points"


class PowerForm(forms.Form):
    """Takes points and percentages, and converts them to proportions."""

    def __init__(
        self, data: Any, pilots: QuerySet[Study], design: Design, previous: dict[str, Any]
    ) -> None:
        self.scale = 100 if design.compares_shares else 1
        self.assumption_names = list_assumption_names(design)
        super().__init__(data, initial=self._get_initial(previous))
        self.fields["difference"] = forms.FloatField(
            label=f"Difference to detect, in {get_difference_unit(design)} (optional)",
            help_text="Give one to learn how many sentences it takes.",
            min_value=0.001 * self.scale,
            max_value=100,
            required=False,
        )
        self.fields["power"] = forms.IntegerField(
            label="Power, in percent",
            help_text="The chance of finding a difference that is really there.",
            min_value=50,
            max_value=99,
        )
        self.fields["pilot"] = forms.ModelChoiceField(
            pilots,
            empty_label="None",
            help_text="A judged study with this protocol, to take the assumptions from.",
            required=False,
        )
        for name in self.assumption_names:
            info = Assumptions.model_fields[name]
            lowest, highest = info.metadata
            self.fields[name] = forms.FloatField(
                label=info.title,
                help_text=f"{info.description} From {lowest.ge} to {highest.le}.",
                min_value=lowest.ge,
                max_value=highest.le,
                required=False,
            )

    def _get_initial(self, previous: dict[str, Any]) -> dict[str, Any]:
        difference = previous.get("difference")
        return previous.get("assumptions", {}) | {
            "difference": difference and f"{difference * self.scale:g}",
            "power": round(100 * previous.get("power", POWER)),
            "pilot": previous.get("pilot"),
        }

    @property
    def assumptions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.assumption_names]

    @property
    def has_assumptions(self) -> bool:
        return any(field.value() not in (None, "") for field in self.assumptions)

    def read_question(self) -> PowerQuestion:
        """Return the validated request for the cleaned data."""
        values = self.cleaned_data
        stated = {k: values[k] for k in self.assumption_names if values[k] is not None}
        question = {
            "difference": values["difference"] and values["difference"] / self.scale,
            "power": values["power"] / 100,
            "pilot": values["pilot"] and values["pilot"].pk,
            "assumptions": stated,
        }
        return validate(PowerQuestion, question)
