"""Reading the columns that identify an answer, and checking that none was left unassigned."""

import numpy as np
import pandas as pd

from annotations.external_judgements.files.names import (
    DESIGN_FACTOR,
    METADATA,
    QUESTION_KEYS,
    SUMMARIES,
    Z_SCORE,
)
from annotations.external_judgements.files.records import KEY_ROLES
from annotations.external_judgements.files.values import parse_number
from simplifier.io import Row
from simplifier.io.mapping import Column, ColumnMapping, MappingError
from simplifier.io.schema import IGNORE
from simplifier.io.text import quote
from simplifier.text import make_label_key

# The share of answers that must still have a second answer once a column has split their item.
# It is higher for numbers, which are usually further ratings or measurements.
MIN_PAIRED_SHARE, MIN_PAIRED_NUMBER_SHARE = 0.5, 0.9


def read_column(rows: list[Row], index: int) -> pd.Categorical:
    """Return the cells at `index` in `rows` as a categorical."""
    try:
        cells = [row.cells[index] for row in rows]
    except IndexError:
        cells = [row.get_cell(index) for row in rows]
    codes, texts = pd.factorize(np.array(cells, dtype=object))
    return pd.Categorical.from_codes(codes, texts)


def read_keys(mapping: ColumnMapping) -> pd.DataFrame:
    """Return `row` and the key columns for each data row of `mapping`.

    Raise MappingError if a column that the user has not left out would also be a key.
    """
    roles = [role for role in KEY_ROLES if role in mapping.indexes]
    keys = pd.DataFrame({r: read_column(mapping.rows, mapping.indexes[r][0]) for r in roles})
    if roles and (columns := list(filter(_may_be_key, mapping.get_columns(IGNORE)))):
        _check_unassigned(mapping, keys, columns)
    return keys.assign(row=np.array([row.number for row in mapping.rows], dtype=int))


def _may_be_key(column: Column) -> bool:
    key = make_label_key(column.heading)
    is_known = key in METADATA or key in SUMMARIES or key in QUESTION_KEYS
    is_answer = column.heading.startswith("Answer.") or Z_SCORE.fullmatch(key)
    return not (column.is_explicit or is_known or is_answer)


def _check_unassigned(mapping: ColumnMapping, keys: pd.DataFrame, columns: list[Column]) -> None:
    item_roles = [role for role in keys if role != "annotator"]
    codes = pd.DataFrame(
        {
            name: keys.groupby(roles, observed=True, sort=False).ngroup()
            for name, roles in (("item", item_roles), ("annotator", ["annotator"]))
            if roles and roles[0] in keys
        }
    )
    repeated = codes.duplicated(keep=False).to_numpy()
    has_both_keys = len(codes.columns) == 2
    for column in columns if has_both_keys or repeated.any() else ():
        values = read_column(mapping.rows, column.index)
        frame, filled = codes.assign(value=values.codes), np.asarray(values != "")
        distinct = frame[repeated & filled].drop_duplicates()
        if distinct.duplicated(list(codes)).any() or (
            has_both_keys and _splits_items(frame[filled], column, values)
        ):
            roles = [r for r in ("system", "question", "target") if r not in mapping.indexes]
            raise MappingError(
                mapping,
                f"the column {quote(column.label)} has no role, and it divides the answers to "
                "one item, so leaving it out could change the result.",
                [(role, column) for role in (*(roles or ["item"]), "answer", IGNORE)],
            )


def _splits_items(frame: pd.DataFrame, column: Column, values: pd.Categorical) -> bool:
    """Return whether `column` divides the items of `frame` as a factor of the design does.

    A timestamp or a comment leaves single answers, and a background question divides only the
    annotators.
    """
    cell_sizes = frame.groupby(["item", "value"], sort=False).size()
    sizes = cell_sizes[cell_sizes.index.get_level_values("item").duplicated(keep=False)]
    if sizes.empty:
        return False
    if DESIGN_FACTOR.fullmatch(make_label_key(column.heading)):
        return True
    annotator_count = frame["annotator"].nunique()
    if annotator_count == len(frame.drop_duplicates(["annotator", "value"])) < len(frame):
        return False
    is_numeric = all(parse_number(text) is not None for text in values.categories if text)
    min_share = MIN_PAIRED_NUMBER_SHARE if is_numeric else MIN_PAIRED_SHARE
    return bool(sizes[sizes > 1].sum() >= min_share * sizes.sum())
