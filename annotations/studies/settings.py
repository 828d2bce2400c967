"""A study's settings: the one model behind the page, the API and the study file."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    JsonValue,
    StringConstraints,
    Tag,
    field_validator,
    model_validator,
)

from annotations.protocols import ProtocolSettings
from annotations.protocols.common.questions import (
    ComprehensionQuestion,
    OwnQuestion,
    Prose,
    Settings,
    WrittenTask,
)
from annotations.studies.display import DisplaySettings
from simplifier.lang import parse_language_tag

LanguageTag = Annotated[str, AfterValidator(parse_language_tag)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]*$")]
Code = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]{1,40}$")]
Judgements = Annotated[int, Field(ge=1, le=1000)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]
Share = Annotated[float, Field(gt=0, le=1)]

DEFAULT_GROUP = "all"
MAX_ROWS = 30
PRESET_OR_LIST = Discriminator(lambda value: "own" if isinstance(value, list) else "preset")


class Allocation(StrEnum):
    """How a group's items are allocated to its seats. Values are display labels."""

    LATIN_SQUARE = "nobody sees a sentence twice (Latin square)"
    PANEL = "a small panel judges everything"
    SPACED_REPEATS = "repeats of a sentence are kept apart"


class Sampling(Settings):
    """Which targets are judged. The filters combine, in this order."""

    changed_by_all: bool = Field(False, description="Only targets that every system changed.")
    outputs_differ: bool = Field(False, description="Only targets with two different outputs.")
    per_band: Count | None = Field(None, description="Draw this many targets from each band.")
    band: Literal["frequency", "ambiguity"] = "frequency"
    targets: Count | None = Field(None, description="Draw at most this many targets in all.")


class Bands(Settings):
    ambiguity: tuple[float, float] = Field(
        (2, 3), description="Mean sense counts at which the medium and the high band start."
    )
    frequency: tuple[float, float, float] | None = Field(
        None,
        description="Low runs from the first edge to the second, high from there to the third. "
        "If left out, targets are split at their median.",
    )

    @field_validator("ambiguity", "frequency")
    @classmethod
    def validate_ascending(cls, edges: tuple[float, ...] | None) -> tuple[float, ...] | None:
        if edges and list(edges) != sorted(edges):
            raise ValueError("the edges must rise")
        return edges


class Exclusion(Settings):
    """When an annotator is excluded automatically. There is no rule on being slow, on purpose."""

    failed_checks: Count | None = Field(2, description="On failing this many attention checks.")
    min_seconds: float | None = Field(
        1, gt=0, le=3600, description="If the median time a task is below this."
    )
    same_answer_streak: int | None = Field(
        None, ge=3, le=1_000_000, description="On giving the same answers this often in a row."
    )
    flagged_share: Share | None = Field(
        0.5,
        description="On flagging this share of tasks without answering. While it is set, a check "
        "flagged without answers counts as failed.",
    )
    repeated_share: Share | None = Field(
        0.9,
        description="If this share of rankings have the same positions, or of typed words the "
        "same text. It does not apply to choices.",
    )

    def describe(self) -> str:
        rules = [
            (self.failed_checks, f"on failing {self.failed_checks} of the attention checks"),
            (self.min_seconds, f"with a median under {self.min_seconds or 0:g} seconds per task"),
            (self.same_answer_streak, f"on {self.same_answer_streak} same answers in a row"),
            (self.flagged_share, f"on flagging {self.flagged_share or 0:.0%} of tasks unanswered"),
            (
                self.repeated_share,
                f"if {self.repeated_share or 0:.0%} of any rankings or typed words are the same",
            ),
        ]
        return "; ".join(text for applies, text in rules if applies) or "by hand only"


class GroupSettings(Settings):
    """Annotators who get their own link and seats. What is left out comes from the study."""

    name: Name
    judgements_per_item: Judgements | None = None
    items_per_annotator: Count | None = None
    latin_square: bool | None = None
    annotators: Count | None = None
    exclusion: Exclusion | None = None


class GroupRules(Settings):
    """A group's settings, with the study's defaults filled in."""

    name: str
    judgements_per_item: int
    items_per_annotator: int | None
    annotators: int | None
    exclusion: Exclusion


class CompletionCodes(Settings):
    """Prolific's completion codes."""

    finished: Code
    no_consent: Code
    screened_out: Code

    @model_validator(mode="after")
    def validate_distinct(self) -> Self:
        if len({self.finished, self.no_consent, self.screened_out}) < 3:
            raise ValueError("the three completion codes must differ")
        return self


class Checks(Settings):
    """Hidden attention checks, on top of a seat's items."""

    # With two answers to choose from, 6 is the fewest of which 85% of random clickers fail 2.
    generated: int = Field(6, ge=0, le=20, description="How many per seat are made from the data.")
    written: list[WrittenTask] = Field([], max_length=20, description="Every seat gets these.")


