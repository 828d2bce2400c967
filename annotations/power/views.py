"""The power analysis page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotations.accounts.researchers import get_researcher
from annotations.power import forecasts
from annotations.power.designs import build_design
from annotations.power.forms import PowerForm, get_difference_unit
from annotations.statistics.assumptions import Assumptions
from annotations.statistics.simulation import Design
from annotations.studies.views import get_study
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from simplifier.errors import InputError


@require_get_or_post
def power(request: HttpRequest, pk: int) -> HttpResponse:
    study, researcher = get_study(request, pk), get_researcher(request)
    context: dict[str, Any] = {"study": study}
    try:
        design = build_design(study)
    except InputError as error:
        return render(request, "power/power.html", context | {"problem": error})
    job = forecasts.find_forecast(study)
    pilots = forecasts.list_pilots(study, researcher)
    previous = job.arguments["asked"] if job else {}
    form = PowerForm(get_post_data(request), pilots, design, previous)
    if form.is_valid():
        with show_errors(form):
            forecasts.start_forecast(study, researcher, form.read_question())
            return redirect("power:forecast", pk)
    if job and job.result:
        context |= _build_context(forecasts.PowerForecast.model_validate(job.result), design)
    context |= {"design": design, "form": form, "job": job}
    return render(request, "power/power.html", context)


def _build_context(forecast: forecasts.PowerForecast, design: Design) -> dict[str, Any]:
    if forecast.design != design:
        return {"outdated": True}

    def format_difference(difference: float | None) -> str:
        if difference is None:
            return ""
        size = f"{100 * difference:.1f}" if design.compares_shares else f"{difference:.2f}"
        return f"{size} {get_difference_unit(design)}"

    return {
        "forecast": forecast,
        "power": f"{forecast.power:.0%}",
        "smallest": format_difference(forecast.smallest_difference),
        "requested": format_difference(forecast.difference),
        "largest": format_difference(forecast.largest_difference),
        "is_impossible": (forecast.difference or 0) > forecast.largest_difference,
        "assumptions": [
            (Assumptions.model_fields[name].title, f"{value:g}", forecast.sources[name])
            for name, value in forecast.assumptions
            if name in forecast.sources
        ],
    }
