"""One matplotlib function per chart type, for both the page and downloads."""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Canvas
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from annotations.reports.cells import format_n, format_value
from annotations.reports.report import Cell, Figure, Series

ImageFormat = Literal["svg", "pdf", "png"]
IMAGE_FORMATS: tuple[ImageFormat, ...] = ("svg", "pdf", "png")

# Okabe and Ito's palette, without its yellow. Markers differ too, for print in grey.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MARKERS = "osD^vPX"
MUTED = "#555555"
CMAP = matplotlib.colormaps["RdBu"].resampled(21).with_extremes(bad="#d9d9d9")
MAX_TICKS = 12
WIDTH = 7.5  # Inches.
STYLE: Any = {
    "text.parse_math": False,  # A "$" in a user's label is a dollar sign.
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "lexeval",
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
}
EMPTY_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None, "Creator": None},
    "png": {"Software": None},
}
_style_lock = threading.Lock()  # matplotlib's settings are global, and the server has threads.


def render_figure(
    figure: Figure, format: ImageFormat, marks: Sequence[str] = (), links: bool = False
) -> bytes:
    """Render `figure` with `marks`. With `links`, SVG bars link to `#SERIES-CATEGORY` indices."""
    with use_style():
        return encode_canvas(_draw_cached(figure.model_dump_json(), tuple(marks), links), format)


@contextmanager
def use_style() -> Iterator[None]:
    """Apply `STYLE` while holding the lock on matplotlib's global settings."""
    with _style_lock, matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def encode_canvas(canvas: Canvas, format: ImageFormat) -> bytes:
    """Return `canvas` as a file in `format`, without timestamps."""
    output = io.BytesIO()
    canvas.savefig(output, format=format, dpi=200, metadata=EMPTY_METADATA[format])
    return output.getvalue()


@lru_cache(maxsize=1)
def _draw_cached(figure_json: str, marks: tuple[str, ...], links: bool) -> Canvas:
    """Cached, because layout dominates the time and a bundle needs three formats of a figure."""
    figure = Figure.model_validate_json(figure_json)
    return build_canvas(lambda canvas: CHARTS[figure.chart](canvas, figure, links), marks)


def build_canvas(draw: Callable[[Canvas], None], marks: Sequence[str]) -> Canvas:
    """Return a canvas filled by `draw`, titled with `marks`, with its layout frozen."""
    engine = ConstrainedLayoutEngine()
    canvas = Canvas(layout=engine)
    FigureCanvasAgg(canvas)
    draw(canvas)
    if marks:
        canvas.suptitle(". ".join(marks), x=0.99, ha="right", fontsize=8, color="#9a3412")
    engine.execute(canvas)
    canvas.set_layout_engine(None)
    return canvas


