"""The roles that a kind of table has, and the `columns` setting that assigns them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from simplifier.errors import InputError
from simplifier.io.records import Row, Table
from simplifier.io.text import quote
from simplifier.text import make_label_key

EXTRA = "extra"
IGNORE = "ignore"
HEADER = "header"

ColumnReference = str | int
"""A heading, a 1-based column number, or a range of numbers such as "3-7"."""
ColumnsSetting = Mapping[str, ColumnReference | Sequence[ColumnReference]]
"""Columns by role, `extra` or `ignore`. `header` is the header's row number, or 0 for none."""


@dataclass(frozen=True)
class Role:
    """What a column can hold. Headings match regardless of case, accents and punctuation."""

    name: str
    synonyms: Sequence[str] = ()
    """Headings proposed for the role besides `name`, in order of preference."""
    repeatable: bool = False
    pattern: str = ""
    """A regular expression for further headings, matched against `make_label_key(heading)`."""
    description: str = ""

    @cached_property
    def heading_keys(self) -> list[str]:
        return list(dict.fromkeys(map(make_label_key, (self.name, *self.synonyms))))

    def find_columns(self, keys: Mapping[int, str]) -> list[int]:
        """Return the indexes in `keys`, the headings' label keys, that match this role.

        A role that is not repeatable matches only its most preferred heading.
        """
        matches = [
            index
            for index, key in keys.items()
            if key in self.heading_keys or (self.pattern and re.fullmatch(self.pattern, key))
        ]
        if self.repeatable or not matches:
            return matches
        present = [keys[index] for index in matches]
        preferred = next((key for key in self.heading_keys if key in present), present[0])
        return [index for index in matches if keys[index] == preferred]


@dataclass(frozen=True)
class Schema:
    """The roles of one kind of table. An earlier role has priority for a shared heading."""

    roles: Sequence[Role]
    required: Sequence[Sequence[str]] = ()
    """Groups of role names. Each group needs a column for at least one of its roles."""
    default_role: str = EXTRA
    """The role of the columns that nothing else assigns."""
    is_data_row: Callable[[Row], bool] | None = None
    """Ends the search for a header, because data may contain words that are also headings."""
    propose_columns: Callable[[Table], ColumnsSetting] | None = None
    """Proposes column numbers by role for a table in which no header is recognised."""

    @property
    def role_names(self) -> list[str]:
        """The choices of a role selector, including `extra` and `ignore`."""
        return [*(role.name for role in self.roles), EXTRA, IGNORE]

    def is_repeatable(self, name: str) -> bool:
        """Return whether several columns may have the role `name`."""
        return all(role.repeatable for role in self.roles if role.name == name)

    def find_missing_roles(self, names: Iterable[str]) -> Sequence[str]:
        """Return the first group of required roles that has none of `names`, or ()."""
        present = set(names)
        return next((group for group in self.required if present.isdisjoint(group)), ())


def parse_column_options(options: Iterable[str]) -> dict[str, list[ColumnReference]]:
    """Convert `options` of the form `ROLE=HEADING` to a `columns` setting.

    `ROLE=` leaves the role without a column.
    """
    columns: dict[str, list[ColumnReference]] = {}
    for option in options:
        role, separator, heading = (part.strip() for part in option.partition("="))
        if not separator or not role:
            raise InputError(
                f"The column option {quote(option)} is not ROLE=HEADING. "
                "Write it as sentence=original, or sentence=2."
            )
        columns.setdefault(role.lower(), []).extend([heading] if heading else [])
    return columns


def parse_columns(setting: object) -> dict[str, list[ColumnReference]]:
    """Validate the shape of the `columns` value `setting`, and make each entry a list."""
    if setting is None:
        return {}
    if not isinstance(setting, Mapping):
        raise InputError('columns must map roles to headings, such as {"sentence": "original"}.')
    columns = {}
    for role, value in setting.items():
        references = list(value) if isinstance(value, list | tuple) else [value]
        if any(type(reference) not in (str, int) for reference in references):
            raise InputError(
                f"columns: {quote(str(role))} is {quote(str(value))}. "
                "Give a heading, a column number, or a list of them."
            )
        columns[str(role)] = references
    return columns
