"""Bins outputs into bands by ambiguity, frequency, part of speech, words changed or a column."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
import pandas as pd
from django.utils.text import slugify
from pydantic import Field, ValidationInfo, field_validator

from annotations.reports.data.analysis import Analysis
from annotations.reports.data.study_data import ORIGINAL, StudyData
from annotations.studies import bands
from annotations.studies.settings import Bands
from simplifier.errors import InputError
from simplifier.lang import has_resources

MAX_BANDS = 8
OTHER = "all others"
Cuts = Annotated[list[float], Field(min_length=1, max_length=MAX_BANDS - 1)]
EDGE_COUNTS = {"ambiguity": 2, "frequency": 3}


def check_edges(name: str, values: Any) -> None:
    """Raise `InputError` unless `values` can be the edges of the banding `name`."""
    if not isinstance(values, list | tuple):
        raise InputError("Give a list of numbers.")
    count = EDGE_COUNTS.get(name)
    if count and len(values) != count:
        raise InputError(f"Give exactly {count} numbers, not {len(values)}.")
    if not 0 < len(values) < MAX_BANDS:
        raise InputError(f"Give from 1 to {MAX_BANDS - 1} numbers, not {len(values)}.")
    for value in values:
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"{value} is not a finite number.")


class Edges(Bands):
    """The study's band edges, which can be changed after launch, and the other bandings' edges."""

    words_changed: Cuts = Field([2, 3], description="Each of these starts a new band.")
    columns: dict[str, Cuts] = Field(
        {}, description="The same for the dataset's numeric columns; by default, the median."
    )

    @field_validator("ambiguity", "frequency", "words_changed", mode="before")
    @classmethod
    def check_values(cls, values: Any, info: ValidationInfo) -> Any:
        if values is not None:
            check_edges(str(info.field_name), values)
        return values

    @field_validator("columns", mode="before")
    @classmethod
    def check_columns(cls, columns: Any) -> Any:
        for values in columns.values() if isinstance(columns, dict) else ():
            check_edges("columns", values)
        return columns

    @field_validator("words_changed")
    @classmethod
    def sort_cuts(cls, cuts: list[float]) -> list[float]:
        return sorted(set(cuts))


@dataclass(frozen=True)
class Banding:
    """A partition into bands. `values` has the band of each row of `Analysis.outputs`."""

    key: str
    name: str
    values: pd.Categorical
    note: str = ""

    @property
    def phrase(self) -> str:
        return self.name if self.key.startswith("column") else self.name.lower()

    @property
    def bands(self) -> list[str]:
        return list(self.values.categories)

    def get_mask(self, band: str) -> np.ndarray:
        """Return a boolean mask of the outputs in `band`."""
        return np.asarray(self.values == band)

    def find_items(self, band: str, analysis: Analysis) -> pd.Series:
        """Return the ids of the items of `analysis` that are in `band`."""
        if self.key == "words-changed":
            links = analysis.links
            return links["item"][self.get_mask(band)[links["output"].to_numpy(dtype=int)]]
        items = analysis.data.items
        return items["item"][items["target"].isin(analysis.outputs["target"][self.get_mask(band)])]


def band_targets(data: StudyData, edges: Edges) -> list[Banding]:
    """Return the bandings by `edges` that depend only on the target, aligned to `data.targets`."""
    pos = Banding("part-of-speech", "Part of speech", _merge_rare_values(data.targets["pos"]))
    bandings = [_band_ambiguity(data, edges), _band_frequency(data, edges), pos]
    for number, name in enumerate(data.extras, 1):
        key = f"column-{number}-{slugify(name)[:30]}".rstrip("-")
        bandings.append(_band_column(key, name, data.extras[name], edges.columns.get(name)))
    return bandings


def band_outputs(analysis: Analysis, edges: Edges) -> list[Banding]:
    """Return the bandings of `analysis.outputs` by `edges`.

    One with a single band would repeat the main results and is omitted, unless it is a known
    ambiguity.
    """
    rows = analysis.outputs["target"].to_numpy(dtype=int) - 1
    bandings = [
        replace(banding, values=banding.values[rows].remove_unused_categories())
        for banding in band_targets(analysis.data, edges)
    ]
    if analysis.protocol.accepts_sentences:
        bandings.insert(3, _band_words_changed(analysis.outputs, edges.words_changed))
    return [
        banding
        for banding in bandings
        if len(banding.bands) > 1
        or (banding.key == "ambiguity" and banding.bands not in ([], [bands.UNKNOWN]))
    ]


def _band_ambiguity(data: StudyData, edges: Edges) -> Banding:
    names = [bands.classify_ambiguity(s, edges.ambiguity) for s in _to_list(data.targets["senses"])]
    medium, high = edges.ambiguity
    note = (
        f"Mean of the thesaurus and WordNet sense counts: low under {medium:g}, medium from "
        f"{medium:g} to under {high:g}, high from {high:g}; unknown if neither has the word."
    )
    values = pd.Categorical(names, ["low", "medium", "high", bands.UNKNOWN])
    return Banding("ambiguity", "Ambiguity", values, note)


def _band_frequency(data: StudyData, edges: Edges) -> Banding:
    counts = _to_list(data.targets["frequency"])
    limits = edges.frequency or bands.choose_frequency_edges(counts, data.info.google_books)
    names = [bands.classify_frequency(count, limits) for count in counts]
    unit = "lemma" if has_resources(data.info.language) else "word form"
    lowest, middle, highest = (f"{limit:,.10g}" for limit in limits)
    note = (
        f"Occurrences of the {unit} in {data.info.frequency_source or 'the corpus'}: low from "
        f"{lowest} to {middle}, high above that up to {highest}."
    )
    values = pd.Categorical(names, ["low", "high", bands.OUTSIDE, bands.UNKNOWN])
    return Banding("frequency", "Frequency", values, note)


def _to_list(numbers: pd.Series) -> list[float | None]:
    return numbers.astype(object).where(numbers.notna(), None).tolist()


def _band_words_changed(outputs: pd.DataFrame, cuts: list[float]) -> Banding:
    counts = outputs["words_changed"].where(outputs["changed"] & (outputs["system"] != ORIGINAL))
    starts = sorted({1, *(int(np.ceil(cut)) for cut in cuts if 1 < cut < 1e6)})
    names = [str(a) if b == a + 1 else f"{a} to {b - 1}" for a, b in pairwise(starts)]
    values = pd.cut(
        counts, [*starts, np.inf], right=False, labels=[*names, f"{starts[-1]} or more"]
    )
    note = (
        "Words that differ from the original, repaired neighbours included. Changed outputs only."
    )
    return Banding("words-changed", "Words changed", values.array.remove_unused_categories(), note)


def parse_numbers(column: pd.Series) -> pd.Series | None:
    """Return `column` as floats, or None unless all its non-empty cells are finite numbers."""
    numbers = pd.to_numeric(column.str.replace(",", "."), errors="coerce").astype(float)
    filled = column != ""
    return numbers if filled.any() and np.isfinite(numbers[filled]).all() else None


def _band_column(key: str, name: str, column: pd.Series, cuts: list[float] | None) -> Banding:
    title, numbers = f"“{name}”", parse_numbers(column)
    if numbers is not None and (cuts or numbers.nunique() > MAX_BANDS):
        cuts = sorted(set(cuts or [float(numbers.median())]))
        labels = [f"{cut:.15g}" for cut in cuts]
        middle = [f"{a} to under {b}" for a, b in pairwise(labels)]
        names = [f"under {labels[0]}", *middle, f"from {labels[-1]}", bands.UNKNOWN]
        codes = np.where(numbers.isna(), len(names) - 1, np.searchsorted(cuts, numbers, "right"))
        return Banding(
            key, title, pd.Categorical(np.array(names)[codes], list(dict.fromkeys(names)))
        )
    if column.nunique() > max(MAX_BANDS, len(column) / 2):  # Identifiers or comments.
        column = pd.Series("", column.index)
    return Banding(key, title, _merge_rare_values(column))


def _merge_rare_values(column: pd.Series) -> pd.Categorical:
    column = column.astype("str").replace("", bands.UNKNOWN)
    counts = column.value_counts()
    if len(counts) > MAX_BANDS:
        column = column.where(column.isin(counts.index[: MAX_BANDS - 1]), OTHER)
    order = sorted(column.unique(), key=lambda name: (name in (OTHER, bands.UNKNOWN), name))
    return pd.Categorical(column, order)
