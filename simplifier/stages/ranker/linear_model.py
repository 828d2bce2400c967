"""The linear ranker, its calibrated confidence, and the stages built from a `RankerSpec`."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from simplifier.resources import Resources
from simplifier.stages import Problem, Stage, Stages, each
from simplifier.stages.rank import skip_explicit_targets
from simplifier.stages.ranker import Features, RankerSpec, RankingRound

# The trace holds per-group scores for this many candidates of a target.
MAX_EXPLAINED = 10
# The intercept, which centres scores on 0 so that different fits can share a calibration.
OFFSET = "offset"

Weights = Mapping[str, float]


class CandidateGroups:
    """The partition, by problem, of a flat array of candidates."""

    def __init__(self, sizes: Sequence[int] | np.ndarray) -> None:
        self.sizes = np.asarray(sizes, dtype=int)
        self.ends = np.cumsum(self.sizes)
        self.starts = self.ends - self.sizes
        self.group_ids = np.repeat(np.arange(len(self.sizes)), self.sizes)

    def sum_by_group(self, values: np.ndarray) -> np.ndarray:
        """Return, for each candidate, the sum of `values` over its group."""
        return np.bincount(self.group_ids, values, len(self.sizes))[self.group_ids]

    def centre(self, values: np.ndarray) -> np.ndarray:
        """Subtract each group's mean from `values`."""
        return values - self.sum_by_group(values) / self.sizes[self.group_ids]

    def log_softmax(self, scores: np.ndarray) -> np.ndarray:
        """Return the log-softmax of `scores` within each group."""
        maxima = np.full(len(self.sizes), -np.inf)
        np.maximum.at(maxima, self.group_ids, scores)
        shifted = scores - maxima[self.group_ids]
        return shifted - np.log(self.sum_by_group(np.exp(shifted)))

    def argsort(self, scores: np.ndarray) -> list[list[int]]:
        """Return each group's flat indexes, in descending order of `scores`."""
        indexes = np.lexsort((-scores, self.group_ids)).tolist()
        return [indexes[start:end] for start, end in zip(self.starts, self.ends, strict=True)]


def get_confidence_features(scores: np.ndarray, groups: CandidateGroups) -> Features:
    """Return the calibration features: `scores`, and their log-softmax within `groups`."""
    return {"score": scores, "log_share": groups.log_softmax(scores), "bias": np.ones(len(scores))}


def apply_weights(features: Features, weights: Weights) -> np.ndarray:
    """Return the sum of `features` multiplied by `weights`."""
    return np.sum([weights[name] * values.astype(float) for name, values in features.items()], 0)


def apply_order(
    problems: Sequence[Problem], orders: list[list[int]], keep: int, scores: Features
) -> None:
    """Sort `problems`' candidates by `orders`, record `scores`, and keep the first `keep`."""
    candidates = [candidate for problem in problems for candidate in problem.kept]
    rows = np.column_stack(list(scores.values())).round(3)
    for problem, order in zip(problems, orders, strict=True):
        dropped = [candidate for candidate in problem.candidates if candidate.dropped]
        problem.candidates = [candidates[index] for index in order] + dropped
        explained = order if problem.rank_only else order[:MAX_EXPLAINED]
        for index, values in zip(explained, rows[explained].tolist(), strict=True):
            candidates[index].scores = dict(zip(scores, values, strict=True))
        for index in () if problem.rank_only else order[keep:]:
            candidates[index].dropped = "outranked"


def make_ranker(step: RankingRound, weights: Weights, calibration: Weights | None = None) -> Stage:
    """Return a stage that ranks by `weights`, with a confidence if there is a `calibration`.

    The trace gets each feature group's contribution, relative to the target's mean candidate.
    """

    def rank(problems: Sequence[Problem]) -> None:
        groups = CandidateGroups([len(problem.kept) for problem in problems])
        if not groups.sizes.any():
            return
        by_group: dict[str, Features] = {}
        for name, values in step.extract_features(problems).items():
            by_group.setdefault(name.partition(".")[0], {})[name] = values
        parts = {group: apply_weights(features, weights) for group, features in by_group.items()}
        scores = np.sum(list(parts.values()), axis=0) + weights[OFFSET]
        trace_scores = {group: groups.centre(part) for group, part in parts.items()}
        if calibration:
            confidence = expit(apply_weights(get_confidence_features(scores, groups), calibration))
            trace_scores = {"confidence": confidence} | trace_scores
        apply_order(problems, groups.argsort(scores), step.keep, trace_scores)

    return rank


def require_min_confidence(threshold: float, frequency: Callable[[str, str], float]) -> Stage:
    """In running text, require a confidence of `threshold` and a higher `frequency`."""

    def decide(problem: Problem) -> None:
        if not problem.kept:
            return
        problem.drop("low confidence", lambda each: each.scores["confidence"] < threshold)
        reason = "no candidate is simpler" if problem.kept else "the confidence is too low"
        baseline = frequency(problem.lemma, problem.pos)
        problem.drop("not simpler", lambda each: frequency(each.lemma, problem.pos) <= baseline)
        problem.unchanged = None if problem.kept else reason

    return skip_explicit_targets(each(decide))


def build_stages(
    weights_file: Path, spec: RankerSpec, resources: Resources, threshold: float
) -> Stages:
    """Combine `spec` with `weights_file`. All rounds but the last become selection stages."""
    content = weights_file.read_bytes()
    name = weights_file.parent.name
    resources.record("weights", f"{name}.json", "shipped", hashlib.sha256(content).hexdigest())
    fitted = json.loads(content)["languages"][resources.language]
    *early, last = zip(spec.rounds, fitted["rounds"], strict=True)
    return Stages(
        identify=spec.identify,
        generate=spec.generate,
        select=[*spec.select, *(make_ranker(*each) for each in early)],
        rank=[
            make_ranker(*last, fitted["calibration"]),
            require_min_confidence(threshold, resources.web.lemma),
        ],
    )
