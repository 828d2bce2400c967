"""The query count of each page and API list is independent of the data's size."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotations.questionnaires.models import Judgement
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study_of

PAGES = """
/datasets/ /datasets/{dataset}/ /datasets/{dataset}/settings/ /datasets/{dataset}/download/
/datasets/{dataset}/runs/ /datasets/{dataset}/runs/compare/?{runs} /batches/{batch}/ /runs/{run}/
/runs/{run}/download/?format=tsv /runs/{run}/download/?format=jsonl
/runs/{run}/download/?format=xlsx /datasets/{dataset}/studies/new/ /studies/ /studies/{draft}/
/studies/{draft}/edit/ /studies/{study}/ /studies/{study}/items/ /studies/{study}/links.csv
/studies/{study}/study.yaml /studies/{study}/preview/?step=tasks /studies/{study}/monitor/
/studies/{study}/monitor/flags/ /studies/{study}/gold/ /studies/{study}/gold/disagreements/
/studies/{study}/gold.jsonl /studies/{study}/gold.tsv
"""
LISTS = """
datasets/ datasets/{dataset}/sentences/ batches/ runs/ runs/{run}/outputs/ studies/
studies/{study}/estimate/ studies/{study}/items/ studies/{study}/links/ studies/{study}/progress/
studies/{study}/flags/ studies/{study}/annotators/ studies/{study}/verdicts/
studies/{study}/verdicts/?show=disputed
"""


def vote(task, annotator):
    return {"validity": "no" if annotator.seat.number == 1 else "yes"}


def make_objects(owner, size):
    dataset = make_dataset(owner, size)
    runs = [make_run(dataset, f"system {n}", [f"casa{n}"]) for n in range(size)]
    dataset.runs.update(batch=runs[0].batch)
    study = make_study_of(dataset, runs, "validation", judgements_per_item=size, checks={})
    answer_study(study, vote)
    Judgement.objects.update(flag="A typo")
    return {
        "dataset": dataset.pk,
        "batch": runs[0].batch_id,
        "run": runs[0].pk,
        "runs": "&".join(f"run={run.pk}" for run in runs),
        "study": study.pk,
        "draft": make_study_of(dataset, runs, launch=False).pk,
    }


@pytest.mark.parametrize(("root", "paths"), [("", PAGES), ("/api/", LISTS)], ids=["pages", "api"])
def test_queries_do_not_grow(researcher, signed_in, root, paths):
    counts = []
    for size in (3, 5):
        ids = make_objects(researcher, size)
        counts.append({})
        for path in paths.split():
            with CaptureQueriesContext(connection) as queries:
                response = signed_in.get(root + path.format(**ids))
                assert (path, response.status_code) == (path, 200) and response.getvalue()
            counts[-1][path] = len(queries)
    assert counts[0] == counts[1]
