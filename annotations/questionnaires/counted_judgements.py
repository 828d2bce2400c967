"""Selects the stored judgements that count towards a study's results."""

import hashlib
import json
from collections.abc import Collection, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from django.db.models import Count, Max, QuerySet, TextField
from django.db.models.functions import Cast

from annotations.core.bulk_writes import split_batches
from annotations.protocols.common.answers import relate_answer
from annotations.protocols.common.questions import Question
from annotations.questionnaires.models import Judgement
from annotations.questionnaires.reading_measures import add_reading_measures
from annotations.studies.models import Item, Study

COLUMNS = [
    "item",
    "annotator",
    "group",
    "seat",
    "position",
    "question",
    "answer",
    "raw_answer",
    "order",
    "first_exposure",
    "milliseconds",
    "excluded",
    "option",
]
ALL_COLUMNS = [*COLUMNS, "assignment", "counts"]
CHUNK_SIZE = 50_000


def load_judgements(
    study: Study, with_excluded: bool = False, items: Collection[int] | None = None
) -> pd.DataFrame:
    """Return the counted judgements of real items in `study`: `COLUMNS`, one row per question.

    Each assignment's highest revision is read. For each task, the first assignment answered by a
    non-excluded annotator counts, so no item has more than its k judgements. `with_excluded` adds
    all answers of excluded annotators. `items` limits the rows to those item ids, and
    `first_exposure` is then relative to them. If a task rates several outputs, each has its own
    rows, with its index in `option`; otherwise `option` is 0.
    """
    table = _load_answered(study, items)
    if table.empty:
        return pd.DataFrame(columns=COLUMNS)
    table = table[table["counts"] | (table["excluded"] & with_excluded)]
    return _list_answers(table, study)[COLUMNS]


def load_all_judgements(study: Study) -> pd.DataFrame:
    """Return `ALL_COLUMNS` for `study`: as `load_judgements`, plus the rows that do not count."""
    table = _load_answered(study, None)
    if table.empty:
        return pd.DataFrame(columns=ALL_COLUMNS)
    return _list_answers(table, study)[ALL_COLUMNS]


def _list_answers(table: pd.DataFrame, study: Study) -> pd.DataFrame:
    rows = _split_by_question(table, study.wording.questions)
    return add_reading_measures(rows, table, study) if study.protocol.measures_reading else rows


def _load_answered(study: Study, items: Collection[int] | None) -> pd.DataFrame:
    """Return the latest revision of each answered assignment of a real item, with `counts`."""
    judgements, item_rows = _filter_judgements(study), study.items.all()
    if items is not None:
        # With a join to the study's annotators, SQLite would start from them and scan all rows.
        judgements = Judgement.objects.filter(assignment__task__item__in=items)
        item_rows = item_rows.filter(pk__in=items)
    table = _read_revisions(judgements)
    if table.empty:
        return table
    table = table.join(_read_items(item_rows), on="item").join(
        _read_annotators(study), on="annotator_id", how="inner"
    )
    table["first_id"] = table.groupby("assignment")["id"].transform("min")
    table = table.sort_values(["annotator_id", "position", "revision"])
    table = table.drop_duplicates("assignment", keep="last")
    table["first_exposure"] = ~table.duplicated(["annotator_id", "sentence"])
    table = table[(table["kind"] == Item.Kind.REAL) & (table["answers"] != "{}")]
    counted = table[~table["excluded"]].sort_values("first_id").drop_duplicates("task")
    table = table.assign(counts=table.index.isin(counted.index))
    return table.sort_values(["item", "annotator_id"])


def hash_judgements(study: Study) -> str:
    """Return a digest that changes with the counted judgements or the annotators of `study`."""
    # The count matters too: a judgement with a lower id can be committed after a higher one.
    stored = _filter_judgements(study).aggregate(Count("id"), Max("id"))
    annotators = study.annotators.values_list("id", "excluded", "status")
    return hashlib.sha256(repr((stored, list(annotators))).encode()).hexdigest()


def _filter_judgements(study: Study) -> QuerySet[Judgement]:
    return Judgement.objects.filter(assignment__annotator__study=study)


def _read_revisions(judgements: QuerySet[Judgement]) -> pd.DataFrame:
    """JSON columns stay undecoded: a million judgements have only a few distinct answers."""
    fields: dict[str, str | Cast] = {
        "id": "id",
        "assignment": "assignment_id",
        "revision": "revision",
        "milliseconds": "milliseconds",
        "annotator_id": "assignment__annotator_id",
        "position": "assignment__position",
        "task": "assignment__task_id",
        "item": "assignment__task__item_id",
        "answers": Cast("answers", TextField()),
        "order_text": Cast("order", TextField()),
    }
    rows = judgements.values_list(*fields.values()).iterator(CHUNK_SIZE)
    tables = [
        pd.DataFrame(chunk, columns=list(fields)) for chunk in split_batches(rows, CHUNK_SIZE)
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def _read_items(item_rows: QuerySet[Item]) -> pd.DataFrame:
    rows = list(item_rows.values_list("id", "kind", "sentence_id"))
    items = pd.DataFrame(rows, columns=["id", "kind", "sentence"])
    # An item without a dataset sentence gets a unique key, so it is never a repeat exposure.
    items["sentence"] = items["sentence"].astype(float).fillna(-items["id"])
    return items.set_index("id")


def _read_annotators(study: Study) -> pd.DataFrame:
    rows = study.annotators.values_list(
        "id", "pseudonym", "group__name", "seat__number", "excluded"
    )
    columns = ["id", "annotator", "group", "seat", "excluded"]
    return pd.DataFrame(list(rows), columns=columns).set_index("id")


def _split_by_question(table: pd.DataFrame, questions: Sequence[Question]) -> pd.DataFrame:
    keys = ["answers", "order_text"]
    patterns = table[keys].drop_duplicates()
    is_per_option = any(question.per_option for question in questions)
    decoded_rows = []
    for pattern, (answers_text, order_text) in enumerate(patterns.itertuples(index=False)):
        answers, order = json.loads(answers_text), tuple(json.loads(order_text))
        for option, question in product(range(len(order) if is_per_option else 1), questions):
            if (raw := answers.get(question.name)) is None:
                continue
            answer: Any = relate_answer(question, raw, order)
            raw_answer = tuple(raw) if isinstance(raw, list) else raw
            if question.per_option:
                answer = raw_answer = answer[option]
            if answer != "":
                decoded_rows.append((pattern, question.name, answer, raw_answer, order, option))
    decoded = pd.DataFrame(
        decoded_rows, columns=["pattern", "question", "answer", "raw_answer", "order", "option"]
    )
    pattern_ids = table.groupby(keys, sort=False).ngroup().to_numpy(np.int64)
    selected = table[[name for name in ALL_COLUMNS if name in table]].assign(pattern=pattern_ids)
    return selected.merge(decoded.astype({"pattern": np.int64}), on="pattern")
