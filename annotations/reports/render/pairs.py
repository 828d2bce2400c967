"""The kappas of all pairs of annotators, as a heat map or a CSV file."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from annotations.reports.render import figures
from annotations.reports.render.sheets import escape_formulas
from annotations.reports.report import Figure

FullMapFormat = Literal["png", "pdf", "csv"]
FULL_MAP_FORMATS: tuple[FullMapFormat, ...] = ("png", "pdf", "csv")
MAX_TICK_LABELS = 60


def render_full_map(
    figure: Figure,
    read_pairs: Callable[[], pd.DataFrame],
    format: FullMapFormat,
    marks: Sequence[str],
) -> bytes:
    """Render all pairs of annotators for `figure`, loaded by `read_pairs`, in `format`."""
    pairs = read_pairs()
    pairs = pairs[pairs["figure"] == figure.key].drop(columns="figure")
    if format == "csv":
        return _render_csv(pairs, marks)
    with figures.use_style():
        canvas = figures.build_canvas(lambda blank: _draw_heatmap(blank, figure, pairs), marks)
        return figures.encode_canvas(canvas, format)


def _render_csv(pairs: pd.DataFrame, marks: Sequence[str]) -> bytes:
    table = pairs.rename(columns={"a": "annotator_a", "b": "annotator_b", "value": "kappa"})
    if marks:
        table = table.assign(caution=". ".join(marks))
    return escape_formulas(table).to_csv(index=False, na_rep="undefined").encode("utf-8-sig")


def _draw_heatmap(canvas: Canvas, figure: Figure, pairs: pd.DataFrame) -> None:
    codes, names = pd.factorize(np.concatenate([pairs["a"], pairs["b"]]))
    a, b = codes.reshape(2, -1)
    kappas = np.full((max(len(names), 1),) * 2, np.nan)
    kappas[a, b] = kappas[b, a] = pairs["value"]
    canvas.set_size_inches(figures.WIDTH + 1, figures.WIDTH)
    axes = canvas.subplots()
    image = axes.imshow(
        kappas, figures.CMAP, vmin=-1, vmax=1, interpolation="none", interpolation_stage="data"
    )
    ticks = range(0, len(names), math.ceil(len(kappas) / MAX_TICK_LABELS))
    labels = [figures.wrap_label(names[index]) for index in ticks]
    axes.set_xticks(ticks, labels, rotation=90, size=6)
    axes.set_yticks(ticks, labels, size=6)
    axes.spines[:].set_visible(False)
    canvas.colorbar(image, label=figure.value_label, shrink=0.6)
