"""Lenient parser for hand-written YAML. Scalars stay strings, for pydantic to convert."""

import re
import unicodedata
from typing import Any

import yaml

from simplifier.errors import InputError
from simplifier.io import decode_text

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 10
NULL_SCALARS = {"", "~", "null"}
# The keys under these belong to a system or to a question, so they stay as they were typed.
VERBATIM_KEYS = {"options", "labels"}
CURLY_QUOTED = re.compile(r"“([^“”]*)”|‘([^‘’]*)’")
# No-break spaces in indentation or after a colon, and tabs after a colon or at the end of a line.
# Every run of blanks is consumed whole, trailing or not, which keeps matching linear.
INVALID_WHITESPACE = re.compile(
    r"^[ \u00a0]+|(?<=:)[\u00a0\t]+|(?P<blanks>[ \t]++)(?P<line_end>(?=\r?$))?", re.MULTILINE
)


class _Loader(yaml.BaseLoader):
    """Accepts `?` inside an unquoted value in braces, as in `{prompt: Why?}`.

    YAML allows it there, but PyYAML's `scan_plain` ends the value. It finds the end with `peek`
    and copies the text with `prefix`, so masking `?` in `peek` leaves the value intact.
    """

    is_in_plain_scalar = False

    def scan_plain(self) -> yaml.ScalarToken:
        self.is_in_plain_scalar = True
        token = super().scan_plain()
        self.is_in_plain_scalar = False
        return token

    def peek(self, index: int = 0) -> str:
        char = super().peek(index)
        return "_" if char == "?" and self.is_in_plain_scalar else char


def read_yaml(data: bytes, name: str) -> dict[str, Any]:
    """Parse `data` into a mapping with normalised keys. Errors cite the file `name` and line."""
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than 1 MB, so it is not a study file.")
    text = unicodedata.normalize("NFC", decode_text(data, name))
    try:
        text = INVALID_WHITESPACE.sub(_replace_whitespace, text)
        root = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise InputError(_format_error(error, name)) from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise InputError(f"{name} is not a study file: it cannot be read as YAML.") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(f"{name} is not a study file. Write a `setting: value` on each line.")
    return _Reader(name).read(root)


def _replace_whitespace(match: re.Match[str]) -> str:
    is_inside_line = match["blanks"] and match["line_end"] is None
    return match[0] if is_inside_line else " " * len(match[0])


def _format_error(error: yaml.MarkedYAMLError, name: str) -> str:
    mark, problem = error.problem_mark or error.context_mark, error.problem or ""
    advice = "Check the indentation, and put quotes round text that contains a colon."
    if "'\\t'" in problem:
        problem, advice = "it has a tab", "Indent with spaces."
    return f"{name}, line {mark.line + 1 if mark else 1}: {problem}. {advice}"


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.seen: set[int] = set()

    def read(self, node: yaml.Node, verbatim: bool = False, depth: int = 0) -> Any:
        # Aliases are rejected because they can expand exponentially.
        if id(node) in self.seen:
            raise self._make_error(node, "this is repeated with an alias (*). Write it out instead")
        if depth > MAX_DEPTH:
            raise self._make_error(node, "no setting is nested this deep")
        self.seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return self._read_mapping(node, verbatim, depth + 1)
        if isinstance(node, yaml.ScalarNode):
            return _read_scalar(node)
        return [self.read(entry, depth=depth + 1) for entry in node.value]

    def _read_mapping(self, node: yaml.MappingNode, verbatim: bool, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key_node, value in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self._make_error(key_node, "a setting's name must be plain text")
            key = key_node.value if verbatim else _normalize_key(key_node.value)
            if key in mapping:
                raise self._make_error(key_node, f"'{key}' is set twice. Keep one")
            mapping[key] = self.read(value, key in VERBATIM_KEYS, depth)
        return mapping

    def _make_error(self, node: yaml.Node, problem: str) -> InputError:
        return InputError(f"{self.name}, line {node.start_mark.line + 1}: {problem}.")


def _read_scalar(node: yaml.ScalarNode) -> str | None:
    if node.style:
        return node.value
    if quoted := CURLY_QUOTED.fullmatch(node.value):
        return quoted[1] or quoted[2] or ""
    return None if node.value.lower() in NULL_SCALARS else node.value


def _normalize_key(key: str) -> str:
    """Convert, for example, 'Judgments per item' to `judgements_per_item`."""
    return re.sub(r"[\s-]+", "_", key.strip().lower()).replace("judgment", "judgement")
