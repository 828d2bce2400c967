"""The form on which a user corrects how a file is read: its encoding, and a role per column."""

from typing import Any

from django import forms
from django.utils.text import Truncator
from pydantic import BaseModel

from simplifier.io import ENCODINGS
from simplifier.io.mapping import ColumnMapping, MappingError
from simplifier.io.schema import EXTRA, HEADER, IGNORE

# Further columns keep their proposed roles.
MAX_SELECTOR_COUNT = 100
MAX_CELL_LENGTH = 80
ROLE_LABELS = {EXTRA: "Keep as extra", IGNORE: "Leave out"}


class TablePreview(BaseModel):
    """A `ColumnMapping` without its table, small enough to store between requests."""

    role_names: list[str]
    header: int
    labels: list[str]
    # Empty for a column about which the reader needs the user's decision.
    roles: list[str]
    rows: list[list[str]]

    @classmethod
    def from_mapping(cls, mapping: ColumnMapping, error: Exception | None) -> "TablePreview":
        """Summarise `mapping`. The columns that `error` suggests a role for are left undecided."""
        suggestions = error.suggestions if isinstance(error, MappingError) else ()
        undecided = {c.index for _, c in suggestions if c and c.index < MAX_SELECTOR_COUNT}
        return cls(
            role_names=mapping.schema.role_names,
            header=mapping.header.number if mapping.header else 0,
            labels=[column.label for column in mapping.columns],
            roles=["" if c.index in undecided else c.role for c in mapping.columns],
            rows=[
                [Truncator(cell).chars(MAX_CELL_LENGTH) for cell in row[:MAX_SELECTOR_COUNT]]
                for row in mapping.get_preview_rows()
            ],
        )


def make_encoding_field() -> forms.ChoiceField:
    """Return a selector of text encodings, whose blank value means detection."""
    return forms.ChoiceField(choices=[("", "Detect it"), *ENCODINGS.items()], required=False)


class ReadingForm(forms.Form):
    """Subclasses add the options of one kind of file."""

    # A change to one of these invalidates the roles, which are then proposed again.
    layout_fields: tuple[str, ...] = ("encoding", HEADER)

    encoding = make_encoding_field()
    header = forms.IntegerField(label="Header row", min_value=0, help_text="0 if there is none.")

    def __init__(
        self, data: Any, options: dict[str, Any], table: TablePreview | None, encoding: str
    ) -> None:
        """`options` gave the current preview, in which the file was read as `encoding`."""
        super().__init__(data, initial=options | {HEADER: table.header if table else 0})
        self.options, self.table = options, table
        if encoding:
            self.fields["encoding"].help_text = f"Read as {ENCODINGS.get(encoding, encoding)}."
        else:
            del self.fields["encoding"]
        self.role_fields = []
        if not table:
            del self.fields[HEADER]
            return
        choices = [(name, ROLE_LABELS.get(name, name.capitalize())) for name in table.role_names]
        for number, role in enumerate(table.roles[:MAX_SELECTOR_COUNT], 1):
            self.role_fields.append(f"role_{number}")
            self.fields[f"role_{number}"] = forms.ChoiceField(
                label=table.labels[number - 1],
                choices=choices if role else [("", "Choose…"), *choices],
                initial=role,
                required=False,
            )

    def list_option_fields(self) -> list[forms.BoundField]:
        """Return the fields other than the role selectors."""
        return [field for field in self if field.name not in self.role_fields]

    def list_role_fields(self) -> list[forms.BoundField]:
        """Return the role selectors, in column order."""
        return [self[name] for name in self.role_fields]

    def build_options(self) -> dict[str, Any]:
        """Return the stored options, updated with the valid form's values."""
        values = {field.name: self.cleaned_data[field.name] for field in self.list_option_fields()}
        columns = self.options.get("columns", {})
        if self.table and set(self.changed_data) & set(self.role_fields):
            selected = [self.cleaned_data[name] for name in self.role_fields]
            # An empty list keeps the reader from proposing a column for that role.
            columns = {role: list[int]() for role in self.table.role_names}
            columns[HEADER] = [values[HEADER]]
            for number, role in enumerate(selected + self.table.roles[len(selected) :], 1):
                if role:
                    columns[role].append(number)
        elif set(self.changed_data) & set(self.layout_fields):
            columns = {HEADER: values[HEADER]} if HEADER in self.changed_data else {}
        values.pop(HEADER, None)
        return self.options | values | {"columns": columns}
