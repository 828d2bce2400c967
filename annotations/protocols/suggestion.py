"""Annotators type a simpler word for each target, as in TSAR (Saggion et al. 2022)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from annotations.protocols.base import Protocol
from annotations.protocols.common.content import build_target_content
from annotations.protocols.common.gold import GoldMethod, JudgedItem, TargetGold, rank_by_votes
from annotations.protocols.common.items import Case, ItemBuildConfig, NewItem
from annotations.protocols.common.outcomes import Frame, Outcome, Scores, get_answer_column
from annotations.protocols.common.settings import TaskSettings
from simplifier.lang.words import apply_casing, read_casing
from simplifier.text import fold_case, normalize_word

# Stripped from both ends of a typed word.
SURROUNDING_PUNCTUATION = ' .,;:!?¡¿"“”«»„。、，！？「」،؛؟।'


def _score_match(judged: Frame) -> Scores:
    typed = judged[get_answer_column("suggestion")].astype("str")
    return (typed == judged["substitute"].map(fold_case)).astype(float).where(typed.notna())


SUGGESTED = Outcome(
    "suggested",
    "Match with suggestions",
    "share of annotators who typed the system’s first candidate, over all sampled targets",
    _score_match,
    per_target=True,
    vote="typed the output",
)


def _normalize_typed_word(word: str) -> str:
    return normalize_word(word).strip(SURROUNDING_PUNCTUATION).lower()


def _tally_typed_words(items: Sequence[JudgedItem]) -> TargetGold:
    """Count each typed word as a vote. The target itself means "nothing simpler", and is none."""
    [item] = items
    original = item.content["context"][1]
    words = map(_normalize_typed_word, item.answers.values())
    # Phones capitalise typed text, so the letter case is taken from the target.
    votes = Counter(
        apply_casing(word, read_casing(original))
        for word in words
        if word not in ("", _normalize_typed_word(original))
    )
    return TargetGold(rank_by_votes(votes))


class SuggestionProtocol(Protocol[TaskSettings]):
    name = "suggestion"
    summary = (
        "Which simpler words would people choose? "
        "Annotators type one, which gives gold. It needs no system."
    )
    task_description = "typed a simpler substitute for each target in context"
    item_description = "Each target was shown without any system’s output"
    agreement_description = "the share of pairs of annotators who typed the same word"
    questions = {"suggestion": {"name": "suggestion", "type": "word"}}
    gold_method = GoldMethod(
        "suggestion",
        _tally_typed_words,
        "Each typed word is one vote. Typing the marked word again is no vote.",
        is_typed=True,
    )
    requires_systems = False
    has_one_answer_per_target = True

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        yield NewItem(case, build_target_content(case.text, case.start, case.end), {})

    def list_outcomes(self) -> list[Outcome]:
        return [SUGGESTED]
