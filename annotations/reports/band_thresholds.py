"""The band edges that a researcher chooses after launch."""

from typing import Any

import pandas as pd

from annotations.reports.data.bands import Edges, parse_numbers
from annotations.reports.models import BandEdges
from annotations.studies.models import Study
from simplifier.errors import InputError, validate

TYPE_INFERENCE_ROWS = 5000


def load_edges(study: Study) -> Edges:
    """Return the stored band edges of `study`, or else those in its settings."""
    stored = BandEdges.objects.filter(study=study).first()
    return Edges.model_validate(stored.edges if stored else study.config.bands.model_dump())


def set_edges(study: Study, edges: Any) -> Edges:
    """Validate and store `edges`. Omitted keys revert to the settings of `study`."""
    if isinstance(edges, dict):
        edges = study.config.bands.model_dump() | edges
    valid = validate(Edges, edges)
    if unknown := valid.columns.keys() - set(list_numeric_columns(study)):
        raise InputError(f"The dataset has no column of numbers named '{min(unknown)}'.")
    BandEdges.objects.update_or_create(
        study=study, defaults={"edges": valid.model_dump(mode="json")}
    )
    return valid


def list_numeric_columns(study: Study) -> list[str]:
    """Return the extra columns of `study` that are numeric in the first `TYPE_INFERENCE_ROWS`.

    If a later row has text, the column's edges are ignored.
    """
    rows = study.sample.order_by("pk").values_list("sentence__extra", "target__extra")
    extras = [base | (extra_values or {}) for base, extra_values in rows[:TYPE_INFERENCE_ROWS]]
    columns = {
        name: pd.Series([extra.get(name, "") for extra in extras], dtype="str")
        for name in study.dataset.extra_columns
    }
    return [
        name
        for name, column in columns.items()
        if parse_numbers(column) is not None or (column == "").all()
    ]
