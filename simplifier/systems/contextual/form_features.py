"""A filter and a feature that use candidates' inflected forms."""

from collections.abc import Callable, Sequence

import numpy as np

from simplifier.stages import Problem
from simplifier.stages.ranker import FeatureExtractor, Features
from simplifier.text import strip_accents


def drop_duplicates(problem: Problem) -> None:
    """Drop `problem`'s duplicate forms, and forms equal to the target without accents."""
    target, seen = strip_accents(problem.text), set()
    for candidate in problem.kept:
        form = problem.get_form(candidate)
        if strip_accents(form) == target:
            candidate.dropped = "same as the target"
        elif form in seen:
            candidate.dropped = "repeated"
        seen.add(form)


def make_form_extractor(frequency: Callable[[str], float]) -> FeatureExtractor:
    """Return an extractor of the inflected forms' `frequency` on the Zipf scale."""

    def extract(problems: Sequence[Problem]) -> Features:
        forms = [problem.get_form(each) for problem in problems for each in problem.kept]
        return {"frequency.form": np.log10(1 + 1e9 * np.array([*map(frequency, forms)]))}

    return extract
