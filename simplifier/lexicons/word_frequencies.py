"""Word-form frequencies for any language that wordfreq covers. They need no installed resource."""

import wordfreq
from wordfreq.language_info import get_language_info

from simplifier.lang.tags import match_language

FREQUENCY_SOURCE = "wordfreq, per billion words"


def find_wordfreq_language(tag: str) -> str | None:
    """Return wordfreq's code for `tag`; None if it has no list or needs an extra tokenizer."""
    code = match_language(tag, wordfreq.available_languages())
    return code if code and get_language_info(code)["tokenizer"] == "regex" else None


def count_per_billion(word: str, code: str) -> int:
    """Return the occurrences of `word` per billion words, in the wordfreq language `code`."""
    return round(wordfreq.word_frequency(word, code) * 1e9)
