"""A target's candidates, or a sentence's versions, ordered by simplicity, as in FrenLyS."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from annotations.protocols.base import Protocol
from annotations.protocols.common.content import (
    GAP,
    MAX_OPTIONS,
    Content,
    build_cloze,
    build_comparison,
    build_target_content,
)
from annotations.protocols.common.gold import GoldMethod, JudgedItem, TargetGold, rank_densely
from annotations.protocols.common.items import (
    DEFAULT_POOL_DEPTH,
    Case,
    ItemBuildConfig,
    NewItem,
    Offer,
    group_offers,
)
from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.common.questions import WrittenTask
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.common.written import find_target_span, make_task_error
from simplifier.errors import InputError
from simplifier.io import GoldSubstitute
from simplifier.substitution import Replacement, substitute
from simplifier.text import make_word_key

RANK = Outcome(
    "rank",
    "Mean rank",
    "place of the system’s first candidate, where 1 is the simplest and ties share their places",
    lambda judged: judged["rank"],
    format="number",
    lower_is_better=True,
)
# Without the original, a plain mean rank would reward a system for skipping hard targets.
RANK_OF_ALL = replace(
    RANK,
    key="rank_of_all_targets",
    title="Mean rank over all targets",
    definition="a system that left a target unchanged comes after all its candidates, and a "
    "candidate with no rival comes first",
    per_target=True,
    score_unjudged=lambda outputs: (outputs["options"] + 1.0).mask(outputs["changed"], 1),
)
BEATS_ORIGINAL = Outcome(
    "simpler",
    "Simpler than the original",
    "ranked above the original, over all sampled targets; an unchanged target is a failure",
    lambda judged: (judged["rank"] < judged["original_rank"]).astype(float),
    per_target=True,
    vote="ranked the output above the original",
)
SIMPLEST = Outcome(
    "simplest",
    "Ranked simplest",
    "share of rankings with nothing above the system’s first candidate",
    lambda judged: (judged["rank"] == judged["best_rank"]).astype(float),
    vote="ranked the output simplest",
)
# Not reported. The power simulation models a ranking's variance on a binary scale.
ABOVE_MIDDLE = Outcome(
    "above_middle",
    "Above the middle rank",
    "share of rankings with the system’s first candidate in the simpler half",
    lambda judged: (judged["rank"] < judged["middle_rank"]).astype(float),
)


def _tally_ranks(items: Sequence[JudgedItem]) -> TargetGold:
    """Order the candidates by mean midrank, with ties kept (Specia, Jauhar and Mihalcea 2012)."""
    [item] = items
    midranks = [
        [sum(other < rank for other in ranks) + (ranks.count(rank) + 1) / 2 for rank in ranks]
        for ranks in item.answers.values()
    ]
    # Every annotator ranks all options, so sums are in the same order as means.
    sums = list(zip(item.content["words"], map(sum, zip(*midranks, strict=True)), strict=False))
    dense_ranks = rank_densely(dict(sums[item.content["has_original"] :]))
    return TargetGold([GoldSubstitute(word, 1, rank) for word, rank in dense_ranks.items()])


def _rewrite_sentence(case: Case, offer: Offer, language: str) -> str:
    if make_word_key(offer.word) == make_word_key(offer.proposal.substitute):
        return offer.proposal.text
    return substitute(case.text, [Replacement(case.start, case.end, offer.word)], language).text


class RankingSettings(TaskSettings):
    ties: bool = Field(False, title="Allow ties")
    rank_original: bool = Field(
        True, title="Rank the original too", description="It is hidden among the candidates."
    )


class RankingProtocol(Protocol[RankingSettings]):
    name = "ranking"
    summary = "Which output or candidate is simplest? Annotators drag them into order."
    task_description = "ranked the candidates by simplicity, from balanced starting orders"
    item_description = "The systems’ candidates for each target were ranked together"
    agreement_description = "Kendall’s W with ties and the pairwise kappa of SemEval-2012"
    settings_class = RankingSettings
    primary_outcomes = {"rank": RANK.title}
    questions = {"ranking": {"name": "ranking", "type": "ranking"}}
    gold_method = GoldMethod(
        "ranking",
        _tally_ranks,
        "Candidates are in order of their mean rank, simplest first, with ties kept. A ranking "
        "does not say that they fit the sentence: validate them first.",
        only_orders=True,
    )
    accepts_sentences = True
    pools_candidates = True

    @property
    def ranks_original(self) -> bool:
        return self.settings.rank_original

    def select_questions(self) -> dict[str, Mapping[str, Any]]:
        return {key: {**spec, "ties": self.settings.ties} for key, spec in self.questions.items()}

    def select_notes(self) -> list[str]:
        return ["ties" if self.settings.ties else "no_ties"]

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        default_depth = DEFAULT_POOL_DEPTH if len(config.run_ids) == 1 else 1
        depth = self.settings.candidates_per_system or default_depth
        candidates = case.list_candidates(depth, make_word_key)
        groups = group_offers(candidates, lambda offer: make_word_key(offer.word))
        has_original = self.ranks_original
        words = [case.word or case.text] * has_original + [offers[0].word for offers in groups]
        if len(words) < 2:
            return
        if len(words) > MAX_OPTIONS:
            raise InputError(
                f"'{words[0]}' would have {len(words)} options to rank, and the limit is "
                f"{MAX_OPTIONS}. Pool fewer candidates per system."
            )
        if case.target is None:
            content = build_comparison(words, words, has_original)
        elif has_original:
            rewritten = [_rewrite_sentence(case, offers[0], config.language) for offers in groups]
            content = build_cloze([case.text, *rewritten], words)
        else:
            content = build_target_content(case.text, case.start, case.end, words)
        yield NewItem(case, content, dict(enumerate(groups, has_original)))

    def build_written_content(self, task: WrittenTask) -> Content:
        if len(task.candidates) < 2:
            raise make_task_error(task, "needs at least two `candidates`, simplest first")
        if self.settings.unit == "sentence":
            return build_comparison(task.candidates, task.candidates, has_original=False)
        content = build_target_content(task.sentence, *find_target_span(task), task.candidates)
        if self.ranks_original:
            content["context"][1] = GAP
        return content

    def get_first_side(self, order: Sequence[int]) -> str:
        return "original" if self.ranks_original and not order[0] else "output"

    def list_outcomes(self) -> list[Outcome]:
        if self.ranks_original:
            return [RANK, BEATS_ORIGINAL, SIMPLEST]
        return [RANK_OF_ALL, RANK, SIMPLEST]

    def get_pilot_outcome(self) -> Outcome:
        return ABOVE_MIDDLE
