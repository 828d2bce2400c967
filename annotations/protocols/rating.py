"""The labelled source beside one output, or beside all outputs, rated on numeric scales."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from pydantic import Field, field_validator

from annotations.protocols.base import Protocol
from annotations.protocols.common.checks import Check, CheckPool
from annotations.protocols.common.content import MAX_OPTIONS, Content
from annotations.protocols.common.items import (
    Case,
    ItemBuildConfig,
    NewItem,
    find_longest_word,
    group_offers,
)
from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.common.questions import OwnQuestion, Question, WrittenTask
from annotations.protocols.common.scales import (
    LABELLED_POINTS,
    MAX_POINTS,
    MIN_POINTS,
    Scale,
    build_scale_spec,
    make_rating_scorer,
)
from annotations.protocols.common.settings import TaskSettings
from annotations.protocols.common.simulation import predict_acceptability, predict_simplicity
from annotations.protocols.common.written import find_target_span, make_task_error
from simplifier.differences import mark_differences, mark_span
from simplifier.errors import InputError
from simplifier.text import is_same_text
from simplifier.word_boundaries import WORD, is_unspaced, split_tokens

BuiltInName = Literal["meaning", "fluency", "simplicity"]
TITLES = {"simplicity": "Simplicity", "meaning": "Meaning", "fluency": "Fluency"}
# A shorter damaged text could be grammatical by chance.
MIN_DAMAGED_TOKENS = 8
# Other keys of a system's entry in results.json.
RESULT_KEYS = {"coverage"}


class RatingSettings(TaskSettings):
    scale: Scale = Field(
        LABELLED_POINTS,
        description="For the built-in questions of a rating study: 2 to 11 points, or `slider` "
        "for 0 to 100.",
    )
    remove_questions: list[BuiltInName] = Field(
        [], description="The built-in questions that a rating study does not ask."
    )
    side_by_side: bool = Field(
        False,
        title="Show all systems’ outputs in one task",
        description="Their order is counterbalanced. Otherwise a task has one output.",
    )

    @field_validator("scale", mode="plain", json_schema_input_type=Scale)
    @classmethod
    def validate_scale(cls, scale: object) -> Scale:
        scales: list[Scale] = ["slider", *range(MIN_POINTS, MAX_POINTS + 1)]
        for valid in scales:
            if str(valid) == str(scale):
                return valid
        raise ValueError(f"give {MIN_POINTS} to {MAX_POINTS} points or `slider`, not '{scale}'")


class RatingProtocol(Protocol[RatingSettings]):
    name = "rating"
    summary = (
        "How good are the rewritten texts? "
        "Annotators rate meaning, fluency and simplicity on a scale."
    )
    task_description = "rated each output beside its labelled source"
    item_description = "Unchanged outputs were included and outputs that read the same were merged"
    agreement_description = "Krippendorff’s interval alpha and the one-way intraclass correlation"
    settings_class = RatingSettings
    primary_outcomes = TITLES
    questions = {
        f"rate_{name}": build_scale_spec(name, LABELLED_POINTS)
        for name in ("meaning", "fluency", "simplicity")
    }
    accepts_sentences = True
    rates_outputs = True
    reserves_question_names = False

    def __init__(self, settings: RatingSettings) -> None:
        super().__init__(settings)
        # An own question replaces the built-in one of the same name.
        omitted = {*settings.remove_questions, *(own.name for own in settings.questions)}
        self.built_in_names = [
            spec["name"] for spec in self.questions.values() if spec["name"] not in omitted
        ]
        self.check_builders = [
            partial(self._build_check, *kind) for kind in _list_check_kinds(self.built_in_names)
        ]

    @property
    def rates_side_by_side(self) -> bool:
        return self.settings.side_by_side

    def list_primary_outcomes(self) -> list[str]:
        own = [q.name for q in self.settings.questions if q.is_scale and q.required]
        built_in = [name for name in TITLES if name in self.built_in_names + own]
        return list(dict.fromkeys(built_in + own))

    def validate_settings(self) -> None:
        if not self.list_primary_outcomes():
            raise ValueError("a rating study needs at least one required question with a scale")
        for own in self.settings.questions:
            if own.type == "likert" and len(own.options) > MAX_POINTS:
                raise ValueError(f"'{own.name}' has more than {MAX_POINTS} points")
            if own.name in RESULT_KEYS or own.name.endswith("_z"):
                raise ValueError(f"results.json uses the name '{own.name}': choose another")
        super().validate_settings()

    def select_questions(self) -> dict[str, Mapping[str, Any]]:
        return {
            f"rate_{name}": build_scale_spec(name, self.settings.scale)
            | {"per_option": self.rates_side_by_side}
            for name in self.built_in_names
        }

    def build_own_question(self, own: OwnQuestion) -> Question:
        changes = {
            "type": "points" if own.type == "likert" else own.type,
            "per_option": self.rates_side_by_side and own.type != "text",
        }
        return own.build().model_copy(update=changes)

    def select_notes(self) -> list[str]:
        return [*self.select_questions(), *["side_by_side"] * self.rates_side_by_side]

    def build_items(self, case: Case, config: ItemBuildConfig) -> Iterator[NewItem]:
        original = case.word or case.text
        run_ids = [run for run in config.run_ids if run not in case.empty_runs]
        if not run_ids:
            return
        groups = group_offers(case.list_versions(run_ids), lambda offer: offer.proposal.text_key)
        if self.rates_side_by_side and len(groups) > MAX_OPTIONS:
            raise InputError(
                f"“{original[:60]}” has {len(groups)} different outputs, and a task holds at most "
                f"{MAX_OPTIONS}. Turn side_by_side off, or choose fewer systems."
            )
        for shown in [groups] if self.rates_side_by_side else [[group] for group in groups]:
            outputs = [group[0].proposal.text for group in shown]
            content = self._build_content(case.text, outputs, case.check_span)
            content["words"] = [group[0].word for group in shown]
            yield NewItem(case, content, dict(enumerate(shown)))

    def _build_content(self, source: str, outputs: list[str], span: tuple[int, int]) -> Content:
        """Word items mark their differences, or `span` in a copy. Longer items are unmarked."""
        texts = [source, *outputs]
        if self.settings.unit == "sentence":
            marked = [[text, "", ""] for text in texts]
        elif all(is_same_text(source, output) for output in outputs):
            marked = [mark_span(source, *span) for _ in texts]
        else:
            marked = mark_differences(texts)
        return Content(context=marked[0], options=marked[1:], words=outputs, has_original=False)

    def build_written_content(self, task: WrittenTask) -> Content:
        if task.rewritten is None:
            raise make_task_error(task, "needs `rewritten`, the output to rate")
        span = find_target_span(task) if task.target else find_longest_word(task.sentence)
        return self._build_content(task.sentence, [task.rewritten], span)

    def _build_check(
        self, damaged_side: str, expected: dict[str, list[str]], case: Case, pool: CheckPool
    ) -> Check | None:
        """Return two copies of `case`, with the one that `damaged_side` names damaged."""
        texts = {"source": case.text, "output": case.text}
        if damaged_side:
            if not (damaged := _damage_text(case, pool)):
                return None
            texts[damaged_side] = damaged
        return self._build_content(texts["source"], [texts["output"]], case.check_span), expected

    def predict_latent_score(
        self, question: str, content: Content, gold: list[str] | None
    ) -> float:
        source, output = "".join(content["context"]), "".join(content["options"][0])
        if is_same_text(source, output):
            return {"meaning": 2.5, "fluency": 1.5, "simplicity": -1.5}.get(question, 0)
        if self.settings.unit == "sentence":
            gain = 4 * (1 - len(output) / len(source))
            meaning = 1.2 - abs(gain)
        else:
            [word], original = content["words"], "".join(content["context"][1:-1])
            gain = predict_simplicity(word, gold) - predict_simplicity(original, gold)
            meaning = predict_acceptability(word, gold)
        scores = {"meaning": meaning, "fluency": 1, "simplicity": gain}
        return max(-1.5, min(1.5, scores.get(question, 0)))

    def list_outcomes(self) -> list[Outcome]:
        scales = {spec["name"]: spec["scale"] for spec in self.select_questions().values()}
        scales |= {own.name: own.build().scale for own in self.settings.questions if own.is_scale}
        required = self.list_primary_outcomes()
        names = sorted(scales, key=lambda name: name != self.primary_outcome)
        return [_build_mean_outcome(name, scales[name], name in required) for name in names]


def _build_mean_outcome(name: str, values: Sequence[str], is_required: bool) -> Outcome:
    lowest, scope = float(values[0]), "the answers given"
    if is_required:
        scope = f"all sampled texts, unchanged ones included; a failed output counts as {values[0]}"
    return Outcome(
        name,
        f"Mean {name}",
        f"mean rating from {values[0]} to {values[-1]}, over {scope}",
        make_rating_scorer(name),
        format="number",
        per_target=is_required,
        score_unjudged=lambda outputs: outputs["changed"] * 0.0 + lowest,
        vote=f"rated {name} above the midpoint",
        bounds=(lowest, float(values[-1])),
    )


def _list_check_kinds(names: Sequence[str]) -> list[tuple[str, dict[str, list[str]]]]:
    """Return the damaged side and passing answers of each check on the built-in questions `names`.

    One question has disjoint passing answers in the two checks, so no constant answer passes both.
    A copy's simplicity is graded only if nothing else is asked, since careful people differ on it,
    and its fluency only if meaning is not, since a source can be ungrammatical.
    """
    fluency = {"fluency": ["low"]} if "fluency" in names else {}
    if "meaning" in names:
        return [("", {"meaning": ["high"]}), ("output", {"meaning": ["not_high"], **fluency})]
    if fluency:
        return [("", {"fluency": ["not_low"]}), ("output", fluency)]
    if names:
        return [("source", {"simplicity": ["high"]}), ("output", {"simplicity": ["not_high"]})]
    return []


def _damage_text(case: Case, pool: CheckPool) -> str | None:
    """Shuffle a third of the tokens of `case` with tokens of other texts; None if too few exist."""
    own = _list_words(case.text)
    others = [word for each in pool.cases if each is not case for word in _list_words(each.text)]
    tokens = pool.rng.sample(own, len(own) // 3)
    missing_count = max(len(own), MIN_DAMAGED_TOKENS) - len(tokens)
    tokens += pool.rng.sample(others, min(missing_count, len(others)))
    if len(tokens) < MIN_DAMAGED_TOKENS:
        return None
    pool.rng.shuffle(tokens)
    has_spaces = 2 * sum(map(is_unspaced, tokens)) < len(tokens)
    return (" " if has_spaces else "").join(tokens)


def _list_words(text: str) -> list[str]:
    """In a script without spaces, each character of `text` counts as a word."""
    return [token for token in split_tokens(text) if WORD.match(token)]
