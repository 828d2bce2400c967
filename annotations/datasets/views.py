from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotations.accounts.researchers import get_researcher
from annotations.datasets import drafts, ownership
from annotations.datasets.downloads import download_dataset
from annotations.datasets.forms import CollaboratorForm, DatasetForm, DatasetReadingForm, RenameForm
from annotations.datasets.highlighting import mark_spans
from annotations.datasets.models import Dataset, Draft, Target
from annotations.datasets.previews import FileSummary, PreviewView
from annotations.datasets.storage import to_record
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate
from simplifier.io import SentenceRecord


def get_dataset(request: HttpRequest, pk: int) -> Dataset:
    """Return the dataset `pk` if the user of `request` may see it, or raise 404."""
    return get_object_or_404(Dataset.objects.visible_to(request.user), pk=pk)


@require_safe
def list_datasets(request: HttpRequest) -> HttpResponse:
    datasets = Dataset.objects.visible_to(request.user).select_related("owner")
    return render(request, "datasets/list.html", {"page": paginate(request, datasets)})


@require_get_or_post
def create_dataset(request: HttpRequest) -> HttpResponse:
    form = DatasetForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form):
            draft = DatasetPreviewView.create_draft(request, form.cleaned_data)
            return redirect("datasets:preview", draft.pk)
    return render(request, "datasets/create.html", {"form": form})


class DatasetPreviewView(PreviewView):
    kind = Draft.Kind.DATASET
    template_name = "datasets/preview.html"
    form_class = DatasetReadingForm

    @classmethod
    def summarize_file(cls, draft: Draft) -> FileSummary:
        content = drafts.read_draft(draft)
        preview = drafts.preview_dataset(draft.name, draft.language, content)
        draft.options["sentence_per_line"] = content.sentence_per_line
        dataset, details = preview.dataset, preview.model_dump(mode="json")
        counts = {
            "Sentences": dataset.sentence_count,
            "Documents": dataset.document_count,
            "Targets": dataset.target_count,
            "Targets with gold": dataset.gold_count,
        }
        if dataset.reference_count:
            counts["References per sentence"] = dataset.reference_count
        return FileSummary(content.mapping, content.encoding, counts, dataset.notes, details)

    def store_file(self, draft: Draft) -> None:
        drafts.confirm_draft(draft)

    def get_upload_url(self, draft: Draft) -> str:
        return reverse("datasets:create")

    def render_upload_form(self, draft: Draft, initial: dict[str, Any]) -> HttpResponse:
        return render(self.request, "datasets/create.html", {"form": DatasetForm(initial=initial)})

    def get_context(self, draft: Draft) -> dict[str, Any]:
        if draft.preview["error"]:
            return {}
        preview = drafts.Preview.model_validate(draft.preview["details"])
        return {"dataset": preview.dataset, "rows": _build_rows(preview.sentences, 1)}


@require_safe
def show_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    prefetch = Prefetch("targets", Target.objects.filter(given=True).defer("profile"))
    page = paginate(request, dataset.sentences.prefetch_related(prefetch))
    records = (
        SentenceRecord(
            row.text, row.document, [*map(to_record, row.targets.all())], row.extra, row.references
        )
        for row in page
    )
    rows = _build_rows(records, page.start_index())
    return render(request, "datasets/detail.html", {"dataset": dataset, "page": page, "rows": rows})


def _build_rows(sentences: Iterable[SentenceRecord], first_number: int) -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "sentence": sentence,
            "pieces": mark_spans(sentence.text, [(t.start, t.end) for t in sentence.targets]),
            "extra": sentence.extra.items(),
            "targets": [(sentence.get_word(target), target) for target in sentence.targets],
        }
        for number, sentence in enumerate(sentences, first_number)
    ]


@require_safe
def download_file(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return download_dataset(get_dataset(request, pk))


@require_get_or_post
def edit_settings(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    form = RenameForm(get_post_data(request), initial={"name": dataset.name})
    if form.is_valid():
        dataset.name = form.cleaned_data["name"]
        dataset.save(update_fields=["name"])
        return redirect("datasets:settings", pk)
    context = {"dataset": dataset, "form": form, "collaborator_form": CollaboratorForm()}
    return render(request, "datasets/settings.html", context)


@require_POST
def share_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    ownership.require_owner(dataset, get_researcher(request))
    form = CollaboratorForm(request.POST)
    if form.is_valid():
        with show_errors(form, "email"):
            email = form.cleaned_data["email"]
            member = ownership.add_collaborator(dataset, get_researcher(request), email)
            messages.success(request, f"{member} can now work on this dataset and its studies.")
            return redirect("datasets:settings", pk)
    rename_form = RenameForm(initial={"name": dataset.name})
    context = {"dataset": dataset, "form": rename_form, "collaborator_form": form}
    return render(request, "datasets/settings.html", context)


@require_POST
def unshare_dataset(request: HttpRequest, pk: int, collaborator_pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    collaborator = get_object_or_404(dataset.collaborators, pk=collaborator_pk)
    ownership.remove_collaborator(dataset, get_researcher(request), collaborator)
    if collaborator == request.user:
        return redirect("datasets:list")
    return redirect("datasets:settings", pk)


@require_POST
def delete_dataset(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    with show_errors(request):
        ownership.delete_dataset(dataset, get_researcher(request))
        messages.success(request, f"“{dataset}” was deleted.")
        return redirect("datasets:list")
    return redirect("datasets:settings", pk)
