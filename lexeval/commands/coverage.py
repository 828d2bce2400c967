"""`lexeval coverage`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexeval.commands.language_option import language_option
from lexeval.commands.read_options import add_dataset_options, print_mapping
from simplifier.records import Sentence

if TYPE_CHECKING:
    from simplifier.io import ReadOptions


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print shares from 0 to 1, as JSON.")
@add_dataset_options
def command(file: Path, language: str, as_json: bool, read_options: "ReadOptions") -> None:
    """Show the share of words that CASSA and its baseline can act on, for k = 10, 5, 2 and none."""
    from simplifier.coverage import measure_coverage
    from simplifier.io import read_dataset, read_file

    dataset = read_dataset(read_file(file), file.name, language, read_options)
    print_mapping(dataset)
    for note in dataset.notes:
        click.echo(note, err=True)
    coverage = measure_coverage(language, [Sentence(row.text) for row in dataset.sentences])
    if as_json:
        click.echo(json.dumps(coverage, ensure_ascii=False, indent=2))
        return
    click.echo(f"{'%':<20}" + "".join(f"{column:>11}" for column in coverage["columns"]))
    for label, shares in coverage["shares"].items():
        cells = ("undefined" if share is None else f"{100 * share:.2f}" for share in shares)
        click.echo(f"{label:<20}" + "".join(f"{cell:>11}" for cell in cells))
    click.echo(
        f"\n{coverage['words']:,} content words, {coverage['contexts']:,} in a full context."
    )
    for stand_in in coverage["stand_ins"]:
        click.echo(f"Stand-in for {stand_in['paper']}: {stand_in['used']}.")
