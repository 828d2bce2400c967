"""The questionnaire as an annotator sees it, for the researcher. It stores nothing."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_POST

from annotations.datasets.views import get_dataset
from annotations.questionnaires.task_payloads import build_task_payload
from annotations.questionnaires.views.pages import PageRenderer
from annotations.studies.drafts import prepare_draft
from annotations.studies.forms.study import StudyForm
from annotations.studies.launching import preview_tasks
from annotations.studies.models import Item, Study
from annotations.studies.settings import StudySettings
from annotations.studies.views import get_study
from annotations.web.forms import show_errors

MAX_PREVIEW_TASKS = 100


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_study(request, pk)
    steps = ["consent", "background", "instructions", "tasks", "finished"]
    if not study.wording.background:
        steps.remove("background")
    if request.method == "POST":
        next_steps = {
            "consent": steps[1],
            "decline": "no_consent",
            "background": "instructions",
            "start": "tasks",
            "finish": "finished",
        }
        step = next_steps.get(request.POST.get("action", ""), "consent")
        return redirect(f"{request.path}?step={step}")
    pages = PageRenderer(request, study, previewed=study, steps=steps)
    match request.GET.get("step"):
        case "background":
            return pages.render_background()
        case "instructions":
            return pages.render_instructions()
        case "tasks":
            return _render_tasks(pages, study)
        case "finished" | "no_consent" as ending:
            return pages.render_message(ending)
    return pages.render_consent()


def _render_tasks(pages: PageRenderer, study: Study) -> HttpResponse:
    tasks = [
        build_task_payload(task.item, task.order, position, study.wording)
        for position, task in enumerate(preview_tasks(study)[:MAX_PREVIEW_TASKS])
    ]
    return pages.render_tasks(state=Study.Status.OPEN, total=len(tasks), position=0, tasks=tasks)


@require_POST
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]  # Typed without URL arguments.
def preview_task(request: HttpRequest, pk: int) -> HttpResponse:
    """Render one task for the posted study form of dataset `pk`, for that form's frame."""
    study, initial = Study(dataset=get_dataset(request, pk)), StudySettings(name="Preview")
    data = request.POST.copy()
    # These do not affect a task, and may still be incomplete.
    data["name"], data["recruitment"] = initial.name, initial.recruitment
    form = StudyForm(data, study.dataset, initial, [])
    if form.is_valid():
        with show_errors(form):
            item_set = prepare_draft(study, form.cleaned_data["runs"], form.settings)
            example = study.protocol.build_written_content(study.wording.example)
            item = Item(content=item_set.items[0].content if item_set else example)
            order = list(range(len(item.content["options"])))
            return PageRenderer(request, study).render_tasks(
                state=Study.Status.OPEN,
                total=1,
                practice=0,
                position=0,
                tasks=[build_task_payload(item, order, 0, study.wording)],
            )
    return render(request, "questionnaires/preview_errors.html", {"form": form})
