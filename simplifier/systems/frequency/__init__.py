"""The usual baseline: a word's most frequent synonym (Devlin and Unthank, 2006)."""

from typing import Literal

from pydantic import Field

from simplifier.lang import list_codes_with
from simplifier.resources import Resources
from simplifier.stages import Stages
from simplifier.systems.spec import MaxFrequency, Options, SystemSpec


class FrequencyOptions(Options):
    resource: Literal["thesaurus", "wordnet", "both"] = Field(
        "thesaurus", description="Where the synonyms come from."
    )
    frequencies: Literal["web", "corpus"] = Field(
        "web", description="Lemma frequencies from wordfreq, or from the installed corpus."
    )
    max_frequency: MaxFrequency = 0.001


def build(options: FrequencyOptions, resources: Resources) -> Stages:
    """Build the baseline's stages for `options` from `resources`."""
    from simplifier.stages import generate, identify, rank

    lexicons = generate.load_lexicons(resources, options.resource)
    is_web = options.frequencies == "web"
    frequency = resources.web.lemma if is_web else resources.corpus.get_frequency
    return Stages(
        identify=identify.rare_words(frequency, options.max_frequency / 100, lexicons),
        generate=[generate.from_lexicons(lexicons)],
        rank=rank.by_frequency(frequency),
    )


SYSTEM = SystemSpec(
    name="frequency",
    summary="The baseline: the most frequent synonym, whatever the context.",
    languages=list_codes_with("thesaurus", "wordnet", "frequencies"),
    options=FrequencyOptions,
    build=build,
)
