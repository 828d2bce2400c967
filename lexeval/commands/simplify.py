"""`lexeval simplify`"""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexeval.commands.language_option import language_option
from lexeval.commands.read_options import add_dataset_options, print_mapping
from simplifier.errors import InputError
from simplifier.records import Output, Result, Sentence, Target
from simplifier.systems import DEFAULT_SYSTEM, check_system

if TYPE_CHECKING:
    from simplifier.io import DatasetFile, ReadOptions
    from simplifier.pipeline import System

MAX_TSAR_CANDIDATES = 10
MAX_PRINTED_FAILURES = 10


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@language_option
@click.option("--system", "name", default=DEFAULT_SYSTEM, show_default=True)
@click.option(
    "--option", "pairs", multiple=True, metavar="KEY=VALUE", help="See `lexeval systems`."
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "tsar", "jsonl"]),
    default="text",
    show_default=True,
    help="The new text; a line of candidates for each target; or a line of JSON with the trace.",
)
@click.option("--rank-only", is_flag=True, help="Order the gold candidates of each target.")
@click.option(
    "--provenance",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the options and the resources' versions and checksums to this JSON file.",
)
@add_dataset_options
def command(
    file: Path,
    language: str,
    name: str,
    pairs: tuple[str, ...],
    layout: str,
    rank_only: bool,
    provenance: Path | None,
    read_options: "ReadOptions",
) -> None:
    """Run one simplifier over running text or a dataset with targets. FILE may be - for stdin."""
    from simplifier.io import RUNNING_TEXT, read_dataset
    from simplifier.loading import load_system

    options = _parse_options(pairs)
    check_system(name, language, options)
    data, filename = _read_input(file)
    dataset = read_dataset(data, filename, language, read_options)
    print_mapping(dataset)
    sentences = _make_sentences(dataset, rank_only, filename)
    system = load_system(name, language, options)
    if system.stages.rewrite and layout != "text":
        raise InputError(f"Whole sentences have no candidates for --format {layout}. Use text.")
    _report_provenance(system, dataset, provenance)
    failed: list[Result] = []
    if layout == "text" and dataset.layout == RUNNING_TEXT and not read_options.sentence_per_line:
        chunks = _format_prose(data, filename, dataset.encoding, system, failed)
    else:
        chunks = _format_records(dataset, _run_system(system, sentences, failed), layout)
    # As bytes, to prevent newline translation.
    sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
    sys.stdout.buffer.flush()
    _report_failures(failed, filename)


def _read_input(file: Path) -> tuple[bytes, str]:
    """Return the content of `file` and its display name for messages."""
    from simplifier.io import limits, read_file

    if str(file) == "-":
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1), "Standard input"
    return read_file(file), file.name


def _report_failures(failed: Sequence[Result], name: str) -> None:
    for result in failed[:MAX_PRINTED_FAILURES]:
        click.echo(f"Failed on {result.sentence.text[:60]!r}: {result.error}", err=True)
    if failed:
        count = "1 sentence" if len(failed) == 1 else f"{len(failed):,} sentences"
        raise InputError(f"{name}: {count} failed and stayed unchanged.")


def _parse_options(pairs: Sequence[str]) -> dict[str, str]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"The option {pair!r} has no value. Write it as KEY=VALUE.")
        options[key.strip()] = value
    return options


def _make_sentences(dataset: "DatasetFile", rank_only: bool, name: str) -> list[Sentence]:
    if rank_only and not any(span.gold for record in dataset.sentences for span in record.targets):
        raise InputError(f"{name} has no gold candidates to rank. Leave out --rank-only.")
    sentences = []
    for record in dataset.sentences:
        targets = tuple(
            Target(span.start, span.end, tuple(g.text for g in span.gold) if rank_only else None)
            for span in record.targets
        )
        # In a file with targets, a sentence without any is only context.
        sentences.append(Sentence(record.text, targets if dataset.order else None, record.document))
    return sentences


def _report_provenance(system: "System", dataset: "DatasetFile", path: Path | None) -> None:
    from simplifier.loading import list_document_notes

    sizes = Counter(record.document for record in dataset.sentences if record.document)
    longest = max(sizes.values(), default=1)
    notes = [*system.provenance["notes"], *list_document_notes(system, longest)]
    stand_ins = [f"Stand-in for {s['paper']}: {s['used']}." for s in system.provenance["stand_ins"]]
    for note in (*dataset.notes, *stand_ins, *notes):
        click.echo(note, err=True)
    if path:
        record = system.provenance | {"notes": notes}
        path.write_text(json.dumps(record, ensure_ascii=False, indent=2) + "\n", "utf-8")


def _run_system(
    system: "System", sentences: list[Sentence], failed: list[Result]
) -> Iterator[Result]:
    from simplifier.pipeline import run_systems
    from simplifier.resources.progress import show_progress

    results = run_systems([system], sentences)
    bar = show_progress(results, system.name, total=len(sentences), unit=" sentences", delay=3)
    for (result,) in bar:
        failed += [result] if result.error else []
        yield result


def _format_prose(
    data: bytes, name: str, encoding: str, system: "System", failed: list[Result]
) -> Iterator[str]:
    from simplifier.io import Table
    from simplifier.io.tables import read_by_format
    from simplifier.prose import rewrite_text

    # For HTML and DOCX, this is the extracted text.
    content = read_by_format(data, name, encoding or None)
    assert not isinstance(content, Table)
    yield "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""
    for chunk, result in rewrite_text(content.text, system):
        failed += [result] if result and result.error else []
        yield chunk


def _format_records(
    dataset: "DatasetFile", results: Iterable[Result], layout: str
) -> Iterator[str]:
    if layout == "text":
        yield from (f"{result.text}\n" for result in results)
    elif not dataset.order:
        for result in results:
            for output in result.outputs:
                yield _format_output(result, output, output.target, layout)
    else:
        finished = list(results)
        for position, index in dataset.order:
            result, record = finished[position], dataset.sentences[position]
            selected = None if result.error else result.outputs[index]
            yield _format_output(result, selected, record.get_word(record.targets[index]), layout)


def _format_output(result: Result, output: Output | None, word: str, layout: str) -> str:
    from simplifier.io import format_tsar_row

    if layout == "tsar":
        candidates = output.candidates[:MAX_TSAR_CANDIDATES] if output else ()
        return format_tsar_row(result.sentence.text, word, candidates) + "\n"
    fields = asdict(output) if output else {"target": word, "error": result.error}
    return json.dumps({"sentence": result.sentence.text, **fields}, ensure_ascii=False) + "\n"
