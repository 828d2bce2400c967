"""Reads a study from the database into plain `StudyData`, in a constant number of queries."""

from annotations.reports.data.loading.info import load_info
from annotations.reports.data.loading.items import load_credits, load_items, load_targets
from annotations.reports.data.loading.judgements import load_answers
from annotations.reports.data.loading.outputs import load_outputs
from annotations.reports.data.loading.sentence_scores import load_sentence_scores
from annotations.reports.data.study_data import StudyData
from annotations.studies.models import Study


def load_study_data(study: Study) -> StudyData:
    """Return all the data of `study` that a report needs."""
    runs = list(study.runs.all())
    targets, extras = load_targets(study)
    items = load_items(study, targets)
    credits = load_credits(study, runs, items, targets)
    judgements, ranks = load_answers(study, items)
    info = load_info(study, runs, targets)
    return StudyData(
        info=info,
        protocol=study.protocol,
        targets=targets,
        extras=extras,
        outputs=load_outputs(study, runs, targets, items, credits),
        items=items,
        credits=credits.drop(columns="edited"),
        judgements=judgements,
        ranks=ranks,
        with_excluded=load_answers(study, items, with_excluded=True) if info.excluded else None,
        sentence_scores=load_sentence_scores(study, runs, targets, credits),
    )
