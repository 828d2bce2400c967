"""Input options and output formatting shared by `agreement` and `compare`."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annotations.external_judgements.layouts import LAYOUTS
from lexeval.commands.read_options import column_option

if TYPE_CHECKING:
    from annotations.external_judgements.files import JudgementFile, ReadingOptions
    from annotations.statistics.estimate import Estimate

PARAMETERS = [
    click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    click.option(
        "--layout",
        type=click.Choice(list(LAYOUTS)),
        default="long",
        help=" ".join(f"{name}: {meaning}." for name, meaning in LAYOUTS.items()),
        show_default=True,
    ),
    click.option(
        "--scale",
        metavar="A,B,C",
        callback=lambda context, option, text: tuple(text.split(",")) if text else (),
        help="All the possible answers, lowest first. By default, those seen.",
    ),
    column_option,
    click.option("--missing", metavar="VALUE", multiple=True, help="A code for no answer."),
    click.option("--encoding", default="", help="The text encoding. By default, detected."),
    click.option("--question", help="Which one, if the file has several. By default, each."),
    click.option("--ignore", metavar="COLUMN", multiple=True, help="A column to leave out."),
    click.option("--json", "as_json", is_flag=True, help="Print unrounded values as JSON."),
]


def file_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate `command` with the FILE argument and the options for reading it."""
    for parameter in reversed(PARAMETERS):
        command = parameter(command)
    return command


def read_judgement_file(
    path: Path, params: Mapping[str, Any]
) -> tuple["JudgementFile", "ReadingOptions"]:
    """Read the file at `path` with the command's `params`, and return it with the options."""
    from annotations.external_judgements import files
    from simplifier.io import read_file
    from simplifier.io.schema import parse_column_options

    options = files.ReadingOptions(**{**params, "columns": parse_column_options(params["columns"])})
    return files.read_judgements(read_file(path), path.name, options), options


def print_by_question(
    file: "JudgementFile",
    question: str | None,
    analyse: Callable[["JudgementFile"], Any],
    print_result: Callable[[Any], None] | None,
) -> None:
    """Print `analyse` of the answers in `file` to `question`, or else to each question.

    If `print_result` is None, print the results' `as_json`, keyed by question if there are several.
    """
    parts = file.split_questions() if question is None else {question: file.select(question)}
    results = {name: analyse(part) for name, part in parts.items()}
    print_notes(file)
    if print_result is None:
        values = {name: result.as_json() for name, result in results.items()}
        click.echo(json.dumps(values if len(values) > 1 else values.popitem()[1], indent=2))
        return
    for index, (name, result) in enumerate(results.items()):
        if len(results) > 1:
            click.echo("\n" * bool(index) + f"Question: {name}")
        print_result(result)


def print_notes(file: "JudgementFile") -> None:
    for note in dict.fromkeys(file.notes):
        click.echo(note, err=True)


def format_estimate(estimate: "Estimate") -> str:
    if estimate.value is None:
        return f"undefined: {estimate.reason}"
    if estimate.low is None:
        return f"{estimate.value:z.3f} ({estimate.reason})"
    return f"{estimate.value:z.3f} [{estimate.low:z.3f}, {estimate.high:z.3f}]"


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
