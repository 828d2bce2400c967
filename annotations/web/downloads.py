"""Streamed file downloads."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from annotations.core.bulk_writes import split_batches

LINES_PER_CHUNK = 500
CONTENT_TYPES = {
    "csv": "text/csv",
    "jsonl": "application/jsonl",
    "tsv": "text/tab-separated-values",
    "yaml": "application/yaml",
}


def build_filename(title: str, suffix: str) -> str:
    """Return the slug of `title` with the extension `suffix`."""
    return f"{slugify(title) or 'lexeval'}.{suffix}"


def stream_lines(lines: Iterable[str], title: str, suffix: str) -> StreamingHttpResponse:
    """Stream `lines` as an attachment named after `title`, of the type that `suffix` implies."""
    disposition = content_disposition_header(True, build_filename(title, suffix))
    return StreamingHttpResponse(
        map("".join, split_batches(lines, LINES_PER_CHUNK)),
        content_type=f"{CONTENT_TYPES[suffix]}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
