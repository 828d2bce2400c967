"""Fits LexSiS's weights to user-supplied pairs of a complex and a simple word."""

from simplifier.errors import InputError
from simplifier.io import IGNORE, ColumnsSetting, Role, Schema, Table, map_columns
from simplifier.languages import load_grammar
from simplifier.resources import Resources
from simplifier.systems.lexsis.simplicity import SimplicityWeights, fit_weights
from simplifier.text import fold_case

ROLES = (
    Role(
        "complex", ["original", "target", "hard", "compleja", "complejo", "complexe", "difficile"]
    ),
    Role(
        "simple",
        ["simpler", "substitute", "easy", "sencilla", "sencillo", "sustituto", "substitut"],
    ),
)
SCHEMA = Schema(ROLES, required=[[role.name] for role in ROLES], default_role=IGNORE)


def fit_lexsis(
    table: Table, language: str, columns: ColumnsSetting | None = None
) -> tuple[SimplicityWeights, int]:
    """Return the weights for `language` and the pair count.

    `table` may hold inflected words. `columns` overrides the roles proposed for its columns.
    """
    mapping = map_columns(table, SCHEMA, columns)
    pairs = []
    for row in mapping.rows:
        target, simple = (mapping.get_cell(row, role.name) for role in ROLES)
        if not target or not simple:
            raise InputError(f"{table.locate(row)}: give both a complex and a simple word.")
        pairs.append((_lemmatise(target, language), _lemmatise(simple, language)))
    return fit_weights(pairs, Resources(language).corpus.count), len(pairs)


def _lemmatise(word: str, language: str) -> str:
    lemmas = load_grammar(language).get_lemmas(word)
    return fold_case(word) if not lemmas or fold_case(word) in lemmas else lemmas[0]
