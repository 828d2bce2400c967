"""The `Language` record. Its defaults describe a language with no resources and no rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simplifier.lang.sentence_rules import SentenceRules
from simplifier.resource_specs import Resource

if TYPE_CHECKING:
    from simplifier.lang.grammar import Grammar


@dataclass(frozen=True)
class Language:
    """Everything that differs between languages. Creating one imports and loads nothing."""

    code: str  # A BCP 47 tag.
    name: str  # In English.
    aliases: tuple[str, ...] = ()  # Other names that a study file may use.
    resources: tuple[Resource, ...] = ()
    demo_file: Path | None = None

    # Called with the "inflection" resource if the language has one, else with no argument.
    grammar: Callable[..., "Grammar"] | None = None
    inflection_source: str = ""  # The name of the grammar's dictionary, for the provenance.
    # Replaces parts of spaCy's pipeline with a faster equivalent; see `models.tagger.Tagger`.
    tagger_rules: Callable[..., Any] | None = None

    conjunctions: tuple[str, ...] = ()  # The coordinating ones.
    disjunction: str = ""  # The word for "or".
    reflexive_suffix: str = ""  # The pronoun that lexicons attach to a reflexive infinitive.
    negating_prefixes: tuple[str, ...] = ()
    # Quantity words that are not numerals: comma-separated groups of words with the same value.
    quantities: str = ""
    sentence_rules: SentenceRules = field(default_factory=SentenceRules)

    chat_prompt: str = ""  # With {sentence} and {target}.
    # Hub names. `contextual`'s weights are fitted to `masked_model` and `sentence_encoder`.
    masked_model: str = ""
    sentence_encoder: str = ""
    frenlys_masked_model: str = ""  # If it is not `masked_model`.

    def has_resource(self, kind: str, name: str | None = None) -> bool:
        """Return whether there is a resource of this `kind`, and of this `name` if given."""
        return any(each.kind == kind and name in (None, each.name) for each in self.resources)
