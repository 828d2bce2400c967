from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotations.datasets.views import get_dataset
from annotations.protocols import PROTOCOLS
from annotations.protocols.common.content import MAX_OPTIONS
from annotations.studies import drafts, launching
from annotations.studies.estimates import estimate_study
from annotations.studies.forms.actions import StudyFileForm, TopUpForm
from annotations.studies.forms.layout import build_sections
from annotations.studies.forms.study import StudyForm
from annotations.studies.models import Study
from annotations.studies.settings import StudySettings
from annotations.studies.study_file import create_from_upload, download_study_file
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate
from annotations.web.uploads import read_source


def get_study(request: HttpRequest, pk: int) -> Study:
    return get_object_or_404(_select_studies(request), pk=pk)


def _select_studies(request: Any) -> QuerySet[Study]:
    return Study.objects.visible_to(request.user).select_related("dataset", "job")


@require_safe
def list_studies(request: HttpRequest) -> HttpResponse:
    page = paginate(request, _select_studies(request))
    return render(request, "studies/list.html", {"page": page})


@require_get_or_post
def create(request: HttpRequest, pk: int) -> HttpResponse:
    """The query string can preset `protocol`, each `run`, and `candidates_only` to rank gold."""
    dataset = get_dataset(request, pk)
    chosen = request.GET.getlist("run")
    runs = [run for run in dataset.runs.finished() if not chosen or str(run.pk) in chosen]
    initial = StudySettings(name=drafts.suggest_name(dataset.owner, dataset.name))
    form = StudyForm(get_post_data(request), dataset, initial, runs)
    default = next(name for name, each in PROTOCOLS.items() if runs or not each.requires_systems)
    form.initial["protocol"] = request.GET.get("protocol", default)
    if "candidates_only" in request.GET:
        form.initial.update(rank_original=False, candidates_per_system=MAX_OPTIONS)
    if form.is_valid():
        with show_errors(form):
            return redirect(drafts.create_study(dataset, form.cleaned_data["runs"], form.settings))
    context = {"dataset": dataset, "form": form, "sections": build_sections(form)}
    return render(request, "studies/form.html", context)


@require_get_or_post
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    form = StudyFileForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form, "file"):
            return redirect(create_from_upload(dataset, *read_source(form.cleaned_data)))
    return render(request, "studies/upload.html", {"dataset": dataset, "form": form})


@require_get_or_post
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    if not study.is_draft:
        messages.info(request, "This study is launched, so it is frozen. Clone it to make changes.")
        return redirect(study)
    form = StudyForm(get_post_data(request), study.dataset, study.config, list(study.runs.all()))
    if form.is_valid():
        with show_errors(form):
            drafts.edit_study(study, form.cleaned_data["runs"], form.settings)
            return redirect(study)
    sections = build_sections(form)
    context = {"dataset": study.dataset, "study": study, "form": form, "sections": sections}
    return render(request, "studies/form.html", context)


@never_cache
@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    context: dict[str, Any] = {"study": study}
    if not study.is_preparing:
        context |= {"estimate": estimate_study(study), "top_up": TopUpForm()}
    return render(request, "studies/detail.html", context)


@require_safe
def items(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    page = paginate(request, study.items.prefetch_related("credits__run"))
    return render(request, "studies/items.html", {"study": study, "page": page})


@require_POST
def launch(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        launching.launch_study(study)
    return redirect(study)


@require_POST
def set_status(request: HttpRequest, pk: int, status: Study.Status) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        launching.set_status(study, status)
    return redirect(study)


@require_POST
def top_up(request: HttpRequest, pk: int) -> HttpResponse:
    study, form = get_study(request, pk), TopUpForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Add from 1 to 1,000 judgements per item.")
        return redirect(study)
    with show_errors(request):
        data = form.cleaned_data
        launching.top_up(study, data["judgements_per_item"], data["group"] or None)
        messages.success(request, "The new seats come after the earlier ones.")
    return redirect(study)


@require_POST
def clone(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        return redirect(drafts.clone_study(study))
    return redirect(study)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        drafts.delete_study(study)
        messages.success(request, f"The draft “{study}” was deleted.")
        return redirect("studies:list")
    return redirect(study)


@require_safe
def download_file(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return download_study_file(get_study(request, pk))
