"""Sentences for tests, with each change written in place as `[target>substitute]`."""

import re

from simplifier.substitution import Replacement


def read_marked(marked):
    """Return the plain text of `marked`, and its replacements."""
    text, replacements = "", []
    for index, part in enumerate(re.split(r"[\[\]]", marked)):
        if index % 2:
            part, word = part.split(">")
            replacements.append(Replacement(len(text), len(text) + len(part), word))
        text += part
    return text, replacements