def _draw_dots(canvas: Canvas, figure: Figure, links: bool) -> None:
    multiple = len(figure.series) > 1
    row_height = 0.2 * len(figure.series) + 0.2
    canvas.set_size_inches(
        WIDTH, min(40, 0.9 + 0.3 * multiple + row_height * len(figure.categories))
    )
    axes = canvas.subplots()
    for index, series in enumerate(figure.series):
        offset = (index - (len(figure.series) - 1) / 2) * 0.2 / row_height
        _draw_intervals(axes, series, index, offset)
    axes.set_yticks(range(len(figure.categories)), [wrap_label(name) for name in figure.categories])
    axes.set_ylim(len(figure.categories) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    axes.set_xlabel(figure.value_label)
    if any(cell.format == "share" for series in figure.series for cell in series.cells):
        extents = [_get_values(s.cells, part) for s in figure.series for part in ("value", "high")]
        axes.set_xlim(0, min(100, 10 + np.nan_to_num(extents).max() // 10 * 10))
    if multiple:
        names = [wrap_label(series.name) for series in figure.series]
        canvas.legend(axes.lines, names, loc="outside lower center", ncols=4, frameon=False)


def _draw_intervals(axes: Axes, series: Series, index: int, offset: float) -> None:
    colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
    rows = np.arange(len(series.cells)) + offset
    values, lows, highs = (_get_values(series.cells, part) for part in ("value", "low", "high"))
    axes.hlines(rows, lows, highs, color=colour, linewidth=1.8)
    axes.plot(values, rows, marker, color=colour, markersize=6, clip_on=False)
    for row, cell in zip(rows, series.cells, strict=True):
        label = format_value(cell) + (f"  ({format_n(cell)})" if cell.n is not None else "")
        axes.text(1.02, row, label, transform=axes.get_yaxis_transform(), va="center", size=8)


def _draw_bars(canvas: Canvas, figure: Figure, links: bool) -> None:
    narrow = len(figure.categories) <= 6 and len(figure.series) != 4
    columns = max(1, min(len(figure.series), 3 if narrow else 2))
    rows = max(1, math.ceil(len(figure.series) / columns))
    canvas.set_size_inches(WIDTH, 0.6 + 1.7 * rows)
    panels = canvas.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for index, (axes, series) in enumerate(zip(panels, figure.series, strict=False)):
        _draw_panel(axes, series, figure.categories)
        for column, cell in enumerate(series.cells):
            if links and cell.items:
                _link_column(axes, column, f"#{index}-{column}")
    for axes in panels[len(figure.series) :]:
        axes.remove()
    canvas.supxlabel(figure.category_label, fontsize=9)
    canvas.supylabel(figure.value_label, fontsize=9)


def _draw_panel(axes: Axes, series: Series, categories: list[str]) -> None:
    positions = range(len(categories))
    bars = axes.bar(positions, np.nan_to_num(_get_values(series.cells, "value")), color=COLOURS[0])
    labels = ["" if cell.value is None else format_value(cell) for cell in series.cells]
    axes.bar_label(bars, labels, fontsize=8, color=MUTED)
    step = math.ceil(len(categories) / MAX_TICKS) or 1
    axes.set_xticks(positions[::step], categories[::step])
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.margins(y=0.2)
    size = next((format_n(cell) for cell in series.cells if cell.n is not None), "")
    axes.set_title(wrap_label(series.name + (f" ({size})" if size else ""), 34), fontsize=9, y=1)


def _link_column(axes: Axes, column: int, url: str) -> None:
    """Link the full column height to `url`, so that a short bar has a large click target."""
    transform = axes.get_xaxis_transform()
    axes.add_artist(Rectangle((column - 0.5, 0), 1, 1, transform=transform, alpha=0.001, url=url))


def _draw_heatmap(canvas: Canvas, figure: Figure, links: bool) -> None:
    values = np.array([_get_values(series.cells, "value") for series in figure.series])
    canvas.set_size_inches(WIDTH, min(7.5, 1.6 + 0.5 * len(values)))
    axes = canvas.subplots()
    limit = max(1.0, float(np.abs(np.nan_to_num(values)).max()))
    mesh = axes.pcolormesh(values, cmap=CMAP, vmin=-limit, vmax=limit, edgecolors="white")
    rotated = max(map(len, figure.categories)) * len(figure.categories) > 70
    names = [wrap_label(name) for name in figure.categories]
    axes.set_xticks(np.arange(len(names)) + 0.5, names, rotation=90 * rotated)
    axes.set_yticks(np.arange(len(values)) + 0.5, [wrap_label(row.name) for row in figure.series])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    bar: Any = canvas.colorbar(mesh, label=figure.value_label)
    bar.solids.set(rasterized=False, edgecolor="face")
    if len(values) <= 10:
        _label_cells(axes, figure, limit)


def _label_cells(axes: Axes, figure: Figure, limit: float) -> None:
    for row, series in enumerate(figure.series):
        for column, cell in enumerate(series.cells):
            if cell.value is not None:
                colour = "white" if abs(cell.value) > 0.6 * limit else "black"
                label = f"{format_value(cell)}\n{format_n(cell)}".strip()
                axes.text(
                    column + 0.5, row + 0.5, label, ha="center", va="center", size=7, color=colour
                )


def _get_values(cells: list[Cell], field: str) -> np.ndarray:
    scales = [100 if cell.format in ("share", "points") else 1 for cell in cells]
    return np.array([getattr(cell, field) for cell in cells], dtype=float) * scales


def wrap_label(label: str, width: int = 28) -> str:
    """Wrap `label` to two lines of `width`, replacing unprintable characters with spaces."""
    printable = "".join(char if char.isprintable() else " " for char in label)
    return textwrap.fill(printable, width, max_lines=2, placeholder="…")


CHARTS = {"dots": _draw_dots, "bars": _draw_bars, "heatmap": _draw_heatmap}
