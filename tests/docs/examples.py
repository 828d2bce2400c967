"""Extracts the fenced code blocks of README.md and docs/, and the `lexeval` commands in them."""

import re
import shlex
import textwrap
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED_BLOCK = re.compile(
    r"^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```$", re.MULTILINE | re.DOTALL
)
# After a prompt, environment variables, `NAME=$(` or `docker compose exec SERVICE`.
LEXEVAL_COMMAND = re.compile(
    r"^(?:\$ |\w+=\S* |docker compose exec \w+ )*lexeval (.*)$|\$\(lexeval (.*)\)", re.MULTILINE
)
SHELL_LANGUAGES = ("sh", "console", "")
SHELL_OPERATORS = (">", ">>", "|", "&&")


@dataclass(frozen=True)
class Example:
    location: str
    language: str
    code: str


def list_examples(*languages):
    """Return the blocks in `languages`, or all blocks if none is given."""
    examples = []
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = path.read_text(encoding="utf-8")
        for match in FENCED_BLOCK.finditer(text):
            line_number = text.count("\n", 0, match.start()) + 1
            code = textwrap.dedent(match["code"])
            examples.append(Example(f"{path.name}:{line_number}", match["language"], code))
    return [example for example in examples if example.language in languages or not languages]


def list_commands(example):
    """Return each `lexeval` command's arguments, without comments and redirections."""
    matches = LEXEVAL_COMMAND.finditer(example.code.replace("\\\n", " "))
    token_lists = (shlex.split(match[1] or match[2], comments=True) for match in matches)
    return [
        list(takewhile(lambda token: token not in SHELL_OPERATORS, tokens))
        for tokens in token_lists
    ]
