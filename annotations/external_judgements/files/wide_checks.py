"""Refusing a wide table whose layout or answer columns are probably not the declared ones."""

from collections import Counter

from annotations.external_judgements.files.names import ANSWER_KEYS
from annotations.external_judgements.files.records import KEY_ROLES, UNIT_ROLES
from annotations.external_judgements.files.values import normalise_answer
from annotations.external_judgements.files.wide_cells import WideCells, classify_answer
from annotations.external_judgements.files.wide_roles import RESERVED, is_consecutive
from simplifier.io.mapping import Column, ColumnMapping, MappingError
from simplifier.io.schema import IGNORE
from simplifier.io.text import quote
from simplifier.text import make_label_key

MAX_USUAL_SCALE_SIZE = 11
MAX_LIST_CANDIDATES = 20
MIN_COUNT_ROWS = 4


def check_layout(mapping: ColumnMapping, layout: str) -> None:
    """Raise MappingError unless the roles of `mapping` fit the wide `layout`."""
    roles, answers = mapping.indexes.keys(), mapping.get_columns("answer")
    has_answer_heading = any(make_label_key(c.heading) in ANSWER_KEYS for c in answers)
    if has_answer_heading and "annotator" in roles and roles & UNIT_ROLES:
        raise MappingError(mapping, "this file has a row for each answer. Set --layout to long.")
    required = ["answer", *(["sentence", "annotator"] if layout == "systems" else [])]
    if "system" in roles and layout != "annotators" and not roles & UNIT_ROLES:
        required.append("sentence")
    if missing := next((role for role in required if role not in roles), None):
        raise MappingError(mapping, f"no column has the role {missing}.", [(missing, None)])
    invalid = {"annotators": {*KEY_ROLES} - {"annotator", "question"}, "systems": {"system"}}
    if conflicts := roles & invalid.get(layout, {"annotator"}):
        [column] = mapping.get_columns(min(conflicts))
        problem = (
            f"the column {quote(column.label)} suggests that the rows are not {layout}. "
            "Change --layout, or leave the column out."
        )
        raise MappingError(mapping, problem, [(IGNORE, column)])


def check_unique_headings(mapping: ColumnMapping) -> None:
    """Raise MappingError if two answer columns of `mapping` have one heading."""
    counts = Counter(column.label for column in mapping.get_columns("answer"))
    if name := next((name for name in counts if counts[name] > 1), None):
        raise MappingError(mapping, f"two columns are named {quote(name)}. Rename one.")


def check_header(mapping: ColumnMapping, cells: WideCells) -> None:
    """Raise MappingError if the headings of the answer columns of `mapping` are answers."""
    columns = mapping.get_columns("answer")
    names = [normalise_answer(column.heading) for column in columns if column.heading]
    answers = set().union(*(cells.get_values(column.index) for column in columns))
    # Columns may well be numbered 1, 2, 3, like the answers of a scale.
    is_numbered = is_consecutive(names) and len(mapping.columns) > 2
    is_labelled = any(make_label_key(column.heading) in RESERVED for column in mapping.columns)
    if names and not is_numbered and not is_labelled and answers.issuperset(names):
        problem = "the headings look like answers. Add a header, or use --column header=0."
        raise MappingError(mapping, problem)


def check_shared_scale(mapping: ColumnMapping, cells: WideCells, columns: list[Column]) -> None:
    """Raise MappingError if one of `columns`, which share a question, has another scale."""
    values = {c: cells.get_values(c.index) for c in columns if cells.get_values(c.index)}
    column_counts = Counter(answer for answers in values.values() for answer in answers)
    shared = {answer for answer, count in column_counts.items() if count > 1}
    shared_types = set(map(classify_answer, shared))
    # On a rating scale, a hard word may share no answer with the easy ones.
    points = set(map(str, range(MAX_USUAL_SCALE_SIZE)))
    is_rating = shared <= points and shared != {"0", "1"}
    outliers = [
        column
        for column, answers in values.items()
        if shared
        and not answers & shared
        and not (is_rating and answers <= points)
        and (
            (len(answers) > 1 and len(shared) <= MAX_USUAL_SCALE_SIZE)
            or not cells.get_types(column.index) & shared_types
        )
    ]
    if not outliers or len(columns) <= 2 * len(outliers):
        numeric = [column for column in values if cells.get_types(column.index) == {"number"}]
        textual = [column for column in values if "number" not in cells.get_types(column.index)]
        outliers = min(textual, numeric, key=len)
    if outliers:
        problem = (
            f"the column {quote(outliers[0].label)} has none of the other columns’ answers. "
            "Leave it out, or list the answers with --scale."
        )
        raise MappingError(mapping, problem, [(IGNORE, outliers[0])])


def check_list_columns(mapping: ColumnMapping, cells: WideCells) -> None:
    """Raise MappingError if an answer column of `mapping` says which items each row was given."""
    frame = cells.frame[cells.frame["column"].isin(mapping.indexes["answer"])]
    sizes = frame["column"].value_counts()
    complete = sorted(sizes.index[sizes == len(mapping.rows)])
    partial = frame[frame["column"].isin(sizes.index[sizes.between(2, len(mapping.rows) - 2)])]
    column_count = partial["column"].nunique()
    for index in complete[:MAX_LIST_CANDIDATES] if 2 * column_count > len(sizes) else ():
        lists = frame.loc[frame["column"] == index, "answer"].cat.codes.to_numpy()
        list_sizes = Counter(lists.tolist())
        list_counts = partial.assign(list=lists[partial["row"]]).groupby("column")["list"].nunique()
        # Under every value, some columns were answered by nobody with another value.
        exclusive = partial[partial["column"].isin(list_counts.index[list_counts == 1])]
        if (
            len(list_sizes) > 1
            and 2 * (list_counts == 1).sum() > column_count
            and len({*lists[exclusive["row"]].tolist()}) > 1
        ):
            column = mapping.columns[index]
            problem = (
                f"the column {quote(column.label)} determines which other columns are answered, "
                "so it probably names a list of items. If it is an item, name all the answer "
                "columns."
            )
            raise MappingError(mapping, problem, [(IGNORE, column), ("answer", None)])


def check_not_counts(mapping: ColumnMapping, cells: WideCells) -> None:
    """Raise MappingError if the answers of every row of `mapping` are counts with one total."""
    indexes = mapping.indexes["answer"]
    values = set().union(*map(cells.get_values, indexes))
    if len(mapping.rows) < MIN_COUNT_ROWS or not all(map(str.isdecimal, values)):
        return
    frame = cells.frame[cells.frame["column"].isin(indexes)]
    numbers = {text: int(text) for text in values}
    totals = frame["answer"].map(numbers).astype(float).groupby(frame["row"]).sum()
    has_zeros = "0" in values or len(frame) < len(indexes) * len(mapping.rows)
    if has_zeros and len(values) > 1 and values - {"0", "1"} and totals.nunique() == 1:
        problem = (
            f"every row adds up to {totals.iloc[0]:g}, as counts of answers do. Set --layout to "
            "counts, or list the answers with --scale."
        )
        raise MappingError(mapping, problem)
