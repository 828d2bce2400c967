"""Candidates and features from a masked language model's predictions for the target."""

from collections.abc import Iterator, Sequence

import numpy as np

from simplifier.lang import get_language
from simplifier.models.neural.masked import MaskedInput, MaskedModel
from simplifier.stages import Problem
from simplifier.stages.ranker import Features
from simplifier.stages.ranker.lexical_features import LexicalFeatures
from simplifier.systems.contextual.context_window import get_window, split_batches
from simplifier.text import fold_case

# Each prompt's weight in candidate generation.
PROMPTS = {"after_sentence": 1.0, "alone": 0.3, "target_or_mask": 1.0, "mask_or_target": 0.5}
LONG_WINDOW, SHORT_WINDOW = 20, 10
CANDIDATE_COUNT = 15
OVERSAMPLING = 3  # Some predicted forms have another class or the target's lemma.
UNKNOWN_LOG_PROB = -20.0


class MaskedLmFeatures:
    def __init__(self, model: MaskedModel, lexical: LexicalFeatures) -> None:
        self._model, self._lexical, self._language = model, lexical, lexical.language
        self._vocabulary = model.load_vocabulary(self._language)
        self._ids = {word: index for index, word in enumerate(self._vocabulary.words)}
        self._single_piece = np.flatnonzero(self._vocabulary.lengths == 1)

    def generate(self, problems: Sequence[Problem]) -> None:
        """Add single-piece words to `problems`. Other generators supply multi-piece words."""
        weights = np.array([*PROMPTS.values()])
        columns = self._vocabulary.first_columns[self._single_piece]
        for problem, scores in self._predict(problems):
            order = np.argsort(-weights @ scores[:, columns])
            best = self._single_piece[order[: CANDIDATE_COUNT * OVERSAMPLING]]
            forms = (self._vocabulary.words[each] for each in best)
            lemmas = (self._lexical.lemmatise(form, problem.pos) for form in forms)
            problem.add([*dict.fromkeys(filter(None, lemmas))][:CANDIDATE_COUNT], "mlm")

    def extract_features(self, problems: Sequence[Problem]) -> Features:
        """Return the log-probability features of the kept candidates of `problems`."""
        parts = [self._extract(*predicted) for predicted in self._predict(problems)]
        return {f"mask.{name}": np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _extract(self, problem: Problem, by_prompt: np.ndarray) -> Features:
        """Score each word by its first piece, with extra features for single-piece words."""
        heads = [fold_case(problem.get_form(each)).partition(" ")[0] for each in problem.kept]
        ids = np.array([self._ids.get(head, -1) for head in heads], dtype=int)
        pieces = np.where(ids < 0, 0, self._vocabulary.lengths[ids])
        features = {"whole": pieces == 1, "unknown": ids < 0, "pieces": pieces}
        columns = self._vocabulary.first_columns[ids]
        for prompt, scores in zip(PROMPTS, by_prompt[:, columns], strict=True):
            features[f"{prompt}_start"] = np.where(ids < 0, UNKNOWN_LOG_PROB, scores)
            features[f"{prompt}_whole"] = (scores - UNKNOWN_LOG_PROB / 2) * (pieces == 1)
        return features

    def _predict(self, problems: Sequence[Problem]) -> Iterator[tuple[Problem, np.ndarray]]:
        """Yield each of `problems` with its log probabilities, by prompt and piece."""
        for batch in split_batches(problems):
            prompts = [self._build_prompts(problem) for problem in batch]
            inputs = [each[name] for each in prompts for name in PROMPTS]
            scores = self._model.predict_pieces(inputs, self._language)
            yield from zip(batch, np.split(scores, len(batch)), strict=True)

    def _build_prompts(self, problem: Problem) -> dict[str, MaskedInput]:
        target, conjunction = problem.text, get_language(self._language).disjunction
        before, after = get_window(problem, LONG_WINDOW)
        near_before, near_after = get_window(problem, SHORT_WINDOW)
        return {
            "after_sentence": MaskedInput(before, after, original=before + target + after),
            "alone": MaskedInput(before, after),
            "target_or_mask": MaskedInput(f"{near_before}{target} {conjunction} ", near_after),
            "mask_or_target": MaskedInput(near_before, f" {conjunction} {target}{near_after}"),
        }
