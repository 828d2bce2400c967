"""`lexeval agreement`: inter-annotator agreement in a judgement file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexeval.commands.judgement_files import (
    file_options,
    format_estimate,
    print_by_question,
    print_rows,
    read_judgement_file,
)

if TYPE_CHECKING:
    from annotations.statistics.agreement import Agreement


@click.command("agreement")
@file_options
@click.option("--ordered", is_flag=True, help="Add ordinal and interval alpha, and weighted kappa.")
def command(file: Path, question: str | None, as_json: bool, **params: Any) -> None:
    """Measure agreement in FILE, a CSV, TSV or XLSX table of item, annotator and answer.

    For a wide file, say with --layout whether its rows are annotators or items.
    """
    from annotations.external_judgements import files
    from annotations.statistics.agreement import measure_agreement

    judgements, options = read_judgement_file(file, params)
    print_by_question(
        judgements,
        question,
        lambda answers: measure_agreement(*files.prepare_judgements(answers, options)),
        None if as_json else _print_agreement,
    )


def _print_agreement(agreement: "Agreement") -> None:
    from annotations.statistics.agreement import COEFFICIENT_NAMES

    annotator_count = f"{agreement.annotators:,}" if agreement.annotators else "unknown"
    click.echo(
        f"Items: {agreement.items:,}. Annotators: {annotator_count}. "
        f"Answers: {agreement.judgements:,}. Intervals are 95%.\n"
    )
    primary_first = {agreement.primary_key: agreement.primary} | agreement.coefficients
    rows = [(COEFFICIENT_NAMES[key], value) for key, value in primary_first.items()]
    if len(agreement.categories) > 2 and agreement.primary_key != "alpha_interval":
        rows += [(f"Kappa for “{name}”", kappa) for name, kappa in agreement.categories.items()]
    print_rows([(name, format_estimate(estimate)) for name, estimate in rows])
    if agreement.kappa_label:
        click.echo(f"\nLandis and Koch call this kappa “{agreement.kappa_label}”.")
    if agreement.primary_key != "fleiss_kappa":
        click.echo(f"\nThe scale is ordered, so cite {COEFFICIENT_NAMES[agreement.primary_key]}.")
    elif agreement.fleiss_p is not None:
        click.echo(f"Against chance: z = {agreement.fleiss_z:.2f}, p = {agreement.fleiss_p:.3g}.")
