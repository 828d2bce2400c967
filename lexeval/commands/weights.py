"""`lexeval weights`"""

from pathlib import Path

import click

from lexeval.commands.language_option import language_option
from lexeval.commands.read_options import column_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@language_option
@column_option
def command(file: Path, language: str, columns: tuple[str, ...]) -> None:
    """Fit LexSiS's two weights to a table with the columns `complex` and `simple`.

    Prints them as options for `lexeval simplify`.
    """
    from simplifier.io import parse_column_options, read_file, read_table
    from simplifier.systems.lexsis.fitting import fit_lexsis

    table = read_table(read_file(file), file.name)
    weights, pairs = fit_lexsis(table, language, parse_column_options(columns))
    click.echo(f"Fitted to {pairs} pairs.", err=True)
    click.echo(
        f"--option length_weight={weights.length:.3f} "
        f"--option frequency_weight={weights.frequency:.3f}"
    )
