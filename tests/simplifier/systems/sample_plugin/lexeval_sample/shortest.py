from pydantic import Field

from simplifier.resource_specs import Resource
from simplifier.stages import Stages, generate, rank
from simplifier.systems.spec import Options, SystemSpec


class ShortestOptions(Options):
    min_length: int = Field(9, description="Replace words of at least this many letters.")


def build(options, resources):
    def identify(sentence, indexes):
        return [i for i in indexes if len(sentence.tokens[i].text) >= options.min_length]

    return Stages(
        identify=identify,
        generate=[generate.from_lexicons([resources.thesaurus])],
        rank=[rank.by_score("brevity", lambda lemma: -len(lemma))],
    )


SYSTEM = SystemSpec("shortest", "The shortest synonym.", ("es",), ShortestOptions, build)
RESOURCES = [Resource("sample", "es", "Sample word list", "1", "MIT", default=False)]
