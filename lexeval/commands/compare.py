"""`lexeval compare`: pairwise tests between the systems in a judgement file."""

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
    from annotations.external_judgements.comparison import FileComparison
    from annotations.statistics.comparisons import SystemSummary
    from annotations.statistics.ratings import RatingSummary


@click.command("compare")
@file_options
@click.option("--crowd", is_flag=True, help="Take verdicts and intervals from the two-way test.")
def command(file: Path, question: str | None, crowd: bool, as_json: bool, **params: Any) -> None:
    """Compare the systems in FILE, a table of sentence, annotator, system and answer.

    Answers are yes and no, or numbers. Numbers also get z-scores, distributions and agreement.
    """
    from annotations.external_judgements.comparison import compare_file

    judgements, options = read_judgement_file(file, params)
    print_by_question(
        judgements,
        question,
        lambda answers: compare_file(answers, options, crowd),
        None if as_json else _print_comparison,
    )
    if as_json:
        return
    scope = "and new annotators" if crowd else "judged by these annotators"
    click.echo(f"\nVerdicts and intervals speak of new sentences {scope}.")


def _print_comparison(comparison: "FileComparison") -> None:
    _print_standings(comparison.standings, "Share" if comparison.standings.share else "Mean")
    if comparison.ratings:
        _print_ratings(comparison.ratings)


def _print_ratings(ratings: "RatingSummary") -> None:
    from annotations.statistics.agreement import COEFFICIENT_NAMES

    click.echo()
    _print_standings(ratings.standardised, "Mean z-score")
    for warning in ratings.warnings:
        click.echo(warning)
    click.echo()
    rows = [
        [system, *(f"{shares[system].value:.1%}" for shares in ratings.distribution.values())]
        for system in ratings.raw.systems
    ]
    print_rows([["Distribution", *ratings.distribution], *rows])
    click.echo()
    print_rows([(COEFFICIENT_NAMES[k], format_estimate(e)) for k, e in ratings.agreement.items()])


def _print_standings(standings: "SystemSummary", measure: str) -> None:
    heading = ("System", f"{measure} [95% interval]", "Answers")
    rows = [
        (name, format_estimate(mean), f"{mean.n:,}") for name, mean in standings.systems.items()
    ]
    print_rows([heading, *rows])
    click.echo()
    pairs = [["A", "B", "A - B [95% interval]", "Panel p", "Holm", "Two-way p", "Holm", "Verdict"]]
    for pair in standings.pairs:
        p_values = (pair.sentence_p, pair.holm_p, pair.twoway_p, pair.twoway_holm_p)
        cells = ["undefined" if p is None else f"{p:.3g}" for p in p_values]
        verdict = "different" if pair.is_significant else "no clear difference"
        if pair.verdict_p is None:
            verdict = "cannot tell"
        pairs.append([pair.a, pair.b, format_estimate(pair.diff), *cells, verdict])
    print_rows(pairs)
