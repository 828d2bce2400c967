"""`lexeval score`: automatic metrics of an output file against a gold file."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from lexeval.commands.read_options import add_outputs_options, print_mapping, suggest_outputs_option
from simplifier.errors import InputError
from simplifier.io import (
    DatasetFile,
    ReadOptions,
    match_outputs,
    read_dataset,
    read_file,
    read_outputs,
)
from simplifier.io.complexity import is_complexity_file, match_complexity, read_complexity
from simplifier.io.records import MatchedOutputs
from simplifier.lang import UNDETERMINED, parse_language_tag
from simplifier.metrics import (
    Comparison,
    Difference,
    Gold,
    Prediction,
    RatioEstimate,
    Scores,
    compare_predictions,
    score_predictions,
)
from simplifier.metrics.records import cluster_by_word, pair_outputs
from simplifier.metrics.resampling import Resampling, Tally

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class ScoreCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Expand a trailing `--references A B` in `args`, as a shell pattern produces it."""
        expanded: list[str] = []
        option, positional_count, has_leading_files = "", 0, False
        valued = {
            name
            for each in self.params
            if isinstance(each, click.Option) and not each.is_flag
            for name in each.opts
        }
        for arg in args:
            if arg.startswith("-"):
                option = arg
            elif not expanded or expanded[-1] not in valued:
                positional_count += 1
                if option == "--references" and has_leading_files:
                    expanded.append(option)
            if arg == "--references":
                has_leading_files = positional_count >= 2
            expanded.append(arg)
        return super().parse_args(ctx, expanded)


@click.command("score", cls=ScoreCommand)
@click.argument("gold", type=FILE)
@click.argument("outputs", type=FILE)
@click.option("--against", type=FILE, help="Other outputs, for paired tests of the difference.")
@click.option(
    "--references",
    type=FILE,
    multiple=True,
    help="Files of reference simplifications, a line for each sentence of GOLD. Repeatable.",
)
@click.option("--language", help="The sentences' BCP 47 tag, which selects a readability formula.")
@click.option(
    "--complexity",
    is_flag=True,
    help="Score complexity predictions, even if both files also have substitutes.",
)
@click.option(
    "--by-word/--by-target",
    default=True,
    show_default=True,
    help="The unit of resampling substitutes. Targets that share a word are not independent.",
)
@click.option("--json", "as_json", is_flag=True, help="Print unrounded values as JSON.")
@add_outputs_options
def command(
    gold: Path,
    outputs: Path,
    against: Path | None,
    references: tuple[Path, ...],
    language: str | None,
    complexity: bool,
    by_word: bool,
    as_json: bool,
    read_options: ReadOptions,
    outputs_options: ReadOptions,
) -> None:
    """Score OUTPUTS against GOLD, with 95% intervals.

    Candidates are scored against gold substitutes, rewritten sentences against references, and
    complexity predictions against gold complexity.
    """
    paths = [outputs, against] if against else [outputs]
    inputs = [(gold, read_options), (outputs, outputs_options)]
    if complexity or (
        not references and any(is_complexity_file(read_file(p), p.name, o) for p, o in inputs)
    ):
        unit = "targets"
        scores, differences = _score_complexity(gold, paths, read_options, outputs_options)
    else:
        tag = parse_language_tag(language) if language else UNDETERMINED
        files = [(read_file(path), path.name) for path in references]
        dataset = read_dataset(read_file(gold), gold.name, tag, read_options, files)
        print_mapping(dataset)
        _print_notes(dataset.notes)
        matches = [_read_outputs(dataset, path, outputs_options) for path in paths]
        if matches[0].rewritten and any(any(each.references) for each in dataset.sentences):
            unit = "sentences"
            scores, differences = _score_sentences(dataset, paths, matches, tag)
        else:
            unit = "targets"
            scores, differences = _score_candidates(dataset, gold, paths, matches, by_word)
    if as_json:
        tests = {"against": {name: asdict(test) for name, test in differences.items()}}
        click.echo(json.dumps(scores.as_json() | (tests if against else {}), indent=2))
    else:
        _print_table(scores, differences, unit)


