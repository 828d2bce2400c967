"""Each pooled candidate, accepted or rejected in its sentence, as in FrenLyS."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from annotations.protocols.base import Protocol
from annotations.protocols.common.checks import Check, CheckPool
from annotations.protocols.common.content import Content, build_target_content
from annotations.protocols.common.gold import GoldMethod, JudgedItem, TargetGold, rank_by_votes
from annotations.protocols.common.items import (
    DEFAULT_POOL_DEPTH,
    Case,
    ItemBuildConfig,
    NewItem,
    group_offers,
)
from annotations.protocols.common.outcomes import Outcome, make_answer_scorer
from annotations.protocols.common.questions import YES_NO, WrittenTask
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.common.simulation import predict_acceptability
from annotations.protocols.common.written import find_target_span, make_task_error

VALID = Outcome(
    "valid",
    "First-candidate validity",
    "share of annotators who accept the system’s first candidate, over all sampled targets; a "
    "target with no candidate is a failure",
    make_answer_scorer("validity", "yes"),
    per_target=True,
    vote="accepted the candidate",
)
VALID_CANDIDATES = Outcome(
    "valid_candidates",
    "Valid candidates",
    "share of acceptances among the judgements of all the system’s pooled candidates",
    VALID.score,
    all_candidates=True,
)


def _build_identical_check(case: Case, pool: CheckPool) -> Check:
    content = build_target_content(case.text, *case.check_span, [case.check_word])
    return content, {"validity": ["yes"]}


def _build_unrelated_check(case: Case, pool: CheckPool) -> Check | None:
    if not (word := pool.choose_unrelated_word(case)):
        return None
    return build_target_content(case.text, *case.check_span, [word]), {"validity": ["no"]}


def _tally_verdicts(items: Sequence[JudgedItem]) -> TargetGold:
    votes: dict[bool | None, dict[str, int]] = defaultdict(dict)
    for item in items:
        verdict = item.verdict
        votes[verdict.accepted][item.content["words"][0]] = max(len(verdict.accepted_by), 1)
    return TargetGold(rank_by_votes(votes[True]), list(votes[False]))


class ValidationProtocol(Protocol[TaskSettings]):
    name = "validation"
    summary = (
        "Which candidates fit their sentence? "
        "Annotators accept or reject each one, which gives gold."
    )
    task_description = "accepted or rejected each pooled candidate in context"
    item_description = "The systems’ candidates for each target were pooled"
    primary_outcomes = {"valid": VALID.title}
    questions = {"validity": {"name": "validity", **YES_NO}}
    check_builders = (_build_unrelated_check, _build_identical_check)
    gold_method = GoldMethod(
        "validity",
        _tally_verdicts,
        "A candidate is accepted if most annotators accepted it, and left out while the vote is "
        "tied.",
        has_verdicts=True,
    )
    pools_candidates = True
    default_latin_square = False  # Every task shows the original, so a repeat reveals nothing.

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        # Candidates that differ in letter case stay apart, because gold is compared exactly.
        depth = self.settings.candidates_per_system or DEFAULT_POOL_DEPTH
        for offers in group_offers(case.list_candidates(depth, str), lambda offer: offer.word):
            content = build_target_content(case.text, case.start, case.end, [offers[0].word])
            yield NewItem(case, content, {0: offers})

    def build_written_content(self, task: WrittenTask) -> Content:
        if len(task.candidates) != 1:
            raise make_task_error(task, "needs exactly one word under `candidates`")
        return build_target_content(task.sentence, *find_target_span(task), task.candidates)

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        return predict_acceptability(content["words"][0], gold) if question in self.questions else 0

    def list_outcomes(self) -> list[Outcome]:
        return [VALID, VALID_CANDIDATES]
