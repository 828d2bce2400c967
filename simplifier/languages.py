"""Loading a language's grammar together with its installed dictionary."""

from functools import cache

from simplifier.lang import get_language
from simplifier.lang.grammar import Grammar
from simplifier.lang.inflections import Inflections
from simplifier.resources import Resources


@cache
def load_grammar(language: str) -> Grammar:
    """Return the grammar for the BCP 47 tag `language`, installing its dictionary if needed."""
    spec = get_language(language)
    if spec.grammar is None:
        return Grammar()
    if spec.has_resource("inflection"):
        return spec.grammar(Resources(spec.code).load("inflection", Inflections))
    return spec.grammar()
