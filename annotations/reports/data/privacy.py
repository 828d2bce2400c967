"""Removes personal identifiers and access codes from reports and bundles."""

import re
from dataclasses import dataclass
from typing import Any

REMOVED = "[removed]"
# Prolific's ids, email addresses and web addresses, which people do type into free text.
IDENTIFIER_PATTERN = re.compile(
    r"\b[0-9a-fA-F]{24}\b|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\bhttps?://\S+"
)
DUMMY_CODES = {"finished": "REMOVED1", "no_consent": "REMOVED2", "screened_out": "REMOVED3"}
TEXT_SETTINGS = ("consent", "instructions", "wording", "title", "page", "script")


@dataclass(frozen=True)
class Disclosure:
    """The annotators' personal content that a researcher has asked to include in a bundle."""

    background: bool = False
    free_text: bool = False  # Answers to text questions, and the notes on flags.


def scrub_text(text: str) -> str:
    """Replace each match of `IDENTIFIER_PATTERN` in `text` with `REMOVED`."""
    return IDENTIFIER_PATTERN.sub(REMOVED, text)


def _scrub_nested(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _scrub_nested(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return list(map(_scrub_nested, value))
    return scrub_text(value) if isinstance(value, str) else value


def scrub_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Return `settings`, a dump of settings or wording, without identifiers or completion codes."""
    texts = {key: _scrub_nested(settings[key]) for key in TEXT_SETTINGS if settings.get(key)}
    return (
        settings
        | texts
        | ({"completion_codes": DUMMY_CODES} if settings.get("completion_codes") else {})
    )
