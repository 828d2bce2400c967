from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from annotations.accounts.researchers import get_researcher
from annotations.datasets.highlighting import mark_changes, mark_spans
from annotations.datasets.models import Dataset
from annotations.datasets.views import get_dataset
from annotations.runs.corrections import correct_output, get_uncorrected
from annotations.runs.downloads import download_outputs, list_formats
from annotations.runs.forms import CorrectionForm
from annotations.runs.models import Output, Run
from annotations.runs.progress import delete_run
from annotations.runs.provenance import collect_notes
from annotations.runs.side_by_side import align_outputs, count_outputs
from annotations.runs.specs import MAX_RUNS_PER_BATCH
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate

SENTENCES_PER_PAGE = 20


def get_run(request: HttpRequest, pk: int) -> Run:
    """Return the run `pk` if the user of `request` may see it, or raise 404."""
    return get_object_or_404(Run.objects.visible_to(request.user), pk=pk)


def build_outputs_context(
    request: HttpRequest, dataset: Dataset, runs: list[Run]
) -> dict[str, Any]:
    """Return the context of `runs/_outputs.html` for `request`'s page of `runs` on `dataset`."""
    sentences = dataset.sentences.all()
    if "failed" in request.GET:
        failed = Output.objects.filter(run__in=runs).exclude(error="")
        sentences = sentences.filter(pk__in=failed.values("sentence"))
    page = paginate(request, sentences, SENTENCES_PER_PAGE)
    counts = count_outputs(runs)
    return {
        "dataset": dataset,
        "runs": runs,
        "run_query": urlencode({"run": [run.pk for run in runs]}, doseq=True),
        "counts": counts,
        "finished": [row.run for row in counts if row.progress.status == "done"],
        "failures": sum(row.failed for row in counts),
        "remarks": collect_notes(runs),
        "page": page,
        "blocks": align_outputs(runs, list(page)),
    }


@require_safe
def list_runs(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    page = paginate(request, dataset.runs.order_by("-batch_id", "pk"))
    context = {"dataset": dataset, "page": page, "counts": count_outputs(list(page))}
    return render(request, "runs/list.html", context)


@require_safe
def compare_runs(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    selected = set(request.GET.getlist("run"))
    runs = [run for run in dataset.runs.all() if str(run.pk) in selected][:MAX_RUNS_PER_BATCH]
    if not runs:
        messages.error(request, "Tick the runs that you want to see side by side.")
        return redirect("runs:list", pk)
    return render(request, "runs/compare.html", build_outputs_context(request, dataset, runs))


@require_safe
def show_run(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_run(request, pk)
    formats = list_formats(run).items()
    context = {"run": run, "formats": formats, "options": list(run.options.items())}
    return render(
        request, "runs/run.html", context | build_outputs_context(request, run.dataset, [run])
    )


@require_safe
def download_run(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return download_outputs(get_run(request, pk), request.GET.get("format", "tsv"))


@require_POST
def remove_run(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_run(request, pk)
    with show_errors(request):
        delete_run(run)
        messages.success(request, f"“{run}” was deleted.")
    return redirect("runs:list", run.dataset_id)


@require_get_or_post
def show_output(request: HttpRequest, pk: int) -> HttpResponse:
    output = get_object_or_404(Output, pk=pk, run__in=Run.objects.visible_to(request.user))
    original, target = output.sentence.text, output.target
    initial = {"substitute": output.substitute, "text": output.text or original}
    form = CorrectionForm(get_post_data(request), initial=initial)
    if target is None:
        del form.fields["substitute"]
    if form.is_valid():
        with show_errors(form):
            correct_output(output, get_researcher(request), *_read_edit(request, form, output))
            messages.success(request, "Saved. Studies made from now on show it like this.")
            return redirect(output)
    context = {
        "dataset": output.run.dataset,
        "output": output,
        "original": mark_spans(original, [(target.start, target.end)] if target else []),
        "rewritten": mark_changes(original, output.text),
        "corrections": output.corrections.select_related("researcher"),
        "form": form,
    }
    return render(request, "runs/output.html", context)


def _read_edit(
    request: HttpRequest, form: CorrectionForm, output: Output
) -> tuple[str | None, str | None]:
    if "undo" in request.POST:
        return get_uncorrected(output)
    text = form.cleaned_data["text"] if "text" in form.changed_data else None
    return form.cleaned_data.get("substitute"), text
