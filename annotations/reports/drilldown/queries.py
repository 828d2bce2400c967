"""Lists the items of a report cell, each with every system's output, votes and traces."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from annotations.reports.cache import ReportState
from annotations.reports.data.causes import CAUSES
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.index import find_judged_items
from annotations.reports.drilldown.output_rows import ENTRY_KEY, filter_index, list_vote_keys
from annotations.reports.drilldown.reviews import ReviewKey, filter_reviews, list_tags
from annotations.reports.models import Review
from annotations.runs.models import Output
from annotations.studies.models import SampledTarget

Row = dict[Any, Any]


@dataclass(frozen=True)
class SystemOutput:
    system: str
    matches: bool  # False for an output that is shown only for comparison.
    item: int | None
    changed: bool
    substitute: str
    position: int
    accepted: int
    judgements: int
    mean_rank: float | None
    answers: list[str]
    causes: list[str]
    tags: list[str]
    note: str
    candidates: list[str]
    traces: list[dict[str, Any]]


@dataclass(frozen=True)
class ReportEntry:
    """A target, with the output that matched the filter and the other systems' outputs."""

    target: int
    item: int | None
    before: str
    word: str
    after: str
    gold: list[str]
    lexicon: dict[str, Any]
    answers: list[str]  # The answers to the item itself.
    outputs: list[SystemOutput]


class ReportEntries:
    """A lazy sequence of the entries that match a filter, worst first. Slicing runs the queries."""

    def __init__(self, state: ReportState, criteria: ItemFilter) -> None:
        self.study, self.index = state.study, state.read_index()
        self.vote = criteria.outcome or list_vote_keys(self.index)[0]
        self.matching = _apply_filter(state, self.index, criteria)
        self.keys = self.matching.drop_duplicates(ENTRY_KEY)

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, page: slice) -> list[ReportEntry]:
        keys = self.keys.iloc[page]
        sampled = SampledTarget.objects.select_related("sentence", "target")
        targets = sampled.in_bulk(keys["target_pk"].tolist())
        sentences = [target.sentence_id for target in targets.values()]
        outputs = Output.objects.filter(run__studies=self.study, sentence__in=sentences)
        grouped = defaultdict(list)
        for output in outputs.select_related("run"):
            grouped[output.sentence_id].append(output)
        stored = filter_reviews(self.study).filter(target__in=list(targets)).select_related("run")
        reviews = {(r.target_id, r.run.label, r.position): r for r in stored}
        rows = self._read_rows(keys["target"])
        return [
            self._build_entry(key, targets[key["target_pk"]], rows[key["target"]], grouped, reviews)
            for key in self._drop_masks(keys).to_dict("records")
        ]

    def _drop_masks(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.loc[:, ~rows.columns.str.startswith(("band:", "scored:"))]

    def _read_rows(self, targets: pd.Series) -> dict[int, list[Row]]:
        """Return all systems' rows for each of `targets`. `met` marks the filter's matches."""
        related = self.index[self.index["target"].isin(targets) & (self.index["system"] != "")]
        related = self._drop_masks(related).assign(met=related.index.isin(self.matching.index))
        rows = defaultdict(list)
        for row in related.to_dict("records"):
            rows[row["target"]].append(row)
        return rows

    def _build_entry(
        self,
        key: Row,
        sampled: SampledTarget,
        rows: list[Row],
        grouped: dict[int, list[Output]],
        reviews: dict[ReviewKey, Review],
    ) -> ReportEntry:
        rows = [
            row | {"matches": row["met"] and all(row[c] == key[c] for c in ENTRY_KEY)}
            for row in rows
        ]
        visible = [row for row in rows if row["lead"] or row["matches"]]
        outputs = [
            o for o in grouped[sampled.sentence_id] if sampled.target_id in (None, o.target_id)
        ]
        text, target = sampled.sentence.text, sampled.target
        start, end = (target.start, target.end) if target else (len(text), len(text))
        return ReportEntry(
            target=sampled.pk,
            item=key["item"] or None,
            before=text[:start],
            word=text[start:end],
            after=text[end:],
            gold=[entry["text"] for entry in target.gold] if target else [],
            lexicon=target.profile if target else {},
            answers=key["answers"].splitlines(),
            outputs=[
                self._build_output(
                    row, outputs, reviews.get((sampled.pk, row["system"], row["position"]))
                )
                for row in sorted(visible, key=lambda row: not row["matches"])
            ],
        )

    def _build_output(
        self, row: Row, outputs: Sequence[Output], review: Review | None
    ) -> SystemOutput:
        matches = [output for output in outputs if output.run.label == row["system"]]
        return SystemOutput(
            system=row["system"],
            matches=row["matches"],
            item=row["item"] or None,
            changed=row["changed"],
            substitute=row["substitute"],
            position=row["position"],
            accepted=row[f"yes:{self.vote}"] * row["votable"],
            judgements=row[f"n:{self.vote}"] * row["votable"],
            mean_rank=None if pd.isna(row.get("rank")) else row["rank"],
            answers=row["answers"].splitlines(),
            causes=[CAUSES[cause] for cause in row["causes"].split()],
            tags=review.tags if review else [],
            note=review.note if review else "",
            candidates=matches[0].candidates if len(matches) == 1 else [],
            traces=[output.trace for output in matches if output.trace],
        )

    def list_bands(self) -> list[tuple[str, str]]:
        """Return the (banding name, band) pairs of the index."""
        columns = [name for name in self.index if name.startswith("band:")]
        return [
            (name.removeprefix("band:"), band)
            for name in columns
            for band in sorted(self.index[name].cat.categories)
        ]

    def list_systems(self) -> list[str]:
        """Return the system labels of the index."""
        return [label for label in self.index["system"].unique() if label not in ("", ORIGINAL)]


def _apply_filter(state: ReportState, index: pd.DataFrame, criteria: ItemFilter) -> pd.DataFrame:
    rows = filter_index(index, criteria)
    # A statistic's mask column already accounts for its subset of judgements.
    subset = (criteria.among or criteria.group) and not criteria.scored
    annotators = criteria.annotator or criteria.second_annotator
    answer = criteria.question or criteria.answer
    if subset or annotators or answer or criteria.judged or criteria.first:
        rows = rows[rows["item"].isin(find_judged_items(state.read_judges(), criteria))]
    if criteria.tag:
        tagged = [key for tag, key in list_tags(state.study) if tag == criteria.tag]
        keys = pd.MultiIndex.from_frame(rows[["target_pk", "system", "position"]])
        rows = rows[keys.isin(tagged)] if tagged else rows.iloc[:0]
    return rows
