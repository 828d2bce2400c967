"""The rating sets that agreement is measured on: one per question, over unique items."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd

from annotations.protocols.common.outcomes import get_answer_column
from annotations.reports.data.study_data import QuestionInfo, StudyData
from annotations.reports.drilldown.filters import JUDGED, ItemFilter
from annotations.reports.report import Format
from annotations.statistics.agreement import (
    COEFFICIENT_NAMES,
    Agreement,
    leave_annotators_out,
    measure_agreement,
)
from annotations.statistics.comparisons import Comparison
from annotations.statistics.counts import Scale
from annotations.statistics.estimate import Estimate
from annotations.statistics.groups import compare_group_agreement, compare_group_coefficients
from annotations.statistics.rankings import SEMEVAL_KAPPA, measure_ranking_agreement
from annotations.statistics.tallies import Coefficient
from annotations.statistics.words import WORD_AGREEMENT

# The categories of the two-option wording, by the side shown first.
SCALES_BY_SIDE = {"output": ("not_simpler", "simpler"), "original": ("harder", "not_harder")}


PAIRED = ItemFilter(judged=2)
KEY_COLUMNS = ["item", "sentence", "annotator", "group"]


@dataclass(frozen=True)
class CategoricalRatings:
    """Answers on a scale. `judgements` has `item, sentence, annotator, group, answer`."""

    key: str
    title: str
    judgements: pd.DataFrame
    scale: Scale
    items: ItemFilter = JUDGED
    question: str | None = None  # The question's key, if the answers are a study's.

    format: ClassVar[Format] = "coefficient"

    @cached_property
    def agreement(self) -> Agreement:
        return measure_agreement(self.judgements, self.scale)

    @property
    def measure(self) -> str:
        return COEFFICIENT_NAMES[self.agreement.primary_key]

    @property
    def group_test_measure(self) -> str:
        return COEFFICIENT_NAMES["alpha_interval" if self.scale.is_averaged else "fleiss_kappa"]

    @property
    def primary(self) -> Estimate:
        return self.agreement.primary

    def leave_annotators_out(self) -> dict[Any, Estimate]:
        """Return the primary coefficient with each annotator omitted in turn."""
        return leave_annotators_out(self.judgements, self.scale, self.agreement.primary_key)

    def compare_groups(self) -> list[Comparison]:
        """Test the difference in agreement between each pair of annotator groups."""
        return compare_group_agreement(self.judgements, self.scale)


@dataclass(frozen=True)
class PairwiseRatings:
    """Rankings or typed words, which have no scale and are compared between pairs of annotators.

    `names` maps coefficient keys to titles. The last is the `primary` one: unlike Kendall's W, it
    does not depend on the number of annotators per item, so it is comparable between subsets.
    """

    key: str
    title: str
    judgements: pd.DataFrame
    names: dict[str, str]
    coefficient: Coefficient
    format: Format
    # Computes each coefficient on a subset of `judgements`.
    measure_rows: Callable[[pd.DataFrame], dict[str, Estimate]]
    note: str

    items: ClassVar[ItemFilter] = PAIRED

    @cached_property
    def overall(self) -> dict[str, Estimate]:
        return self.measure_rows(self.judgements)

    @property
    def measure(self) -> str:
        return list(self.names.values())[-1]

    group_test_measure = measure

    @property
    def primary(self) -> Estimate:
        return self.overall[list(self.names)[-1]]

    def leave_annotators_out(self) -> dict[Any, Estimate]:
        """Return the primary coefficient with each annotator omitted in turn."""
        return self.coefficient.leave_annotators_out(self.judgements)

    def compare_groups(self) -> list[Comparison]:
        """Test the difference in agreement between each pair of annotator groups."""
        return compare_group_coefficients(self.judgements, self.coefficient)


Ratings = CategoricalRatings | PairwiseRatings


def list_pairwise_ratings(data: StudyData, answers: pd.DataFrame) -> list[PairwiseRatings]:
    """Return the ratings of each ranking or word question, from `data` and `answers`."""
    return [
        _collect_rankings(data, q.key) if q.kind == "ranking" else _collect_words(answers, q.key)
        for q in data.info.questions
        if q.kind in ("ranking", "words")
    ]


def _collect_rankings(data: StudyData, question: str) -> PairwiseRatings:
    ranks, sentences = data.ranks, data.items.set_index("item")["sentence"]
    ranks = ranks.assign(sentence=ranks["item"].map(sentences), candidate=ranks["option"])
    return PairwiseRatings(
        question,
        "rankings",
        ranks[[*KEY_COLUMNS, "candidate", "rank"]],
        {"kendall_w": "Kendall’s W", "semeval_kappa": "SemEval-2012 pairwise kappa"},
        SEMEVAL_KAPPA,
        "coefficient",
        lambda rows: vars(measure_ranking_agreement(rows)),
        "Over n items, with 95% intervals. W is corrected for ties and averaged over items.",
    )


def _collect_words(answers: pd.DataFrame, question: str) -> PairwiseRatings:
    return PairwiseRatings(
        question,
        "suggestions",
        _select_answers(answers, question),
        {"observed": "Same word (%)"},
        WORD_AGREEMENT,
        "share",
        lambda rows: {"observed": WORD_AGREEMENT.measure(rows)},
        "Pairs of annotators who typed the same word, ignoring case, over n items.",
    )


def list_categorical_ratings(
    questions: list[QuestionInfo], answers: pd.DataFrame, averaged: Container[str]
) -> list[CategoricalRatings]:
    """Return the rating sets in `answers` for the choice `questions`.

    `averaged` has the keys of the questions whose answers are reported as means.
    """
    return [r for q in questions for r in _split_by_side(answers, q, q.key in averaged)]


def _select_answers(answers: pd.DataFrame, question: str) -> pd.DataFrame:
    answers = answers.rename(columns={get_answer_column(question): "answer"})
    return answers.loc[answers["answer"].notna(), [*KEY_COLUMNS, "first", "answer"]]


def _split_by_side(
    answers: pd.DataFrame, question: QuestionInfo, is_averaged: bool
) -> list[CategoricalRatings]:
    judgements = _select_answers(answers, question.key)
    if not question.within_order:
        scale = Scale(tuple(question.scale), question.ordered, is_averaged)
        return [
            CategoricalRatings(question.key, question.key, judgements, scale, question=question.key)
        ]
    return [
        CategoricalRatings(
            f"{question.key}_{side}_first",
            f"{question.key} ({side} first)",
            judgements[judgements["first"] == side],
            Scale(categories),
            JUDGED.narrow(first=side),
            question.key,
        )
        for side, categories in SCALES_BY_SIDE.items()
    ]
