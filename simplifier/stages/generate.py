"""Candidates from the thesaurus and the wordnet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from simplifier.lexicons.senses import Lexicon, Sense
from simplifier.resources import Resources
from simplifier.stages import Candidate, Problem, Stage, each
from simplifier.text import fold_case
from simplifier.tokens import CONTENT_POS

LexiconChoice = Literal["thesaurus", "wordnet", "both"]


def load_lexicons(resources: Resources, choice: LexiconChoice) -> list[Lexicon]:
    """Load the lexicons that `choice` names from `resources`."""
    if choice == "both":
        return [resources.thesaurus, resources.wordnet]
    return [resources.thesaurus if choice == "thesaurus" else resources.wordnet]


def look_up_senses(problem: Problem, lexicons: Sequence[Lexicon]) -> list[Sense]:
    """Return the senses of `problem`'s lemma, or else of its form, in each of `lexicons`."""
    pos = problem.pos if problem.pos in CONTENT_POS else None
    return [
        sense
        for lexicon in lexicons
        for sense in lexicon.get_senses(problem.lemma, pos)
        or lexicon.get_senses(fold_case(problem.text), pos)
    ]


@lru_cache(maxsize=200_000)
def list_words(sense: Sense, hypernyms: bool = False, phrases: bool = False) -> tuple[str, ...]:
    """Return `sense`'s lower-case words, optionally with WordNet `hypernyms` and `phrases`."""
    words = sense.words + (sense.hypernyms if hypernyms and sense.source == "wordnet" else ())
    usable = (word for word in words if word.islower() and (phrases or " " not in word))
    return tuple(dict.fromkeys(usable))


def from_lexicons(
    lexicons: Sequence[Lexicon], hypernyms: bool = False, phrases: bool = False
) -> Stage:
    """Return a stage that adds the words of the target's senses in `lexicons`; see `list_words`."""

    @lru_cache(maxsize=50_000)
    def map_words_to_sources(senses: tuple[Sense, ...]) -> dict[str, str]:
        sources: dict[str, str] = {}
        for with_hypernyms in (False, True) if hypernyms else (False,):
            for sense in senses:
                for word in list_words(sense, with_hypernyms, phrases):
                    sources.setdefault(word, "hypernym" if with_hypernyms else sense.source)
        return sources

    def generate(problem: Problem) -> None:
        senses = look_up_senses(problem, lexicons)
        problem.senses += senses
        seen = {problem.lemma, *(candidate.lemma for candidate in problem.candidates)}
        words = map_words_to_sources(tuple(senses)).items()
        problem.candidates += [
            Candidate(word, source) for word, source in words if word not in seen
        ]

    return each(generate)
