"""Locating a target in its sentence from the word, offsets or token index that a file gives."""

import re

from simplifier.errors import InputError
from simplifier.io.records import Span, TargetLocator
from simplifier.io.text import quote
from simplifier.text import normalize_apostrophes, strip_accents
from simplifier.word_boundaries import WORD, find_whole_words, is_whole_word, skip_marks

TOKEN = re.compile(r"\S+")
MIN_STEM_LENGTH = 3
# Each rule is a lemma, whose group is the stem, and the endings of its forms, without accents. Only
# a long stem may change its last vowel: "casa" and "caso" are different words.
INFLECTION_RULES = [
    (re.compile(lemma), re.compile(endings))
    for lemma, endings in (
        (r"(.{3,})", r"e?s|x"),
        (r"(.{3,}[^aeo]|.{2,}[aeiou]e|.{3,}e)", r"e|es|e?d|ing"),
        (r"(.{3,}[^aeiou])", r"as?|[lnst]es?"),
        (r"(.{6,})[aeo]", r"[aeo]s?"),
        (r"(.{3,})y", r"ie[sd]"),
        (r"(.{3,})e", r"ing"),
        (r"(.{2,})al", r"aux"),
        (r"(.{3,})(?:ar|er|ir|re)", r"[aeiou][a-z]{,4}"),
    )
]
OFFSET_HINT = (
    "Count from 0 at the sentence's first character, with an accented letter as one, "
    "or remove the offsets."
)


class TargetNotFound(InputError):
    """A target is not in its sentence, or not at its offsets."""


def find_occurrences(sentence: str, word: str) -> list[Span]:
    """Return the whole-word spans of `word` in `sentence`, ignoring case only if there are none."""
    sentence, word = normalize_apostrophes(sentence), normalize_apostrophes(word)
    if spans := _find_exact_matches(sentence, word):
        return spans
    return find_whole_words(sentence, word)


def _find_exact_matches(sentence: str, word: str) -> list[Span]:
    # Compiling a pattern for each target would take most of an import's time.
    spans = []
    start = sentence.find(word)
    while start >= 0:
        end = start + len(word)
        if is_whole_word(sentence, start, end):
            spans.append((start, end))
        start = sentence.find(word, start + 1)
    return spans


def locate_target(sentence: str, locator: TargetLocator) -> tuple[Span, str]:
    """Return the span of `locator` in `sentence`, and a note on any assumption made."""
    if locator.start is not None:
        return _check_offsets(sentence, locator, locator.start), ""
    if locator.token is not None and (span := _find_token(sentence, locator.word, locator.token)):
        return span, ""
    spans = find_occurrences(sentence, locator.word)
    if len(spans) > 1:
        return spans[0], "the target occurs more than once, and the first was taken"
    if spans:
        note = "" if locator.token is None else "the token index is wrong, and was ignored"
        return spans[0], note
    if span := _find_unaccented(sentence, locator.word):
        return span, "the target occurs only with other accents, and was taken"
    if span := _find_inflected(sentence, locator.word):
        return span, "the target occurs only in another form, which was taken"
    if span := _find_inside_word(sentence, locator.word):
        return span, "the target occurs only inside a longer word, and was taken there"
    raise TargetNotFound(
        f"the target {quote(locator.word)} is not in the sentence {quote(sentence)}. "
        "Write it as the sentence does."
    )


def _check_offsets(sentence: str, locator: TargetLocator, start: int) -> Span:
    end = start + len(locator.word) if locator.end is None else locator.end
    text = sentence[start:end]
    is_word = bool(locator.word) or is_whole_word(sentence, start, end)
    if end > len(sentence) or not text or text != text.strip() or not is_word:
        raise TargetNotFound(
            f"characters {start} to {end} are not a word of the sentence, which has "
            f"{len(sentence)}. {OFFSET_HINT}"
        )
    if locator.word and not _matches_word(sentence, (start, end), locator.word):
        raise TargetNotFound(
            f"characters {start} to {end} are {quote(text)}, not the target "
            f"{quote(locator.word)}. {OFFSET_HINT}"
        )
    return start, end


def _matches_word(sentence: str, span: Span, word: str) -> bool:
    text = sentence[slice(*span)]
    full_span = (0, len(text))
    return find_occurrences(text, word) == [full_span] or (
        is_whole_word(sentence, *span)
        and full_span in (_find_unaccented(text, word), _find_inflected(text, word))
    )


def _find_token(sentence: str, word: str, index: int) -> Span | None:
    tokens = list(TOKEN.finditer(sentence))
    if index >= len(tokens):
        return None
    start, end = tokens[index].span()
    spans = find_occurrences(sentence[start : end + len(word)], word)
    return next(((start + low, start + high) for low, high in spans if start + low < end), None)


def _find_inside_word(sentence: str, word: str) -> Span | None:
    """Return the first span of `word` in `sentence`. A short one may adjoin digits, as in "3N"."""
    pattern = re.escape(word)
    # Arabic, Hebrew and Korean, which have no letter case, attach particles to very short words.
    if len(word) <= (1 if word.isalpha() and word.lower() == word.upper() else MIN_STEM_LENGTH):
        pattern = rf"(?<![^\W\d]){pattern}(?![^\W\d])"
    match = re.search(pattern, sentence)
    return (match.start(), skip_marks(sentence, match.end())) if match else None


def _find_unaccented(sentence: str, word: str) -> Span | None:
    """Return the span of the only word in `sentence` that is `word` but for accents, or None."""
    key = strip_accents(word)
    spans = [each.span() for each in WORD.finditer(sentence) if strip_accents(each[0]) == key]
    return spans[0] if len(spans) == 1 else None


def _find_inflected(sentence: str, lemma: str) -> Span | None:
    """Return the span of the only word in `sentence` that could be a form of `lemma`, or None."""
    key = strip_accents(lemma)
    rules = [
        (m[1], endings) for pattern, endings in INFLECTION_RULES if (m := pattern.fullmatch(key))
    ]
    spans = []
    for word in WORD.finditer(sentence):
        form = strip_accents(word[0])
        if any(form.startswith(stem) and ends.fullmatch(form, len(stem)) for stem, ends in rules):
            spans.append(word.span())
    return spans[0] if len(spans) == 1 else None
