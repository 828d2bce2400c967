"""Aligning targets with tokens, and finding the words that may become targets."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from simplifier.errors import InputError
from simplifier.lang.grammar import coarsen_pos, find_head
from simplifier.languages import load_grammar
from simplifier.lexicons.thesaurus import Thesaurus
from simplifier.lexicons.wordnet import WordNet
from simplifier.resources import Resources
from simplifier.text import fold_case
from simplifier.tokens import CONTENT_POS, Analysis, Token

MAX_PHRASE_WORDS = 5
JOINERS = frozenset("-‑_/@#\\")  # They join the parts of a compound, URL or email address.


class TargetSpan(NamedTuple):
    """A target's system-independent data: the first fields of a `Problem`."""

    sentence: Analysis
    start: int
    end: int
    first: int
    last: int
    lemma: str
    pos: str
    inflect: Callable[[str], str]


def build_token_span(sentence: Analysis, index: int) -> TargetSpan:
    """Return the span of the token at `index` in `sentence`."""
    token = sentence.tokens[index]
    inflect = _make_inflector(sentence, index, index)
    start, end = token.start, token.end
    return TargetSpan(sentence, start, end, index, index, token.lemma, token.pos, inflect)


def build_target_span(sentence: Analysis, start: int, end: int) -> TargetSpan:
    """Return the span from `start` to `end`: a phrase, a token (even a name) or part of one."""
    tokens = sentence.tokens
    inside = [i for i, token in enumerate(tokens) if token.start < end and start < token.end]
    if not inside or not 0 <= start < end <= len(sentence.text):
        raise InputError(f"There is no word at characters {start} to {end} of the sentence.")
    first, last = inside[0], inside[-1]
    head = tokens[find_head(tokens, first, last)]
    text, pos = " ".join(fold_case(sentence.text[start:end]).split()), coarsen_pos(head.pos)
    grammar = load_grammar(sentence.language)
    if first < last:
        words = text.split(" ")
        lemma = " ".join(head.lemma if word == fold_case(head.text) else word for word in words)
    elif head.pos in CONTENT_POS and text == fold_case(head.text):
        lemma = head.lemma
    else:
        lemma = grammar.lemmatise(text, pos)
        known = grammar.get_pos_tags(text) & CONTENT_POS
        pos = pos if pos in known or not known else min(known)
    inflect = _make_inflector(sentence, first, last)
    return TargetSpan(sentence, start, end, first, last, lemma, pos, inflect)


def _make_inflector(sentence: Analysis, first: int, last: int) -> Callable[[str], str]:
    grammar = load_grammar(sentence.language)
    return partial(grammar.inflect, slot=grammar.read_slot(sentence.tokens, first, last))


def find_replaceable(sentence: Analysis) -> list[int]:
    """Return the indexes of content words that are not names, numbers or parts of compounds."""
    text, indexes, is_first = sentence.text, [], True
    for index, token in enumerate(sentence.tokens):
        word = token.text
        if (
            not (token.stop or token.numeric)
            and token.pos in CONTENT_POS
            and word.isalpha()
            and (word.islower() or (is_first and _opens_sentence(sentence.tokens, index)))
            and text[token.start - 1 : token.start] not in JOINERS
            and text[token.end : token.end + 1] not in JOINERS
        ):
            indexes.append(index)
        is_first = is_first and not word[0].isalnum()
    return indexes


def _opens_sentence(tokens: Sequence[Token], index: int) -> bool:
    """Return whether `index` is capitalised only as a first word, unlike "Naciones Unidas"."""
    following = tokens[index + 1].text if index + 1 < len(tokens) else ""
    return tokens[index].text[1:].islower() and not following[:1].isupper()


class Expressions:
    """Fixed expressions: the phrases of the thesaurus, the wordnet and the dictionary of forms."""

    def __init__(self, language: str, thesaurus: Thesaurus, wordnet: WordNet) -> None:
        phrases = thesaurus.list_phrases() + wordnet.list_phrases()
        phrases += load_grammar(language).list_expressions()
        # Tokens end at an apostrophe, so "s'en aller" is compared as "s' en aller".
        self._phrases = {phrase.replace("'", "' ") for phrase in phrases}
        self._prefixes = {" ".join(phrase.split(" ", 2)[:2]) for phrase in self._phrases}

    def contains_token(self, sentence: Analysis, index: int) -> bool:
        """Return whether `index` is in an expression, whose outer words may be inflected."""
        tokens = sentence.tokens
        for start in range(max(index - MAX_PHRASE_WORDS + 1, 0), min(index + 1, len(tokens) - 1)):
            if self._prefixes.isdisjoint(_list_spellings(tokens[start : start + 2])):
                continue
            for end in range(max(index + 1, start + 2), start + MAX_PHRASE_WORDS + 1):
                if not self._phrases.isdisjoint(_list_spellings(tokens[start:end])):
                    return True
        return False


def load_expressions(resources: Resources) -> Expressions:
    """Return the cached fixed expressions of the lexicons in `resources`."""
    return _make_expressions(resources.language, resources.thesaurus, resources.wordnet)


_make_expressions = cache(Expressions)


def _list_spellings(tokens: Sequence[Token]) -> list[str]:
    """Return the possible lexicon spellings of `tokens`: "arma blanca" for "armas blancas"."""
    first, last = tokens[0], tokens[-1]
    opening, closing = first.text.lower(), last.text.lower()
    middle = " ".join(["", *(token.text.lower() for token in tokens[1:-1]), ""])
    spellings = [opening + middle + closing]
    if last.pos == "NOUN":
        spellings.append(opening + middle + last.lemma)
    if not first.stop and first.lemma != opening:
        closings = (last.lemma, closing.removesuffix("s")) if last.pos == "ADJ" else ()
        spellings += [first.lemma + middle + each for each in (closing, *closings)]
    return spellings
