"""Everything that a report is computed from: plain frames and metadata, with no Django."""

from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel

from annotations.protocols.base import Protocol
from annotations.studies.settings import Allocation
from simplifier.metrics.resampling import Tally

# In a ranking or reading study the original is scored like a system, under this name.
ORIGINAL = "(original)"
# The columns that `judgements` and `ranks` share.
META_COLUMNS = ["item", "annotator", "group", "first_exposure", "seconds"]
AUTOMATIC_SCORES = ["ACC@1", "ACC@1@Top1", "MAP@3", "Potential@3"]


class QuestionInfo(BaseModel):
    key: str
    kind: Literal["choice", "ranking", "words", "text", "number"]
    text: str = ""
    scale: list[str] = []  # Of a choice: the answers relative to the output, lowest first.
    ordered: bool = False
    labels: list[str] = []  # The answers as annotators read them.
    custom: bool = False  # Added by the researcher, not by the protocol.
    within_order: bool = False  # Its answers cannot be compared across the two orders.


class SystemInfo(BaseModel):
    label: str
    system: str  # Its name in the registry, "gold" or "upload".
    options: dict[str, Any] = {}
    resources: list[dict[str, Any]] = []  # Each with a name, a version and a checksum.
    stand_ins: list[str] = []
    notes: list[str] = []


class StudyInfo(BaseModel):
    name: str
    language: str
    protocol: str
    questions: list[QuestionInfo]
    systems: list[SystemInfo]
    interface_language: str = ""
    dataset: str = ""
    seed: int = 0
    crowd: bool = False  # Verdicts and intervals then come from the two-way variance.
    two_option: bool = False  # Simplicity was asked as LexSiS did: "the first is simpler"?
    simulated: bool = False
    planned: int = 0  # Tasks on real items in the plan.
    flagged: int = 0  # Of those, the ones answered only by flagging the item as broken.
    seats: int = 0
    checks_per_seat: tuple[int, int] = (0, 0)  # The minimum and maximum in the plan.
    excluded: int = 0  # Annotators.
    exclusion: str = ""  # The rules, in words.
    groups: list[str] = []
    allocations: dict[str, Allocation] = {}  # By group name.
    sampling: str = ""  # The sampling filters in words; empty if every target was taken.
    eligible: int = 0  # Targets before sampling.
    frequency_source: str = ""
    google_books: bool = False
    settings: dict[str, Any] = {}  # As in the study file.


@dataclass(frozen=True)
class StudyData:
    """A study as tables. Ids count from 1, and mean the same in every installation.

    targets: every sampled target, changed or not. A whole sentence counts as one, with no `word`.
        `target, sentence, document, text, word, start, pos, senses, frequency, gold, pk`; `senses`
        is the mean of the two sense counts; it and `frequency` may be NaN; `gold` is a list.
    extras: the dataset's extra columns as text, a row a target, in the order of `targets`.
    outputs: a row for every target and system. `target, system, changed, edited, words_changed,
        reading, candidates, causes`, and the `AUTOMATIC_SCORES`, NaN without gold. `reading` is
        0 if unchanged, and equal where two outputs read the same; `candidates` (ranked) is a list,
        and `causes` is the keys that the trace suggests, separated by spaces.
    items: real items only. `item, target, sentence, shown, options, has_original, pk`; `shown` is
        the substitute or rewritten sentence; `options` lists the words or sentences compared, the
        original first if it is among them. `settled` is the experts' decision, if there is one.
    credits: `item, target, sentence, system, substitute, position, option`; `position` is the
        substitute's rank among the system's candidates, from 1; `option` indexes `options`.
    judgements: a row for each question, other than a ranking, of each judgement that counts.
        `item, annotator, group, question, answer, raw, first, first_exposure, seconds`. `answer` is
        text, relative to the output; `first` is `original` or `output` in pairs, else empty.
    ranks: ranking answers, a row an option. `item, annotator, group, option, candidate, rank,
        start, first_exposure, seconds`; rank 1 is the simplest and ties share a rank; `start` is
        the option's position when first shown, from 1.
    with_excluded: the judgements and ranks that would count if nobody were excluded, or None if
        nobody is.
    sentence_scores: each system's sentence scores by name, a row for each of `targets`. Empty
        unless whole sentences are judged, and have references or uploaded scores.
    """

    info: StudyInfo
    protocol: Protocol[Any]
    targets: pd.DataFrame
    extras: pd.DataFrame
    outputs: pd.DataFrame
    items: pd.DataFrame
    credits: pd.DataFrame
    judgements: pd.DataFrame
    ranks: pd.DataFrame
    with_excluded: tuple[pd.DataFrame, pd.DataFrame] | None = None
    sentence_scores: dict[str, dict[str, Tally]] = field(default_factory=dict)

    @property
    def labels(self) -> list[str]:
        return [system.label for system in self.info.systems]

    def select_answers(self, question: str) -> pd.DataFrame:
        """Return the rows of `judgements` for `question`."""
        return self.judgements[self.judgements["question"] == question]
