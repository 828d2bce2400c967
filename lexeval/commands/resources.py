"""`lexeval resources`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from simplifier.lang import LANGUAGES

if TYPE_CHECKING:
    from simplifier.resource_specs import Resource
    from simplifier.resources.store import InstalledResource

LANGUAGE = click.Choice(list(LANGUAGES))


@click.group()
def command() -> None:
    """Show, install and add language resources."""
    from simplifier.systems import load_registry

    load_registry()  # Adds plug-ins' resources to the catalogue.


@command.command("list")
@click.argument("languages", nargs=-1, type=LANGUAGE)
def print_resources(languages: tuple[str, ...]) -> None:
    """Show each resource, its licence and whether it is installed."""
    from simplifier.resources.catalogue import list_resources
    from simplifier.resources.installer import find_current
    from simplifier.resources.store import get_resources_directory

    click.echo(f"Folder: {get_resources_directory()}")
    for language in languages or LANGUAGES:
        click.secho(f"\n{LANGUAGES[language]} ({language})", bold=True)
        for kind, resource in list_resources(language).items():
            current = find_current(resource)
            state, description = _describe_resource(resource, current)
            checksum = current.checksum[:12] if current else ""
            click.echo(f"  {kind:<11} {state:<13} {checksum:<12}  {description}")


def _describe_resource(
    resource: "Resource", current: "InstalledResource | None"
) -> tuple[str, str]:
    """Return the installation state of `resource` and its description."""
    if current and current.route == "added":
        return "added by you", current.name
    name = ", ".join(filter(None, (resource.name, resource.version)))
    description = f"{name}. Licence: {resource.licence}"
    if current:
        return "installed", description
    if not resource.prepare:
        return "yours to add", description
    return "not installed" if resource.default else "on first use", description


@command.command()
@click.argument("languages", nargs=-1, required=True, type=LANGUAGE)
def install(languages: tuple[str, ...]) -> None:
    """Fetch and build whatever these languages lack."""
    from simplifier.resources.installer import install_language

    for language in languages:
        install_language(language)
        click.echo(f"The {LANGUAGES[language]} resources are installed.")


@command.command()
@click.argument("kind")
@click.argument("language", type=LANGUAGE)
@click.argument("path", type=click.Path(path_type=Path))
def add(kind: str, language: str, path: Path) -> None:
    """Use your own file or folder in place of the default, such as `add corpus es news.txt`."""
    from simplifier.resources.installer import add_resource

    added = add_resource(kind, language, path)
    click.echo(f"{added.name} is now the {LANGUAGES[language]} {kind} ({added.checksum[:12]}).")


@command.command()
@click.argument("kind")
@click.argument("language", type=LANGUAGE)
def remove(kind: str, language: str) -> None:
    """Stop using what you added, and go back to the default."""
    from simplifier.resources.installer import remove_resource

    remove_resource(kind, language)
    click.echo(f"Your {LANGUAGES[language]} {kind} is no longer used.")
