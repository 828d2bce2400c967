from pathlib import Path

import click

from lexeval.startup import start_django


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Load the backup FILE into an empty installation, on SQLite or PostgreSQL."""
    start_django()
    from lexeval.backups import restore_backup

    click.echo(f"Restored {restore_backup(file):,} rows from {file}")
