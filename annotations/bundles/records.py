"""The database rows that a bundle holds in `data/`, from which an import rebuilds the study.

Only the fields named here are exported: no token, secret, Prolific id or timestamp. Each file is
JSON Lines: the column names, then one array per row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet

from annotations.datasets.models import Sentence, Target
from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.reports.models import Review
from annotations.runs.models import Output, Run
from annotations.studies.models import (
    Credit,
    Group,
    Item,
    SampledTarget,
    Seat,
    Settlement,
    Study,
    Task,
)

# In format 1, `latin_square` applies only to groups with `items_per_annotator`.
FORMAT = 2
MANIFEST = "data/study.json"


@dataclass(frozen=True)
class RowSpec:
    """The exported fields of one model, and the filter that selects a study's rows."""

    name: str
    model: type[Model]
    fields: str  # Separated by spaces. A foreign key holds the `id` of a row in an earlier file.
    select: Callable[[Study], Q]
    optional: str = ""  # Those of `fields` that older bundles lack. They take the model's default.

    @property
    def path(self) -> str:
        return f"data/{self.name}.jsonl"

    @property
    def columns(self) -> list[str]:
        return ["id", *self.fields.split()]

    def get_rows(self, study: Study) -> QuerySet[Any]:
        """Return the rows of `study`, ordered by primary key."""
        return self.model._default_manager.filter(self.select(study)).order_by("pk")


def _match_sentences(study: Study, field: str = "sentence") -> Q:
    """Match `field` to the sentences that `study` sampled or built checks from."""
    sampled = study.sample.values("sentence")
    in_items = study.items.filter(sentence__isnull=False).values("sentence")
    return Q(**{f"{field}__in": sampled}) | Q(**{f"{field}__in": in_items})


ROW_SPECS = [
    RowSpec(
        "sentences",
        Sentence,
        "document text extra references",
        lambda s: _match_sentences(s, "pk"),
        optional="references",
    ),
    RowSpec(
        "targets",
        Target,
        "sentence start end text listed given gold rejected extra profile",
        _match_sentences,
    ),
    RowSpec("runs", Run, "label system options rank_only provenance", lambda s: Q(studies=s)),
    RowSpec(
        "outputs",
        Output,
        "run sentence target candidates substitute text trace error corrected scores",
        lambda s: Q(run__studies=s) & _match_sentences(s),
        optional="scores",
    ),
    RowSpec("sample", SampledTarget, "sentence target", lambda s: Q(study=s)),
    RowSpec("items", Item, "kind sentence target content expected feedback", lambda s: Q(study=s)),
    RowSpec(
        "credits",
        Credit,
        "item run output substitute position option edited",
        lambda s: Q(item__study=s),
    ),
    RowSpec("settlements", Settlement, "item accepted", lambda s: Q(item__study=s)),
    RowSpec("groups", Group, "name rules", lambda s: Q(study=s)),
    RowSpec("seats", Seat, "group number", lambda s: Q(study=s)),
    RowSpec("tasks", Task, "seat position item order", lambda s: Q(seat__study=s)),
    RowSpec(
        "annotators",
        Annotator,
        "group seat pseudonym status excluded reviewed simulated background",
        lambda s: Q(study=s),
    ),
    RowSpec("assignments", Assignment, "annotator task position", lambda s: Q(annotator__study=s)),
    RowSpec(
        "judgements",
        Judgement,
        "assignment revision answers order milliseconds flag display",
        lambda s: Q(assignment__annotator__study=s),
        optional="display",
    ),
    RowSpec(
        "reviews",
        Review,
        "target run tags note position",
        lambda s: Q(target__study=s),
        optional="position",
    ),
]
