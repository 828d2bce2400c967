"""Reading the wide layouts: many answers per row, as survey tools export them."""

import re
from collections import Counter

import pandas as pd

from annotations.external_judgements.files import wide_checks
from annotations.external_judgements.files.key_columns import read_keys
from annotations.external_judgements.files.missing import normalise_codes
from annotations.external_judgements.files.records import (
    UNIT_ROLES,
    JudgementFile,
    ReadingOptions,
    attach_mapping,
)
from annotations.external_judgements.files.schemas import AXES, name_columns
from annotations.external_judgements.files.summaries import drop_summary_rows
from annotations.external_judgements.files.values import normalise_answer
from annotations.external_judgements.files.wide_cells import WideCells
from annotations.external_judgements.files.wide_questions import group_questions
from annotations.external_judgements.files.wide_roles import propose_wide_roles
from annotations.statistics.counts import MAX_CATEGORIES
from simplifier.errors import InputError
from simplifier.io import limits
from simplifier.io.mapping import Column, ColumnMapping
from simplifier.io.schema import IGNORE
from simplifier.io.text import quote

# A space beside the colon, or a question mark, indicates a survey's wording.
SENTENCE_AND_SYSTEM = re.compile(r"(?P<sentence>[^:|?\n]++)(?<!\s)[:|](?P<system>[^\s?/][^?\n]*+)")


def read_wide(mapping: ColumnMapping, options: ReadingOptions) -> JudgementFile:
    """Read the answers of `mapping` in the wide layout `options.layout`."""
    mapping, notes = drop_summary_rows(mapping, options.layout)
    cells = WideCells(mapping.rows, options.missing)
    mapping = propose_wide_roles(mapping, cells, options)
    wide_checks.check_layout(mapping, options.layout)
    questions = group_questions(mapping, options.layout)
    if questions:
        grouped = {column for columns in questions.values() for column in columns}
        others = [column for column in mapping.get_columns("answer") if column not in grouped]
        mapping = mapping.reassign({column.index: IGNORE for column in others})
    _check_cells(mapping, cells, questions, options)
    if options.layout != "annotators":
        wide_checks.check_unique_headings(mapping)
    answers = _list_answers(mapping, cells, options.layout)
    if len(questions) > 1:
        answers = _add_questions(answers, mapping, questions)
    file = JudgementFile(mapping, answers, notes)
    with attach_mapping(mapping):
        return _expand_counts(file, options) if options.layout == "counts" else file


def _check_cells(
    mapping: ColumnMapping,
    cells: WideCells,
    questions: dict[str, list[Column]],
    options: ReadingOptions,
) -> None:
    columns = mapping.get_columns("answer")
    if options.layout == "counts":
        return
    if options.layout == "annotators" and not columns[0].is_explicit:
        wide_checks.check_list_columns(mapping, cells)
    if options.scale:
        return
    if options.layout == "items":
        wide_checks.check_not_counts(mapping, cells)
    if not columns[0].is_explicit:
        wide_checks.check_header(mapping, cells)
        for group in questions.values() or [columns]:
            wide_checks.check_shared_scale(mapping, cells, group)


def _list_answers(mapping: ColumnMapping, cells: WideCells, layout: str) -> pd.DataFrame:
    row_role, column_role = AXES[layout]
    frame = cells.frame[cells.frame["column"].isin(mapping.indexes["answer"])]
    answers = read_keys(mapping).iloc[frame["row"]].reset_index(drop=True)
    if {*answers}.isdisjoint(UNIT_ROLES if row_role == "item" else [row_role]):
        answers[row_role] = answers["row"]
    names = name_columns(mapping.get_columns("answer"))
    answers["column"] = answers[column_role] = frame["column"].map(names).astype("category").array
    answers["answer"] = frame["answer"].array
    if layout == "annotators" and (matches := _match_systems(list(names.values()))):
        for role in ("sentence", "system"):
            answers[role] = answers["column"].map({n: match[role] for n, match in matches.items()})
    return answers


def _match_systems(names: list[str]) -> dict[str, re.Match[str]]:
    """Parse `names` as `sentence:system`. Return {} unless all match and the two parts cross."""
    matches = {name: match for name in names if (match := SENTENCE_AND_SYSTEM.fullmatch(name))}
    sentences = Counter(match["sentence"] for match in matches.values())
    systems = Counter(match["system"] for match in matches.values())
    is_crossed = len(sentences) == 1 or len(systems) < len(matches)
    return matches if len(matches) == len(names) and len(systems) > 1 and is_crossed else {}


def _add_questions(
    answers: pd.DataFrame, mapping: ColumnMapping, questions: dict[str, list[Column]]
) -> pd.DataFrame:
    names = name_columns(mapping.get_columns("answer"))
    by_column = {names[c.index]: question for question, group in questions.items() for c in group}
    question = answers["column"].map(by_column).astype(str)
    if "question" in answers:
        question = answers["question"].astype(str) + ": " + question
    return answers.assign(question=question)


def _expand_counts(file: JudgementFile, options: ReadingOptions) -> JudgementFile:
    """Return `file`, whose answers are counts, with a row for each counted answer."""
    missing_values = normalise_codes(options.missing)
    headings = [normalise_answer(column.label) for column in file.mapping.get_columns("answer")]
    categories = tuple(name for name in dict.fromkeys(headings) if name not in missing_values)
    if not 2 <= len(categories) <= MAX_CATEGORIES:
        raise InputError(f"{file.name} must have from 2 to {MAX_CATEGORIES} columns of counts.")
    values = {text: normalise_answer(text) for text in file.answers["answer"].unique()}
    values |= {text: "0" for text, value in values.items() if value in missing_values}
    if invalid := next((text for text in values if not values[text].isdecimal()), None):
        raise InputError(
            f"{file.locate_text(invalid)}: {quote(invalid)} is not a count. Correct it, or leave "
            "the column out with --ignore."
        )
    counts = file.answers["answer"].map(values).astype(float)
    if counts.sum() > limits.ROWS:
        raise InputError(f"{file.name} counts more than the limit of {limits.ROWS:,} answers.")
    answers = file.answers.loc[file.answers.index.repeat(counts.astype(int))]
    answers = answers.assign(answer=answers["column"], annotator=None).reset_index(drop=True)
    return JudgementFile(file.mapping, answers, file.notes, categories)
