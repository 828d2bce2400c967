"""The interface through which all other packages use a protocol."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from annotations.protocols.common.checks import CheckBuilder
from annotations.protocols.common.content import Content, build_target_content
from annotations.protocols.common.gold import GoldMethod
from annotations.protocols.common.items import Case, ItemBuildConfig, NewItem
from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.common.questions import OwnQuestion, Question, WrittenTask
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.common.written import find_target_span

SettingsType = TypeVar("SettingsType", bound=TaskSettings)


class Protocol(ABC, Generic[SettingsType]):
    """One kind of annotation task, configured with a study's `settings`."""

    name: ClassVar[str]
    # For the study form: the research question that it answers, then what annotators do.
    summary: ClassVar[str]
    # For the methods text. They complete "3 annotators ...", "..., which gave 40 items" and
    # "Agreement was measured with ...".
    task_description: ClassVar[str]
    item_description: ClassVar[str]
    agreement_description: ClassVar[str] = "Fleiss’ kappa, Krippendorff’s alpha and Gwet’s AC1"

    # The fields that this class adds to `TaskSettings` are the protocol's own settings.
    settings_class: ClassVar[type[TaskSettings]] = TaskSettings
    # Form labels by value of `primary_outcome`. The first is the default.
    primary_outcomes: ClassVar[Mapping[str, str]] = {}
    # `Question` fields other than text, by the question's key in the wording files.
    questions: ClassVar[Mapping[str, Mapping[str, Any]]]
    # Kinds of generated attention check. No single answer may pass all of them.
    check_builders: Sequence[CheckBuilder] = ()
    gold_method: ClassVar[GoldMethod | None] = None
    # The rating whose mean per target is exported as complexity gold.
    complexity_question: ClassVar[str | None] = None

    # Whether `unit: sentence` is allowed.
    accepts_sentences: ClassVar[bool] = False
    # Whether `candidates_per_system` applies.
    pools_candidates: ClassVar[bool] = False
    # If false, items are built from targets alone, and systems are scored against the answers.
    requires_systems: ClassVar[bool] = True
    # Whether a task shows the original and one output, in counterbalanced order.
    has_two_sides: ClassVar[bool] = False
    # Whether one answer per target scores all systems, which the power simulation must model.
    has_one_answer_per_target: ClassVar[bool] = False
    # Whether every output, changed or not, is rated on numeric scales beside its labelled source.
    # `list_outcomes` then includes the means of own questions, which may be sliders.
    rates_outputs: ClassVar[bool] = False
    # Whether a task is one version of a whole text, the original included, whose reading is timed
    # and followed by `Content.comprehension`. Nobody may then see two versions of a text.
    measures_reading: ClassVar[bool] = False
    # Whether no study may give an own question the name of one of `questions`.
    reserves_question_names: ClassVar[bool] = True
    default_latin_square: ClassVar[bool] = True

    def __init__(self, settings: SettingsType) -> None:
        self.settings = settings

    @property
    def primary_outcome(self) -> str | None:
        """The key of the outcome that decides verdicts."""
        return self.settings.primary_outcome or next(iter(self.list_primary_outcomes()), None)

    @property
    def rates_side_by_side(self) -> bool:
        """Whether a task holds several outputs, each rated by itself. Reports make each an item."""
        return False

    @property
    def has_rankings(self) -> bool:
        """Whether an item holds several systems' outputs, which one answer ranks."""
        return any(question["type"] == "ranking" for question in self.questions.values())

    @property
    def ranks_original(self) -> bool:
        """Whether the original is ranked like a system."""
        return False

    @property
    def scores_original(self) -> bool:
        """Whether the original is estimated and compared like a system."""
        return self.ranks_original or self.measures_reading

    @property
    def credits_unchanged(self) -> bool:
        """Whether an output that equals its source is credited with an item, like any other."""
        return self.rates_outputs or self.measures_reading

    @property
    def hides_text_after_reading(self) -> bool:
        """Whether a task's text is hidden before its questions appear."""
        return False

    @property
    def yields_gold(self) -> bool:
        """Whether the judgements can be turned into gold substitutes."""
        return self.gold_method is not None and self.settings.unit != "sentence"

    def list_primary_outcomes(self) -> list[str]:
        """Return the valid values of `primary_outcome`, the default first."""
        return list(self.primary_outcomes)

    def validate_settings(self) -> None:
        """Raise ValueError if the settings are invalid for this protocol."""
        choices = self.list_primary_outcomes()
        if self.settings.primary_outcome not in (None, *choices):
            listed = ", ".join(choices) or "none"
            raise ValueError(f"the primary outcomes of {self.name} are: {listed}")
        for own in self.settings.questions:
            if own.type == "slider" and not self.rates_outputs:
                raise ValueError(f"'{own.name}' is a slider, which only a rating study can ask")

    def build_own_question(self, own: OwnQuestion) -> Question:
        """Return the researcher's question `own` as this protocol asks it."""
        return own.build()

    def select_questions(self) -> dict[str, Mapping[str, Any]]:
        """Return the entries of `questions` that the settings ask for, in order."""
        return dict(self.questions)

    def select_notes(self) -> list[str]:
        """Return the keys of the wording files' `notes` that follow the instructions."""
        return []

    @abstractmethod
    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        """Yield the items for `case`. Outputs with the same text share one."""

    def build_written_content(self, task: WrittenTask) -> Content:
        """Return content for `task` in the shape of the real items, so that it blends in."""
        return build_target_content(task.sentence, *find_target_span(task))

    def get_first_side(self, order: Sequence[int]) -> str:
        """Return what `order` shows first: "original", "output", or "" without a comparison."""
        return ""

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        """Return the mean latent score of simulated answers to `question` about `content`.

        `gold` is the target's case-folded gold substitutes, best first, or None without any.
        """
        return 0

    @abstractmethod
    def list_outcomes(self) -> list[Outcome]:
        """Return the reported outcomes. The first is primary, and covers all sampled targets."""

    def list_side_effect_outcomes(self) -> list[Outcome]:
        """Return the outcomes to compare between the two orders of a pair."""
        return []

    def get_pilot_outcome(self) -> Outcome:
        """Return the outcome from whose scores a pilot's variance components are estimated."""
        return self.list_outcomes()[0]
