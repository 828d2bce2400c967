"""Frequencies on the web and in other large sources, from wordfreq."""

import hashlib
import json
from functools import cache, lru_cache
from pathlib import Path

import wordfreq

from simplifier.languages import load_grammar
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.resources.progress import show_progress
from simplifier.tokens import CONTENT_POS

MIN_FUNCTION_WORD_FREQUENCY = 1e-4  # Rarer forms are never mainly function words.


class WebFrequencies:
    """Relative frequencies; 0 for a word that wordfreq lacks."""

    def __init__(self, language: str, sums: dict[str, float]) -> None:
        self._language = language
        self._sums = sums
        self._forms = wordfreq.get_frequency_dict(language)
        self.lemma = lru_cache(500_000)(self._sum_forms)

    def form(self, word: str) -> float:
        """Return the frequency of `word`. For a phrase it is slightly below its rarest word's."""
        if word.isalpha():
            return self._forms.get(word.lower(), 0.0)
        return wordfreq.word_frequency(word, self._language)

    def _sum_forms(self, lemma: str, pos: str | None = None) -> float:
        """Sum over the forms of `lemma`, except function words such as "para" (from "parar")."""
        if pos is None and lemma in self._sums:
            return self._sums[lemma]
        grammar = load_grammar(self._language)
        frequencies = {form: self.form(form) for form in grammar.get_forms(lemma, pos)}
        return sum(
            frequency
            for form, frequency in frequencies.items()
            if frequency < MIN_FUNCTION_WORD_FREQUENCY
            or form == lemma
            or grammar.get_pos_tags(form) <= CONTENT_POS
        )


@cache
def load_web_frequencies(language: str) -> WebFrequencies:
    """Return the frequencies for `language`, installing its lemma sums if necessary."""
    path = Resources(language).get_directory("frequencies") / "lemmas.json"
    return WebFrequencies(language, json.loads(path.read_text("utf-8")))


def prepare_frequencies(build: Build) -> None:
    """Precompute the lemma frequencies of the thesaurus's words for `build.language`."""
    web = WebFrequencies(build.language, {})
    words: set[str] = set()
    for lemma, sense in Resources(build.language).thesaurus.read_all():
        words.update((lemma, *sense.words))
    lemmas = sorted(word for word in words if word.isalpha() and word.islower())
    sums = {lemma: web.lemma(lemma) for lemma in show_progress(lemmas, "summing", unit=" lemmas")}
    (build.directory / "lemmas.json").write_text(json.dumps(sums), "utf-8")


@cache
def checksum_wordfreq(language: str) -> str:
    """Return the SHA-256 of wordfreq's data file for `language`."""
    return hashlib.sha256(Path(wordfreq.available_languages()[language]).read_bytes()).hexdigest()
