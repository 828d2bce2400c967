"""The original beside one output, judged on meaning and simplicity, as in LexSiS."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from annotations.protocols.base import Protocol
from annotations.protocols.common.checks import Check, CheckPool
from annotations.protocols.common.content import Content, build_comparison, build_identical_pair
from annotations.protocols.common.items import (
    Case,
    ItemBuildConfig,
    NewItem,
    find_longest_word,
    group_offers,
)
from annotations.protocols.common.outcomes import (
    Frame,
    Outcome,
    Scores,
    get_answer_column,
    make_answer_scorer,
)
from annotations.protocols.common.questions import YES_NO, WrittenTask
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.common.simulation import predict_acceptability, predict_simplicity
from annotations.protocols.common.written import find_target_span, make_task_error
from simplifier.text import is_same_text

score_meaning = make_answer_scorer("meaning", "yes")


def score_simpler(judged: Frame) -> Scores:
    """Score `judged` on "simpler"; NaN where a two-option answer cannot tell it from a tie."""
    has_two_options = "not_harder" in judged[get_answer_column("simplicity")].cat.categories
    is_ambiguous = (judged["first"] == "original") & has_two_options
    return make_answer_scorer("simplicity", "simpler")(judged).mask(is_ambiguous)


def _score_simpler_if_most_same(judged: Frame) -> Scores:
    has_majority = score_meaning(judged).groupby(judged["item"]).transform("mean") > 0.5
    return score_simpler(judged).where(has_majority)


SUCCESS = Outcome(
    "success",
    "Success",
    "judged both the same in meaning and simpler, over all sampled targets; an unchanged target "
    "is a failure",
    lambda judged: score_meaning(judged) * score_simpler(judged),
    per_target=True,
    vote="found the output the same in meaning and simpler",
)
MEANING = Outcome(
    "meaning",
    "Meaning preserved",
    "share of the judgements of the system’s items",
    score_meaning,
    vote="found the meaning preserved",
)
SIMPLER = Outcome(
    "simpler",
    "Simpler",
    "share of those judgements that call the output simpler",
    score_simpler,
    vote="found the output simpler",
)
AMONG_SYNONYMS = [
    Outcome(
        "simpler_if_same_meaning",
        "Simpler among synonyms (same annotator)",
        "keeps a judgement if its annotator said that the meaning held, as in LexSiS",
        lambda judged: score_simpler(judged).where(score_meaning(judged) == 1),
        conditional=True,
    ),
    Outcome(
        "simpler_if_most_same_meaning",
        "Simpler among synonyms (majority)",
        "keeps an item if most annotators said so, as in CASSA",
        _score_simpler_if_most_same,
        conditional=True,
    ),
]
GRAMMATICAL = Outcome(
    "grammatical",
    "Grammatical",
    "share of judgements that find the output grammatical",
    make_answer_scorer("grammaticality", "yes"),
    vote="found the output grammatical",
)


def _build_identical_check(case: Case, pool: CheckPool) -> Check:
    content = build_identical_pair(case.text, *case.check_span)
    return content, {"meaning": ["yes"], "simplicity": ["same"]}


def _build_unrelated_check(case: Case, pool: CheckPool) -> Check | None:
    if not (word := pool.choose_unrelated_word(case)):
        return None
    sentences = [case.text, case.replace_check_word(word)]
    return build_comparison(sentences, [case.check_word, word]), {"meaning": ["no"]}


class PairsSettings(TaskSettings):
    two_options: bool = Field(False, title="Ask “Is the first simpler?” (yes or no), as LexSiS did")
    grammaticality: bool = Field(False, title="Also ask which sentences are grammatical")


class PairsProtocol(Protocol[PairsSettings]):
    name = "pairs"
    summary = (
        "Does each change keep the meaning, and is it simpler? "
        "Annotators compare the output with the original."
    )
    task_description = (
        "compared each output with its original sentence, with the two sides counterbalanced"
    )
    item_description = "Outputs that read the same were merged"
    settings_class = PairsSettings
    # "Simpler among synonyms" is conditional on another answer, so it never decides a verdict.
    primary_outcomes = {
        "success": "Success: same meaning and simpler",
        "meaning": "Meaning preserved",
        "simpler": "Simpler",
    }
    questions = {
        "meaning": {"name": "meaning", **YES_NO},
        "simplicity": {
            "name": "simplicity",
            "type": "choice",
            "scale": ["harder", "same", "simpler"],
            "ordered": True,
            "relative": (
                {"first": "harder", "second": "simpler", "equal": "same"},
                {"first": "simpler", "second": "harder", "equal": "same"},
            ),
        },
        # "No, the first is not simpler" includes ties, so it must not be flipped into "simpler".
        "first_simpler": {
            "name": "simplicity",
            "type": "choice",
            "scale": ["harder", "not_simpler", "not_harder", "simpler"],
            "within_order": True,
            "relative": (
                {"yes": "harder", "no": "not_harder"},
                {"yes": "simpler", "no": "not_simpler"},
            ),
        },
        # Asked of both sentences, since asking of one would reveal which is the output.
        "grammaticality": {
            "name": "grammaticality",
            **YES_NO,
            "relative": (
                {"both": "yes", "first": "no", "second": "yes", "neither": "no"},
                {"both": "yes", "first": "yes", "second": "no", "neither": "no"},
            ),
        },
    }
    check_builders = (_build_identical_check, _build_unrelated_check)
    accepts_sentences = True
    has_two_sides = True

    def select_questions(self) -> dict[str, Mapping[str, Any]]:
        return {key: self.questions[key] for key in ["meaning", *self.select_notes()]}

    def select_notes(self) -> list[str]:
        simplicity = "first_simpler" if self.settings.two_options else "simplicity"
        return [simplicity] + ["grammaticality"] * self.settings.grammaticality

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        for offers in group_offers(case.list_substitutes(), lambda offer: offer.proposal.text_key):
            sentences = [case.text, offers[0].proposal.text]
            content = build_comparison(sentences, [case.word or case.text, offers[0].word])
            yield NewItem(case, content, {1: offers})

    def build_written_content(self, task: WrittenTask) -> Content:
        if task.rewritten is None:
            raise make_task_error(task, "needs `rewritten`, the other sentence of the pair")
        sentences = [task.sentence, task.rewritten]
        if not is_same_text(*sentences):
            return build_comparison(sentences, sentences)
        span = find_target_span(task) if task.target else find_longest_word(task.sentence)
        return build_identical_pair(task.sentence, *span)

    def get_first_side(self, order: Sequence[int]) -> str:
        return "output" if order[0] else "original"

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        original, output = content["words"]
        gain = predict_simplicity(output, gold) - predict_simplicity(original, gold)
        return {
            "meaning": predict_acceptability(output, gold),
            "simplicity": max(-1.5, min(1.5, gain)),
            "grammaticality": 1.5,
        }.get(question, 0)

    def list_outcomes(self) -> list[Outcome]:
        chosen = [
            replace(
                outcome,
                key=f"{outcome.key}_of_all_targets",
                title=f"{outcome.title} over all targets",
                definition="over all sampled targets; an unchanged target is a failure",
                per_target=True,
            )
            for outcome in (MEANING, SIMPLER)
            if outcome.key == self.primary_outcome
        ]
        optional = [GRAMMATICAL] * self.settings.grammaticality
        return [*chosen, SUCCESS, MEANING, SIMPLER, *AMONG_SYNONYMS, *optional]

    def list_side_effect_outcomes(self) -> list[Outcome]:
        return [MEANING] if self.settings.two_options else [SUCCESS, MEANING, SIMPLER]
