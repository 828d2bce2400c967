"""Spanish stress, and enclitic pronouns, which can change a verb's written accent."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from simplifier.lang.words import CACHED_WORDS, Reading

_ACCENTED = "áéíóú"
_ADD_ACCENT = str.maketrans("aeiou", _ACCENTED)
_DROP_ACCENT = str.maketrans(_ACCENTED, "aeiou")
# One syllable's vowels. The "u" of "que" and "gui" is silent; "í" and "ú" stand alone.
_NUCLEUS = re.compile(r"(?!(?<=[qg])u[eiéí])(?:[iuü]?[aeoáéó][iu]?|[iuü]?[íú]|[iuü]{1,2})")
_PRONOUNS = ("me", "te", "se", "nos", "os", "las", "les", "los", "la", "le", "lo")
_PRONOUN = re.compile(f"(?:{'|'.join(_PRONOUNS)})")
_TAIL = re.compile(rf"{_PRONOUN.pattern}{{1,3}}")


@lru_cache(CACHED_WORDS)
def find_stress(word: str) -> tuple[int, int]:
    """Return the index of the stressed vowel of `word`, and its zero-based syllable number."""
    nuclei = list(_NUCLEUS.finditer(word))
    if not nuclei:
        return 0, 0
    for syllable, nucleus in enumerate(nuclei):
        if accent := re.search(f"[{_ACCENTED}]", nucleus[0]):
            return nucleus.start() + accent.start(), syllable
    syllable = max(len(nuclei) - 1 - word.endswith(tuple("aeiouns")), 0)
    strong = re.search("[aeo]", nuclei[syllable][0])
    index = nuclei[syllable].start() + strong.start() if strong else nuclei[syllable].end() - 1
    return index, syllable


def attach_enclitics(verb: str, pronouns: Sequence[str]) -> str:
    """Append `pronouns` to `verb`, keeping its stress: "dando" + "se" + "lo" is "dándoselo"."""
    if not pronouns:
        return verb
    stress, _ = find_stress(verb)
    # "Sentémonos" and "sentaos" lose the verb's last letter.
    loses_s = verb.endswith("mos") and pronouns[0] in ("nos", "se")
    if loses_s or (verb.endswith("d") and pronouns[0] == "os" and verb != "id"):
        verb = verb[:-1]
    plain = verb.translate(_DROP_ACCENT) + "".join(pronouns)
    if find_stress(plain)[0] == stress:
        return plain
    return plain[:stress] + plain[stress].translate(_ADD_ACCENT) + plain[stress + 1 :]


def detach_enclitics(word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each (verb, pronouns) that `attach_enclitics` joins into `word`, longest verb first."""
    if not word.endswith(_PRONOUNS):
        return
    for cut in range(len(word) - 2, 1, -1):
        if _TAIL.fullmatch(word, cut):
            pronouns = _split_pronouns(word[cut:])
            plain = word[:cut].translate(_DROP_ACCENT)
            for verb in dict.fromkeys([plain, word[:cut], plain + "s", plain + "d"]):
                if attach_enclitics(verb, pronouns) == word:
                    yield verb, pronouns


def find_enclitics(word: str, readings: Sequence[Reading]) -> tuple[str, ...]:
    """Return the enclitic pronouns of `word`, given its `get_readings` as a verb."""
    verbs = {reading.form for reading in readings}
    return next((pronouns for verb, pronouns in detach_enclitics(word) if verb in verbs), ())


def _split_pronouns(tail: str) -> tuple[str, ...]:
    match = re.fullmatch(f"({_PRONOUN.pattern})" + f"({_PRONOUN.pattern})?" * 2, tail)
    return tuple(filter(None, match.groups())) if match else ()
