"""The report's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotations.reports import band_thresholds, cache
from annotations.reports.data.causes import CAUSES
from annotations.reports.drilldown.filters import ALL_ITEMS, ItemFilter
from annotations.reports.drilldown.output_rows import list_vote_keys
from annotations.reports.drilldown.queries import ReportEntries
from annotations.reports.drilldown.reviews import (
    NoteConflictError,
    ReviewInput,
    list_tags,
    merge_review,
)
from annotations.reports.forms import EdgesForm, FilterForm, list_hidden_filters
from annotations.reports.render.downloads import send_download
from annotations.reports.render.html import render_body
from annotations.studies.views import get_study
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate
from simplifier.errors import InputError, validate

ENTRIES_PER_PAGE = 20


@require_get_or_post
def show_report(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    if request.method == "POST":
        cache.retry_report(study)
        return redirect("reports:report", pk)
    context: dict[str, Any] = {"study": study}
    if not study.is_draft:
        context["state"] = state = cache.request_report(study)
        if state.readable:
            context["report"] = report = state.read_report()
            context["files_url"] = files_url = reverse("reports:report", args=[pk]) + "files/"
            context["body"] = render_body(report, reverse("reports:items", args=[pk]), files_url)
    return render(request, "reports/report.html", context)


@require_safe
def download_file(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    """A file of the report as its page shows it."""
    state = cache.request_report(get_study(request, pk))
    if not state.readable:
        return redirect("reports:report", pk)
    return send_download(state.read_report(), state.read_pairs, name, "free_text" in request.GET)


@require_safe
def list_items(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    if study.is_draft or not (state := cache.request_report(study)).readable:
        return redirect("reports:report", pk)
    criteria, problem = ALL_ITEMS, ""
    try:
        criteria = _parse_filter(request)
        entries = ReportEntries(state, criteria)
    except InputError as error:
        problem, entries = str(error), ReportEntries(state, ALL_ITEMS)
    tags = sorted({tag for tag, _ in list_tags(study)})
    choices: dict[str, list[Any]] = {
        "systems": entries.list_systems(),
        "bands": entries.list_bands(),
        "tags": tags,
    }
    context = {
        "study": study,
        "problem": problem,
        "stale": not state.current,
        "hidden_filters": list_hidden_filters(criteria),
        "form": FilterForm(criteria, choices | {"outcomes": list_vote_keys(entries.index)}),
        "page": paginate(request, [] if problem else entries, ENTRIES_PER_PAGE),
        "systems": choices["systems"],
        "known_tags": list(dict.fromkeys([*tags, *CAUSES.values()])),
        "simulated": study.annotators.filter(simulated=True).exists(),
    }
    return render(request, "reports/items.html", context)


def _parse_filter(request: HttpRequest) -> ItemFilter:
    params = {key: value for key, value in request.GET.items() if value}
    if in_band := request.GET.get("in_band"):
        params["by"], _, params["band"] = in_band.partition("\t")
    return validate(ItemFilter, params)


@require_POST
def review_output(request: HttpRequest, pk: int) -> HttpResponse:
    """Save a candidate's tags and note. Invalid input is redisplayed as typed."""
    study, posted = get_study(request, pk), request.POST
    fields: dict[str, Any] = {
        "target": posted.get("target", ""),
        "system": posted.get("system", ""),
        "position": posted.get("position", 1),
        "tags": [tag for tag in posted.getlist("tags") if tag.strip()],
        # Browsers submit a line break as two characters.
        "note": posted.get("note", "").replace("\r\n", "\n"),
    }
    base: dict[str, Any] = {
        "base_tags": posted.getlist("base_tags"),
        "base_note": posted.get("base_note", ""),
    }
    number = posted.get("place", "")
    url = f"{reverse('reports:items', args=[pk])}?{request.GET.urlencode()}#entry-{number}"
    try:
        merge_review(study, validate(ReviewInput, fields), **base)
    except InputError as error:
        context = {"study": study, "review": fields, "entry_number": number, "back": url, **base}
        if isinstance(error, NoteConflictError):
            context["base_note"] = context["other_note"] = error.stored_note
        return render(request, "reports/review.html", context | {"problem": str(error)})
    return redirect(url)


@require_get_or_post
def edit_edges(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    form = EdgesForm(
        get_post_data(request),
        band_thresholds.load_edges(study),
        band_thresholds.list_numeric_columns(study),
    )
    if form.is_valid():
        with show_errors(form):
            band_thresholds.set_edges(study, form.get_edges())
            return redirect(reverse("reports:report", args=[pk]) + "#bands")
    return render(request, "reports/edges.html", {"study": study, "form": form})
