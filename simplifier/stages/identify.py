"""Complex word identification."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from simplifier.lexicons.senses import Lexicon
from simplifier.stages import Identifier
from simplifier.tokens import Analysis

Frequency = Callable[[str], float]


def by_lemma(is_complex: Callable[[str, str], bool]) -> Identifier:
    """Return an identifier that applies `is_complex(lemma, pos)` and caches its results."""
    is_complex = lru_cache(200_000)(is_complex)

    def identify(sentence: Analysis, indexes: Sequence[int]) -> list[int]:
        tokens = sentence.tokens
        return [index for index in indexes if is_complex(tokens[index].lemma, tokens[index].pos)]

    return identify


def rare_words(frequency: Frequency, limit: float, lexicons: Sequence[Lexicon] = ()) -> Identifier:
    """Identify lemmas with `frequency` up to `limit` and, if any, an entry in `lexicons`."""

    def is_rare(lemma: str, pos: str) -> bool:
        senses = (lexicon.get_senses(lemma, pos) for lexicon in lexicons)
        return frequency(lemma) <= limit and (not lexicons or any(senses))

    return by_lemma(is_rare)
