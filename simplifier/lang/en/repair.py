"""English repair rules. They use spelling only: LemmInflect would load spaCy in the web process."""

import re

from simplifier.lang.closed_words import split_words
from simplifier.lang.draft import Draft
from simplifier.text import fold_case

_ARTICLES = ("a", "an", "the")
_SILENT_H = re.compile(r"hour|honest|hono(u?)r|heir")
_CONSONANT_ONSET = re.compile(
    r"eu|ewe|one\b|once|oui|uk|unanim|unary|uni(?![nmd]|ll|rr|ss|gn)|unid[ei]r|unimod"
    r"|u[bcfglrstv][aeiou]"
)
_VOWEL_ONSET_LETTERS = frozenset("AEFHILMNORSX")
# Adjectives that never take "more" or "most", by the stem to which "er" and "est" are added.
_STEMS = {
    **{
        word: word.removesuffix("e")
        for word in split_words(
            """bold brave bright broad calm cheap clean clear close cold cool dark deep fast great
            hard harsh high kind large long loud low near new nice old poor quick rare rich rough
            safe sharp short simple slow small smart soft strange strong sweet tall thick tight
            tough warm weak wide wise young"""
        )
    },
    **{word: word + word[-1] for word in split_words("big fat hot sad thin wet")},
    **{word: word[:-1] + "i" for word in split_words("angry busy early easy happy heavy ugly")},
}
_GRADED = {word: (stem + "er", stem + "est") for word, stem in _STEMS.items()} | {
    "good": ("better", "best"),
    "bad": ("worse", "worst"),
}
_ADJECTIVE_ENDING = re.compile(r"(ous|ive|ful|al|[ae]nt|ble|ic|ary|ate|ed|ing|id|ile|ex|ish|ly)$")
_BEFORE_SUPERLATIVE = split_words("the my your his her its our their s")
# Nouns with no plural and no "a", in nearly every sense.
MASS_NOUNS = split_words(
    """advice baggage clothing equipment furniture homework housing information jewellery jewelry
    luggage machinery merchandise software stuff weaponry"""
)
_BEFORE_MASS_NOUN = {"these": "this", "those": "that", "many": "much"}
_AFTER_MASS_NOUN = {"are": "is", "were": "was", "have": "has"}
_BEFORE_SUBJECT = split_words(". , ; : that because but if when while") | {""}
_PARTICLES = split_words("up out off down away back")
# After these, "it" cannot be the subject of a clause, as it is in "found out it was late".
_AFTER_OBJECT = split_words(". , ; : ! ? and or but at by for from in on to with") | {""}


def repair_neighbours(draft: Draft, index: int) -> None:
    """Apply every repair rule to the words around the substitute at `index` in `draft`."""
    _merge_degree(draft, index)
    _repair_article(draft, index)
    _agree_with_mass_noun(draft, index)
    _move_particle(draft, index)
    _repair_possessive(draft, index)


def _merge_degree(draft: Draft, index: int) -> None:
    """Turn "more big" into "bigger", unless the target may be a noun as in "more cold"."""
    word, degree = draft.words[index], draft.get_key(index - 1)
    if word.key not in _GRADED or not _ADJECTIVE_ENDING.search(word.original_key):
        return
    if degree == "more" or (degree == "most" and draft.get_key(index - 2) in _BEFORE_SUPERLATIVE):
        draft.merge_previous(index, _GRADED[word.key][degree == "most"])


def _repair_article(draft: Draft, index: int) -> None:
    word, previous = draft.words[index], draft.find_previous(index)
    article = draft.get_key(previous)
    # "Vitamin A", "plan A": a capital inside the sentence is a letter, not the article.
    is_letter = (
        previous > 0
        and draft.words[previous].text == "A"
        and draft.words[previous - 1].text.isalpha()
        and not word.original.isupper()
    )
    if article not in _ARTICLES or not draft.words[previous].space or is_letter:
        return
    first, _, rest = word.text.partition(" ")
    if rest and fold_case(first) in _ARTICLES:
        word.text = rest
    if article != "the":
        spoken = word.key if word.original.isupper() else word.text
        draft.rewrite(previous, _choose_article(spoken))


def _agree_with_mass_noun(draft: Draft, index: int) -> None:
    """Turn "these clothing were" into "this clothing was", and "an advice." into "advice."."""
    if draft.get_key(index) not in MASS_NOUNS:
        return
    previous, following = index - 1, draft.get_key(index + 1)
    determiner = draft.get_key(previous)
    # Before another noun, the determiner is that noun's: "an information desk".
    is_head = following in _AFTER_OBJECT or following in _AFTER_MASS_NOUN
    if is_head and determiner in ("a", "an") and draft.words[previous].text.islower():
        draft.delete(previous)
    elif is_head and determiner in _BEFORE_MASS_NOUN:
        draft.rewrite(previous, _BEFORE_MASS_NOUN[determiner])
    has_determiner = determiner in _BEFORE_MASS_NOUN or determiner in _BEFORE_SUPERLATIVE
    is_subject = draft.get_key(previous - has_determiner) in _BEFORE_SUBJECT
    if following in _AFTER_MASS_NOUN and is_subject:
        draft.rewrite(index + 1, _AFTER_MASS_NOUN[following])


def _move_particle(draft: Draft, index: int) -> None:
    """Turn "gave up it" into "gave it up"."""
    word, pronoun = draft.words[index], draft.get_key(index + 1)
    verb, _, particle = word.text.partition(" ")
    is_object = pronoun in ("me", "him", "us", "them") or (
        pronoun in ("it", "her", "you") and draft.get_key(index + 2) in _AFTER_OBJECT
    )
    if is_object and fold_case(particle) in _PARTICLES and " " not in word.original:
        word.text = verb
        draft.words[index + 1].text += f" {particle}"


def _repair_possessive(draft: Draft, index: int) -> None:
    """Turn "the men' fees" into "the men's fees", unless the apostrophe closes a quotation."""
    word = draft.words[index]
    lost_final_s = word.original_key.endswith("s") and not word.key.endswith("s")
    is_quoted = any(draft.get_key(i) in ("'", "‘") for i in range(index))
    is_possessive = draft.get_key(index + 1) == "'" and not word.space and not is_quoted
    if lost_final_s and is_possessive and draft.words[index + 1].space:
        draft.words[index + 1].text += "s"


def _choose_article(word: str) -> str:
    """Return "a" or "an", according to the initial sound of `word`."""
    first = re.split(r"[\s-]", word)[0]
    if first[:1].isdigit():
        return "an" if re.match(r"8|1[18](\d{2}|(,?\d{3})*)(?![\d,])", first) else "a"
    if len(first) == 1 or (first.isupper() and len(first) <= 3):
        return "an" if first[0].upper() in _VOWEL_ONSET_LETTERS else "a"
    key = fold_case(first)
    starts_with_vowel = key.startswith(tuple("aeioué")) and not _CONSONANT_ONSET.match(key)
    return "an" if starts_with_vowel or _SILENT_H.match(key) else "a"
