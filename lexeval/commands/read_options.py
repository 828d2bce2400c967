"""The options of every command that reads a dataset or an outputs file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from simplifier.errors import InputError

if TYPE_CHECKING:
    from simplifier.io import DatasetFile, OutputsFile, ReadOptions

Command = Callable[..., Any]

column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADING",
    help="The role of a column, by heading or by number from 1. Repeatable.",
)
DATASET_OPTIONS = (
    column_option,
    click.option("--encoding", default="", help="The text encoding. By default it is detected."),
    click.option(
        "--sentence-per-line/--split-sentences",
        default=None,
        help="Whether each line of a text file is one sentence. By default it is detected.",
    ),
    click.option(
        "--skip-missing-targets",
        is_flag=True,
        help="Leave out, and list, the few rows whose target is not in their sentence.",
    ),
)


def add_dataset_options(command: Command) -> Command:
    """Add the options for reading a dataset to `command`, which gets them as `read_options`."""

    @wraps(command)
    def call_command(**values: Any) -> Any:
        from simplifier.io import ReadOptions, parse_column_options

        names = ("encoding", "sentence_per_line", "skip_missing_targets")
        columns = parse_column_options(values.pop("columns"))
        options = ReadOptions(columns, **{name: values.pop(name) for name in names})
        return command(read_options=options, **values)

    decorated: Command = call_command
    for option in reversed(DATASET_OPTIONS):
        decorated = option(decorated)
    return decorated


def add_outputs_options(command: Command) -> Command:
    """Add the options for reading a dataset and outputs to `command`.

    It gets `read_options` for the dataset and `outputs_options` for the outputs. A `--column` with
    a role that only outputs have applies to the outputs.
    """

    @wraps(command)
    def call_command(
        read_options: "ReadOptions", outputs_columns: tuple[str, ...], **values: Any
    ) -> Any:
        from simplifier.io import DATASET_SCHEMA, OUTPUTS_SCHEMA, parse_column_options

        columns = dict(read_options.columns)
        roles = {*OUTPUTS_SCHEMA.role_names} - {*DATASET_SCHEMA.role_names}
        moved = {role: columns.pop(role) for role in roles & columns.keys()}
        return command(
            read_options=replace(read_options, columns=columns),
            outputs_options=replace(
                read_options, columns=moved | parse_column_options(outputs_columns)
            ),
            **values,
        )

    option = click.option(
        "--outputs-column",
        "outputs_columns",
        multiple=True,
        metavar="ROLE=HEADING",
        help="As --column, for the outputs files. Repeatable.",
    )
    return add_dataset_options(option(call_command))


@contextmanager
def suggest_outputs_option() -> Iterator[None]:
    """Make the refusals raised while reading outputs suggest `--outputs-column`."""
    from simplifier.io import MappingError

    try:
        yield
    except MappingError as error:
        raise InputError(str(error).replace(" --column ", " --outputs-column ")) from None


def print_mapping(file: "DatasetFile | OutputsFile") -> None:
    """Print the column mapping of `file` to stderr, if some column has no role of its own."""
    from simplifier.io import EXTRA, IGNORE

    if file.mapping and {EXTRA, IGNORE} & file.mapping.indexes.keys():
        click.echo(file.mapping.describe(), err=True)
