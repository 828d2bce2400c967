"""The learned ranker of `dictionary` and `contextual`: features, linear model and fitting."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from simplifier.stages import Identifier, Problem, Stage

if TYPE_CHECKING:
    import numpy as np

# Maps `group.feature` to one value per kept candidate, concatenated over the problems.
Features = dict[str, "np.ndarray"]
FeatureExtractor = Callable[[Sequence[Problem]], Features]


@dataclass(frozen=True)
class RankingRound:
    """One ranking pass, which keeps the best `keep` candidates."""

    extractors: Sequence[FeatureExtractor]
    keep: int

    def extract_features(self, problems: Sequence[Problem]) -> Features:
        """Return all extractors' features for the kept candidates of `problems`."""
        return {name: values for each in self.extractors for name, values in each(problems).items()}


@dataclass(frozen=True)
class RankerSpec:
    """A learned system without its weights: the input to both inference and fitting."""

    identify: Identifier
    generate: Sequence[Stage]
    select: Sequence[Stage]
    rounds: Sequence[RankingRound]


def list_fitted_codes(weights_file: Path, candidates: Sequence[str]) -> tuple[str, ...]:
    """Return the language codes among `candidates` for which `weights_file` has weights."""
    fitted = json.loads(weights_file.read_bytes())["languages"]
    return tuple(code for code in candidates if code in fitted)
