"""How an annotator's pages are displayed: what a study fixes, and what a browser reports."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from annotations.protocols.common.questions import Settings

TextSize = Literal[100, 125, 150, 200]
Spacing = Literal["normal", "wide", "wider"]
Contrast = Literal["normal", "high", "cream", "dark"]
# The first value of each setting is its default. annotate.css has a rule for each of the others.
DISPLAY_CHOICES = {
    "text_size": get_args(TextSize),
    "spacing": get_args(Spacing),
    "contrast": get_args(Contrast),
}


def _parse_integer(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


# Forms submit it as a string.
Percentage = Annotated[TextSize, BeforeValidator(_parse_integer)]


class DisplayState(Settings):
    """The display settings in use when a task was answered."""

    text_size: Percentage
    spacing: Spacing
    contrast: Contrast
    read_aloud: bool


class DisplaySettings(Settings):
    """Display settings that are fixed for everyone. Annotators choose those that are left out."""

    text_size: Percentage | None = Field(None, description="In percent.")
    spacing: Spacing | None = None
    contrast: Contrast | None = None
    read_aloud: bool = Field(True, description="Whether reading aloud is offered.")

    @property
    def fixed_values(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True, exclude={"read_aloud"})
