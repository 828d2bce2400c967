"""Fitting a ranker's weights to gold, cross-validated with folds split by target word."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from simplifier.errors import InputError
from simplifier.io import DEFAULT_OPTIONS, DatasetFile, ReadOptions, read_dataset, read_file
from simplifier.metrics import Gold, Prediction, score_predictions
from simplifier.metrics.records import cluster_by_word, find_gold_targets
from simplifier.pipeline import build_problems, run_stages
from simplifier.records import Sentence, Target
from simplifier.resources import Resources
from simplifier.stages import Candidate, Problem, Stages
from simplifier.stages.ranker import RankerSpec, RankingRound
from simplifier.stages.ranker.linear_model import (
    OFFSET,
    CandidateGroups,
    apply_order,
    apply_weights,
    get_confidence_features,
)
from simplifier.stages.ranker.listwise import TrainingSet, fit_listwise

FOLDS = 5
MIN_LEMMAS = 10
# The number of top candidates per target that the calibration is fitted to.
CALIBRATION_DEPTH = 3
BIN_EDGES = (0, 0.3, 0.5, 0.7, 0.9, 1)


@dataclass
class Examples:
    """One language's training targets, with the gold and source file of each."""

    problems: list[Problem] = field(default_factory=list)
    golds: list[Gold] = field(default_factory=list)
    votes: list[dict[str, float]] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    def add(self, language: str, name: str, dataset: DatasetFile) -> None:
        """Add the judged targets of `dataset`, read from the file `name`."""
        sentences = []
        for index, target, gold in find_gold_targets(dataset.sentences):
            text = dataset.sentences[index].text
            sentences.append(Sentence(text, (Target(target.start, target.end),)))
            self.golds.append(gold)
            # Gold that is ranked but not counted, as BenchLS is, is weighted by its ranks.
            has_votes = any(each.votes > 1 for each in target.gold)
            self.votes.append({s.text: s.votes if has_votes else 1 / s.rank for s in target.gold})
            self.files.append(name)
        if not sentences:
            raise InputError(f"{name} has no gold substitutes to fit to.")
        self.problems += build_problems(language, sentences)

    @property
    def folds(self) -> np.ndarray:
        return np.array([zlib.crc32(each.lemma.encode()) % FOLDS for each in self.problems])

    def sample(self, step: RankingRound) -> TrainingSet:
        """Return the features and votes of the remaining candidates for the round `step`."""
        votes = [
            given.get(problem.get_form(candidate), 0)
            for problem, given in zip(self.problems, self.votes, strict=True)
            for candidate in problem.kept
        ]
        lists = CandidateGroups([len(problem.kept) for problem in self.problems])
        features = step.extract_features(self.problems)
        return TrainingSet(features, np.array(votes, dtype=float), lists)

    def predict(self, file: str) -> tuple[list[Gold], list[Prediction]]:
        """Return the gold of `file`, and its targets' candidates in their current order."""
        rows = [row for row, name in enumerate(self.files) if name == file]
        return [self.golds[row] for row in rows], [_predict(self.problems[row]) for row in rows]


class Fit(NamedTuple):
    weights: dict[str, Any]  # By language, as a weights file holds them.
    held_out: dict[str, list[Prediction]]  # By file, from weights fitted without the target's word.


def fit_system(
    name: str, files: Sequence[tuple[str, Path]], read_options: ReadOptions = DEFAULT_OPTIONS
) -> Fit:
    """Fit the system `name`, `dictionary` or `contextual`, to `files`: (language, gold path).

    Every file is read with `read_options`.
    """
    system = import_module(f"simplifier.systems.{name}")
    build_ranker_spec = system.build_ranker_spec
    # Not `check_system`, which rejects a language that has no weights yet.
    options = {language: system.SYSTEM.options() for language, _ in files}
    for language in options:
        if language not in system.FITTABLE_LANGUAGES:
            choices = ", ".join(system.FITTABLE_LANGUAGES)
            raise InputError(f"{name} lacks resources for {language!r}. Choose from {choices}.")
    if len({path.name for _, path in files}) < len(files):
        raise InputError("Two gold files have the same name. Rename one: scores go by name.")
    examples = {language: Examples() for language in options}
    for language, path in files:
        dataset = read_dataset(read_file(path), path.name, language, read_options)
        examples[language].add(language, path.name, dataset)
    resources = {language: Resources(language) for language in options}
    specs = {each: build_ranker_spec(options[each], resources[each]) for each in options}
    fit = Fit(_fit_rankers(specs, examples), {})
    for language, each in examples.items():
        scores = fit.weights[language]["cross_validated"] = {}
        for file in dict.fromkeys(each.files):
            golds, fit.held_out[file] = each.predict(file)
            scores[file] = _score_file(golds, fit.held_out[file])
        used = resources[language].used.values()
        fit.weights[language]["resources"] = [f"{r['name']} {r['version']}" for r in used]
    return fit


