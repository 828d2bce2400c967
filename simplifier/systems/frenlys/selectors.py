"""Selectors by part of speech and by vector similarity."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from simplifier.lang.words import CACHED_WORDS
from simplifier.languages import load_grammar
from simplifier.stages import Problem, Stage, each
from simplifier.text import fold_case

if TYPE_CHECKING:
    from simplifier.models.subword_vectors import SubwordVectors


def by_part_of_speech(language: str) -> Stage:
    """Keep candidates that share a part of speech with the target in `language`'s dictionary."""
    grammar = load_grammar(language)

    @lru_cache(CACHED_WORDS)
    def list_classes(word: str) -> frozenset[str]:
        # An unlisted phrase takes the classes of its first word that is not a pronoun.
        words = word.replace("'", "' ").split()
        head = next((each for each in words if each not in ("se", "s'")), word)
        return grammar.get_pos_tags(word) or grammar.get_pos_tags(head)

    def select(problem: Problem) -> None:
        classes = list_classes(problem.text) or {problem.pos}
        problem.drop("part of speech", lambda each: list_classes(each.lemma).isdisjoint(classes))

    return each(select)


def by_word(vectors: "SubwordVectors", threshold: float) -> Stage:
    """Keep candidates whose cosine with the target in `vectors` exceeds `threshold`."""
    return _by_cosine(vectors, "word similarity", threshold, lambda problem: problem.text.split())


def by_sentence(vectors: "SubwordVectors", threshold: float) -> Stage:
    """Keep candidates whose cosine with the sentence's mean in `vectors` exceeds `threshold`."""

    def list_words(problem: Problem) -> list[str]:
        return [token.text for token in problem.sentence.tokens if token.pos != "PUNCT"]

    return _by_cosine(vectors, "sentence similarity", threshold, list_words)


def _by_cosine(
    vectors: "SubwordVectors", name: str, threshold: float, tokenize: Callable[[Problem], list[str]]
) -> Stage:
    def select(problem: Problem) -> None:
        reference = vectors.embed([fold_case(word) for word in tokenize(problem)])
        for candidate in problem.kept:
            words = fold_case(problem.get_form(candidate)).split()
            candidate.scores[name] = float(vectors.embed(words) @ reference)
        problem.drop(name, lambda candidate: candidate.scores[name] <= threshold)

    return each(select)
