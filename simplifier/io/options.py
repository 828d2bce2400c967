"""The user's choices for reading one dataset or outputs file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from simplifier.io.schema import ColumnsSetting


@dataclass(frozen=True)
class ReadOptions:
    """Options of `read_dataset` and `read_outputs`. Each default is the reader's own proposal."""

    columns: ColumnsSetting = field(default_factory=dict)
    encoding: str = ""
    """The name of a text encoding. Empty to detect it."""
    sentence_per_line: bool | None = None
    """Whether each line of a text file is one sentence. None to detect it."""
    skip_missing_targets: bool = False
    """Leave out, and list in a note, the rows whose target is not found in their sentence."""

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """Return the options that `values` has under their own names. None means the default."""
        given = {each.name: values.get(each.name) for each in fields(cls)}
        return cls(**{name: value for name, value in given.items() if value is not None})


DEFAULT_OPTIONS = ReadOptions()
