"""`lexeval fit`: the commands that produce the bundled weights."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexeval.commands.read_options import add_dataset_options
from simplifier.lang import LANGUAGES

if TYPE_CHECKING:
    from simplifier.io import ReadOptions

gold_option = click.option(
    "--gold",
    "files",
    type=(click.Choice(list(LANGUAGES)), click.Path(exists=True, dir_okay=False, path_type=Path)),
    multiple=True,
    required=True,
    metavar="LANGUAGE FILE",
    help="A dataset with gold substitutes. Repeat it for more files and languages.",
)
credit_option = click.option(
    "--credit", default="", help="The gold's source and licence, kept as a note."
)


@click.group("fit")
def command() -> None:
    """Fit a ranker's weights, and print them as JSON with their held-out scores."""


@command.command()
@gold_option
@credit_option
@add_dataset_options
def dictionary(
    files: tuple[tuple[str, Path], ...], credit: str, read_options: "ReadOptions"
) -> None:
    """Fit simplifier/systems/dictionary/weights.json."""
    _fit_and_print("dictionary", files, credit, read_options)


@command.command()
@gold_option
@credit_option
@add_dataset_options
def contextual(
    files: tuple[tuple[str, Path], ...], credit: str, read_options: "ReadOptions"
) -> None:
    """Fit simplifier/systems/contextual/weights.json."""
    _fit_and_print("contextual", files, credit, read_options)


@command.command()
@click.argument("manulex", type=click.Path(path_type=Path))
def frenlys(manulex: Path) -> None:
    """Fit FrenLyS's SVM ranker to Manulex's table of lemmas.

    Prints the weights and their held-out accuracy, as in simplifier/systems/frenlys/pairwise.json.
    """
    from simplifier.io import read_file
    from simplifier.systems.frenlys.fitting import fit_pairwise, read_manulex

    weights = fit_pairwise(read_manulex(read_file(manulex), manulex.name))
    click.echo(json.dumps(weights, indent=2, ensure_ascii=False))


def _fit_and_print(
    name: str, files: tuple[tuple[str, Path], ...], credit: str, read_options: "ReadOptions"
) -> None:
    from simplifier.fitting import fit_system

    weights = fit_system(name, files, read_options).weights
    click.echo(json.dumps({"training_data": credit, "languages": weights}, indent=1))
