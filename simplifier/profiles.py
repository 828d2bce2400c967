"""Lexicon statistics of targets, independent of any system. The report's bands use them."""

from collections.abc import Sequence

from simplifier.lang import has_resources
from simplifier.lexicons.google_books import GoogleBooks
from simplifier.lexicons.word_frequencies import (
    FREQUENCY_SOURCE,
    count_per_billion,
    find_wordfreq_language,
)
from simplifier.pipeline import read_chunks
from simplifier.records import Profile, Sentence
from simplifier.resources import Resources
from simplifier.stages import Problem
from simplifier.stages.generate import look_up_senses


def profile_targets(language: str, sentences: Sequence[Sentence]) -> list[list[Profile]]:
    """Return, for each of `sentences`, the profile of each of its given targets."""
    if not has_resources(language):
        return _profile_without_resources(language, sentences)
    resources = Resources(language)
    thesaurus, wordnet, web = resources.thesaurus, resources.wordnet, resources.web
    books = resources.load("ngrams", GoogleBooks) if resources.is_added("ngrams") else None
    books = books if books and books.has_words else None

    def build_profile(problem: Problem) -> Profile:
        thesaurus_senses = look_up_senses(problem, [thesaurus])
        wordnet_senses = look_up_senses(problem, [wordnet])
        if books:
            frequency, source = books.count_lemma(problem.lemma), "Google Books counts"
        else:
            frequency = round(web.lemma(problem.lemma) * 1e9)
            source = FREQUENCY_SOURCE
        return Profile(
            lemma=problem.lemma,
            pos=problem.pos,
            thesaurus_senses=len(thesaurus_senses),
            wordnet_senses=len(wordnet_senses),
            thesaurus=[list(sense.words) for sense in thesaurus_senses],
            wordnet=[list(sense.words) for sense in wordnet_senses],
            frequency=frequency,
            frequency_source=source,
            google_books=books is not None,
        )

    contexts = (
        context for chunk in read_chunks(resources.language, sentences) for context in chunk
    )
    return [list(map(build_profile, context.build_given_problems())) for context in contexts]


def _profile_without_resources(language: str, sentences: Sequence[Sentence]) -> list[list[Profile]]:
    """With no tagger or lexicon, a profile holds only the word form's frequency, if known."""
    code = find_wordfreq_language(language)

    def build_profile(word: str) -> Profile:
        return Profile(
            lemma=word,
            pos="",
            thesaurus_senses=0,
            wordnet_senses=0,
            thesaurus=[],
            wordnet=[],
            frequency=count_per_billion(word, code) if code else None,
            frequency_source=FREQUENCY_SOURCE if code else "",
            google_books=False,
        )

    return [
        [
            build_profile(sentence.text[target.start : target.end])
            for target in sentence.targets or ()
        ]
        for sentence in sentences
    ]
