import click

from lexeval import server
from lexeval.home import DEFAULT_PORT
from lexeval.startup import start_django

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@click.option(
    "--workers",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="Workers for runs. With 0, all jobs are left to `lexeval worker`.",
)
def command(host: str, port: int, workers: int) -> None:
    """Bring the database up to date, then run the web server and the workers."""
    host = server.prepare_address(host, port)
    start_django()
    server.serve_site(host, port, workers, _print_address)


def _print_address() -> None:
    from annotations.accounts.models import Researcher
    from annotations.web.links import build_absolute_url

    click.echo(f"LexEval is running at {build_absolute_url('/')}")
    if not Researcher.objects.exists():
        click.echo("Get your sign-in link with: lexeval researcher add EMAIL")