class StudySettings(ProtocolSettings):
    name: Name
    pilot: bool = Field(False, description="Only a pilot can be filled by simulated annotators.")
    seed: int = Field(1, ge=0, lt=2**31)

    sampling: Sampling = Sampling()
    bands: Bands = Bands()

    judgements_per_item: Judgements = 3
    items_per_annotator: Count | None = Field(
        None, description="At most this many. If left out, there is no limit."
    )
    latin_square: bool | None = Field(
        None,
        description="Nobody sees a sentence twice. On by default, except in validation, which "
        "shows the original anyway. With `false` and no items_per_annotator, a small panel judges "
        "everything.",
    )
    annotators: Count | None = Field(None, description="How many you have, if that is limited.")
    groups: list[GroupSettings] = Field([], max_length=20)
    seconds_per_task: float | None = Field(None, gt=0, le=3600, description="For the estimate.")
    hourly_rate: float = Field(12, ge=0, le=1_000_000, description="For the estimate.")

    recruitment: Literal["personal", "open", "prolific"] = "personal"
    completion_codes: CompletionCodes | None = None
    lease_minutes: int | None = Field(
        None,
        ge=5,
        le=525_600,
        description="An idle seat's remaining tasks go to someone else after this long. By "
        "default 30 minutes, or two weeks with personal links.",
    )
    interface_language: LanguageTag | None = Field(
        None,
        description="The BCP 47 tag of the annotator's pages. By default the dataset's language if "
        "there is built-in wording in it, else English.",
    )
    wording: dict[str, JsonValue] = Field(
        {}, description="Replaces built-in phrases. `lexeval wording` prints them, with their keys."
    )
    display: DisplaySettings = DisplaySettings()
    consent: Prose | None = None
    background: list[OwnQuestion] = Field([], max_length=30)
    comprehension: Annotated[
        Annotated[bool, Tag("preset")] | Annotated[list[ComprehensionQuestion], Tag("own")],
        PRESET_OR_LIST,
    ] = Field(False, description="`true` for the protocol's own question, or a list of yours.")
    practice: Annotated[
        Annotated[bool, Tag("preset")] | Annotated[list[WrittenTask], Tag("own")], PRESET_OR_LIST
    ] = Field(False, description="`true` for the protocol's own tasks, or a list of yours.")
    checks: Checks = Checks()
    exclusion: Exclusion = Exclusion()

    @model_validator(mode="after")
    def validate_consistency(self) -> Self:
        if self.recruitment == "prolific" and not self.completion_codes:
            raise ValueError("Prolific needs completion_codes: finished, no_consent, screened_out")
        for field in ("comprehension", "practice"):
            if isinstance(entries := getattr(self, field), list) and len(entries) > MAX_ROWS:
                raise ValueError(f"{field} takes at most {MAX_ROWS} entries")
        for field in ("groups", "questions", "background"):
            names = [entry.name for entry in getattr(self, field)]
            if len(set(names)) < len(names):
                raise ValueError(f"two {field} have the same name")
        if any(question.type == "slider" for question in self.background):
            raise ValueError("a background question cannot be a slider: use a Likert scale")
        if self.build_protocol().measures_reading and any(
            allocation != Allocation.LATIN_SQUARE for allocation in self.list_allocations().values()
        ):
            raise ValueError("nobody may read a text twice, so a reading study needs latin_square")
        return self

    @property
    def is_crowd(self) -> bool:
        return self.recruitment != "personal"

    @property
    def uses_two_way_test(self) -> bool:
        """Whether annotators are a sample, as a crowd is. Readers always stand for a population."""
        return self.is_crowd or self.build_protocol().measures_reading

    @property
    def idle_minutes(self) -> int:
        """The lease duration: `lease_minutes`, or the default for the recruitment mode."""
        return self.lease_minutes or (30 if self.is_crowd else 14 * 24 * 60)

    def get_allocation(self, rules: GroupRules) -> Allocation:
        """The group's `latin_square` overrides the study's, which overrides the protocol's."""
        overrides = [group.latin_square for group in self.groups if group.name == rules.name]
        values = [*overrides, self.latin_square, self.build_protocol().default_latin_square]
        if next(value for value in values if value is not None):
            return Allocation.LATIN_SQUARE
        return Allocation.SPACED_REPEATS if rules.items_per_annotator else Allocation.PANEL

    def list_allocations(self) -> dict[str, Allocation]:
        """Return each group's allocation, by group name."""
        return {rules.name: self.get_allocation(rules) for rules in self.list_groups()}

    def list_groups(self) -> list[GroupRules]:
        """Return the rules of each group, or of the single default group."""
        shared = {field: getattr(self, field) for field in GroupRules.model_fields}
        return [
            GroupRules(**shared | {k: v for k, v in group if k in shared and v is not None})
            for group in self.groups or [GroupSettings(name=DEFAULT_GROUP)]
        ]
