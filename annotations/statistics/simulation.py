"""Synthetic studies with known effects, for power analysis and for calibrating the tests.

An annotator's latent score for an output is the system's mean plus normal effects of sentence,
output, annotator, annotator × system (`taste`), and noise. Its variance is 1.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats


@dataclass(frozen=True)
class Design:
    """A study's dimensions. With `ranking`, an annotator judges all outputs of a target at once.

    With `one_answer`, there is one answer per target, as in typing a word or rating its complexity,
    and of two systems that differ on a target at most one can be correct. With `side_by_side`, the
    same annotators rate all outputs of a target. If the outcome is a mean rating, `scale_range` is
    the top of its scale less the bottom.
    """

    sentences: int
    systems: int
    judgements_per_item: int
    annotators: int
    targets_per_sentence: float = 1.0
    crowd: bool = False
    ranking: bool = False
    one_answer: bool = False
    side_by_side: bool = False
    scale_range: float | None = None
    # Whether the scale is of log times, which only changes the name of its unit.
    is_logarithm: bool = False

    @property
    def compares_shares(self) -> bool:
        return not (self.ranking or self.scale_range)

    @property
    def targets(self) -> int:
        return max(round(self.sentences * self.targets_per_sentence), 1)


@dataclass(frozen=True)
class SimulationParameters:
    """System means and variance components; the remaining variance is noise.

    A system changes a target with probability `coverage`. With probability `shared` it gives the
    first system's output, which is then judged once for both.
    """

    means: tuple[float, ...]
    sentence: float
    output: float
    annotator: float
    taste: float
    shared: float = 0.0
    coverage: float = 1.0


@dataclass(frozen=True)
class Allocation:
    """Arrays indexed by target, system and, for `annotator`, the judgement's index in its item."""

    sentence: np.ndarray
    source: np.ndarray
    changed: np.ndarray
    annotator: np.ndarray


def sample_allocation(
    design: Design, params: SimulationParameters, rng: np.random.Generator
) -> Allocation:
    """Allocate each target's items to consecutive annotators, which minimises repeated targets."""
    shape, k = (design.targets, design.systems), design.judgements_per_item
    systems = np.broadcast_to(np.arange(design.systems), shape)
    source = np.where(rng.random(shape) < params.shared, 0, systems)
    position = np.take_along_axis(rng.permuted(systems, axis=1), source, axis=1)
    first = rng.integers(design.annotators, size=(design.targets, 1))
    same_annotators = design.ranking or design.one_answer or design.side_by_side
    first = first + position * (0 if same_annotators else k)
    return Allocation(
        sentence=np.arange(design.targets) * design.sentences // design.targets,
        source=source,
        changed=rng.random(shape) < params.coverage,
        annotator=(first[:, :, None] + np.arange(k)) % design.annotators,
    )


def sample_biases(
    design: Design, params: SimulationParameters, rng: np.random.Generator
) -> np.ndarray:
    """Sample the annotator × system matrix of biases for `design`."""
    leniency = rng.normal(0, params.annotator**0.5, (design.annotators, 1))
    return leniency + rng.normal(0, params.taste**0.5, (design.annotators, design.systems))


def sample_latent_scores(
    allocation: Allocation,
    params: SimulationParameters,
    biases: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """Sample scores indexed by target, system and judgement. Identical outputs score equally."""
    noise = max(1 - params.sentence - params.output - params.annotator - params.taste, 0)
    sentence = rng.normal(0, params.sentence**0.5, allocation.sentence[-1] + 1)[allocation.sentence]
    quality = rng.normal(params.means, params.output**0.5, allocation.source.shape)
    noisy = rng.normal(quality[:, :, None], noise**0.5, allocation.annotator.shape)
    source = allocation.source[:, :, None]
    shown = np.take_along_axis(noisy, source, axis=1)
    return shown + sentence[:, None, None] + biases[allocation.annotator, source]


def mirror_latent_scores(
    allocation: Allocation, params: SimulationParameters, latent: np.ndarray
) -> np.ndarray:
    """Mirror the first system's `latent` scores for the second, where their outputs differ."""
    first, differ = latent[:, 0], allocation.source[:, 1:] == 1
    return np.stack([first, np.where(differ, sum(params.means) - first, first)], axis=1)


def rank_latent_scores(latent: np.ndarray) -> np.ndarray:
    """Return the systems' midranks per judgement, with the highest `latent` score first."""
    return stats.rankdata(-latent, axis=1)


def build_scores(allocation: Allocation, scores: np.ndarray) -> pd.DataFrame:
    """Build the frame that `means` takes from `scores`, with one 0 row per unchanged target."""
    kept = allocation.changed[:, :, None] | (np.arange(scores.shape[2]) == 0)
    target, system, _ = np.nonzero(kept)
    changed = allocation.changed[target, system]
    columns = {
        "sentence": allocation.sentence[target],
        "target": target,
        "item": target * scores.shape[1] + allocation.source[target, system],
        "system": system,
        "annotator": np.where(changed, allocation.annotator[kept], np.nan),
        "score": np.where(changed, scores[kept], 0.0),
    }
    return pd.DataFrame(columns, copy=False)
