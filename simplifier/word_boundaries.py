"""Word and token boundaries in any script, with no language resource.

The standard library's `\\w` excludes combining marks, so it splits Hindi and Sinhala words, and it
joins a whole clause of Chinese, Japanese or Thai. The `regex` package has the Unicode properties
that tell these apart.
"""

import re

import regex

# Joiners occur inside Persian and Sinhala words.
WORD_CHARACTERS = r"\p{L}\p{M}\p{N}_\u200c\u200d"
# Ideographs, kana, and the scripts that UAX 14 breaks by dictionary: Thai, Lao, Khmer and Myanmar.
UNSPACED_CHARACTERS = r"\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Line_Break=Complex_Context}"

# A run of word characters. In an unspaced script it extends to the next space or punctuation mark.
WORD = regex.compile(rf"[{WORD_CHARACTERS}]+")
_SPACED_CHARACTER = regex.compile(rf"[[{WORD_CHARACTERS}]--[_{UNSPACED_CHARACTERS}]]", regex.V1)
_UNSPACED_CHARACTER = regex.compile(rf"[{UNSPACED_CHARACTERS}]")
_MARKS = regex.compile(r"\p{M}*")
# Thai and Lao write some vowels before their consonant; they stay in its token.
_TOKEN = regex.compile(
    rf"[[{WORD_CHARACTERS}]--[{UNSPACED_CHARACTERS}]]+|\s+|\p{{Logical_Order_Exception}}?\X",
    regex.V1,
)
# A faster equivalent of `_TOKEN` for text with only Latin letters and common punctuation.
_LATIN_TOKEN = re.compile(r"\w+|\s+|.")
_NOT_LATIN = re.compile(r"[^\x00-\u02ff\u2010-\u20bf]")


def split_tokens(text: str) -> list[str]:
    """Split `text` into words, runs of white space and other graphemes, which concatenate to it.

    Each grapheme of an unspaced script is a token, since its word boundaries need a dictionary.
    """
    return (_TOKEN if _NOT_LATIN.search(text) else _LATIN_TOKEN).findall(text)


def is_unspaced(text: str) -> bool:
    """Return whether `text` starts in a script that has no spaces between words."""
    return bool(_UNSPACED_CHARACTER.match(text))


def skip_marks(text: str, index: int) -> int:
    """Return the first offset of `text` from `index` that is not a combining mark."""
    marks = _MARKS.match(text, index)
    return marks.end() if marks else index


def is_whole_word(text: str, start: int, end: int) -> bool:
    """Return whether no word or grapheme of `text` continues past the offsets `start` or `end`."""
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if (before + after).isascii() and text[start:end].isascii():
        return not (before.isalnum() or after.isalnum())
    return not (
        skip_marks(text, start) > start
        or skip_marks(text, end) > end
        or (_SPACED_CHARACTER.match(before) and not is_unspaced(text[start:end]))
        or (_SPACED_CHARACTER.match(after) and not is_unspaced(text[end - 1 : end]))
    )


def find_whole_words(text: str, word: str) -> list[tuple[int, int]]:
    """Return the whole-word spans of `word` in `text`, ignoring letter case and spacing."""
    pattern = r"\s+".join(map(re.escape, word.split()))
    spans = (match.span(1) for match in re.finditer(rf"(?=({pattern}))", text, re.IGNORECASE))
    return [span for span in spans if is_whole_word(text, *span)]
