"""Reading the long layout: one row per annotator and item, with a column for each question."""

import pandas as pd

from annotations.external_judgements.files.key_columns import read_column, read_keys
from annotations.external_judgements.files.names import ANSWER_KEYS, METADATA, QUESTION_KEYS
from annotations.external_judgements.files.records import JudgementFile
from annotations.external_judgements.files.schemas import name_columns
from simplifier.io.mapping import Column, ColumnMapping, MappingError
from simplifier.io.schema import IGNORE
from simplifier.text import make_label_key


def read_long(mapping: ColumnMapping) -> JudgementFile:
    """Read the answers of `mapping`. Several answer columns are several questions."""
    mapping = _refine_roles(mapping)
    keys = read_keys(mapping)
    names = name_columns(mapping.get_columns("answer"))
    parts = {name: keys.assign(answer=read_column(mapping.rows, i)) for i, name in names.items()}
    if len(parts) == 1:
        return JudgementFile(mapping, *parts.values())
    answers = pd.concat([part.assign(column=name) for name, part in parts.items()])
    question = answers["column"]
    if "question" in keys:
        question = answers["question"].astype(str) + ": " + question
    return JudgementFile(mapping, answers.assign(question=question).reset_index(drop=True))


def _refine_roles(mapping: ColumnMapping) -> ColumnMapping:
    """Withdraw the proposals that the other columns of `mapping` make unlikely."""
    columns = mapping.get_columns("answer")
    keys = {column.index: make_label_key(column.heading) for column in columns}
    if preferred := next((key for key in ANSWER_KEYS if key in keys.values()), None):
        kept = {c.index for c in columns if keys[c.index] == preferred or _is_numbered(c)}
    else:
        kept = {column.index for column in columns if _names_question(column)}
    roles = {index: IGNORE for index in keys if index not in kept}
    if {"sentence", "system"} <= mapping.indexes.keys():
        # One output may be published in several HITs.
        roles |= {c.index: IGNORE for c in mapping.get_columns("item") if c.heading == "HITId"}
    mapping = mapping.reassign(roles)
    if "answer" not in mapping.indexes:
        raise MappingError(mapping, "no column has the role answer.", [("answer", None)])
    return mapping


def _is_numbered(column: Column) -> bool:
    return make_label_key(column.heading).removeprefix("answer").isdecimal()


def _names_question(column: Column) -> bool:
    """Return whether `column` is headed like `fluency`, `answer_2` or MTurk's `Answer.clarity`."""
    name = make_label_key(column.heading).removeprefix("answer")
    is_mturk_field = column.heading.startswith("Answer.") and name not in METADATA
    return is_mturk_field or name in QUESTION_KEYS or _is_numbered(column)