def _score_candidates(
    dataset: DatasetFile,
    gold: Path,
    paths: list[Path],
    matches: list[MatchedOutputs],
    by_word: bool,
) -> tuple[Scores, Comparison]:
    if not any(target.gold for sentence in dataset.sentences for target in sentence.targets):
        raise InputError(
            f"{gold.name} has no gold substitutes. Give rows of sentence, target and substitutes; "
            "or, to score rewritten sentences, --references."
        )
    (golds, predictions), *others = (
        _pair_predictions(dataset, *pair) for pair in zip(paths, matches, strict=True)
    )
    clusters = cluster_by_word(golds) if by_word else None
    scores = score_predictions(golds, predictions, clusters)
    if not others:
        return scores, {}
    return scores, compare_predictions(
        golds, predictions, others[0][1], clusters, [*scores.metrics]
    )


def _score_sentences(
    dataset: DatasetFile, paths: list[Path], matches: list[MatchedOutputs], language: str
) -> tuple[Scores, Comparison]:
    from simplifier.metrics.sentences import SentenceScorer

    scorer, total = SentenceScorer(dataset.sentences, language), len(dataset.sentences)
    for path, matched in zip(paths, matches, strict=True):
        if not matched.rewritten:
            raise InputError(f"{path.name} has candidates, not rewritten sentences.")
        if missing := total - len(matched.rewritten):
            _print_notes([f"{path.name} lacks {missing} of {total} sentences: scored as copies."])
    runs = [scorer.tally_run(matched.rewritten, matched.scores) for matched in matches]
    return _summarize_runs(runs, total, total - len(matches[0].rewritten))


def _score_complexity(
    gold: Path, paths: list[Path], gold_options: ReadOptions, options: ReadOptions
) -> tuple[Scores, Comparison]:
    from simplifier.metrics.complexity import tally_complexity

    rows = read_complexity(read_file(gold), gold.name, gold_options)
    runs = []
    for path in paths:
        with suggest_outputs_option():
            predicted = read_complexity(read_file(path), path.name, options)
        values = match_complexity(rows, predicted, path.name)
        runs.append(tally_complexity([row.value for row in rows], values))
    return _summarize_runs(runs, len(rows), 0)


def _summarize_runs(
    runs: list[dict[str, Tally]], instance_count: int, missing_count: int
) -> tuple[Scores, Comparison]:
    sample = Resampling(runs)
    scores = Scores(instances=instance_count, missing=missing_count, metrics=sample.estimate(0))
    return scores, sample.compare(0, 1) if len(runs) > 1 else {}


def _read_outputs(dataset: DatasetFile, path: Path, options: ReadOptions) -> MatchedOutputs:
    with suggest_outputs_option():
        outputs = read_outputs(read_file(path), path.name, options)
        matched = match_outputs(outputs, dataset.sentences, skip_unknown=True)
    print_mapping(outputs)
    _print_notes(matched.notes)
    return matched


def _pair_predictions(
    dataset: DatasetFile, path: Path, matched: MatchedOutputs
) -> tuple[list[Gold], list[Prediction | None]]:
    if not matched.candidates:
        raise InputError(
            f"{path.name} has whole sentences, which gold substitutes cannot score. "
            "Give rows of sentence, target and candidates, or --references."
        )
    golds, predictions = pair_outputs(dataset.sentences, matched)
    if missing := predictions.count(None):
        _print_notes([f"{path.name} lacks {missing} of {len(golds)} targets, which score 0."])
    return golds, predictions


def _print_notes(notes: list[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


def _print_table(scores: Scores, differences: Comparison, unit: str) -> None:
    click.echo(f"{scores.instances} {unit}, {scores.missing} without an output")
    tests = f"{'difference':<30}p" if differences else ""
    click.echo(f"{'metric':<22}{'score [95% interval]':<30}{tests}".rstrip())
    for name, estimate in scores.metrics.items():
        line = f"{name:<22}{_format_estimate(estimate):<30}"
        if difference := differences.get(name):
            p = "undefined" if difference.p is None else f"{difference.p:.4f}"
            line += f"{_format_estimate(difference):<30}{p}"
        click.echo(line.rstrip())


def _format_estimate(estimate: RatioEstimate | Difference) -> str:
    if estimate.value is None:
        return "undefined"
    interval = "" if estimate.low is None else f" [{estimate.low:.4f}, {estimate.high:.4f}]"
    return f"{estimate.value:.4f}{interval}"
