"""A tagged sentence, free of spaCy so that stages and tests can build one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

CONTENT_POS = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


@dataclass(slots=True)
class Token:
    text: str  # With composed accents and plain apostrophes, so it may differ from the sentence's.
    start: int
    end: int
    lemma: str  # Lower case, composed accents.
    pos: str  # Universal Dependencies: NOUN, VERB, ADJ, ADV, PROPN, NUM...
    tag: str = ""  # Penn Treebank in English.
    morph: Mapping[str, str] = field(default_factory=dict)  # {"Gender": "Fem", "Number": "Plur"}
    stop: bool = False  # A function word or punctuation.
    numeric: bool = False  # In figures or in words.


@dataclass(slots=True, eq=False)
class Analysis:
    """One sentence and its non-space tokens. Shared between systems: do not mutate it."""

    text: str
    language: str
    tokens: list[Token]
