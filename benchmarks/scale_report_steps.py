"""The report steps of `scale.py`, in order: every page, route and download."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from django.core.files.uploadedfile import SimpleUploadedFile
from scale_steps import Step, list_preview_steps
from synthetic import sign_in

from annotations.questionnaires.models import Judgement

PROTOCOL = "pairs"
PAGE, API = "/studies/1/report/", "/api/studies/1/report/"
FILTER = "?system=A&scored=success&by=Ambiguity&band=high"
PAIRS = "files/annotator-pairs-meaning-plain-all"
READS = {
    "Report page": PAGE,
    "Items page": f"{PAGE}items/",
    "Items behind a cell": f"{PAGE}items/{FILTER}",
    "Items of two annotators": f"{PAGE}items/?annotator=S1&second_annotator=S2",
    "Band edges page": f"{PAGE}bands/",
    "Power page": "/studies/1/power/",
    "Import page": "/studies/import/",
    **{f"report.{kind}": f"{PAGE}files/report.{kind}" for kind in ("html", "xlsx", "tex", "json")},
    "A table": f"{PAGE}files/results.tex",
    "A figure": f"{PAGE}files/answer.pdf",
    "All pairs of annotators, CSV": f"{PAGE}{PAIRS}.csv",
    "All pairs of annotators, PNG": f"{PAGE}{PAIRS}.png",
    "API: report": API,
    "API: 1,000 items": f"{API}items/?page_size=1000",
    "API: reviews": f"{API}reviews/",
    "API: bands": f"{API}bands/",
    "API: a file": f"{API}files/results.json/",
}


def list_steps() -> Iterator[Step]:
    """Yield steps lazily, since the import needs the bundle of an earlier step."""
    yield Step("Compute the report", PAGE)
    yield from (Step(name, path, paged=True) for name, path in READS.items())
    review = {"target": 1, "system": "A", "tags": "odd"}
    yield Step("Tag an output", f"{PAGE}review/", "post", {"data": review}, paged=True)
    yield Step("Forecast power", "/studies/1/power/", "post", {"data": {"power": 80}})
    content = build_answers_csv(Judgement.objects.count())
    answers = {"file": SimpleUploadedFile("answers.csv", content), "layout": "long"}
    yield Step("Upload judgements", "/uploads/", "post", {"data": answers})
    yield from list_preview_steps("/uploads/drafts", "the judgements")
    yield Step("An upload's page", "/uploads/1/", paged=True)
    yield Step("API: an upload", "/api/uploads/1/", paged=True)
    yield Step("Make the bundle", f"{PAGE}bundle/")
    yield Step("Download the bundle", f"{API}bundle/")
    bundle = {"bundle": SimpleUploadedFile("b.zip", sign_in().get(f"{PAGE}bundle/").getvalue())}
    options = {"data": bundle | {"name": "Copy"}}
    yield Step("Import the bundle", "/studies/import/", "post", options)


def build_answers_csv(size: int) -> bytes:
    rows = np.arange(size)
    answer = np.random.default_rng(1).choice(["yes", "no"], size)
    columns = {"sentence": rows // 20, "annotator": rows % 500, "system": rows // 5 % 4}
    return pd.DataFrame(columns).assign(answer=answer).to_csv(index=False).encode()
