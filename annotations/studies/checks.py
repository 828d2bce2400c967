"""A study's practice tasks and attention checks, as unsaved items."""

from itertools import chain
from random import Random

from annotations.datasets.models import Target
from annotations.protocols.common.checks import CheckPool, build_checks
from annotations.protocols.common.items import Case
from annotations.protocols.common.written import build_expected, convert_to_scale
from annotations.studies.models import Item, Study
from annotations.studies.wording import list_rare_words

# Each seat's checks are chosen from this many, so that most are on sentences new to the seat.
POOL_SIZE = 40


def build_written_items(study: Study) -> list[Item]:
    """Return the practice tasks of `study`, and the checks that its researcher wrote."""
    tasks_by_kind = {
        Item.Kind.PRACTICE: study.wording.practice,
        Item.Kind.CHECK: study.config.checks.written,
    }
    return [
        Item(
            study=study,
            kind=kind,
            content=study.protocol.build_written_content(task),
            expected=build_expected(task, study.wording.questions),
            feedback=task.feedback or "",
        )
        for kind, tasks in tasks_by_kind.items()
        for task in tasks
    ]


def generate_checks(study: Study, cases: list[Case], judged: set[str]) -> list[Item]:
    """Return checks for `study` from `cases`, preferring sentences that are not in `judged`."""
    builders, check_count = study.protocol.check_builders, study.config.checks.generated
    if not check_count or not builders:
        return []
    rng = Random(f"{study.seed}/checks")
    by_text = {case.text: case for case in rng.sample(cases, len(cases))}
    chosen = sorted(by_text.values(), key=lambda case: case.text in judged)[:POOL_SIZE]
    rare_words = list_rare_words(study.config, study.dataset.language)
    pool = CheckPool(chosen, _load_synonyms(chosen), rare_words, rng)
    questions = {question.name: question for question in study.wording.questions}
    return [
        Item(
            study=study,
            kind=Item.Kind.CHECK,
            sentence_id=case.sentence,
            content=content,
            expected={name: convert_to_scale(questions[name], a) for name, a in answers.items()},
        )
        for case, (content, answers) in build_checks(pool, builders, check_count)
    ]


def _load_synonyms(cases: list[Case]) -> dict[int | None, list[str]]:
    targets = Target.objects.filter(pk__in=[case.target for case in cases if case.target])
    return {
        pk: [
            *(substitute["text"] for substitute in gold),
            *chain(*profile.get("thesaurus", []), *profile.get("wordnet", [])),
        ]
        for pk, gold, profile in targets.values_list("pk", "gold", "profile")
    }
