from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotations.datasets.views import get_dataset
from annotations.runs import progress
from annotations.runs.forms import BatchForm
from annotations.runs.launching import launch_batch, launch_comparison
from annotations.runs.models import Batch
from annotations.runs.views.outputs import build_outputs_context
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from simplifier.systems import list_comparisons


def get_batch(request: HttpRequest, pk: int) -> Batch:
    """Return the batch `pk` if the user of `request` may see it, or raise 404."""
    return get_object_or_404(Batch.objects.visible_to(request.user), pk=pk)


@require_get_or_post
def create_batch(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    if "comparison" in request.POST:
        return redirect(launch_comparison(dataset, request.POST["comparison"]))
    form = BatchForm(get_post_data(request), dataset)
    if form.is_valid():
        with show_errors(form):
            return redirect(launch_batch(dataset, form.build_specs(), form.build_identifier()))
    comparisons = list(list_comparisons(dataset.language).items())
    context = {"dataset": dataset, "form": form, "comparisons": comparisons}
    return render(request, "runs/batch_create.html", context)


@require_safe
def show_batch(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_batch(request, pk)
    state, runs = progress.get_progress(batch), list(batch.runs.all())
    context = {"dataset": batch.dataset, "batch": batch, "progress": state, "runs": runs}
    if not state.pending:
        context |= build_outputs_context(request, batch.dataset, runs)
    return render(request, "runs/batch.html", context)


@require_POST
def cancel_batch(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_batch(request, pk)
    progress.cancel_batch(batch)
    return redirect(batch)


@require_POST
def retry_batch(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_batch(request, pk)
    progress.retry_batch(batch)
    return redirect(batch)
