"""The registry of languages. Each subpackage in `PACKAGES` defines one `LANGUAGE`."""

from functools import lru_cache
from importlib import import_module

from simplifier.errors import InputError
from simplifier.lang.base import Language
from simplifier.lang.tags import CACHED_TAGS, get_language_name, match_language, parse_language
from simplifier.text import make_label_key

PACKAGES = ("es", "en", "fr")  # The first is the default of the demo.
FALLBACK_LANGUAGE = "en"  # Of the annotator's pages, where a language has no wording.
UNDETERMINED = "und"  # BCP 47's tag for text of unknown language.

_REGISTRY: dict[str, Language] = {
    language.code: language
    for language in (import_module(f"{__name__}.{name}").LANGUAGE for name in PACKAGES)
}
LANGUAGES = {code: language.name for code, language in _REGISTRY.items()}


def list_languages() -> list[Language]:
    """Return the registered languages."""
    return list(_REGISTRY.values())


def list_codes_with(*kinds: str) -> tuple[str, ...]:
    """Return the codes of the languages that have a resource of each of these `kinds`."""
    return tuple(each.code for each in list_languages() if all(map(each.has_resource, kinds)))


def get_language(tag: str) -> Language:
    """Return the language registered as `tag`, or a generic one for any other BCP 47 tag.

    A regional tag, such as es-MX, gives its registered language.
    """
    return _REGISTRY.get(tag) or _resolve_tag(tag)


def check_language(code: str) -> str:
    """Return the registered code for the tag `code`, or raise InputError if it has no resources."""
    language = get_language(code)
    if language.code not in LANGUAGES:
        raise InputError(
            f"There are no built-in systems or language resources for {language.name}, only for "
            f"{', '.join(LANGUAGES)}. Upload your own systems' outputs instead."
        )
    return language.code


def has_resources(tag: str) -> bool:
    """Return whether `tag` is a registered language or a regional variant of one."""
    return get_language(tag).code in LANGUAGES


def parse_language_tag(text: str) -> str:
    """Return the canonical BCP 47 tag for `text`: a tag, an English name or a registered alias."""
    return find_language_code(text) or parse_language(text)


def find_language_code(name: str) -> str | None:
    """Return the code of the registered language whose code, name or alias is `name`."""
    for language in list_languages():
        known = (language.code, language.name, *language.aliases)
        if make_label_key(name) in map(make_label_key, known):
            return language.code
    return None


@lru_cache(CACHED_TAGS)
def _resolve_tag(tag: str) -> Language:
    from langcodes import tag_is_valid

    if not tag_is_valid(tag):
        raise InputError(f"Unknown language {tag!r}. Give a BCP 47 tag, such as pt or zh-Hant.")
    code = parse_language(tag)
    registered = match_language(code, _REGISTRY)
    return _REGISTRY[registered] if registered else Language(code, get_language_name(code))
