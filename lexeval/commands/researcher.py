import click

from lexeval.startup import start_django


@click.group()
def command() -> None:
    """Invite researchers and issue API tokens."""


@command.command()
@click.argument("email")
def add(email: str) -> None:
    """Print a one-time sign-in link, creating the account if it is new."""
    start_django()
    from annotations.accounts.researchers import invite_researcher, issue_sign_in_link

    click.echo(issue_sign_in_link(invite_researcher(email)))


@command.command()
@click.argument("email")
def token(email: str) -> None:
    """Print a new API token."""
    start_django()
    from annotations.accounts.researchers import find_researcher, issue_api_token

    click.echo(issue_api_token(find_researcher(email), "Command line"))


@command.command()
@click.argument("email")
def remove(email: str) -> None:
    """End a researcher's access. Their work is kept."""
    start_django()
    from annotations.accounts.researchers import find_researcher, remove_researcher

    remove_researcher(find_researcher(email))


@command.command("list")
def list_researchers() -> None:
    """Print the address of everyone who has access."""
    start_django()
    from annotations.accounts.models import Researcher

    for researcher in Researcher.objects.filter(is_active=True).order_by("email"):
        click.echo(researcher.email)
