"""Fits the pairwise ranker to Manulex (Lété et al. 2004), which supplies only the labels."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold
from sklearn.svm import LinearSVC

from simplifier.errors import InputError
from simplifier.io.tables import read_table
from simplifier.lexicons.lexique import Lexique
from simplifier.resources import Resources
from simplifier.systems.frenlys import SVM_LANGUAGES
from simplifier.systems.frenlys.pairwise import extract_features

FOLD_COUNT = 10
_PAIRS_PER_WORD = 5
_MIN_WORDS = 100
_GRADES = ("cp_f", "ce1_f", "ce2-cm2_f")
_PARTS_OF_SPEECH = {"NC": "NOUN", "VER": "VERB", "ADJ": "ADJ", "ADV": "ADV"}


class GradedWord(NamedTuple):
    lemma: str
    pos: str
    level: int  # The first school level whose books use the word: 0, 1 or 2.


def read_manulex(data: bytes, name: str) -> list[GradedWord]:
    """Return the content words of Manulex's lemma table `data`; `name` appears in errors."""
    rows = [[cell.lower() for cell in row.cells] for row in read_table(data, name).rows]
    start = next((i for i, cells in enumerate(rows) if {"synt", *_GRADES} <= set(cells)), None)
    if start is None:
        raise InputError(f"{name} lacks the columns SYNT, CP_F, CE1_F and CE2-CM2_F of Manulex.")
    words = []
    for cells in rows[start + 1 :]:
        row = dict(zip(rows[start], cells, strict=False))
        levels = [i for i, grade in enumerate(_GRADES) if row.get(grade, "0") not in ("", "0")]
        if levels and (pos := _PARTS_OF_SPEECH.get(row.get("synt", "").upper())):
            words.append(GradedWord(cells[0], pos, levels[0]))
    if len(words) < _MIN_WORDS or len({word.level for word in words}) < 2:
        raise InputError(f"{name} needs at least {_MIN_WORDS} words, of more than one level.")
    return words


def fit_pairwise(words: list[GradedWord]) -> dict[str, Any]:
    """Fit weights to `words`, and cross-validate on pairs whose words are both held out."""
    resources = Resources(SVM_LANGUAGES[0])
    lexique, wordnet = resources.load("lexique", Lexique), resources.wordnet
    table = pd.DataFrame([extract_features(w.lemma, w.pos, lexique, wordnet) for w in words])
    features = table.astype(float).fillna(0).to_numpy()
    levels = np.array([word.level for word in words])
    frequencies = np.array([lexique.frequency(word.lemma, word.pos) for word in words])
    accuracies, baseline = [], []
    folds = GroupKFold(FOLD_COUNT, shuffle=True, random_state=0)
    for train, test in folds.split(features, groups=[word.lemma for word in words]):
        weights = _fit(features[train], levels[train])
        accuracies.append(compute_pair_accuracy(features[test] @ weights, levels[test]))
        baseline.append(compute_pair_accuracy(frequencies[test], levels[test]))
    return {
        "training data": "Manulex lemmas (Lété et al. 2004), CC BY-SA 4.0 in Open Lexicon",
        "words": len(words),
        "held-out pairwise accuracy": round(float(np.mean(accuracies)), 4),
        "standard deviation over folds": round(float(np.std(accuracies, ddof=1)), 4),
        "accuracy of subtitle frequency alone": round(float(np.mean(baseline)), 4),
        "weights": dict(zip(table.columns, _fit(features, levels).round(5).tolist(), strict=True)),
    }


def compute_pair_accuracy(scores: np.ndarray, levels: np.ndarray) -> float:
    """Return the pairwise accuracy of `scores` over pairs with different `levels`.

    A pair is correct if the lower level scores higher. A tie counts 0.5.
    """
    is_easier = levels[:, None] < levels[None, :]
    signs = np.sign(scores[:, None] - scores[None, :])[is_easier]
    return float((signs.mean() + 1) / 2)


def _fit(features: np.ndarray, levels: np.ndarray) -> np.ndarray:
    size = (2, _PAIRS_PER_WORD * len(levels))
    first, second = np.random.default_rng(0).integers(len(levels), size=size)
    differ = levels[first] != levels[second]
    first, second = first[differ], second[differ]
    std = np.where(features.std(axis=0) > 0, features.std(axis=0), 1)
    model = LinearSVC(fit_intercept=False, dual=False)
    model.fit((features[first] - features[second]) / std, levels[first] < levels[second])
    return model.coef_[0] / std
