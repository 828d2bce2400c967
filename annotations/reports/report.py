"""The report's data model. Its blocks are generic, so one renderer handles all tables."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from annotations.reports.drilldown.filters import ItemFilter

# `share` and `points` are stored from 0 to 1 and shown times 100; `points` shows its sign.
Format = Literal["text", "share", "points", "coefficient", "number", "count", "p"]
# Unique in the report. It names files, a sheet and a LaTeX label.
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


class Cell(BaseModel):
    """Text, or a number with its interval, its n and the filter that lists its items.

    An undefined number has no `value`, and `text` gives the reason. With a `value`, `text` is a
    short interpretation, such as "fair". Build cells with `annotations.reports.cells`.
    """

    format: Format = "text"
    text: str = ""
    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int | None = None
    strong: bool = False
    items: ItemFilter | None = None


class Table(BaseModel):
    """Rows of cells under `columns`. The first `stubs` cells of a row are its headers."""

    kind: Literal["table"] = "table"
    key: Key
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    stubs: int = 1
    spanners: list[str] = []  # Optional group heading per column; equal neighbours are merged.
    note: str = ""
    folded: bool = False  # Collapsed on the page by default.
    free_text: bool = False  # It quotes annotators, so downloads include it only on request.


class Series(BaseModel):
    name: str
    cells: list[Cell]  # One per category.


class Figure(BaseModel):
    """Named series of cells over categories.

    `dots`: estimates with intervals, one row per category. `bars`: one bar chart per series.
    `heatmap`: one row per series and one column per category.
    """

    kind: Literal["figure"] = "figure"
    key: Key
    title: str
    chart: Literal["dots", "bars", "heatmap"]
    categories: list[str]
    series: list[Series]
    value_label: str
    category_label: str = ""
    whole: int = 0  # Annotators in the full heat map, if this one shows only a subset.
    note: str = ""
    folded: bool = False


Block = Annotated[Table | Figure, Field(discriminator="kind")]


class Section(BaseModel):
    key: str
    title: str
    paragraphs: list[str] = []
    blocks: list[Block] = []


class Report(BaseModel):
    title: str
    subtitle: str = ""
    # Short warnings, such as "Simulated judgements", repeated on every table and figure.
    marks: list[str] = []
    notices: list[str] = []  # One sentence per mark, then all other caveats.
    sections: list[Section]  # The first is the summary.
    results: dict[str, Any] = {}  # The contents of `results.json`.

    def iter_blocks(self) -> Iterator[Table | Figure]:
        """Yield the tables and figures of all sections, in order."""
        for section in self.sections:
            yield from section.blocks

    @property
    def section_keys(self) -> list[str]:
        return [section.key for section in self.sections]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.iter_blocks() if isinstance(block, Table)]

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.iter_blocks() if isinstance(block, Figure)]

    @property
    def has_free_text(self) -> bool:
        return any(table.free_text for table in self.tables)

    def drop_free_text(self) -> "Report":
        """Return a copy without the tables that quote free-text answers."""
        private = {table.key for table in self.tables if table.free_text}
        sections = [
            section.model_copy(
                update={"blocks": [b for b in section.blocks if b.key not in private]}
            )
            for section in self.sections
        ]
        return self.model_copy(update={"sections": sections})

    def find_block(self, key: str) -> Table | Figure | None:
        """Return the table or figure with `key`, or None."""
        return next((block for block in self.iter_blocks() if block.key == key), None)
