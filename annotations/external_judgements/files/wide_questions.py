"""Finding the questions among the answer columns of a wide table."""

import re
from collections import defaultdict
from collections.abc import Mapping

from annotations.external_judgements.files.names import QUESTION_KEYS
from annotations.external_judgements.files.survey_tools import get_question_texts
from simplifier.io.mapping import Column, ColumnMapping
from simplifier.text import make_label_key

# The suffix that pandas or a survey tool adds to a repeated heading.
REPEAT_SUFFIX = re.compile(r"(?<=[^\d ._])[ ._]?\d+$")
# An item's label before the question, as in "Sentence 2: Is it simpler?".
ITEM_PREFIX = re.compile(r"^[^:?]*\d\s?:\s*(?=[^:]*\?$)")
QUESTION_NAME = re.compile("|".join(sorted(QUESTION_KEYS, key=lambda key: (-len(key), key))))


def group_questions(mapping: ColumnMapping, layout: str) -> dict[str, list[Column]]:
    """Return the answer columns of `mapping` by question, or {} if their headings show none.

    In any `layout`, headings may all name their question, as `fluency_1` does. In a form, they
    repeat for each item, and a column that is asked once is omitted unless it is explicit.
    """
    text_row = get_question_texts(mapping)
    texts = {
        column: (text_row.get_cell(column.index) if text_row else "") or column.label
        for column in mapping.get_columns("answer")
    }
    if layout == "annotators":
        groups = _group_columns(_strip_item_labels(texts))
        if 2 * sum(len(group) for group in groups.values() if len(group) > 1) > len(texts):
            return {name: g for name, g in groups.items() if len(g) > 1 or g[0].is_explicit}
    names = {c: {*QUESTION_NAME.findall(make_label_key(text))} for c, text in texts.items()}
    if layout == "counts" or any(len(found) != 1 for found in names.values()):
        return {}
    groups = _group_columns({column: found.pop() for column, found in names.items()})
    # One column for each name is a list of rated words, in the layout where columns are items.
    return {} if layout == "annotators" and len(groups) == len(texts) else groups


def _strip_item_labels(texts: Mapping[Column, str]) -> dict[Column, str]:
    """Remove the item's number from each of `texts`, so that those of one question are equal."""
    distinct = set(texts.values())
    stems = {column: REPEAT_SUFFIX.sub("", text) for column, text in texts.items()}
    return {
        column: ITEM_PREFIX.sub("", stems[column] if stems[column] in distinct else text)
        for column, text in texts.items()
    }


def _group_columns(names: Mapping[Column, str]) -> dict[str, list[Column]]:
    groups = defaultdict(list)
    for column, name in names.items():
        groups[name].append(column)
    return dict(groups)
