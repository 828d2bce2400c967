from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexeval.startup import start_django
from simplifier.errors import InputError

if TYPE_CHECKING:
    from annotations.studies.models import Study

PATH = click.Path(path_type=Path)
owner_option = click.option("--owner", metavar="EMAIL", help="The researcher whose study it is.")


@click.group()
def command() -> None:
    """Create, simulate, export and import studies."""


@command.command()
@click.argument("file", type=PATH)
@owner_option
@click.option("--draft", is_flag=True, help="Stop before the launch, to look at it in the browser.")
def create(file: Path, owner: str | None, draft: bool) -> None:
    """Import, run, plan and launch a study file, and print its links."""
    start_django()
    from annotations.accounts.researchers import choose_owner
    from annotations.studies.study_file import create_from_file
    from annotations.web.links import build_absolute_url

    click.echo(f"Reading {file.name} and running its systems...", err=True)
    study = create_from_file(file, choose_owner(owner), launch=not draft)
    _print_summary(study)
    click.echo(
        f"Its page, for {study.dataset.owner}: {build_absolute_url(study.get_absolute_url())}",
        err=True,
    )
    _print_links(study)


@command.command()
@click.argument("name")
@owner_option
def links(name: str, owner: str | None) -> None:
    """Print a study's links again."""
    _print_links(_find_study(name, owner))


@command.command()
@click.argument("name")
@owner_option
def simulate(name: str, owner: str | None) -> None:
    """Fill a pilot study's seats with simulated annotators."""
    study = _find_study(name, owner)
    from annotations.questionnaires import simulation

    click.echo(
        f"Stored {simulation.simulate_study(study):,} simulated judgements in '{study.name}'."
    )


@command.command()
@click.argument("name")
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@owner_option
@click.option("--background", is_flag=True, help="Include annotators' background answers.")
@click.option("--free-text", is_flag=True, help="Include free-text answers and flag notes.")
def export(
    name: str, directory: Path, owner: str | None, background: bool, free_text: bool
) -> None:
    """Write a study's report bundle."""
    study = _find_study(name, owner)
    from annotations.bundles.exporter import export_bundle

    export_bundle(study, directory, background, free_text=free_text)
    click.echo(directory / "report.html")


@command.command()
@click.argument("name")
@owner_option
@click.option("--free-text", is_flag=True, help="Include the answers to text questions.")
def judgements(name: str, owner: str | None, free_text: bool) -> None:
    """Print a study's judgements as one CSV table."""
    study = _find_study(name, owner)
    from annotations.bundles.judgement_table import format_judgement_table

    for chunk in format_judgement_table(study, free_text):
        click.echo(chunk.encode(), nl=False)


@command.command("import")
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path, exists=True))
@owner_option
@click.option("--name", help="A new name for the study.")
def import_study(directory: Path, owner: str | None, name: str | None) -> None:
    """Load a report bundle (a folder or a ZIP file) as a study, and print its name."""
    start_django()
    from annotations.accounts.researchers import choose_owner
    from annotations.bundles.importer import import_bundle

    click.echo(import_bundle(directory, choose_owner(owner), name).name)


@command.command()
@click.argument("name")
@click.option(
    "--layout",
    type=click.Choice(["jsonl", "tsv", "complex", "mlsp"]),
    default="jsonl",
    show_default=True,
    help="`tsv` is TSAR's, for substitutes. `complex` and `mlsp` are for a difficulty study.",
)
@owner_option
def gold(name: str, layout: str, owner: str | None) -> None:
    """Print a validation, ranking, suggestion or difficulty study as a gold dataset."""
    study = _find_study(name, owner)
    from annotations.gold.files import format_gold, is_simulated

    if layout != "jsonl" and is_simulated(study):  # Only JSON Lines has a field that says so.
        click.echo("This gold comes from simulated judgements.", err=True)
    for line in format_gold(study, layout):
        click.echo(line, nl=False)


def _find_study(name: str, owner: str | None) -> "Study":
    start_django()
    from annotations.accounts.researchers import find_researcher
    from annotations.studies.models import Study

    studies = Study.objects.filter(dataset__hidden=False)
    if owner:
        studies = studies.filter(dataset__owner=find_researcher(owner))
    matches = list(studies.filter(name=name))
    if not matches:
        names = ", ".join(studies.values_list("name", flat=True)[:20]) or "none yet"
        raise InputError(f"There is no study named '{name}'. The latest are: {names}.")
    if len(matches) > 1:
        owners = ", ".join(str(study.dataset.owner) for study in matches)
        raise InputError(f"Several researchers have a '{name}' ({owners}). Choose with --owner.")
    return matches[0]


def _print_summary(study: "Study") -> None:
    from annotations.studies.estimates import estimate_study

    estimate = estimate_study(study)
    click.echo(
        f"'{study.name}' is {'a draft' if study.is_draft else 'open'}: {estimate.items:,} items "
        f"from {estimate.sampled:,} of {estimate.eligible:,} targets; {estimate.seats:,} seats of "
        f"about {estimate.minutes_per_seat} minutes; {estimate.cost:,.2f} at "
        f"{study.config.hourly_rate:g} an hour.",
        err=True,
    )
    batch_notes = [note for batch in study.dataset.batches.all() for note in batch.notes]
    for message in (*study.dataset.notes, *batch_notes, *estimate.problems):
        click.echo(message, err=True)


def _print_links(study: "Study") -> None:
    from annotations.questionnaires.links import LinkState, list_links

    for link in list_links(study):
        holder = f"seat {link.seat}" if link.seat else "everyone"
        if link.state not in (LinkState.SHARED, LinkState.UNUSED):
            holder += f" ({', '.join(filter(None, [link.state.label.lower(), link.annotator]))})"
        click.echo(f"{link.group}\t{holder}\t{link.url}")
