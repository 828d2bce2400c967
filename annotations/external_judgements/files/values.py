"""Normalising the text of one answer."""

import re

from simplifier.text import normalize_word

NUMBER = re.compile(r"[+\-−]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)


def parse_number(text: str) -> float | None:
    """Return `text` as a number, accepting a decimal comma, or None if it is not one."""
    return float(text.replace(",", ".").replace("−", "-")) if NUMBER.fullmatch(text) else None


def normalise_answer(text: str) -> str:
    """Return a canonical `text`: equal for "1", "1.0" and "1,0", and for "Yes" and "yes"."""
    number = parse_number(text)
    return normalize_word(text).casefold() if number is None else f"{number + 0.0:.15g}"
