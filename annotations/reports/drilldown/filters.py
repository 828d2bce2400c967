"""Filters that select the items of a report cell, and the items page's query string."""

from typing import Literal
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, Field

View = Literal[
    "rejected",
    "disputed",
    "simpler_not_same",
    "unchanged",
    "changed",
    "wrongly_changed",
    "wrongly_unchanged",
    "differs",
    "beats",
    "both_changed",
]
Among = Literal["first_exposures", "with_excluded"]

VIEWS: dict[View, str] = {
    "rejected": "Rejected by all",
    "disputed": "Most disputed",
    "simpler_not_same": "Simpler, but not the same meaning",
    "unchanged": "Left unchanged",
    "changed": "Changed",
    "wrongly_changed": "Wrongly changed",
    "wrongly_unchanged": "Wrongly left unchanged",
    "beats": "Right where the other system is wrong",
    "differs": "Different from the other system",
    "both_changed": "Changed by the other system too",
}
AMONG: dict[Among, str] = {
    "first_exposures": "among first exposures",
    "with_excluded": "counting excluded annotators",
}


class ItemFilter(BaseModel):
    """A conjunction of conditions. The empty filter matches every item."""

    model_config = ConfigDict(frozen=True)

    item: int | None = Field(None, ge=1, lt=2**31)
    system: str | None = None
    other: str | None = None  # The second system, for the views that compare two.
    view: View | None = None
    outcome: str | None = None  # What "accepted" means; by default, the primary outcome.
    votes: int | None = Field(None, ge=0, lt=2**31)  # Exactly this many annotators accepted it.
    by: str | None = None  # A kind of band, such as "Ambiguity"...
    band: str | None = None  # ...and one of its bands.
    scored: str | None = None  # An outcome's key, or a statistic named in `drilldown.index`.
    judged: int | None = Field(None, ge=1, lt=2**31)  # Minimum judgements of the item.
    among: Among | None = None  # The judgements that `scored` and `judged` apply to.
    group: str | None = None  # The annotator group that they apply to.
    first: Literal["original", "output"] | None = None  # It was judged with this side first.
    position: int | None = Field(None, ge=1, lt=2**31)  # Rank among the system's candidates.
    question: str | None = None  # Some annotator of its item gave, to this question...
    answer: str | None = None  # ...this answer, relative to the output, or a range: “0-9”.
    annotator: str | None = None
    second_annotator: str | None = None
    cause: str | None = None
    tag: str | None = None

    def narrow(self, **conditions: object) -> "ItemFilter":
        """Return a copy with `conditions` set."""
        return self.model_copy(update=conditions)

    @property
    def query(self) -> str:
        return urlencode(self.model_dump(exclude_none=True))


ALL_ITEMS = ItemFilter()
JUDGED = ItemFilter(judged=1)
