"""Grades the comprehension choices of a reading study, and adds them to its judgements."""

import json

import pandas as pd

from annotations.protocols.common.reading_answers import derive_measures
from annotations.studies.models import Study


def add_reading_measures(rows: pd.DataFrame, answered: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Return `rows`, one per answer, plus a row for each measure of each of the `answered` tasks.

    The right answers come from the items of `study`. They are applied here, and not when an answer
    is stored, because stored answers are sent back to the browser.
    """
    questions = dict(study.real_items.values_list("pk", "content__comprehension"))
    tasks = answered[["assignment", "item", "answers", "milliseconds"]].itertuples(index=False)
    measures = pd.DataFrame(
        [
            (assignment, *measure)
            for assignment, item, answers, milliseconds in tasks
            for measure in derive_measures(questions[item], json.loads(answers), milliseconds)
        ],
        columns=["assignment", "question", "answer", "raw_answer"],
    ).astype({"assignment": rows["assignment"].dtype})
    shared = rows.drop_duplicates("assignment").drop(columns=measures.columns[1:])
    combined = pd.concat([shared.merge(measures, on="assignment"), rows], ignore_index=True)
    return combined.sort_values(["item", "assignment"], kind="stable", ignore_index=True)
