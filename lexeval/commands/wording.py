import json

import click
import yaml

from simplifier.errors import InputError
from simplifier.lang import FALLBACK_LANGUAGE, parse_language_tag


@click.command()
@click.argument("language", default=FALLBACK_LANGUAGE)
def command(language: str) -> None:
    """Print the built-in phrases of LANGUAGE, to edit and paste under a study's `wording`."""
    from annotations.studies.wording import phrases

    if not (tag := phrases.find_wording_language(parse_language_tag(language))):
        choices = ", ".join(phrases.list_wording_languages())
        raise InputError(f"There is no built-in wording in {language!r}. Choose from {choices}.")
    # The copy has no shared objects, which would be dumped as aliases that a study file rejects.
    copy = json.loads(json.dumps(phrases.read_phrases(tag)))
    text = yaml.safe_dump(copy, allow_unicode=True, sort_keys=False, width=100)
    click.echo(text, nl=False)
