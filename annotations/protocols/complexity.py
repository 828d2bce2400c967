"""Each word that some system replaced, rated for complexity in its sentence, as in CASSA."""

from collections.abc import Iterator

from annotations.protocols.base import Protocol
from annotations.protocols.common.checks import SHORT_WORD, Check, CheckPool
from annotations.protocols.common.content import Content, build_target_content
from annotations.protocols.common.items import Case, ItemBuildConfig, NewItem
from annotations.protocols.common.outcomes import Frame, Outcome, Scores, make_answer_scorer
from annotations.protocols.common.settings import TaskSettings

score_complex = make_answer_scorer("complexity", "complex")


def _score_decision(judged: Frame) -> Scores:
    is_complex = score_complex(judged)
    return is_complex.where(judged["changed"], 1 - is_complex)


DECISION = Outcome(
    "correct_decisions",
    "Correct decisions",
    "replaced a word rated complex, or left alone one that was not, over all sampled targets; a "
    "word that no system replaced was not rated, and counts for none",
    _score_decision,
    per_target=True,
    on_target=True,
    vote="agreed with the decision to replace or keep the word",
)
COMPLEX = Outcome(
    "complex",
    "Share rated complex",
    "share of ratings that call a word that the system chose to replace complex, which is CASSA’s "
    "accuracy",
    score_complex,
    vote="rated the word complex",
)


def build_common_word_check(case: Case, pool: CheckPool) -> Check | None:
    """Mark the short word of `case` that is most frequent in `pool`, such as "the"."""
    counts = pool.short_word_counts
    matches = SHORT_WORD.finditer(case.text)
    word = max(matches, key=lambda match: counts[match[0].casefold()], default=None)
    if not word or counts[word[0].casefold()] < 2:
        return None
    return build_target_content(case.text, *word.span()), {"complexity": ["simple", "neither"]}


def build_rare_word_check(case: Case, pool: CheckPool) -> Check | None:
    """Put a rare word from `pool` in place of the target of `case`."""
    if not pool.rare_words:
        return None
    word = pool.choose_rare_word(case)
    start, _ = case.check_span
    content = build_target_content(case.replace_check_word(word), start, start + len(word))
    return content, {"complexity": ["complex"]}


class ComplexityProtocol(Protocol[TaskSettings]):
    name = "complexity"
    summary = "Do the systems replace the words that are hard? Annotators judge each replaced word."
    task_description = (
        "rated the complexity of each word that a system chose to replace, in context"
    )
    item_description = "Each target that some system replaced was rated once for all of them"
    primary_outcomes = {"complex": DECISION.title}
    questions = {
        "complexity": {
            "name": "complexity",
            "type": "choice",
            "scale": ["simple", "neither", "complex"],
            "ordered": True,
        }
    }
    check_builders = (build_common_word_check, build_rare_word_check)
    has_one_answer_per_target = True

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        if offers := case.list_substitutes():
            yield NewItem(case, build_target_content(case.text, case.start, case.end), {0: offers})

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        return 0.3 * (len(content["context"][1]) - 8) if question in self.questions else 0

    def list_outcomes(self) -> list[Outcome]:
        return [DECISION, COMPLEX]

    def get_pilot_outcome(self) -> Outcome:
        return COMPLEX
