from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotations.accounts.researchers import get_researcher
from annotations.datasets.models import Target
from annotations.gold import datasets, files, tallies, verdicts
from annotations.gold.complexity import compute_complexities
from annotations.gold.substitutes import tally_targets
from annotations.protocols.common.gold import TargetGold
from annotations.runs.models import GOLD
from annotations.runs.progress import get_progress
from annotations.studies.models import Item, Study
from annotations.studies.views import get_study
from annotations.web.forms import show_errors
from annotations.web.paging import paginate
from simplifier.differences import mark_span

PAGE_SIZE = 25


class SettlementForm(forms.Form):
    item = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    accepted = forms.NullBooleanField()


@require_safe
def gold(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    context: dict[str, Any] = {"study": study, "simulated": files.is_simulated(study)}
    if study.protocol.complexity_question:
        return render(request, "gold/complexity.html", context | _list_complexities(request, study))
    if study.protocol.yields_gold:
        context["method"] = study.protocol.gold_method
        context["tally"] = tally = tallies.request_gold_tally(study)
        if tally.result:
            page = paginate(request, tally.result["targets"])
            context |= {"page": page, "rows": _build_rows(study, list(page))}
    if (dataset := study.gold_dataset) and not dataset.hidden:
        context["gold_dataset"] = dataset
        if run := dataset.runs.filter(system=GOLD).first():
            context |= {"gold_run": run, "progress": get_progress(run.batch)}
    return render(request, "gold/gold.html", context)


def _list_complexities(request: HttpRequest, study: Study) -> dict[str, Any]:
    page = paginate(request, study.real_items.values_list("pk", flat=True))
    rows = compute_complexities(study, study.real_items.filter(pk__in=list(page)))
    marked = [mark_span(row.target.sentence.text, row.target.start, row.target.end) for row in rows]
    return {"page": page, "rows": list(zip(marked, rows, strict=True))}


def _build_rows(study: Study, ids: list[int]) -> list[tuple[list[str], TargetGold]]:
    judged = tally_targets(study, study.real_items.filter(target__in=ids))
    targets = Target.objects.filter(pk__in=list(judged)).select_related("sentence")
    return [(mark_span(t.sentence.text, t.start, t.end), judged[t.pk]) for t in targets]


@require_safe
def disagreements(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    if not verdicts.has_verdicts(study):
        return redirect("gold:detail", pk)
    tally, show = tallies.request_dispute_tally(study), request.GET.get("show", "disputed")
    context = {"study": study, "simulated": files.is_simulated(study), "show": show, "tally": tally}
    if tally.result:
        disputes, real = tallies.Disputes(study, tally.result), study.real_items
        ids = real.values_list("pk", flat=True) if show == "all" else disputes.select(show)
        page = paginate(request, ids, PAGE_SIZE)
        items = Item.objects.filter(pk__in=list(page))
        contents = [item.content for item in items]
        rows = list(zip(contents, verdicts.list_verdicts(study, items), strict=True))
        context |= {"disputes": disputes, "page": page, "rows": rows}
    return render(request, "gold/disagreements.html", context)


@require_POST
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    study, form = get_study(request, pk), SettlementForm(request.POST)
    url = reverse("gold:disagreements", args=[pk], query=request.GET)
    if not form.is_valid():
        messages.error(request, "Choose a candidate to settle.")
        return redirect(url)
    with show_errors(request):
        verdicts.settle_verdict(study, by=get_researcher(request), **form.cleaned_data)
    return redirect(f"{url}#item-{form.cleaned_data['item']}")


@require_safe
def download(request: HttpRequest, pk: int, layout: str) -> HttpResponseBase:
    study = get_study(request, pk)
    with show_errors(request):
        return files.download_gold(study, layout)
    return redirect("gold:detail", pk)


@require_POST
def create_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    with show_errors(request):
        datasets.start_gold_dataset(study)
    return redirect("gold:detail", pk)
