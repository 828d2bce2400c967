"""The pages for reports on external judgements."""

from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotations.accounts.researchers import get_researcher
from annotations.datasets.models import Draft
from annotations.datasets.previews import FileSummary, PreviewView
from annotations.external_judgements.files import preview_judgements
from annotations.external_judgements.forms import JudgementsReadingForm, UploadForm
from annotations.external_judgements.importer import (
    build_options,
    delete_upload,
    import_upload,
    translate_option_errors,
)
from annotations.external_judgements.models import Upload
from annotations.reports.render.downloads import send_download
from annotations.reports.render.html import render_body
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from annotations.web.paging import paginate


def get_upload(request: HttpRequest, pk: int) -> Upload:
    """Return the signed-in researcher's upload `pk`, or raise `Http404`."""
    return get_object_or_404(Upload.objects.defer("pairs"), owner=get_researcher(request), pk=pk)


@require_get_or_post
def list_uploads(request: HttpRequest) -> HttpResponse:
    form = UploadForm(get_post_data(request), request.FILES or None)
    if form.is_valid():
        with show_errors(form):
            draft = JudgementsPreviewView.create_draft(request, form.cleaned_data)
            return redirect("external_judgements:preview", draft.pk)
    return _render_list(request, form)


def _render_list(request: HttpRequest, form: UploadForm) -> HttpResponse:
    owner = get_researcher(request)
    page = paginate(request, Upload.objects.filter(owner=owner).defer("report_json", "pairs"))
    return render(request, "external_judgements/list.html", {"form": form, "page": page})


class JudgementsPreviewView(PreviewView):
    kind = Draft.Kind.JUDGEMENTS
    template_name = "external_judgements/preview.html"
    form_class = JudgementsReadingForm

    @classmethod
    def summarize_file(cls, draft: Draft) -> FileSummary:
        options = build_options(_build_fields(draft))
        with translate_option_errors():
            preview = preview_judgements(bytes(draft.content), draft.file_name, options)
        counts = {name.capitalize(): count for name, count in preview.counts.items()}
        return FileSummary(preview.mapping, preview.encoding, counts, preview.notes, {})

    def store_file(self, draft: Draft) -> None:
        file = SimpleUploadedFile(draft.file_name, bytes(draft.content))
        # Outside the transaction, so that computing the report does not hold SQLite's write lock.
        upload = import_upload(draft.owner, _build_fields(draft) | {"file": file})
        if not draft.mark_stored(upload.get_absolute_url()):
            delete_upload(upload)

    def get_upload_url(self, draft: Draft) -> str:
        return reverse("external_judgements:list")

    def render_upload_form(self, draft: Draft, initial: dict[str, Any]) -> HttpResponse:
        return _render_list(self.request, UploadForm(initial=initial))


def _build_fields(draft: Draft) -> dict[str, Any]:
    """Return the options of `draft` in the shape of the API's fields."""
    defaults = {"scale": "", "ignore": "", "question": "", "ordered": False, "crowd": False}
    missing = [draft.options.get("missing", "")]
    return defaults | draft.options | {"name": draft.name, "missing": missing}


@require_safe
def show_upload(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_upload(request, pk)
    if not upload.report_json:
        return render(request, "external_judgements/waiting.html", {"upload": upload})
    report, files_url = upload.report, f"{upload.get_absolute_url()}files/"
    body = render_body(report, files_url=files_url)
    context = {"upload": upload, "report": report, "body": body, "files_url": files_url}
    return render(request, "external_judgements/detail.html", context)


@require_safe
def download_file(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    upload = get_upload(request, pk)
    if not upload.report_json:
        return redirect(upload)
    return send_download(upload.report, upload.read_pairs, name)


@require_POST
def remove_upload(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_upload(request, pk)
    delete_upload(upload)
    messages.success(request, f"Deleted {upload.name}.")
    return redirect("external_judgements:list")
