"""The comparison of the systems in a judgement file, for `compare` and for an upload's report."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from annotations.external_judgements import files
from annotations.external_judgements.files.answers import read_categories
from annotations.statistics.comparisons import SystemSummary, is_binary, summarise_systems
from annotations.statistics.ratings import RatingSummary


@dataclass(frozen=True)
class FileComparison:
    """The shares or means and their differences. `ratings` is None for yes/no answers."""

    standings: SystemSummary
    ratings: RatingSummary | None = None

    def as_json(self) -> dict[str, Any]:
        if self.ratings is None:
            return self.standings.as_json()
        agreement = {key: value.as_json() for key, value in self.ratings.agreement.items()}
        return self.ratings.as_json() | {"agreement": agreement}


def compare_file(
    file: files.JudgementFile, options: files.ReadingOptions, crowd: bool
) -> FileComparison:
    """Compare the systems on the one question in `file`, by the two-way test if `crowd` is set."""
    scores = files.prepare_scores(file, options)
    if is_binary(scores):
        return FileComparison(summarise_systems(scores, crowd=crowd))
    values = read_categories(file, options)[1].values if options.scale else scores["score"]
    ratings = RatingSummary(scores, np.unique(values), crowd=crowd)
    return FileComparison(ratings.raw, ratings)
