"""All text normalisation, and the one definition of "same text".

From the strictest to the loosest:

| Function | Ignores | Use |
|---|---|---|
| `clean_text` | Outer space, encoding of accents | Storing a sentence |
| `normalize_spacing` | Also runs of white space | Showing a sentence |
| `normalize_word` | Also the shape of apostrophes | Storing a word |
| `fold_case` | Encoding, apostrophes, case | Dictionary and grammar look-up |
| `normalize_for_comparison` | Encoding, apostrophes, space beside punctuation | `is_same_text` |
| `make_word_key` | Also case | Whether two candidates are one word |
| `make_match_key` | Also all space and punctuation | Finding a tokenised copy's source row |
| `make_label_key` | Also accents | Column headings and fixed answers |

`simplifier.metrics` uses none of them: TSAR's official scorer compares exact strings.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

import regex

from simplifier.word_boundaries import split_tokens

APOSTROPHES = "'’‘ʼ"
# Byte-order mark, zero-width space, word joiner and soft hyphen.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad]")
# Accents are dropped, but not other marks, such as the vowel signs of Indic scripts.
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{M}\p{N}]+|[\u0300-\u036f]+")


def clean_text(text: str) -> str:
    """Return `text` in NFC, without leading and trailing white space."""
    return unicodedata.normalize("NFC", text).strip().strip("\ufeff\u200b").strip()


def normalize_spacing(text: str) -> str:
    """Return `clean_text(text)` with each run of white space replaced by one space."""
    return " ".join(clean_text(text).split())


def normalize_apostrophes(text: str) -> str:
    """Replace each typographic apostrophe in `text` with U+0027. Offsets do not change."""
    for apostrophe in APOSTROPHES[1:]:
        text = text.replace(apostrophe, "'")
    return text


def normalize_word(word: str) -> str:
    """Return the stored spelling of `word`, whichever editor or keyboard produced it."""
    return normalize_apostrophes(normalize_spacing(word))


@lru_cache(200_000)
def fold_case(text: str) -> str:
    """Return `text` as dictionaries spell it: lower case, NFC and straight apostrophes."""
    return normalize_apostrophes(unicodedata.normalize("NFC", text).lower())


def strip_accents(text: str) -> str:
    """Return `fold_case(text)` without combining marks."""
    letters = unicodedata.normalize("NFD", fold_case(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def normalize_for_comparison(text: str) -> str:
    """Return the words and punctuation marks of `text`, joined by single spaces.

    Letter case, accents and word boundaries are kept, so "may be" differs from "maybe".
    """
    visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(filterfalse(str.isspace, split_tokens(normalize_apostrophes(visible))))


def is_same_text(first: str, second: str) -> bool:
    """Return whether `first` and `second` have the same words and punctuation marks."""
    return normalize_for_comparison(first) == normalize_for_comparison(second)


def make_word_key(word: str) -> str:
    """Return a key that is equal for words that are the same text in any letter case."""
    return normalize_for_comparison(word).casefold()


def make_match_key(text: str) -> str:
    """Return the case-folded letters and digits of `text`, or `text` if it has none."""
    return _NOT_ALPHANUMERIC.sub("", normalize_apostrophes(text).casefold()) or text


def make_label_key(text: str) -> str:
    """Return the case-folded letters and digits of `text`, without accents."""
    decomposed = unicodedata.normalize("NFKD", normalize_apostrophes(text).casefold())
    return _NOT_ALPHANUMERIC.sub("", decomposed)
