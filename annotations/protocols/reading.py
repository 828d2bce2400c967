"""One version of each text is read against the clock, and then its questions are answered."""

from collections.abc import Iterator
from random import Random

from pydantic import Field

from annotations.protocols.base import Protocol
from annotations.protocols.common.content import ComprehensionItem, Content
from annotations.protocols.common.items import Case, ItemBuildConfig, NewItem, group_offers
from annotations.protocols.common.outcomes import Frame, Outcome, Scores
from annotations.protocols.common.questions import WrittenTask
from annotations.protocols.common.reading_answers import ACCURACY, QUESTION_PREFIX, READING_SECONDS
from annotations.protocols.common.scales import (
    LABELLED_POINTS,
    build_scale_spec,
    make_rating_scorer,
)
from annotations.protocols.common.settings import TaskSettings
from simplifier.errors import InputError
from simplifier.io.comprehension import EXAMPLE_CELL, list_question_cells, parse_question

MAX_QUESTION_COUNT = 20
# The mean word length, in characters, of a text of average ease for a simulated reader.
NEUTRAL_WORD_LENGTH = 5


def score_log_seconds(judged: Frame) -> Scores:
    """Return the natural logarithm of each reading time in `judged`."""
    return make_rating_scorer(READING_SECONDS)(judged).transform("log")


COMPREHENSION_ACCURACY = Outcome(
    ACCURACY,
    "Accuracy",
    "share of a text’s comprehension questions answered correctly, averaged over texts",
    make_rating_scorer(ACCURACY),
    per_target=True,
    vote="answered every question correctly",
)
LOG_READING_TIME = Outcome(
    "log_reading_time",
    "Log reading time",
    "mean natural logarithm of the seconds spent on a whole text, without time in a hidden tab",
    score_log_seconds,
    format="number",
    per_target=True,
    lower_is_better=True,
    is_logarithm=True,
)
EASE = Outcome(
    "ease",
    "Mean ease",
    f"mean rating from 1 (very hard) to {LABELLED_POINTS} (very easy)",
    make_rating_scorer("ease"),
    format="number",
    per_target=True,
    vote="rated ease above the midpoint",
    bounds=(1, LABELLED_POINTS),
)
OUTCOMES = [COMPREHENSION_ACCURACY, LOG_READING_TIME, EASE]


class ReadingSettings(TaskSettings):
    keep_text_visible: bool = Field(
        False,
        title="Keep the text visible beside its questions",
        description="Readers can then look answers up, which is not timed as reading.",
    )


class ReadingProtocol(Protocol[ReadingSettings]):
    name = "reading"
    summary = (
        "Does simplification help people read? They read one version of each text, timed, and "
        "answer the dataset’s comprehension questions."
    )
    task_description = (
        "read one version of each text, answered its comprehension questions and rated its ease"
    )
    item_description = "The originals were included and versions that read the same were merged"
    agreement_description = "Krippendorff’s interval alpha on the ease ratings"
    settings_class = ReadingSettings
    primary_outcomes = {outcome.key: outcome.title for outcome in OUTCOMES}
    questions = {"ease": build_scale_spec("ease", LABELLED_POINTS)}
    accepts_sentences = True
    measures_reading = True
    reserves_question_names = False

    @property
    def hides_text_after_reading(self) -> bool:
        return not self.settings.keep_text_visible

    def validate_settings(self) -> None:
        if self.settings.unit == "word":
            raise ValueError("a reading study shows whole texts, so its unit cannot be word")
        for own in self.settings.questions:
            if own.name in (ACCURACY, READING_SECONDS) or own.name.startswith(QUESTION_PREFIX):
                raise ValueError(f"a reading study exports a measure '{own.name}': choose another")
        super().validate_settings()

    def select_notes(self) -> list[str]:
        return ["hidden_text"] * self.hides_text_after_reading

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        if case.empty_runs:
            raise InputError(
                f"A system’s output for “{case.text[:60]}” is empty or failed, so it cannot be "
                "read. Retry it, upload a text for it, or leave that system out."
            )
        questions = _build_questions(case, list_question_cells(config.extras[case.sentence]))
        offers = case.list_versions(config.run_ids)
        unchanged = [offer for offer in offers if offer.run not in case.proposals]
        yield NewItem(case, _build_content(case.text, questions, is_original=True), {0: unchanged})
        changed = [offer for offer in offers if offer.run in case.proposals]
        for group in group_offers(changed, lambda offer: offer.proposal.text_key):
            yield NewItem(case, _build_content(group[0].proposal.text, questions), {0: group})

    def build_written_content(self, task: WrittenTask) -> Content:
        return _build_content(task.rewritten or task.sentence, [])

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        [text] = content["words"]
        word_length = len(text) / (text.count(" ") + 1) - 1
        return max(-1.5, min(1.5, NEUTRAL_WORD_LENGTH - word_length))

    def list_outcomes(self) -> list[Outcome]:
        return sorted(OUTCOMES, key=lambda outcome: outcome.key != self.primary_outcome)


def _build_content(
    text: str, questions: list[ComprehensionItem], is_original: bool = False
) -> Content:
    return Content(
        context=[],
        options=[[text, "", ""]],
        words=[text],
        has_original=is_original,
        comprehension=questions,
    )


def _build_questions(case: Case, cells: list[str]) -> list[ComprehensionItem]:
    """The options are sorted and then shuffled, so their order is independent of the file's."""
    if not 1 <= len(cells) <= MAX_QUESTION_COUNT:
        raise InputError(
            f"A reading study needs 1 to {MAX_QUESTION_COUNT} comprehension questions per text, "
            f"and “{case.text[:60]}” has {len(cells)}. Give the dataset the columns "
            f"“comprehension 1”, “comprehension 2” and so on, with cells such as: {EXAMPLE_CELL}"
        )
    questions = []
    for prompt, options, answer in map(parse_question, cells):
        shuffled = Random(f"{case.text}/{prompt}").sample(sorted(options), len(options))
        questions.append(
            ComprehensionItem(prompt=prompt, options=shuffled, answer=shuffled.index(answer))
        )
    return questions
