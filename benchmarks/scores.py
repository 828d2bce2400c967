"""Every system's scores on the public gold files, as the Markdown tables of docs/scores.md.

Intervals and tests resample target words. On the files that their weights were fitted to,
`dictionary` and `contextual` are cross-validated, as in `lexeval fit`. FrenLyS's
masked model is XLM-R, as `contextual`'s is.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import measure

from simplifier import Sentence, Target, list_systems, load_system
from simplifier.fitting import fit_system
from simplifier.io import SentenceRecord, match_outputs, read_dataset, read_outputs
from simplifier.lang.standard_resources import MULTILINGUAL_MASKED_MODEL
from simplifier.metrics import (
    Difference,
    Prediction,
    RatioEstimate,
    RunTally,
    compare_tallies,
    score_tally,
    tally_run,
)
from simplifier.metrics.records import (
    cluster_by_word,
    find_gold_targets,
    pair_outputs,
    read_prediction,
)
from simplifier.systems.frenlys import SVM_LANGUAGES
from simplifier.systems.spec import SystemSpec

FILES = {"tsar-es.tsv": "es", "tsar-en.tsv": "en", "semdis-fr.tsv": "fr", "benchls.txt": "en"}
FITTED_TO = {
    "tsar-es.tsv": "es",
    "tsar-es-trial.tsv": "es",
    "tsar-en.tsv": "en",
    "tsar-en-trial.tsv": "en",
    "semdis-fr.tsv": "fr",
}
WITH_INTERVALS = ("ACC@1", "MAP@3")
METRICS = (*WITH_INTERVALS, "Potential@3", "ACC@1@Top1", "generator.potential")
# `contextual` is tested against the best row whose name has each of these.
BASELINES = ("(published)", "`dictionary`", "`frenlys`")

NamedPredictions = tuple[str, Sequence[Prediction | None]]


class ScoreRow(NamedTuple):
    name: str
    tally: RunTally
    metrics: dict[str, RatioEstimate]


@cache
def cross_validate(name: str) -> dict[str, list[Prediction]]:
    directory = measure.get_data_directory() / "gold"
    return fit_system(name, [(each, directory / file) for file, each in FITTED_TO.items()]).held_out


def predict(
    name: str, language: str, options: Any, records: list[SentenceRecord]
) -> list[Prediction]:
    targets = find_gold_targets(records)
    sentences = [Sentence(records[i].text, (Target(t.start, t.end),)) for i, t, _ in targets]
    if name == "frenlys":
        options = {"masked_model": MULTILINGUAL_MASKED_MODEL, **options}
    results = load_system(name, language, options).run(sentences)
    if error := next((result.error for result in results if result.error), None):
        raise RuntimeError(f"{name}: {error}")
    outputs = [result.outputs[0] for result in results]
    return [read_prediction(output.candidates, output.trace) for output in outputs]


def run_variants(
    spec: SystemSpec, file: str, records: list[SentenceRecord], everything: bool
) -> Iterator[NamedPredictions]:
    language = FILES[file]
    if spec.name == "llm" or spec.unavailable(spec.options(), language):
        return
    if spec.name in ("dictionary", "contextual") and file in FITTED_TO:
        yield f"`{spec.name}`, cross-validated", cross_validate(spec.name)[file]
        return
    if spec.name == "contextual" and not everything:
        return
    # FrenLyS's variants are for its own language; BenchLS is long enough with the defaults.
    with_variants = file != "benchls.txt" and (spec.name != "frenlys" or language in SVM_LANGUAGES)
    seen = set()
    for options in [{}, *(spec.variants.values() if with_variants or everything else ())]:
        validated = spec.options(**options)
        if validated not in seen and not spec.unavailable(validated, language):
            seen.add(validated)
            settings = ", ".join(f"{key}={value}" for key, value in options.items())
            yield (
                f"`{spec.name}` {settings}".strip(),
                predict(spec.name, language, options, records),
            )


def read_published(file: str, records: list[SentenceRecord]) -> Iterator[NamedPredictions]:
    stem = file.partition(".")[0]
    for path in sorted((measure.get_data_directory() / "outputs").glob(f"{stem}-*.tsv")):
        matched = match_outputs(read_outputs(path.read_bytes(), path.name), records)
        yield f"{path.stem.removeprefix(f'{stem}-')} (published)", pair_outputs(records, matched)[1]


def score_file(file: str, everything: bool) -> list[ScoreRow]:
    """Return a row for each system on `file`, in descending order of score."""
    records = read_dataset(
        (measure.get_data_directory() / "gold" / file).read_bytes(), file
    ).sentences
    golds = [gold for *_, gold in find_gold_targets(records)]
    runs = list(read_published(file, records))
    for spec in list_systems(FILES[file]):
        runs += run_variants(spec, file, records, everything)
    tallies = {name: tally_run(golds, each, cluster_by_word(golds)) for name, each in runs}
    rows = [ScoreRow(name, tally, score_tally(tally).metrics) for name, tally in tallies.items()]
    return sorted(rows, key=lambda row: [-row.metrics[each].value for each in WITH_INTERVALS])


def format_number(value: float, decimals: int = 2) -> str:
    return f"{value:.{decimals}f}".replace("0.", ".")


def format_interval(estimate: RatioEstimate | Difference) -> str:
    return "{} [{}, {}]".format(*map(format_number, (estimate.value, estimate.low, estimate.high)))


def format_score(metric: str, estimate: RatioEstimate | None) -> str:
    if estimate is None:
        return ""
    return format_interval(estimate) if metric in WITH_INTERVALS else format_number(estimate.value)


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


def print_scores(file: str, rows: list[ScoreRow]) -> None:
    print(f"\n### {file}, {rows[0].tally.instances} targets")
    cells = [[row.name, *(format_score(m, row.metrics.get(m)) for m in METRICS)] for row in rows]
    print_table(["System", *METRICS[:-1], "Generated"], cells)


def print_tests(rows: list[ScoreRow]) -> None:
    contextual = next((row for row in rows if row.name.startswith("`contextual`")), None)
    if contextual is None:
        return
    baselines = (next((row for row in rows if each in row.name), None) for each in BASELINES)
    cells = []
    for baseline in filter(None, baselines):
        differences = compare_tallies(contextual.tally, baseline.tally, WITH_INTERVALS).values()
        tests = (f"{format_interval(each)}, p = {format_number(each.p, 4)}" for each in differences)
        cells.append([baseline.name, *tests])
    print_table(["`contextual` minus", *WITH_INTERVALS], cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", choices=FILES, action="append", help="By default, all.")
    parser.add_argument("--everything", action="store_true", help="All variants on every file.")
    arguments = parser.parse_args()
    for file in arguments.file or FILES:
        rows = score_file(file, arguments.everything)
        print_scores(file, rows)
        print_tests(rows)


if __name__ == "__main__":
    main()
