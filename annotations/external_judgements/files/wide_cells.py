"""The non-empty cells of a wide table. A crowdsourced table is sparse."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from annotations.external_judgements.files.missing import normalise_codes
from annotations.external_judgements.files.names import NO, NOT_AVAILABLE, YES
from annotations.external_judgements.files.values import normalise_answer, parse_number
from simplifier.io import Row
from simplifier.text import make_label_key


class WideCells:
    """`frame` has the `row` index, `column` index and `answer` text of each cell in `rows`."""

    def __init__(self, rows: list[Row], missing: Iterable[str]) -> None:
        indexes = [[index for index, cell in enumerate(row.cells) if cell] for row in rows]
        columns = {
            "row": np.repeat(np.arange(len(rows)), [len(filled) for filled in indexes]),
            "column": np.array([index for filled in indexes for index in filled], dtype=int),
            "answer": pd.Categorical([cell for row in rows for cell in row.cells if cell]),
        }
        self.frame = pd.DataFrame(columns)
        self._missing_values = NOT_AVAILABLE | normalise_codes(missing)
        self._values: dict[int, set[str]] = {}
        self._texts: dict[int, list[str]] = defaultdict(list)
        distinct = self.frame[["column", "answer"]].drop_duplicates()
        for index, text in zip(
            distinct["column"].tolist(), distinct["answer"].tolist(), strict=True
        ):
            self._texts[index].append(text)

    def get_values(self, index: int) -> set[str]:
        """Return the distinct, normalised, non-missing cells of the column at `index`."""
        if index not in self._values:
            values = set(map(normalise_answer, self._texts[index]))
            self._values[index] = values - self._missing_values
        return self._values[index]

    def get_types(self, index: int) -> set[str]:
        """Return the `classify_answer` results of the column at `index`."""
        return set(map(classify_answer, self.get_values(index)))


def classify_answer(answer: str) -> str:
    """Return the type of `answer`: "number", "yes or no" or "word"."""
    if parse_number(answer) is not None:
        return "number"
    return "yes or no" if make_label_key(answer) in YES | NO else "word"
