"""Spelling features. A candidate that shares the target's stem is seldom simpler."""

from collections.abc import Sequence

import numpy as np

from simplifier.stages.ranker import Features

STEM_LENGTH, MAX_PREFIX_LENGTH, MAX_SUFFIX_LENGTH = 5, 6, 4


def compare_spellings(targets: list[str], words: list[str], group_ids: np.ndarray) -> Features:
    """Return the features of `words`; `group_ids` gives each word's index in `targets`."""
    prefix = _measure_prefixes(targets, words, group_ids, MAX_PREFIX_LENGTH)
    backwards = [word[::-1] for word in targets], [word[::-1] for word in words]
    stems = np.minimum(STEM_LENGTH, np.maximum([len(target) - 1 for target in targets], 3))
    pairs = zip(words, map(targets.__getitem__, group_ids.tolist()), strict=True)
    contained = [word in target or target in word for word, target in pairs]
    return {
        "spelling.letters": np.fromiter(map(len, words), int),
        "spelling.phrase": np.array([" " in word for word in words]),
        "spelling.shared_start": prefix,
        "spelling.shared_end": _measure_prefixes(*backwards, group_ids, MAX_SUFFIX_LENGTH),
        "spelling.same_stem": prefix >= stems[group_ids],
        "spelling.contained": np.array(contained),
    }


def _measure_prefixes(
    targets: Sequence[str], words: Sequence[str], group_ids: np.ndarray, limit: int
) -> np.ndarray:
    """Return each word's common prefix length with its target, up to `limit`."""
    first, second = (
        np.array(each, dtype=f"U{limit}").view(np.uint32).reshape(-1, limit)
        for each in (targets, words)
    )
    return np.cumprod((first[group_ids] == second) & (second > 0), axis=1).sum(axis=1)
