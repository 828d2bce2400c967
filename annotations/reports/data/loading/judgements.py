"""Loads the counted judgements into categorical columns."""

from itertools import chain

import numpy as np
import pandas as pd

from annotations.questionnaires.counted_judgements import load_judgements
from annotations.reports.data.privacy import scrub_text
from annotations.reports.data.study_data import META_COLUMNS
from annotations.studies.models import Study


def load_answers(
    study: Study, items: pd.DataFrame, with_excluded: bool = False
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return `StudyData.judgements` and `.ranks` for the `items` of `study`."""
    table = load_judgements(study, with_excluded)
    table = table.assign(
        item=map_item_numbers(table, items),
        annotator=_to_categorical(table["annotator"]),
        group=_to_categorical(table["group"]),
        first_exposure=table["first_exposure"].astype(bool),
        seconds=table["milliseconds"].astype(float) / 1000,
    )
    typed = table["question"].isin(list_typed_questions(study))
    table.loc[typed, "answer"] = table.loc[typed, "raw_answer"] = table["answer"][typed].map(
        scrub_text
    )
    protocol, questions = study.protocol, study.wording.questions
    is_ranking = table["question"].isin(q.name for q in questions if q.type == "ranking")
    others = table[~is_ranking]
    sides = map(protocol.get_first_side, others["order"]) if protocol.has_two_sides else None
    judgements = others[META_COLUMNS].assign(
        question=_to_categorical(others["question"]),
        answer=_to_categorical(others["answer"]),
        raw=_to_categorical(others["raw_answer"]),
        first=pd.Categorical(
            list(sides) if sides else [""] * len(others), ["original", "output", ""]
        ),
    )
    return judgements.reset_index(drop=True), _list_ranks(table[is_ranking], items)


def map_item_numbers(table: pd.DataFrame, items: pd.DataFrame) -> pd.Series:
    """Return the number in `items` of each row of `table`, which is from `load_judgements`."""
    first_items = items[items["part"] == 0].set_index("pk")["item"]
    return (table["item"].map(first_items) + table["option"]).astype(int)


def list_typed_questions(study: Study) -> list[str]:
    """Return the names of the questions of `study` that take typed input."""
    return [q.name for q in study.wording.questions if q.type in ("text", "word")]


def _to_categorical(column: pd.Series) -> pd.Categorical:
    """Order categories by first appearance, which for annotators is their order of arrival."""
    codes, names = pd.factorize(column)
    return pd.Categorical.from_codes(codes, pd.Index(list(names), dtype="str"))


def _list_ranks(table: pd.DataFrame, items: pd.DataFrame) -> pd.DataFrame:
    sizes = np.fromiter(map(len, table["answer"]), int, len(table))
    ranks = table[META_COLUMNS].iloc[np.repeat(np.arange(len(table)), sizes)].reset_index(drop=True)
    offsets = np.repeat(sizes.cumsum() - sizes, sizes)
    option = np.arange(len(ranks)) - offsets
    start = np.empty(len(ranks), dtype=int)
    start[offsets + np.fromiter(chain.from_iterable(table["order"]), int)] = option + 1
    lengths = items["options"].map(len).to_numpy(dtype=int)
    words = pd.Categorical(list(chain.from_iterable(items["options"])) if len(ranks) else [])
    return ranks.assign(
        option=option,
        candidate=words[(lengths.cumsum() - lengths)[ranks["item"].to_numpy() - 1] + option],
        rank=np.fromiter(chain.from_iterable(table["answer"]), int),
        start=start,
    )
