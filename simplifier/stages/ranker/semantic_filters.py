"""Filters for substitutes that change the meaning: antonyms and different quantities."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.attrs import LIKE_NUM
from spacy.util import get_lang_class

from simplifier.lang import get_language
from simplifier.stages import Problem, Stage
from simplifier.stages.ranker.lexical_features import LexicalFeatures


def make_semantic_filter(lexical: LexicalFeatures) -> Stage:
    """Return a stage that drops antonyms and different quantities, using `lexical`'s graph."""
    language = get_language(lexical.language)
    prefixes = language.negating_prefixes
    quantities = {w: group for group in language.quantities.split(", ") for w in group.split()}
    is_numeral = get_lang_class(language.code).Defaults.lex_attr_getters[LIKE_NUM]

    @lru_cache(200_000)
    def find_quantity(lemma: str) -> str | None:
        if any(map(is_numeral, lemma.split())):
            return lemma
        return next((quantities[word] for word in lemma.split() if word in quantities), None)

    def select(problems: Sequence[Problem]) -> None:
        pairs = lexical.list_pairs(problems)
        if not pairs.lemmas:
            return
        links = lexical.measure_links(problems, pairs, "antonym", "synonym")
        candidates = [candidate for problem in problems for candidate in problem.kept]
        columns = map(np.ndarray.tolist, (pairs.group_ids, links["antonym"], links["synonym"]))
        for candidate, index, is_antonym, is_synonym in zip(candidates, *columns, strict=True):
            target, word = problems[index].lemma, candidate.lemma
            if is_antonym or (not is_synonym and _is_negation(target, word, prefixes)):
                candidate.dropped = "antonym"
            elif find_quantity(word) != find_quantity(target):
                candidate.dropped = "other quantity"

    return select


def _is_negation(first: str, second: str, prefixes: Sequence[str]) -> bool:
    if first.endswith(second):
        return first.removesuffix(second) in prefixes
    return second.endswith(first) and second.removesuffix(first) in prefixes
