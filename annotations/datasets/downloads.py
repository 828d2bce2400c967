from django.http import StreamingHttpResponse

from annotations.datasets.models import Dataset
from annotations.datasets.storage import load_sentences
from annotations.web.downloads import stream_lines
from simplifier.io import format_dataset


def download_dataset(dataset: Dataset) -> StreamingHttpResponse:
    """Stream `dataset` as JSON Lines."""
    return stream_lines(format_dataset(load_sentences(dataset)), dataset.name, "jsonl")
