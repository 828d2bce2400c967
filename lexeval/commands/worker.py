import click

from lexeval.startup import connect_database, set_up_django
from lexeval.supervisor import list_workers, supervise_processes
from simplifier.errors import InputError


@click.command()
@click.option(
    "--workers", type=click.IntRange(min=1), default=1, show_default=True, help="Workers for runs."
)
@click.option("--check", is_flag=True, help="Only check that the database and the broker answer.")
def command(workers: int, check: bool) -> None:
    """Run Celery workers for a server that has the same DATABASE_URL and CELERY_BROKER_URL."""
    set_up_django()
    if check:
        connect_database()
        _connect_broker()
    else:
        supervise_processes(list_workers(workers))


def _connect_broker() -> None:
    from kombu.exceptions import OperationalError

    from lexeval.celery import app

    try:
        with app.connection_for_read() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        raise InputError(
            f"The broker cannot be reached. Check CELERY_BROKER_URL.\n{error}"
        ) from None
