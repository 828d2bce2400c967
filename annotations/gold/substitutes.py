"""Loads a study's judged items, and has its protocol tally them into gold."""

from collections import defaultdict

from django.db.models import QuerySet

from annotations.protocols.common.gold import GoldMethod, JudgedItem, TargetGold
from annotations.questionnaires.counted_judgements import load_judgements
from annotations.studies.models import Item, Study
from simplifier.errors import InputError


def require_gold(study: Study) -> GoldMethod:
    """Return the gold method of `study`, or raise `InputError` if it yields no gold."""
    protocol = study.protocol
    if not (protocol.yields_gold and protocol.gold_method):
        raise InputError(
            "Only validation, ranking and suggestion studies of words give gold substitutes."
        )
    return protocol.gold_method


def load_judged_items(study: Study, items: QuerySet[Item]) -> list[JudgedItem]:
    """Return real `items` of `study`, in order, each with the answers that count."""
    rows = items.values_list("pk", "target", "content", "settlement__accepted")
    by_id = {
        pk: JudgedItem(pk, target, content, settled, {}) for pk, target, content, settled in rows
    }
    judgements = load_judgements(study, items=items.values_list("pk", flat=True))
    answers = judgements[judgements["question"] == require_gold(study).question]
    columns = (answers[name].tolist() for name in ("item", "annotator", "answer"))
    for item, annotator, answer in zip(*columns, strict=True):
        by_id[item].answers[annotator] = answer
    return list(by_id.values())


def tally_targets(study: Study, items: QuerySet[Item]) -> dict[int, TargetGold]:
    """Return the non-empty gold of `study` by target id. `items` holds all of a target's items."""
    by_target = defaultdict(list)
    for item in load_judged_items(study, items):
        by_target[item.target].append(item)
    tally = require_gold(study).tally
    golds = ((target, tally(judged)) for target, judged in by_target.items())
    return {target: each for target, each in golds if each.gold or each.rejected}
