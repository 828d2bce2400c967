"""Run specifications, and their validation before anything is stored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from annotations.datasets.models import Dataset
from annotations.runs.models import GOLD, REFERENCE
from simplifier.errors import InputError
from simplifier.io.text import UNSTORABLE
from simplifier.systems import check_system, get_system

MAX_LABEL_LENGTH = 90
MAX_RUNS_PER_BATCH = 50


class RunSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    system: str
    label: str = ""
    options: dict[str, Any] = {}
    rank_only: bool = False


def check_specs(dataset: Dataset, specs: Sequence[RunSpec]) -> list[RunSpec]:
    """Return `specs` validated for `dataset`, with unique labels and all their options."""
    if not 0 < len(specs) <= MAX_RUNS_PER_BATCH:
        raise InputError(f"Choose at least one system, and at most {MAX_RUNS_PER_BATCH}.")
    checked = [check_spec(dataset, spec) for spec in specs]
    label, count = Counter(spec.label for spec in checked).most_common(1)[0]
    if count > 1:
        raise InputError(f"Two runs have the label “{label}”. Give each a label of its own.")
    return checked


def check_spec(dataset: Dataset, spec: RunSpec) -> RunSpec:
    """Return `spec` validated for `dataset`, with its label and all its options."""
    label = check_label(spec.label or spec.system)
    if spec.system == REFERENCE:
        return _check_reference(dataset, spec)
    if (spec.system == GOLD or spec.rank_only) and not dataset.gold_count:
        raise InputError(
            f"“{label}” needs gold substitutes, and “{dataset}” has none. Leave that run out."
        )
    if spec.system == GOLD:
        if spec.options or spec.rank_only:
            raise InputError("The gold run has no options, and ranks nothing. Leave them out.")
        return RunSpec(system=GOLD, label=label)
    if any(UNSTORABLE.search(f"{name}{value}") for name, value in spec.options.items()):
        raise InputError(f"An option of “{label}” holds a character that is not text. Remove it.")
    checked = check_system(spec.system, dataset.language, spec.options)
    if spec.rank_only and get_system(spec.system).rewrites_sentences(checked):
        raise InputError(f"“{label}” rewrites whole sentences, so it cannot be rank-only.")
    options = checked.model_dump(mode="json")
    return RunSpec(system=spec.system, label=label, options=options, rank_only=spec.rank_only)


def make_reference_spec(number: int, label: str = "") -> RunSpec:
    """Return the run, named `label`, of each sentence's reference `number`, counted from 1."""
    return RunSpec(
        system=REFERENCE, label=label or f"reference {number}", options={"number": number}
    )


def _check_reference(dataset: Dataset, spec: RunSpec) -> RunSpec:
    if not dataset.reference_count:
        raise InputError(f"“{dataset}” has no references. Leave the reference run out.")
    numbers = {str(number): number for number in range(1, dataset.reference_count + 1)}
    number = numbers.get(str(spec.options.get("number", 1)))
    if not number or spec.rank_only or spec.options.keys() - {"number"}:
        raise InputError(
            f"A reference run takes only the option `number`, from 1 to {dataset.reference_count}."
        )
    return make_reference_spec(number, spec.label and check_label(spec.label))


def check_label(label: str) -> str:
    """Return `label` with normalized spacing, or raise `InputError`."""
    label = " ".join(label.split())
    if not 0 < len(label) <= MAX_LABEL_LENGTH or not label.isprintable():
        raise InputError(f"Give the run a label of 1 to {MAX_LABEL_LENGTH} printable characters.")
    return label
