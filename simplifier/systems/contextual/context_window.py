"""A target's context window, and features of a candidate substituted into it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from simplifier.stages import Problem
from simplifier.stages.ranker import FeatureExtractor, Features

if TYPE_CHECKING:
    from simplifier.models.neural.network import TransformerModel

# The number of targets per model call, which bounds memory.
BATCH_SIZE = 32
WINDOW_WORDS = 6
LAYERS = {"early": slice(0, 4), "middle": slice(4, 11), "late": slice(11, None)}


def get_window(problem: Problem, word_count: int) -> tuple[str, str]:
    """Return the text before and after `problem`'s target, up to `word_count` words each."""
    text = problem.sentence.text
    before, after = text[: problem.start].split(" "), text[problem.end :].split(" ")
    return " ".join(before[-word_count - 1 :]), " ".join(after[: word_count + 1])


def split_batches(problems: Sequence[Problem]) -> Iterator[Sequence[Problem]]:
    """Split `problems` into batches of BATCH_SIZE."""
    return (problems[start : start + BATCH_SIZE] for start in range(0, len(problems), BATCH_SIZE))


def make_context_extractor(name: str, model: "TransformerModel") -> FeatureExtractor:
    """Return an extractor, prefixed `name`, of `model`'s in-context cosines (Zhou et al. 2019).

    It needs one forward pass per candidate, so use it on a shortlist.
    """
    from simplifier.models.neural.network import SubstitutionInput

    def make_input(problem: Problem) -> SubstitutionInput:
        before, after = get_window(problem, WINDOW_WORDS)
        forms = [problem.get_form(each) for each in problem.kept]
        return SubstitutionInput(before, problem.text, after, forms)

    def extract(problems: Sequence[Problem]) -> Features:
        batches = ([*map(make_input, batch)] for batch in split_batches(problems))
        cosines = np.concatenate([model.compare_in_context(batch) for batch in batches])
        features = {depth: cosines[:, layers, 0].mean(axis=1) for depth, layers in LAYERS.items()}
        features["drift"] = np.sqrt(np.maximum(1 - cosines[:, LAYERS["middle"], 1].mean(axis=1), 0))
        return {f"in_context.{name}_{feature}": values for feature, values in features.items()}

    return extract
