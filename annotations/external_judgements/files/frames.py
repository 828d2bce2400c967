"""Reading a judgement file, and validating it for an agreement analysis or a comparison."""

import unicodedata
from dataclasses import replace

import pandas as pd

from annotations.external_judgements.files.answers import read_categories, read_numbers
from annotations.external_judgements.files.long import read_long
from annotations.external_judgements.files.missing import drop_missing
from annotations.external_judgements.files.records import (
    MAX_QUESTIONS,
    MAX_SYSTEMS,
    UNIT_ROLES,
    JudgementFile,
    ReadingOptions,
    attach_mapping,
)
from annotations.external_judgements.files.schemas import describe_mapping, map_judgement_columns
from annotations.external_judgements.files.survey_tools import drop_invalid_responses
from annotations.external_judgements.files.wide import read_wide
from annotations.statistics.counts import Scale
from simplifier.errors import InputError
from simplifier.io import read_table
from simplifier.io.mapping import MappingError
from simplifier.io.text import quote


def read_judgements(data: bytes, name: str, options: ReadingOptions) -> JudgementFile:
    """Parse `data`, the file `name`, in `options.layout`.

    The layout is never guessed, because a transposed file looks valid. Once the table has been
    parsed, every error is a MappingError.
    """
    table = read_table(data, name, options.encoding or None)
    mapping, notes = drop_invalid_responses(map_judgement_columns(table, options))
    with attach_mapping(mapping):
        file = read_long(mapping) if options.layout == "long" else read_wide(mapping, options)
    notes = [*table.notes, *describe_mapping(file.mapping), *notes, *file.notes]
    with attach_mapping(file.mapping):
        file = drop_missing(replace(file, notes=notes), options.missing)
        _check_keys(file)
    return file


def _check_keys(file: JudgementFile) -> None:
    answers = file.answers
    if answers.empty:
        raise InputError(f"{file.name} has no answers below its header. Choose another file.")
    unit = next(key for key in UNIT_ROLES if key in answers)
    for key in (unit, "annotator", "system", "question"):
        if key in answers:
            _check_not_blank(file, answers, key)
            _note_similar_ids(file, answers, key)
    _check_count(file, len(file.questions), "questions", MAX_QUESTIONS)


def prepare_judgements(file: JudgementFile, options: ReadingOptions) -> tuple[pd.DataFrame, Scale]:
    """Return the frame `item, annotator, answer` for the one question in `file`, and its scale."""
    categories, scale = read_categories(file, options)
    answers = _map_values(file, categories)
    keys = _identify_items(answers)
    if not file.categories:
        answers = _drop_duplicates(file, answers, keys)
    item = answers.groupby(keys, observed=True, sort=False).ngroup()
    judgements = {"item": item, "annotator": answers["annotator"], "answer": answers["value"]}
    return pd.DataFrame(judgements), scale


def prepare_scores(file: JudgementFile, options: ReadingOptions) -> pd.DataFrame:
    """Return `sentence, item, annotator, system, score` for the one question in `file`."""
    if file.categories:
        raise InputError(
            f"{file.name} has counts, and a comparison needs each annotator’s answers."
        )
    if not identifies_systems(file):
        problem = (
            "no column says which system each answer is about. With a row for each annotator, "
            "head the columns like “s1:baseline”."
        )
        raise MappingError(file.mapping, problem, [("system", None)])
    answers = _map_values(file, read_numbers(file, options))
    unit = next((key for key in ("sentence", "item", "target") if key in answers), None)
    if unit is None:
        raise MappingError(file.mapping, "no column has the role sentence.", [("sentence", None)])
    _check_not_blank(file, answers, unit)
    keys = [key for key in (*UNIT_ROLES, "system") if key in answers]
    answers = _drop_duplicates(file, answers, keys)
    system_count = answers["system"].nunique()
    _check_count(file, system_count, "systems", MAX_SYSTEMS)
    if system_count < 2:
        raise InputError(f"{file.name} has answers for only one system. A comparison needs two.")
    item_keys = list(dict.fromkeys([unit, *_identify_items(answers)]))
    item = answers.groupby(item_keys, observed=True, sort=False).ngroup()
    scores = answers[["annotator", "system"]].assign(item=item)
    return scores.assign(sentence=answers[unit], score=answers["value"].astype(float))


def _map_values(file: JudgementFile, values: dict[str, str] | dict[str, float]) -> pd.DataFrame:
    answers = file.answers.assign(value=file.answers["answer"].map(values)).dropna(subset="value")
    if answers.empty:
        raise InputError(f"All the answers in {file.name} are missing. Choose another file.")
    return answers


def _identify_items(answers: pd.DataFrame) -> list[str]:
    """Return the item key columns. Answers on an item that systems share must count only once."""
    candidates = ("item", "target") if "item" in answers else ("sentence", "target", "output")
    keys = [key for key in candidates if key in answers]
    if "system" not in answers:
        return keys
    is_shared = {"item", "output"} & set(keys) and _repeats_answers(answers, keys)
    return keys if is_shared else [*keys, "system"]


def _repeats_answers(answers: pd.DataFrame, keys: list[str]) -> bool:
    """Return whether, for each value of `keys`, one system has all the answers of the others."""
    item = answers.groupby(keys, observed=True, sort=False).ngroup()
    rows = answers[["system", "annotator", "value"]].assign(item=item).drop_duplicates()
    distinct = rows.drop_duplicates(["item", "annotator", "value"])
    if distinct.duplicated(["item", "annotator"]).any():
        return False
    by_system = rows.groupby(["item", "system"], observed=True).size()
    return bool(by_system.groupby("item").max().sum() == len(distinct))


def identifies_systems(file: JudgementFile) -> bool:
    """Return whether `file` identifies the system and the annotator of each answer."""
    return "system" in file.answers and not file.categories


def _drop_duplicates(file: JudgementFile, answers: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    keys = [*keys, "annotator"]
    if not answers.duplicated(keys).any():
        return answers
    distinct = answers.drop_duplicates([*keys, "value"])
    if (conflicts := distinct.duplicated(keys)).any():
        second = distinct[conflicts].iloc[0]
        first = distinct[(distinct[keys] == second[keys]).all(axis=1)].iloc[0]
        row_key = ", ".join(f"{key} {quote(str(second[key]))}" for key in keys)
        raise InputError(
            f"{file.locate(second)}: {quote(second['answer'])} contradicts "
            f"{quote(first['answer'])} in row {first['row']}, for {row_key}. Remove one of them. "
            "If they are about different words or questions, add a column “target” or “question”."
        )
    file.notes.append(f"Repeats of an answer, counted once: {len(answers) - len(distinct):,}.")
    return distinct


def _check_not_blank(file: JudgementFile, answers: pd.DataFrame, key: str) -> None:
    if (blank := answers[key] == "").any():
        row = answers.loc[blank, "row"].iloc[0]
        raise InputError(f"{file.name}, row {row}: an answer has no {key}. Fill it in.")


def _note_similar_ids(file: JudgementFile, answers: pd.DataFrame, key: str) -> None:
    """Note the first two near-identical ids in column `key`. They may be real, so stay distinct."""
    seen: dict[str, str] = {}
    for name in map(str, answers[key].unique()):
        other = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if other != name:
            file.notes.append(
                f"{quote(other)} and {quote(name)} were read as different {key}s. "
                "If they are one, spell them alike."
            )
            return


def _check_count(file: JudgementFile, count: int, noun: str, limit: int) -> None:
    if count > limit:
        raise InputError(
            f"{file.name} has {count:,} {noun}, and the limit is {limit}. "
            "Check that the right column names them, or split the file."
        )
