"""The monitor page and its actions."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotations.questionnaires import links, monitoring
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.prolific import apply_submissions
from annotations.questionnaires.quality_control import exclude_annotator, include_annotator
from annotations.questionnaires.seats import has_open_tasks, release_seat
from annotations.questionnaires.simulation import start_simulation
from annotations.studies.views import get_study
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate
from annotations.web.uploads import read_source


class SubmissionsForm(forms.Form):
    file = forms.FileField(
        label="Prolific's export",
        help_text="Only its columns Submission id, Participant id and Status are read. "
        "The file is not stored.",
    )


def _describe_seat(annotator: Annotator) -> str:
    if not has_open_tasks(annotator.seat_id):
        return "Their seat has no open tasks."
    if annotator.study.config.is_crowd:
        return "Their seat is open to the next arrival."
    return f"Seat {annotator.seat.number} is open again, and the overview has its new link."


@require_safe
def monitor(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    page = paginate(request, monitoring.list_annotators(study))
    metrics = monitoring.get_quality_metrics(study, list(page))
    context = {
        "study": study,
        "page": page,
        "progress": monitoring.measure_progress(study),
        "rows": [(annotator, metrics[annotator.pk]) for annotator in page],
        "flags": monitoring.list_flags(study).count(),
    }
    return render(request, "questionnaires/monitor.html", context)


@require_safe
def flags(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    page = paginate(request, monitoring.list_flags(study))
    return render(request, "questionnaires/flags.html", {"study": study, "page": page})


@require_POST
def review(request: HttpRequest, pk: int, annotator_pk: int) -> HttpResponse:
    annotator = get_object_or_404(get_study(request, pk).annotators, pk=annotator_pk)
    with show_errors(request):
        match request.POST.get("action"):
            case "exclude":
                exclude_annotator(annotator)
                messages.success(request, f"{annotator} is excluded. {_describe_seat(annotator)}")
            case "include":
                include_annotator(annotator)
                messages.success(request, f"{annotator}'s judgements count again.")
            case "release":
                release_seat(annotator)
                messages.success(
                    request, f"{annotator}'s answers still count. {_describe_seat(annotator)}"
                )
            case "erase":
                erase_annotators([annotator])
                messages.success(
                    request, f"{annotator}'s answers are erased. {_describe_seat(annotator)}"
                )
    return redirect(reverse("questionnaires:monitor", args=[pk], query=request.GET))


@require_get_or_post
def upload_submissions(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    form = SubmissionsForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form, "file"):
            result = apply_submissions(study, *read_source(form.cleaned_data))
            messages.success(
                request,
                f"Erased: {', '.join(result.erased) or 'nobody'}. "
                f"Handed over: {', '.join(result.released) or 'nobody'}. "
                f"Unchanged: {result.unchanged:,}. Not in this study: {result.unmatched:,}.",
            )
            return redirect("questionnaires:monitor", pk)
    return render(request, "questionnaires/submissions.html", {"study": study, "form": form})


@never_cache
@require_safe
def download_links(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return links.download_links(get_study(request, pk), request)


@require_POST
def simulate(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        count = start_simulation(study)
        if count is None:
            messages.success(request, "Simulated annotators are filling the seats.")
        else:
            messages.success(request, f"Stored {count:,} simulated judgements.")
    return redirect("questionnaires:monitor", pk)
