"""The question types that every protocol is built from."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from annotations.protocols.common.scales import SLIDER_VALUES, fit_labels

Line = Annotated[str, StringConstraints(min_length=1, max_length=1000, pattern=r"^[^\x00]*$")]
Prose = Annotated[str, StringConstraints(min_length=1, max_length=20_000, pattern=r"^[^\x00]*$")]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
YES_NO: dict[str, Any] = {"type": "choice", "scale": ["no", "yes"]}


class Settings(BaseModel):
    """Base class of researcher-defined settings. An unknown key is a validation error."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )


class Option(Settings):
    value: Line
    label: Line


class Question(Settings):
    """A question with its final wording.

    `choice`, `likert`, `points` and `slider` are answered with an option's value; `text` and `word`
    with a string; `ranking` with the rank of each option in the order shown (1 is simplest, ties
    share a rank).
    """

    name: Key
    type: Literal["choice", "likert", "points", "slider", "text", "word", "ranking"]
    prompt: Line
    options: list[Option] = []
    required: bool = True
    # The answers relative to the output, lowest first if `ordered`.
    scale: list[str] = []
    ordered: bool = False
    # For a question about sides: what each option's value means when the original is shown first,
    # and when the output is.
    relative: tuple[dict[str, str], dict[str, str]] | None = None
    # Its answers cannot be compared across the two orders, so agreement is computed within each.
    within_order: bool = False
    ties: bool = False
    # Labels for the top and bottom of a ranking.
    ends: tuple[str, str] | None = None
    # It is asked about each option of the item, and answered with a list in the order shown.
    per_option: bool = False

    @property
    def is_numeric(self) -> bool:
        """Whether this is a rating scale, shown as a row of points or as a slider."""
        return self.type in ("points", "slider")

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset(option.value for option in self.options)


class OwnQuestion(Settings):
    """A question that the researcher adds, to each task or to the background form."""

    name: Key = Field(description="Names the question in exports, such as `fluency`.")
    type: Literal["choice", "likert", "slider", "text"] = "choice"
    prompt: Line
    options: list[Line] = Field(
        [],
        max_length=20,
        description="A choice's answers, or a Likert scale's labels from lowest to highest "
        "(1 to 5 if left out), or the labels of a slider's two ends.",
    )
    required: bool = True

    @property
    def is_scale(self) -> bool:
        return self.type in ("likert", "slider")

    @model_validator(mode="after")
    def validate_options(self) -> Self:
        if self.type == "text" and self.options:
            raise ValueError(f"'{self.name}' is free text, so remove its options")
        if len(self.options) == 1 or (self.type == "choice" and not self.options):
            raise ValueError(f"give '{self.name}' at least two options")
        if self.type == "slider" and len(self.options) > 2:
            raise ValueError(f"'{self.name}' is a slider, so give only the labels of its two ends")
        if len(set(self.options)) < len(self.options):
            raise ValueError(f"'{self.name}' has the same option twice")
        return self

    def build(self) -> Question:
        """Return this question as a `Question`. Likert options get the values 1, 2, 3..."""
        labels = self.options
        values = labels
        if self.type == "likert":
            labels = labels or list("12345")
            values = [str(point) for point in range(1, len(labels) + 1)]
        elif self.type == "slider":
            values = SLIDER_VALUES
            labels = list(fit_labels(labels, values).values())
        options = [Option(value=v, label=label) for v, label in zip(values, labels, strict=True)]
        fields: dict[str, Any] = self.model_dump(exclude={"options"})
        return Question(**fields, options=options, scale=values, ordered=self.is_scale)


class ComprehensionQuestion(Settings):
    """A question about the instructions. `answer` must never reach the annotator's browser."""

    prompt: Line
    options: list[Line] = Field(min_length=2, max_length=10)
    answer: Line = Field(description="The right option, written out.")

    @model_validator(mode="after")
    def validate_answer(self) -> Self:
        if self.answer not in self.options:
            raise ValueError(f"the answer '{self.answer}' is not one of {self.options}")
        return self


class WrittenTask(Settings):
    """A practice task or an attention check that the researcher writes."""

    sentence: Line
    target: Line | None = Field(None, description="The word in question, as in the sentence.")
    rewritten: Line | None = Field(None, description="For pairs and rating: the output.")
    candidates: list[Line] = Field(
        [], max_length=12, description="For validation, one; for ranking, all, simplest first."
    )
    expected: dict[Key, Line | list[Line]] = Field(
        {},
        description="By question, the answer or answers that pass, relative to the rewritten "
        "sentence: `meaning: no`, `simplicity: [simpler, same]`. A rating takes numbers, a "
        "range such as `60-100`, or `low`, `not_low`, `not_high` or `high`.",
    )
    feedback: Prose | None = Field(None, description="Shown after a practice task.")
