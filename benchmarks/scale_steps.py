"""The study steps of `scale.py`, in order, on the study that `synthetic.py` builds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from synthetic import JUDGEMENTS_PER_ITEM, TEXT, sign_in

from annotations.datasets.models import Dataset, Draft
from annotations.studies.models import Study
from tests.annotations.web.html_forms import list_submissions

PROTOCOL = "validation"
# The stored study, and the dataset, batch and run under it, all have the id 1.
PAGES = """
/ /datasets/ /datasets/1/?page=LAST /datasets/1/settings/ /datasets/1/runs/ /datasets/1/runs/new/
/datasets/1/runs/upload/ /datasets/1/runs/compare/?run=1&run=2&page=LAST /batches/1/?page=LAST
/batches/1/?failed=1 /runs/1/?page=LAST /outputs/1/ /playground/ /datasets/1/studies/new/ /studies/
/studies/1/ /studies/1/items/?page=LAST /studies/1/preview/?step=tasks /studies/1/monitor/
/studies/1/monitor/flags/?page=LAST /studies/1/study.yaml
/studies/1/links.csv
/api/datasets/ /api/datasets/1/sentences/?page=last /api/batches/ /api/runs/ /api/runs/1/counts/
/api/runs/1/outputs/?page=last /api/studies/ /api/studies/1/estimate/
/api/studies/1/items/?page=last /api/studies/1/links/?page=last /api/studies/1/progress/
/api/studies/1/flags/?page=last /api/studies/1/annotators/?page=last
/api/studies/1/verdicts/?page=last
"""
# Pages whose first visit may start a job.
COMPUTED = "/datasets/1/leaderboard/ /studies/1/gold/ /studies/1/gold/disagreements/"
EXPORTS = """
/datasets/1/download/ /runs/1/download/?format=tsv /runs/1/download/?format=jsonl
/runs/1/download/?format=xlsx /studies/1/gold.jsonl
"""


@dataclass(frozen=True)
class Step:
    name: str
    path: str
    method: str = "get"
    options: dict[str, Any] = field(default_factory=dict)
    # A page or an API list, whose queries must not grow. The others work in batches of rows.
    paged: bool = False
    # Whether it is timed on a second visit.
    warm_up: bool = False
    # It mostly repeats the work of another step, so it runs only if `--only` matches it.
    optional: bool = False


def list_steps() -> Iterator[Step]:
    """Yield steps lazily, since each depends on the results of the earlier ones."""
    yield from map(_build_page_step, PAGES.split())
    yield Step("the monitor's refresh", "/studies/1/monitor/", paged=True, warm_up=True)
    for path in COMPUTED.split():
        yield Step(f"compute {path}", path)
        yield _build_page_step(path)
    yield _build_page_step("/api/studies/1/verdicts/?show=unsettled")
    yield from (Step(path, path) for path in EXPORTS.split())
    yield Step("/studies/1/gold.tsv", "/studies/1/gold.tsv", optional=True)
    yield from _list_import_steps()
    yield from _list_launch_steps()
    yield Step("make the gold dataset", "/studies/1/gold/dataset/", "post")
    gold = Study.objects.get(pk=1).gold_dataset
    if gold:
        yield Step("delete a run", f"/runs/{gold.runs.first().pk}/delete/", "post")
        yield Step("delete a dataset", f"/datasets/{gold.pk}/delete/", "post")


def _build_page_step(path: str, name: str = "") -> Step:
    return Step(name or path, path.replace("LAST", "999999"), paged=True)


def _build_upload(words: str) -> SimpleUploadedFile:
    targets = Dataset.objects.get(pk=1).target_count
    rows = (f"{TEXT.format(number)}\turbe\t{words}\n" for number in range(1, targets + 1))
    return SimpleUploadedFile("rows.tsv", "".join(rows).encode())


def list_preview_steps(prefix: str, subject: str) -> Iterator[Step]:
    """Yield the steps that preview and store the pending upload under `prefix`, if there is one."""
    if draft := Draft.objects.filter(result_url="").last():
        path = f"{prefix}/{draft.pk}/"
        yield _build_page_step(path, f"preview {subject}")
        forms = list_submissions(sign_in().get(path))
        data = next(form.fields for form in forms if "store" in form.fields)
        yield Step(f"store {subject}", path, "post", {"data": data})


def _list_import_steps() -> Iterator[Step]:
    data = {"name": "Imported", "language": "es", "file": _build_upload("ciudad\tciudad\tvilla")}
    yield Step("import a dataset by API", "/api/datasets/", "post", {"data": data})
    yield Step("upload a dataset", "/datasets/new/", "post", {"data": data})
    yield from list_preview_steps("/datasets/drafts", "the upload")
    data = {"label": "Theirs", "file": _build_upload("villa\tpueblo\tciudad")}
    yield Step("upload outputs", "/datasets/1/runs/upload/", "post", {"data": data})
    yield from list_preview_steps("/runs/drafts", "the outputs")
    yield _build_post_step(
        "launch a batch", "/api/batches/", dataset=1, systems=[{"system": "gold"}]
    )


def _list_launch_steps() -> Iterator[Step]:
    design = {
        "name": "Pairs",
        "judgements_per_item": JUDGEMENTS_PER_ITEM,
        "items_per_annotator": 60,
    }
    yield _build_post_step(
        "make a draft", "/api/studies/", dataset=1, runs=[1, 2, 3, 4], settings=design
    )
    if not (study := Study.objects.filter(name="Pairs").first()):
        return
    url = study.get_absolute_url()
    yield _build_page_step(url, "the draft's overview")
    yield _build_page_step(f"{url}preview/?step=tasks", "the draft's preview")
    yield Step("launch the study", f"{url}launch/", "post")
    yield _build_page_step(f"{url}?page=LAST", "the open study's overview")
    yield _build_page_step(f"{url}monitor/", "the open study's monitor")
    yield Step("the open study's links", f"{url}links.csv")
    yield _build_post_step("top up by one judgement", f"/api{url}top-up/")
    yield Step("clone the study", f"{url}clone/", "post", optional=True)
    if clone := Study.objects.filter(name="Pairs (2)").first():
        yield Step("delete the clone", f"{clone.get_absolute_url()}delete/", "post", optional=True)


def _build_post_step(name: str, path: str, **data: Any) -> Step:
    return Step(name, path, "post", {"data": data, "content_type": "application/json"})
