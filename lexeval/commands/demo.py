import click

from lexeval import server
from lexeval.commands.serve import port_option
from lexeval.startup import start_django
from simplifier.lang import LANGUAGES
from simplifier.resources.installer import install_language


@click.command()
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default=next(iter(LANGUAGES)),
    show_default=True,
)
@port_option
def command(language: str, port: int) -> None:
    """Install one language, create the demo studies once, then serve."""
    host = server.prepare_address("127.0.0.1", port)
    install_language(language)
    start_django()
    from annotations.accounts.researchers import (
        OPERATOR_EMAIL,
        invite_researcher,
        issue_sign_in_link,
    )
    from annotations.questionnaires.links import list_links
    from lexeval.demo import create_demo

    click.echo("Preparing the demo studies.", err=True)
    owner = invite_researcher(OPERATOR_EMAIL)
    study = create_demo(owner, language)
    links = (
        f"Sign in as a researcher (works once): {issue_sign_in_link(owner)}\n"
        f"Take part as an annotator:            {list_links(study)[0].url}"
    )
    server.serve_site(host, port, 1, lambda: click.echo(f"\n{links}\n\nPress Ctrl+C to stop."))
