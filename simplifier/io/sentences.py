"""Sentence segmentation without a language model."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from simplifier.lang import get_language
from simplifier.lang.sentence_rules import SentenceRules

LINE = re.compile(r"\S[^\r\n]*")
BLOCK = re.compile(r"\S[^\r\n]*+(?:(?:\r\n|\r|\n)[ \t]*+\S[^\r\n]*+)*+")
SENTENCE_END = re.compile(r"[.!?…][\s\"'”’»)\]]*\Z")
WRAPPED_WIDTHS = range(40, 130)
# The splitter's time grows with the square of a paragraph's length if it has open quotes.
WINDOW_LENGTH = 20_000
CONTEXT_LENGTH = 60
# The word before a final period, which a citation may follow, and the word before that.
LAST_WORDS = re.compile(r"(?:\b(\w+)\s+)?(?<![\w'’])(\w+)\.(?:\s*\[\d+\])*\s*\Z")
WORD_AND_PERIOD = re.compile(r"(?<![\w.])(\w++)\.\s+")
SENTENCE_START = re.compile(r"\s*+(?![IVX]+\b)[¿¡«“A-ZÀ-Þ]")  # Not "vol. II".
FIRST_WORD = re.compile(r"\s*(\w+)")
# A word before a comma, an apostrophe or a lower-case word, and so not the "Le" of "J. Le Goff".
OPENING_WORD = re.compile(r"(\w+)(?:,|['’]?\s*\b[a-zß-ÿ\d])|[¿¡]")
# A comma, or the dash of "(EFE).- El" and "Primero.- El".
CONTINUATION = re.compile(r"\s*[,;]|(?<=\.)[-–]\s|(?<=\)\.)[-–—]")


def split_sentences(text: str, language: str) -> Iterator[tuple[int, int]]:
    """Yield each sentence's span in `text`. Only white space lies between the spans.

    `language` is any BCP 47 tag. The boundaries are sentencex's, corrected by its `SentenceRules`.
    """
    language = language.partition("-")[0].lower()
    rules = get_language(language).sentence_rules
    for offset, stop in _find_paragraphs(text):
        paragraph = re.sub(r"[\r\n]", " ", text[offset:stop])
        start = 0
        for end in _find_ends(paragraph, language):
            if end < len(paragraph) and _continues_sentence(paragraph, start, end, rules):
                continue
            segment = paragraph[start:end]
            if content := segment.strip():
                first = offset + start + segment.index(content[0])
                yield first, first + len(content)
            start = end


def ends_sentence(text: str) -> bool:
    """Return whether `text` ends with sentence-final punctuation."""
    return bool(SENTENCE_END.search(text.rstrip()[-8:]))


def _find_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each line of `text`, joining hard-wrapped lines.

    A line is wrapped if it has no final punctuation and the next starts in lower case. In a block
    of such lines, a full-width line is also joined to one that starts with a capital.
    """
    for block in BLOCK.finditer(text):
        lines = list(LINE.finditer(text, *block.span()))
        unfinished = [pair for pair in pairwise(lines) if not ends_sentence(pair[0][0])]
        joined = {line.end() for line, following in unfinished if following[0][0].islower()}
        if joined and 2 * len(unfinished) >= len(lines):
            joined |= {line.end() for line, _ in unfinished if len(line[0]) in WRAPPED_WIDTHS}
        start = None
        for line in lines:
            start = line.start() if start is None else start
            if line.end() not in joined:
                yield start, line.end()
                start = None


def _find_ends(paragraph: str, language: str) -> Iterator[int]:
    start = 0
    while len(paragraph) - start > WINDOW_LENGTH:
        # The window truncates its last sentence, so the last two boundaries are unreliable.
        ends = _split_window(paragraph[start : start + WINDOW_LENGTH], language)[:-2]
        yield from (start + end for end in ends)
        start += ends[-1] if ends else WINDOW_LENGTH // 2
    yield from (start + end for end in _split_window(paragraph[start:], language))


def _split_window(line: str, language: str) -> list[int]:
    """Return the candidate sentence ends in `line`: the splitter's, and those that it misses."""
    boundaries = get_sentence_boundaries(language, line)
    ends = {boundary["end_index"] for boundary in boundaries[:-1]}
    rules = get_language(language).sentence_rules
    for match in WORD_AND_PERIOD.finditer(line):
        word, end = match[1], match.end()
        if _is_listed(word, rules.false_abbreviations):
            is_end = _can_start_sentence(line, end, rules)
        else:
            is_end = (word == "etc" or _is_capital(word)) and _ends_after_letter(line, end, rules)
        if is_end:
            ends.add(end)
    return sorted({*ends, len(line)})


def _continues_sentence(text: str, start: int, end: int, rules: SentenceRules) -> bool:
    """Return whether the sentence from `start` in `text` goes on after the candidate `end`."""
    if CONTINUATION.match(text, end):
        return True
    # As in "Ah ! ça non". Text that is all in lower case is still split there.
    if text[start:end].rstrip().endswith(("!", "?", "]")) and not text[start:end].islower():
        following = FIRST_WORD.match(text, end)
        if following and following[1].isalpha() and following[1].islower():
            return True
    previous, word = _find_last_words(text, end)
    if _is_listed(word, rules.titles):
        return True
    if _is_listed(word, rules.abbreviations) or (previous, word) == ("et", "al"):
        return not _can_start_sentence(text, end, rules)
    return _is_capital(word) and not _ends_after_letter(text, end, rules)


def _ends_after_letter(text: str, end: int, rules: SentenceRules) -> bool:
    """Return whether the capital letter or "etc." before `end` in `text` ends a sentence."""
    previous, word = _find_last_words(text, end)
    following = text[end : end + CONTEXT_LENGTH].lstrip()
    if not _can_start_sentence(text, end, rules) or not (previous or word == "etc"):
        return False
    # After a monarch's name, only a numeral counts: "Carlos A. Pérez" has an initial.
    if _is_listed(previous, rules.letter_labels) and (previous.islower() or word in "IVX"):
        return True
    opening = OPENING_WORD.match(following)
    return bool(opening and (not opening[1] or _is_listed(opening[1], rules.starters)))


def _can_start_sentence(text: str, position: int, rules: SentenceRules) -> bool:
    """Return whether `text` at `position` has a capital that is not a Roman numeral."""
    word = FIRST_WORD.match(text, position)
    is_starter = word and _is_listed(word[1], rules.starters)
    return bool(is_starter or SENTENCE_START.match(text, position))


def _find_last_words(text: str, end: int) -> tuple[str, str]:
    """Return the two words before the period that precedes `end` in `text`; "" if missing."""
    match = LAST_WORDS.search(text, max(0, end - CONTEXT_LENGTH), end)
    return (match[1] or "", match[2]) if match else ("", "")


def _is_capital(word: str) -> bool:
    return len(word) == 1 and word.isupper()


def _is_listed(word: str, words: str) -> bool:
    return f" {word} " in f" {words} " if word else False
