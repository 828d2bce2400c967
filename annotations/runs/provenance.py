"""The options and resources that produced a run."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from annotations.datasets.models import Dataset
from annotations.runs.models import Run
from simplifier.errors import InputError
from simplifier.records import Provenance


def build_provenance(dataset: Dataset, system: str, name: str, checksum: str = "") -> Provenance:
    """Return provenance for outputs that `system` took from `name`, a file or the gold.

    `dataset` gives the language, and `checksum` is the file's.
    """
    return Provenance(
        system=system,
        language=dataset.language,
        options={},
        identifier=None,
        resources=[{"kind": "outputs", "name": name, "version": "", "checksum": checksum}],
        stand_ins=[],
        notes=[],
        lexeval=version("lexeval"),
    )


def record_provenance(run: Run, provenance: Provenance) -> None:
    """Store `provenance` on `run`, or check that its resources match those already stored."""
    if not run.provenance:
        run.provenance = provenance
        run.save(update_fields=["provenance"])
        return
    stored, current = _list_checksums(run.provenance), _list_checksums(provenance)
    if changed := sorted(
        kind for kind in stored.keys() & current.keys() if stored[kind] != current[kind]
    ):
        raise InputError(
            f"The resources of “{run}” ({', '.join(changed)}) have changed since it began, so its "
            "outputs would not match each other. Delete the run and launch it again."
        )


def _list_checksums(provenance: Any) -> dict[str, set[str]]:
    checksums: dict[str, set[str]] = {}
    for resource in provenance["resources"]:
        checksums.setdefault(resource["kind"], set()).add(resource["checksum"])
    return checksums


def collect_notes(runs: Iterable[Run]) -> list[tuple[str, list[str]]]:
    """Return each stand-in and note of `runs` once, with the labels of the runs that have it."""
    remarks: dict[str, list[str]] = {}
    for run in runs:
        stand_ins = [
            f"Stand-in for {entry['paper']}: {entry['used']}."
            for entry in run.provenance.get("stand_ins", [])
        ]
        for remark in dict.fromkeys([*stand_ins, *run.provenance.get("notes", [])]):
            remarks.setdefault(remark, []).append(run.label)
    return list(remarks.items())
