"""BCP 47 tags: validation, and names and writing direction from the Unicode CLDR."""

from collections.abc import Iterable
from functools import cache, lru_cache

from simplifier.errors import InputError
from simplifier.text import make_label_key

MAX_TAG_LENGTH = 35  # The buffer size that RFC 5646, section 4.4.1, asks for.
CACHED_TAGS = 1000
# The scripts in modern use that CLDR's scriptMetadata.txt marks as right-to-left.
RIGHT_TO_LEFT_SCRIPTS = frozenset(
    ["Adlm", "Arab", "Aran", "Hebr", "Mand", "Mend", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa", "Yezi"]
)


@lru_cache(CACHED_TAGS)
def parse_language(text: str) -> str:
    """Return the canonical tag for `text`, a BCP 47 tag or a language's English name."""
    from langcodes import standardize_tag, tag_is_valid

    tag = text.strip()
    if len(tag) <= MAX_TAG_LENGTH and tag.isascii() and tag_is_valid(tag):
        return standardize_tag(tag)
    if code := _index_names().get(make_label_key(text)):
        return standardize_tag(code)
    raise InputError(
        f"Unknown language {text[:60]!r}. Give its English name or a BCP 47 tag, "
        "such as pt or zh-Hant."
    )


@cache
def list_language_names() -> dict[str, str]:
    """Return the English name of each language in CLDR, by tag, sorted by name."""
    from babel import Locale

    names = Locale("en").languages.items()
    return dict(sorted(((c, name) for c, name in names if "_" not in c), key=lambda pair: pair[1]))


@cache
def _index_names() -> dict[str, str]:
    return {make_label_key(name): code for code, name in list_language_names().items()}


@lru_cache(CACHED_TAGS)
def get_language_name(tag: str) -> str:
    """Return the English name of `tag`, such as "Portuguese (Brazil)"; `tag` if CLDR has none."""
    from babel import Locale
    from langcodes import Language

    parsed, english = Language.get(tag), Locale("en")
    if not (name := english.languages.get(parsed.language or "")):
        return tag
    details = [english.scripts.get(parsed.script), english.territories.get(parsed.territory)]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


@lru_cache(CACHED_TAGS)
def _get_language_and_script(tag: str) -> tuple[str | None, str | None]:
    from langcodes import Language

    parsed = Language.get(tag)
    return parsed.language, parsed.maximize().script


def get_direction(tag: str) -> str:
    """Return the HTML `dir` value for text in `tag`: "rtl" or "ltr"."""
    return "rtl" if _get_language_and_script(tag)[1] in RIGHT_TO_LEFT_SCRIPTS else "ltr"


def match_language(tag: str, available: Iterable[str]) -> str | None:
    """Return the tag in `available` with the language and script of `tag`: es for es-MX.

    A related language never matches, although CLDR's own matching offers Spanish for Galician.
    """
    key = _get_language_and_script(tag)
    return next((each for each in available if _get_language_and_script(each) == key), None)