def _fit_rankers(
    specs: Mapping[str, RankerSpec], examples: Mapping[str, Examples]
) -> dict[str, Any]:
    """Return, by language, the weights fitted to all its `examples` and their calibration.

    Leaves each problem's candidates sorted by their held-out scores.
    """
    for language, spec in specs.items():
        problems = examples[language].problems
        if len({problem.lemma for problem in problems}) < MIN_LEMMAS:
            raise InputError(f"The gold for {language} needs at least {MIN_LEMMAS} target words.")
        run_stages(Stages(spec.identify, spec.generate, spec.select), problems)
    fitted: dict[str, Any] = {language: {"rounds": []} for language in specs}
    for rounds in zip(*(spec.rounds for spec in specs.values()), strict=True):
        steps = dict(zip(specs, rounds, strict=True))
        samples = {language: examples[language].sample(step) for language, step in steps.items()}
        held_out = score_held_out(samples, {name: each.folds for name, each in examples.items()})
        for language, weights in fit_listwise(samples).items():
            fitted[language]["rounds"].append(weights)
            scores, problems = held_out[language], examples[language].problems
            orders = samples[language].groups.argsort(scores)
            apply_order(problems, orders, steps[language].keep, {"score": scores})
    for language, each in examples.items():
        fitted[language] |= _calibrate(samples[language], held_out[language], each.folds)
    return fitted


def score_held_out(
    samples: Mapping[str, TrainingSet], folds: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """Return each candidate's score in `samples`, from weights fitted to the other `folds`."""
    scores = {language: np.zeros(len(sample.votes)) for language, sample in samples.items()}
    for fold in range(FOLDS):
        training = {name: sample.take(folds[name] != fold) for name, sample in samples.items()}
        for language, weights in fit_listwise(training).items():
            rows = (folds[language] == fold)[samples[language].groups.group_ids]
            scores[language][rows] = apply_weights(samples[language].features, weights)[rows]
            scores[language][rows] += weights[OFFSET]
    return scores


def _calibrate(sample: TrainingSet, scores: np.ndarray, folds: np.ndarray) -> dict[str, Any]:
    """Fit a logistic model of being in the gold, and measure its held-out reliability."""
    orders, in_gold = sample.groups.argsort(scores), sample.votes > 0
    features = get_confidence_features(scores, sample.groups)
    row_folds = folds[sample.groups.group_ids]
    table = np.column_stack([features["score"], features["log_share"]])
    top_rows = np.array([row for order in orders for row in order[:CALIBRATION_DEPTH]])

    def fit(rows: np.ndarray) -> dict[str, float]:
        if len(set(in_gold[rows])) < 2:
            raise InputError("Too few candidates are in the gold. Check each file's language.")
        model = LogisticRegression().fit(table[rows], in_gold[rows])
        values = np.append(model.coef_, model.intercept_).round(5).tolist()
        return dict(zip(features, values, strict=True))

    confidence = np.zeros(len(scores))
    for fold in range(FOLDS):
        weights = fit(top_rows[row_folds[top_rows] != fold])
        confidence[row_folds == fold] = expit(apply_weights(features, weights))[row_folds == fold]
    first = [order[0] for order in orders if order]
    return {
        "calibration": fit(top_rows),
        "reliability": _bin_reliability(confidence[first], in_gold[first]),
    }


def _bin_reliability(confidence: np.ndarray, in_gold: np.ndarray) -> list[dict[str, float]]:
    bins = np.digitize(confidence, BIN_EDGES[1:-1])
    return [
        {
            "from": BIN_EDGES[i],
            "targets": int((bins == i).sum()),
            "confidence": round(float(confidence[bins == i].mean()), 3),
            "in_gold": round(float(in_gold[bins == i].mean()), 3),
        }
        for i in np.unique(bins)
    ]


def _score_file(golds: list[Gold], predictions: list[Prediction]) -> dict[str, Any]:
    metrics = score_predictions(golds, predictions, cluster_by_word(golds)).metrics
    names = ("ACC@1", "MAP@3", "Potential@3", "ACC@1@Top1", "generator.potential")
    return {name: _round_values(asdict(metrics[name])) for name in names}


def _predict(problem: Problem) -> Prediction:
    def inflect(candidates: Sequence[Candidate]) -> list[str]:
        return [problem.get_form(candidate) for candidate in candidates]

    return Prediction(inflect(problem.kept), generated=inflect(problem.candidates))


def _round_values(values: dict[str, float | None]) -> dict[str, float | None]:
    return {name: value and round(value, 4) for name, value in values.items()}
