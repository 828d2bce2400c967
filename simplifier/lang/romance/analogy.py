"""Guessing unlisted words' forms and genders by analogy with lemmas of the same suffix."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from simplifier.lang.inflections import Inflections
from simplifier.lang.words import CACHED_WORDS, GENDERS, Cell

# With fewer models one irregular word would decide; more than this add time and no accuracy.
_MIN_MODELS = 5
_MAX_MODELS = 25
# A known word this long at the end of an unknown one is taken as its root: "re-convertir".
_MIN_ROOT_LENGTH = 5
_MAX_SUFFIX_LENGTH = 12


@lru_cache(CACHED_WORDS)
def guess_form(dictionary: Inflections, lemma: str, pos: str, cell: Cell) -> str | None:
    """Return `lemma` inflected for `cell` as most `pos` lemmas with its suffix are, or None."""
    for models in _find_models(dictionary, lemma, pos):
        votes: Counter[str] = Counter()
        for model in models:
            if form := dictionary.find_form(model, pos, cell):
                stem = len(commonprefix([model, form]))  # noqa: RUF071 (words, not paths)
                if lemma.endswith(model[stem:]):
                    votes[lemma.removesuffix(model[stem:]) + form[stem:]] += 1
        if votes:
            return votes.most_common(1)[0][0]
    return None


@lru_cache(CACHED_WORDS)
def guess_gender(dictionary: Inflections, noun: str) -> str | None:
    """Return the usual gender of nouns with the suffix of `noun`; None if they have both."""
    for models in _find_models(dictionary, noun, "NOUN"):
        votes = Counter(
            frozenset(r.cell.gender for r in dictionary.get_readings(model) if r.pos == "NOUN")
            for model in models
        )
        genders = votes.most_common(1)[0][0].intersection(GENDERS)
        return min(genders) if len(genders) == 1 else None
    return None


def _find_models(dictionary: Inflections, lemma: str, pos: str) -> Iterator[list[str]]:
    """Yield groups of known lemmas that share a suffix with `lemma`, longest suffix first."""
    for length in range(min(len(lemma) - 1, _MAX_SUFFIX_LENGTH), 0, -1):
        ending = lemma[-length:]
        models = [model for model in _sample_lemmas(dictionary, ending, pos) if model != lemma]
        if pos == "VERB" and length >= _MIN_ROOT_LENGTH and _is_prefixed(lemma, ending, models):
            yield [ending]
        elif len(models) >= _MIN_MODELS:
            yield models


def _is_prefixed(lemma: str, root: str, models: list[str]) -> bool:
    prefixes = ("re", "ré", "des", "dé", "dés", "pre", "pré", "sobre", "sur", "entre", "contra")
    return root in models and lemma.removesuffix(root) in prefixes


@lru_cache(CACHED_WORDS)
def _sample_lemmas(dictionary: Inflections, ending: str, pos: str) -> list[str]:
    lemmas = dictionary.list_lemmas_by_suffix(ending, pos)
    return lemmas[:: len(lemmas) // _MAX_MODELS + 1]
