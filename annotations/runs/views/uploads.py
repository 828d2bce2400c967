"""Uploading another system's outputs, through a preview."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotations.datasets.models import Dataset, Draft
from annotations.datasets.previews import FileSummary, PreviewView
from annotations.datasets.views import get_dataset
from annotations.runs.forms import OutputsReadingForm, UploadForm
from annotations.runs.specs import check_label
from annotations.runs.uploads import match_upload, upload_outputs
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from simplifier.errors import InputError
from simplifier.io import read_outputs
from simplifier.io.mapping import MappingError, RowError
from simplifier.io.options import ReadOptions

PREVIEW_OUTPUT_COUNT = 10
PREVIEW_CANDIDATE_COUNT = 5


@require_get_or_post
def upload_run(request: HttpRequest, pk: int) -> HttpResponse:
    dataset = get_dataset(request, pk)
    form = UploadForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form):
            values = form.cleaned_data | {"name": check_label(form.cleaned_data["label"])}
            draft = OutputsPreviewView.create_draft(request, values, dataset)
            return redirect("runs:preview", draft.pk)
    return render(request, "runs/upload.html", {"dataset": dataset, "form": form})


class OutputsPreviewView(PreviewView):
    kind = Draft.Kind.OUTPUTS
    template_name = "runs/preview.html"
    form_class = OutputsReadingForm

    def get_draft(self, pk: int) -> Draft:
        draft = super().get_draft(pk)
        get_dataset(self.request, _require_dataset(draft).pk)  # It may no longer be shared.
        return draft

    @classmethod
    def summarize_file(cls, draft: Draft) -> FileSummary:
        options, skip_unknown = (
            ReadOptions.from_values(draft.options),
            draft.options.get("skip_unknown", False),
        )
        file = read_outputs(bytes(draft.content), draft.file_name, options)
        try:
            sentences, matched = match_upload(
                _require_dataset(draft), file, skip_unknown=skip_unknown
            )
        except InputError as error:
            if file.mapping and not isinstance(error, MappingError):
                raise RowError(file.mapping, str(error)) from None
            raise
        rows = [
            (sentences[index].text, "", text)
            for index, text in sorted(matched.rewritten.items())[:PREVIEW_OUTPUT_COUNT]
        ]
        for (index, start, end), words in sorted(matched.candidates.items())[:PREVIEW_OUTPUT_COUNT]:
            text = sentences[index].text
            rows.append((text, text[start:end], ", ".join(words[:PREVIEW_CANDIDATE_COUNT])))
        counts = {"Rewritten sentences": len(matched.rewritten), "Targets": len(matched.candidates)}
        counts = {name: count for name, count in counts.items() if count}
        return FileSummary(file.mapping, file.encoding, counts, matched.notes, {"rows": rows})

    @transaction.atomic
    def store_file(self, draft: Draft) -> None:
        if draft.lock_unstored():
            run = upload_outputs(
                _require_dataset(draft),
                draft.name,
                bytes(draft.content),
                draft.file_name,
                skip_unknown=draft.options.get("skip_unknown", False),
                options=ReadOptions.from_values(draft.options),
            )
            draft.mark_stored(run.batch.get_absolute_url())

    def get_upload_url(self, draft: Draft) -> str:
        return reverse("runs:upload", args=[draft.dataset_id])

    def render_upload_form(self, draft: Draft, initial: dict[str, Any]) -> HttpResponse:
        context = {"dataset": draft.dataset, "form": UploadForm(initial=initial)}
        return render(self.request, "runs/upload.html", context)


def _require_dataset(draft: Draft) -> Dataset:
    assert draft.dataset, "A draft of outputs has a dataset."
    return draft.dataset
