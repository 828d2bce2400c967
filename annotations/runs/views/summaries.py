from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotations.datasets.views import get_dataset
from annotations.runs.coverage import request_coverage
from annotations.runs.leaderboard import has_scored_runs, request_leaderboard
from annotations.runs.score_tables import build_leaderboard_context
from annotations.web.forms import require_get_or_post


@require_get_or_post
def show_leaderboard(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    context: dict[str, object] = {"dataset": dataset}
    if has_scored_runs(dataset):
        context["job"] = job = request_leaderboard(dataset, refresh=request.method == "POST")
        context |= build_leaderboard_context(job.result) if job.result else {}
    if request.method == "POST":
        return redirect("runs:leaderboard", pk)
    return render(request, "runs/leaderboard.html", context)


@require_get_or_post
def show_coverage(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    job = request_coverage(dataset, refresh=request.method == "POST")
    if request.method == "POST":
        return redirect("runs:coverage", pk)
    rows = [
        (label, ["undefined" if share is None else f"{share:.1%}" for share in shares])
        for label, shares in (job.result["rows"] if job.result else [])
    ]
    return render(request, "runs/coverage.html", {"dataset": dataset, "job": job, "rows": rows})
