"""`lexeval systems`"""

import json
from typing import Any, get_args

import click

from simplifier.lang import LANGUAGES
from simplifier.systems import DEFAULT_SYSTEM, list_systems
from simplifier.systems.spec import SystemSpec


@click.command()
@click.option("--language", type=click.Choice(list(LANGUAGES)), help="Only this language's.")
def command(language: str | None) -> None:
    """List the simplifiers, with their languages, options and named variants."""
    for spec in list_systems(language):
        default = ", the default" if spec.name == DEFAULT_SYSTEM else ""
        click.secho(f"{spec.name} ({' '.join(spec.languages)}){default}", bold=True)
        _print_paragraph(spec.summary, 2)
        if reason := spec.unavailable(spec.options(), language or spec.languages[0]):
            _print_paragraph(f"Not ready: {reason}", 2)
        _print_options(spec)
        for label, options in spec.variants.items():
            settings = " ".join(f"{key}={_format_value(value)}" for key, value in options.items())
            _print_paragraph(f"Variant “{label}”: {settings}", 2)
        click.echo()


def _print_options(spec: SystemSpec) -> None:
    for name, field in spec.options.model_fields.items():
        choices = [arg for arg in get_args(field.annotation) if isinstance(arg, str)]
        suffix = f"  ({' | '.join(choices)})" if choices else ""
        click.echo(f"  --option {name}={_format_value(field.default)}{suffix}")
        _print_paragraph(field.description or "", 6)


def _format_value(value: Any) -> str:
    if not isinstance(value, str):
        return json.dumps(value, default=str)
    first, _, rest = value.partition("\n")
    return f"{first} …" if rest else first


def _print_paragraph(text: str, indent: int) -> None:
    margin = " " * indent
    click.echo(click.wrap_text(text, 100, initial_indent=margin, subsequent_indent=margin))
