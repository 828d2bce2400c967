from pathlib import Path

import click

from lexeval.startup import start_django


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write all of the installation's data to FILE. The server may keep running.

    The file holds annotators' links and ids and the secret key: keep it private.
    """
    start_django()
    from lexeval.backups import write_backup

    click.echo(f"Wrote {write_backup(file):,} rows to {file}")
