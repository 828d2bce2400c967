"""The protocol registry. A protocol defines what annotators see, answer and are scored on."""

from typing import Any, Literal, Self

from pydantic import model_validator

from annotations.protocols.base import Protocol
from annotations.protocols.complexity import ComplexityProtocol
from annotations.protocols.difficulty import DifficultyProtocol
from annotations.protocols.pairs import PairsProtocol, PairsSettings
from annotations.protocols.ranking import RankingProtocol, RankingSettings
from annotations.protocols.rating import RatingProtocol, RatingSettings
from annotations.protocols.reading import ReadingProtocol, ReadingSettings
from annotations.protocols.suggestion import SuggestionProtocol
from annotations.protocols.validation import ValidationProtocol

# In the order of the study form. The first is the default.
PROTOCOLS: dict[str, type[Protocol[Any]]] = {
    protocol.name: protocol
    for protocol in (
        PairsProtocol,
        RatingProtocol,
        ReadingProtocol,
        RankingProtocol,
        ValidationProtocol,
        ComplexityProtocol,
        SuggestionProtocol,
        DifficultyProtocol,
    )
}
QUESTION_NAMES = [spec["name"] for each in PROTOCOLS.values() for spec in each.questions.values()]
RESERVED_QUESTION_NAMES = {
    spec["name"]
    for each in PROTOCOLS.values()
    if each.reserves_question_names
    for spec in each.questions.values()
}


class ProtocolSettings(ReadingSettings, RatingSettings, RankingSettings, PairsSettings):
    """The choice of protocol, with the settings of all protocols in one flat namespace."""

    protocol: Literal[tuple(PROTOCOLS)] = next(iter(PROTOCOLS))  # type: ignore[valid-type]

    @model_validator(mode="after")
    def validate_for_protocol(self) -> Self:
        protocol = PROTOCOLS[self.protocol]
        if self.unit == "sentence" and not protocol.accepts_sentences:
            names = ", ".join(name for name, each in PROTOCOLS.items() if each.accepts_sentences)
            raise ValueError(f"only these protocols take whole sentences: {names}")
        protocol(self).validate_settings()
        return self

    def build_protocol(self) -> Protocol[Any]:
        """Return the chosen protocol, configured with these settings."""
        return PROTOCOLS[self.protocol](self)
