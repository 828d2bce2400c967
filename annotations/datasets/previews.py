"""The page on which any uploaded file is checked and its columns mapped, before it is stored."""

import re
from abc import ABC, abstractmethod
from base64 import b64encode
from datetime import timedelta
from typing import Any, ClassVar, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import capfirst
from django.views import View

from annotations.accounts.researchers import get_researcher
from annotations.datasets.models import Dataset, Draft
from annotations.datasets.storage import MAX_NAME_LENGTH
from annotations.web.column_forms import ReadingForm, TablePreview
from annotations.web.forms import show_errors
from annotations.web.idempotency import mark_succeeded
from annotations.web.uploads import PASTED_TEXT_NAME, read_references, read_source
from simplifier.errors import InputError
from simplifier.io.mapping import ColumnMapping, MappingError

OPTION = re.compile(r"--([a-z-]+)")
DRAFT_LIFETIME = timedelta(days=1)
# An upload form's other fields are options of the reader.
DRAFT_FIELDS = ("name", "language", "file", "text", "references")


class FileSummary(NamedTuple):
    # None for a file that is not a table.
    mapping: ColumnMapping | None
    encoding: str
    counts: dict[str, int]
    notes: list[str]
    # JSON for the template of one kind of file.
    details: dict[str, Any]


class PreviewView(View, ABC):
    """Shows the owner's `Draft` of one `kind`, and applies changed options until it is stored."""

    kind: ClassVar[Draft.Kind]
    template_name: ClassVar[str]
    form_class: ClassVar[type[ReadingForm]]

    @classmethod
    @abstractmethod
    def summarize_file(cls, draft: Draft) -> FileSummary:
        """Read the content of `draft` with its options, or raise `InputError`."""

    @abstractmethod
    def store_file(self, draft: Draft) -> None:
        """Store `draft` at most once, and set its `result_url` now or in a job."""

    @abstractmethod
    def get_upload_url(self, draft: Draft) -> str:
        """Return the URL of the page on which `draft` was uploaded."""

    @abstractmethod
    def render_upload_form(self, draft: Draft, initial: dict[str, Any]) -> HttpResponse:
        """Return that page for `draft`, with its form set to `initial`."""

    def get_context(self, draft: Draft) -> dict[str, Any]:
        """Return further template variables for `draft`."""
        return {"dataset": draft.dataset}

    @classmethod
    def create_draft(
        cls, request: HttpRequest, values: dict[str, Any], dataset: Dataset | None = None
    ) -> Draft:
        """Save an upload form's `values` as a draft of the user of `request`, for `dataset`.

        Raise `InputError` if the file is refused and no column mapping could change that.
        """
        content, file_name = read_source(values)
        draft = Draft(
            kind=cls.kind,
            owner=get_researcher(request),
            name=values.get("name") or file_name[:MAX_NAME_LENGTH],
            language=values.get("language", ""),
            dataset=dataset,
            file_name=file_name,
            content=content,
            references=[[b64encode(data).decode(), name] for data, name in read_references(values)],
            options={key: value for key, value in values.items() if key not in DRAFT_FIELDS},
        )
        cls._update_preview(draft)
        if draft.preview["error"] and not draft.preview["table"]:
            raise InputError(draft.preview["error"])
        Draft.objects.filter(created__lt=timezone.now() - DRAFT_LIFETIME).delete()
        draft.save()
        return draft

    @classmethod
    def _update_preview(cls, draft: Draft) -> None:
        error = None
        try:
            summary = cls.summarize_file(draft)
        except InputError as caught:
            error, mapping = caught, getattr(caught, "mapping", None)
            encoding = mapping.table.encoding if mapping else draft.options.get("encoding", "")
            summary = FileSummary(mapping, encoding, {}, [], {})
        table = summary.mapping and TablePreview.from_mapping(summary.mapping, error)
        # A MappingError's full message lists the headings and options, which the page shows.
        problem = str(error or "")
        if type(error) is MappingError:
            problem = capfirst(error.problem)
        draft.preview = {
            "error": OPTION.sub(r"“\1”", problem),
            "table": table and table.model_dump(),
            "encoding": summary.encoding,
            # Pairs, because PostgreSQL reorders the keys of a JSON object.
            "counts": list(summary.counts.items()),
            "notes": summary.notes,
            "details": summary.details,
        }

    def get_draft(self, pk: int) -> Draft:
        """Return the draft `pk` of this kind if the user owns it, or raise 404."""
        drafts = Draft.objects.filter(kind=self.kind, owner=self.request.user.pk)
        return get_object_or_404(drafts.defer("content", "references"), pk=pk)

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        draft = self.get_draft(pk)
        return redirect(draft.result_url) if draft.result_url else self._render_page(draft)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        draft = self.get_draft(pk)
        if draft.result_url or (draft.job and draft.job.pending):
            return redirect(draft.result_url or request.path)
        if "discard" in request.POST:
            return self._discard_draft(draft)
        form = self._build_form(draft, request.POST)
        if not form.is_valid():
            return self._render_page(draft, form)
        if form.has_changed():
            draft.options = form.build_options()
            self._update_preview(draft)
            draft.save(update_fields=["options", "preview"])
            messages.info(request, "The preview now follows your choices. Nothing is stored yet.")
        elif "update" not in request.POST and not draft.preview["error"]:
            with show_errors(request):
                self.store_file(draft)
        return redirect(request.path)

    def _discard_draft(self, draft: Draft) -> HttpResponse:
        text = bytes(draft.content).decode() if draft.file_name == PASTED_TEXT_NAME else ""
        initial = draft.options | {"name": draft.name, "language": draft.language, "text": text}
        draft.delete()
        mark_succeeded(self.request, self.get_upload_url(draft))
        return self.render_upload_form(draft, initial)

    def _build_form(self, draft: Draft, data: Any = None) -> ReadingForm:
        table = draft.preview["table"] and TablePreview.model_validate(draft.preview["table"])
        return self.form_class(data, draft.options, table, draft.preview["encoding"])

    def _render_page(self, draft: Draft, form: ReadingForm | None = None) -> HttpResponse:
        context = {
            "draft": draft,
            "preview": draft.preview,
            "form": form or self._build_form(draft),
        }
        return render(self.request, self.template_name, context | self.get_context(draft))
