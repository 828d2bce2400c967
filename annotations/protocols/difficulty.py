"""Given targets rated for complexity on five points, in context, as in CompLex and MLSP 2024."""

from collections.abc import Iterator
from dataclasses import replace

from annotations.protocols.base import Protocol
from annotations.protocols.common.checks import Check, CheckBuilder, CheckPool
from annotations.protocols.common.content import Content, build_target_content
from annotations.protocols.common.items import Case, ItemBuildConfig, NewItem
from annotations.protocols.common.outcomes import Frame, Outcome, Scores
from annotations.protocols.common.scales import (
    LABELLED_POINTS,
    build_scale_spec,
    make_rating_scorer,
)
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.complexity import (
    DECISION,
    build_common_word_check,
    build_rare_word_check,
)

QUESTION = "difficulty"
NEUTRAL = (LABELLED_POINTS + 1) / 2
score_rating = make_rating_scorer(QUESTION)


def _score_difficult(judged: Frame) -> Scores:
    ratings = score_rating(judged)
    return (ratings > NEUTRAL).astype(float).where(ratings.notna())


def _score_decision(judged: Frame) -> Scores:
    is_difficult = _score_difficult(judged)
    return is_difficult.where(judged["changed"], 1 - is_difficult)


CORRECT_DECISIONS = replace(
    DECISION,
    definition="replaced a word rated difficult or very difficult, or left alone one that was "
    "not, over all sampled targets",
    score=_score_decision,
)
DIFFICULT = Outcome(
    "difficult",
    "Share rated difficult",
    "share of ratings that call a word that the system replaced difficult or very difficult",
    _score_difficult,
    vote="rated the word difficult",
)


def _adapt_check(build: CheckBuilder, region: str) -> CheckBuilder:
    """Return a builder of the content of `build`, which an answer in `region` passes."""

    def build_check(case: Case, pool: CheckPool) -> Check | None:
        check = build(case, pool)
        return check and (check[0], {QUESTION: [region]})

    return build_check


class DifficultyProtocol(Protocol[TaskSettings]):
    name = "difficulty"
    summary = (
        "How hard is each word? "
        "Annotators rate targets on five points, as in CompLex. It needs no system."
    )
    task_description = "rated the complexity of each target in context on five points"
    item_description = "Each target was shown without any system’s output"
    agreement_description = "Krippendorff’s interval alpha and the one-way intraclass correlation"
    questions = {QUESTION: build_scale_spec(QUESTION, LABELLED_POINTS)}
    check_builders = (
        _adapt_check(build_common_word_check, "low"),
        _adapt_check(build_rare_word_check, "not_low"),
    )
    complexity_question = QUESTION
    requires_systems = False
    reserves_question_names = False
    has_one_answer_per_target = True

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        yield NewItem(case, build_target_content(case.text, case.start, case.end), {})

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        return 0.3 * (len(content["context"][1]) - 9) if question == QUESTION else 0

    def list_outcomes(self) -> list[Outcome]:
        return [CORRECT_DECISIONS, DIFFICULT]

    def get_pilot_outcome(self) -> Outcome:
        return DIFFICULT
