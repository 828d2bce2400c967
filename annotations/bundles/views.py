"""The pages that download and import bundles."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotations.accounts.researchers import get_researcher
from annotations.bundles import export_jobs, import_jobs
from annotations.bundles.judgement_table import send_judgement_table
from annotations.reports.cache import retry_report
from annotations.reports.data.privacy import Disclosure
from annotations.studies.models import Study
from annotations.studies.views import get_study
from annotations.web.forms import get_post_data, require_get_or_post, show_errors


class ImportForm(forms.Form):
    bundle = forms.FileField(
        help_text="The zip file from a report’s “Whole bundle” button.",
        widget=forms.FileInput(attrs={"accept": ".zip"}),
    )
    name = forms.CharField(required=False, help_text="Leave it empty to keep the study’s name.")


@require_safe
def download_bundle(request: HttpRequest, pk: int) -> HttpResponseBase:
    """With `?last`, send the last completed bundle: in a busy study, none is ever current."""
    study, disclosure = get_study(request, pk), _read_disclosure(request)
    cache = export_jobs.get_cache(study, disclosure)
    completed = cache.get_last_completed() if "last" in request.GET else None
    bundle = completed or export_jobs.request_bundle(study, disclosure)
    if bundle.ready:
        return export_jobs.send_bundle(study, bundle)
    query = {name: "on" for name, is_set in asdict(disclosure).items() if is_set}
    return redirect(reverse("bundles:progress", args=[pk], query=query))


@require_safe
def download_judgements(request: HttpRequest, pk: int) -> HttpResponseBase:
    return send_judgement_table(get_study(request, pk), _read_disclosure(request).free_text)


def _read_disclosure(request: HttpRequest) -> Disclosure:
    return Disclosure("background" in request.GET, "free_text" in request.GET)


@require_get_or_post
def follow_bundle(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    if request.method == "POST":
        retry_report(study)
    bundle = export_jobs.get_cache(study, _read_disclosure(request)).get_latest()
    if bundle is None:
        return redirect(reverse("reports:report", args=[pk]) + "#downloads")
    if request.method == "POST":
        return redirect(request.get_full_path())
    return render(request, "bundles/export.html", {"study": study, "bundle": bundle})


@require_get_or_post
def import_study(request: HttpRequest) -> HttpResponse:
    owner, form = get_researcher(request), ImportForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form):
            given = form.cleaned_data
            received = import_jobs.receive_bundle(given["bundle"], owner, given["name"])
            if not isinstance(received, Study):
                return redirect("bundles:import")
            messages.success(request, "The bundle is imported, and gives the same numbers.")
            return redirect("reports:report", received.pk)
    latest = import_jobs.list_imports(owner).first()
    return render(request, "bundles/import.html", {"form": form, "latest": latest})
