"""A study's outcomes: its protocol's, and the means of its custom Likert questions."""

from dataclasses import replace

import pandas as pd

from annotations.protocols.common.outcomes import Outcome, get_answer_column
from annotations.reports.data.study_data import QuestionInfo, StudyData


def list_outcomes(data: StudyData) -> list[Outcome]:
    """Return the outcomes of the study in `data`, the primary one first."""
    outcomes = data.protocol.list_outcomes()
    # In a ranking task, a custom question covers all systems' options at once. A rating
    # protocol lists the means of custom questions itself.
    if data.protocol.has_rankings or data.protocol.rates_outputs:
        return outcomes
    for question in data.info.questions:
        if question.custom and question.ordered:
            outcomes += _list_rating_outcomes(question, len(data.labels))
    return outcomes


def _list_rating_outcomes(question: QuestionInfo, system_count: int) -> list[Outcome]:
    """An unchanged target is not rated, so only the mean over shared targets is comparable."""

    def score_rating(judged: pd.DataFrame) -> pd.Series:
        return (judged[get_answer_column(question.key)].cat.codes + 1.0).replace(0, float("nan"))

    def score_shared_rating(judged: pd.DataFrame) -> pd.Series:
        rating = score_rating(judged)
        rated = judged.loc[rating.notna() & judged["lead"], ["target", "system"]].drop_duplicates()
        system_counts = judged["target"].map(rated["target"].value_counts())
        return rating.where(system_counts == rated["system"].nunique())

    title = f"Mean {question.key}"
    definition = f"mean rating from 1 to {len(question.scale)} on “{question.text}”"
    outcome = Outcome(f"own_{question.key}", title, definition, score_rating, format="number")
    if system_count < 2:
        return [outcome]
    return [
        replace(
            outcome,
            key=f"shared_{question.key}",
            definition=f"{definition}, over the targets on which all systems with ratings were "
            "rated",
            score=score_shared_rating,
            conditional=True,
        ),
        replace(
            outcome,
            title=f"{title} of own outputs",
            definition="the same over all the system’s rated outputs, so its targets differ by "
            "system",
            paired_targets=True,
        ),
    ]
