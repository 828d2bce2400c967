"""Simulated annotators, for testing a pilot's design and report.

Each answer is a latent score discretised by thresholds. The score is a lexical term (from the gold
if available, otherwise word length) plus random effects of the sentence, item and annotator, and
residual noise. It does not depend on system names, and does not predict human answers.
"""

import math
import random
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from annotations.datasets.models import Target
from annotations.jobs.dispatch import is_large, run_or_enqueue
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from annotations.protocols.common.answers import CONFIRMED, Answer, find_raw_answers
from annotations.protocols.common.content import Content
from annotations.protocols.common.questions import Question
from annotations.protocols.common.reading_answers import ACCURACY, CHOICES, READING_TIME
from annotations.protocols.common.scales import LABELLED_POINTS
from annotations.protocols.common.simulation import predict_simplicity
from annotations.protocols.common.written import TWO_OPTION_ANSWERS
from annotations.questionnaires.bulk_answers import fill_seats
from annotations.questionnaires.models import Annotator
from annotations.studies.models import Item, Study, Task
from simplifier.errors import InputError

# Standard deviations on the latent scale.
SENTENCE_SD, ITEM_SD, ANNOTATOR_SD, NOISE_SD = 0.5, 0.8, 0.3, 0.7
MEDIAN_MILLISECONDS = 9000
MILLISECONDS_PER_CHARACTER = 60


def simulate_study(study: Study) -> int:
    """Fill the open seats of the pilot `study` from its seed, and return the judgement count."""
    _require_launched_pilot(study)
    return fill_seats(study, _SimulatedPanel(study).respond, simulated=True)


def start_simulation(study: Study) -> int | None:
    """Simulate `study` and return its judgement count; or, if it is large, enqueue a job."""
    _require_launched_pilot(study)
    large = is_large(simulated_tasks=Task.objects.filter(seat__study=study))
    return run_or_enqueue(run_simulation, large, study_id=study.pk).result


def _require_launched_pilot(study: Study) -> None:
    if not study.pilot:
        raise InputError(
            f"'{study.name}' is not a pilot, so it takes no simulated judgements. "
            "Clone it and make the copy a pilot."
        )
    if study.is_draft:
        raise InputError(f"'{study.name}' has no seats yet. Launch it first.")


@job("simulate_study", queue="runs")
def run_simulation(job: Job | None, study_id: int) -> int:
    return simulate_study(Study.objects.get(pk=study_id))


class _SimulatedPanel:
    def __init__(self, study: Study) -> None:
        self.seed = study.seed
        self.protocol = study.protocol
        self.questions = study.wording.questions
        self.random = random.Random(study.seed)
        self.effect = lru_cache(maxsize=2**18)(self._draw_effect)
        targets = Target.objects.filter(sentence__dataset=study.dataset_id).exclude(gold=[])
        self.gold: dict[int | None, list[str]] = {
            target: [entry["text"].casefold() for entry in gold]
            for target, gold in targets.values_list("pk", "gold")
        }
        # Effects are keyed by position, not id, so that every installation draws the same ones.
        self.positions = dict(study.items.values_list("pk", "sentence__position"))

    def _draw_effect(self, *key: object) -> float:
        return random.Random(repr((self.seed, key))).gauss()

    def respond(self, task: Task, annotator: Annotator) -> tuple[dict[str, Any], int]:
        answers: dict[str, Any] = {CONFIRMED: True}
        for question in self.questions:
            sampled = task.item.expected.get(question.name) or self._sample_answers(
                question, task, annotator
            )
            raw_answers = [
                raw for answer in sampled for raw in find_raw_answers(question, answer, task.order)
            ]
            # The original sentence is always judged grammatical.
            answers[question.name] = "both" if "both" in raw_answers else raw_answers[0]
        log_ratio = 0.3 * self.effect("pace", annotator.pseudonym) + self.random.gauss(0, 0.4)
        milliseconds = round(MEDIAN_MILLISECONDS * math.exp(log_ratio))
        if self.protocol.measures_reading:
            answers |= self._sample_reading(task.item, annotator)
            milliseconds += answers[READING_TIME]
        return answers, milliseconds

    def _sample_reading(self, item: Item, annotator: Annotator) -> dict[str, Any]:
        """A text that is understood better is read faster. Other answers are guessed."""
        choices, understanding = [], self._sample_score(ACCURACY, item, item.content, annotator)
        for question in item.content["comprehension"]:
            guess = self.random.randrange(len(question["options"]))
            is_known = understanding + self.random.gauss(0, NOISE_SD) > 0
            choices.append(str(question["answer"] if is_known else guess))
        log_ratio = 0.3 * self.effect("pace", annotator.pseudonym) - 0.1 * understanding
        median = MILLISECONDS_PER_CHARACTER * len(item.content["words"][0])
        milliseconds = round(median * math.exp(self.random.gauss(log_ratio, 0.25)))
        return {CHOICES: choices, READING_TIME: milliseconds}

    def _sample_answers(
        self, question: Question, task: Task, annotator: Annotator
    ) -> Sequence[Answer]:
        """Return the equivalent answers of `annotator` to `question`, relative to the output."""
        item = task.item
        if question.type == "ranking":
            return [self._sample_ranking(item, question.ties)]
        if question.type == "word":
            words = self.gold.get(item.target_id) or [_read_target(item)]
            return self.random.choices(words, [1 / rank for rank in range(1, len(words) + 1)])
        if question.type == "text":
            return ["Simulated"]
        if question.per_option:
            outputs = [
                item.content | {"options": [option], "words": [word]}
                for option, word in zip(item.content["options"], item.content["words"], strict=True)
            ]
            return [tuple(self._sample_choice(question, item, each, annotator) for each in outputs)]
        choice = self._sample_choice(question, item, item.content, annotator)
        return TWO_OPTION_ANSWERS[choice] if question.within_order else [choice]

    def _sample_score(self, name: str, item: Item, content: Content, annotator: Annotator) -> float:
        position, gold = self.positions[item.pk], self.gold.get(item.target_id)
        return (
            self.protocol.predict_latent_score(name, content, gold)
            + SENTENCE_SD * self.effect(name, position)
            + ITEM_SD * self.effect(name, position, _read_target(item), *content["words"])
            + ANNOTATOR_SD * self.effect(name, annotator.pseudonym)
            + self.random.gauss(0, NOISE_SD)
        )

    def _sample_choice(
        self, question: Question, item: Item, content: Content, annotator: Annotator
    ) -> str:
        score = self._sample_score(question.name, item, content, annotator)
        if question.within_order:
            return _discretise_score(score, ["harder", "same", "simpler"])
        if question.is_numeric:  # Every rating scale spans the same latent range.
            score *= len(question.scale) / LABELLED_POINTS
        return _discretise_score(score, question.scale)

    def _sample_ranking(self, item: Item, ties: bool) -> tuple[int, ...]:
        gold = self.gold.get(item.target_id)
        scores = [
            predict_simplicity(word, gold)
            + ITEM_SD * self.effect(word)
            + self.random.gauss(0, NOISE_SD)
            for word in item.content["words"]
        ]
        if ties:
            scores = [round(2 * score) for score in scores]
        levels = sorted(set(scores), reverse=True)
        return tuple(levels.index(score) + 1 for score in scores)


def _read_target(item: Item) -> str:
    context = item.content["context"]
    return context[1] if context else ""


def _discretise_score(score: float, scale: Sequence[str]) -> str:
    """Map `score` to a point of `scale`, with thresholds one apart and centred on zero."""
    return scale[bisect([point - len(scale) / 2 for point in range(1, len(scale))], score)]
