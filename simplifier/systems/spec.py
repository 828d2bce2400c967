"""The declarations by which a system registers itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from simplifier.resources import Resources
from simplifier.stages import Stages

MaxFrequency = Annotated[
    float,
    Field(ge=0, le=100, description="In running text, leave words above this % of all words."),
]


class Options(BaseModel):
    """The base of every system's options. Give each a default and a `Field(description=...)`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class SystemSpec:
    name: str
    summary: str
    languages: tuple[str, ...]
    options: type[Options]
    # Loads through the `Resources`, which record each use in the run's provenance.
    build: Callable[[Any, Resources], Stages]
    # Label -> options, for the variants that a page offers beside the defaults.
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # (options, language) -> an error message if it cannot run, else None. Must be fast.
    unavailable: Callable[[Any, str], str | None] = lambda options, language: None
    comparison: "PaperComparison | None" = None
    # options -> whether `build` sets `Stages.rewrite`, so that no tagger or lexicon is needed.
    rewrites_sentences: Callable[[Any], bool] = lambda options: False


@dataclass(frozen=True)
class Variant:
    """A system with options, and the label of its run."""

    label: str
    system: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class PaperComparison:
    """The runs of a paper's experiment, to launch as one batch."""

    title: str
    variants: tuple[Variant, ...]
    identifier: Variant  # Identifies the complex words for all variants.
    gold: bool = False  # Whether the dataset's gold, if it has any, is a run too.
