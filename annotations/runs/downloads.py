"""A run's outputs as files."""

import json
import tempfile
from collections.abc import Iterator

from django.http import FileResponse, StreamingHttpResponse

from annotations.runs.models import Output, Run
from annotations.web.downloads import build_filename, stream_lines
from simplifier.errors import InputError
from simplifier.io import format_tsar_row
from simplifier.io.column_names import SCORE
from simplifier.text import make_label_key

CORRECTED_TSV = "corrected-tsv"
FORMATS = {
    "xlsx": "XLSX",
    "tsv": "TSAR layout",
    CORRECTED_TSV: "TSAR layout with corrections",
    "jsonl": "JSON Lines with traces",
}
MAX_SHEET_ROWS = 1_048_575


def list_formats(run: Run) -> dict[str, str]:
    """The formats that differ for `run`, with their labels."""
    if _has_corrected_words(run):
        return FORMATS | {"tsv": "TSAR layout without corrections"}
    return {suffix: label for suffix, label in FORMATS.items() if suffix != CORRECTED_TSV}


def _has_corrected_words(run: Run) -> bool:
    return run.outputs.filter(corrected=True, target__isnull=False).exists()


def download_outputs(run: Run, suffix: str) -> StreamingHttpResponse:
    """Return the outputs of `run` as an attachment. `suffix` is a key of `FORMATS`."""
    if suffix not in FORMATS:
        raise InputError(f"There is no format “{suffix}”. Choose from {', '.join(FORMATS)}.")
    if not Run.objects.finished().filter(pk=run.pk).exists():
        raise InputError(
            f"“{run}” has not finished, so the file would lack outputs. Wait or retry."
        )
    title = f"{run.dataset.name} {run.label}"
    if suffix == "xlsx":
        return _write_workbook(run, title)
    if suffix == "jsonl":
        return stream_lines(_format_json(run), title, suffix)
    corrected = suffix == CORRECTED_TSV
    if _has_corrected_words(run):
        title += " corrected" if corrected else " uncorrected"
    return stream_lines(_format_tsar(run, corrected=corrected), title, "tsv")


def _load_outputs(run: Run, *, traces: bool = False) -> Iterator[Output]:
    outputs = run.outputs.select_related("sentence", "target").defer(
        "target__profile", "target__gold", *(() if traces else ["trace"])
    )
    return outputs.order_by("sentence__position", "target__start").iterator(1000)


def _format_tsar(run: Run, *, corrected: bool) -> Iterator[str]:
    for output in _load_outputs(run):
        sentence, target = output.sentence.text, output.target
        if target:
            word, candidates = target.listed or target.text, output.candidates
            if corrected and output.corrected:
                candidates = list(dict.fromkeys([output.substitute or word, *candidates[1:]]))
            yield format_tsar_row(sentence, word, candidates) + "\n"
        elif not output.error:
            yield format_tsar_row(sentence, output.text or sentence, ()) + "\n"


def _serialize_output(output: Output, score_names: list[str]) -> dict[str, object]:
    target = output.target
    return {
        "sentence": output.sentence.text,
        "document": output.sentence.document,
        "target": target and (target.listed or target.text),
        "start": target and target.start,
        "end": target and target.end,
        "candidates": output.candidates,
        "output": output.text or output.sentence.text,
        "corrected": output.corrected,
        "error": output.error,
    } | {_name_score_column(name): output.scores.get(name) for name in score_names}


def _name_score_column(name: str) -> str:
    """Return a heading for the score `name` that is no other field's, and that uploads detect."""
    return name if SCORE.find_columns({0: make_label_key(name)}) else f"score {name}"


def _format_json(run: Run) -> Iterator[str]:
    for output in _load_outputs(run, traces=True):
        yield (
            json.dumps(
                _serialize_output(output, run.provenance.get("scores", []))
                | {"trace": output.trace},
                ensure_ascii=False,
            )
            + "\n"
        )


def _write_workbook(run: Run, title: str) -> FileResponse:
    from xlsxwriter import Workbook

    if run.outputs.count() > MAX_SHEET_ROWS:
        raise InputError("A sheet cannot hold this many outputs. Download them as JSON Lines.")
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Outputs")
        # Strings are never interpreted as formulas or URLs.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.freeze_panes(1, 0)
        for number, output in enumerate(_load_outputs(run), 1):
            row = _serialize_output(output, run.provenance.get("scores", [])) | {
                "candidates": "|".join(output.candidates)
            }
            if number == 1:
                sheet.write_row(0, 0, list(row))
            sheet.write_row(number, 0, list(row.values()))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=build_filename(title, "xlsx"))
