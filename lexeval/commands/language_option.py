"""The `--language` option of the commands that need language resources."""

import click

from simplifier.lang import LANGUAGES, check_language, parse_language_tag

language_option = click.option(
    "--language",
    required=True,
    metavar="TAG",
    callback=lambda _context, _parameter, text: check_language(parse_language_tag(text)),
    help=f"One of {', '.join(LANGUAGES)}, or a regional tag of one.",
)
