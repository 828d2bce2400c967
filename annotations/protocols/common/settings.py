"""The study settings that every protocol reads."""

from typing import Literal

from pydantic import Field

from annotations.protocols.common.questions import Key, Line, OwnQuestion, Prose, Settings


class Rewording(Settings):
    prompt: Line | None = None
    labels: dict[Line, Line] = Field({}, description="New labels, by the option's value.")


class TaskSettings(Settings):
    unit: Literal["word", "sentence"] | None = Field(
        None,
        description="Judge one changed word at a time, or whole rewritten sentences. By default "
        "words, unless a system has only whole sentences.",
    )
    candidates_per_system: int | None = Field(
        None,
        ge=1,
        le=100,
        description="How many of each system's candidates are pooled. By default 10 for "
        "validation and for ranking one system's candidates, else 1.",
    )
    primary_outcome: Key | None = None
    instructions: Prose | None = None
    reword: dict[Key, Rewording] = Field({}, description="New wording, by question name.")
    questions: list[OwnQuestion] = Field([], max_length=10)
