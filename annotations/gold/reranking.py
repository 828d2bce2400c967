"""A ranking study of a dataset's own gold changes the gold's order, and nothing else."""

from collections.abc import Sequence

from django.db.models import QuerySet

from annotations.datasets.models import Sentence
from annotations.gold.substitutes import require_gold
from annotations.runs.models import GOLD
from annotations.studies.models import Study
from simplifier.io import GoldSubstitute
from simplifier.text import make_word_key


def ranks_gold(study: Study) -> bool:
    """Return whether `study` ranks the gold run of its dataset."""
    return require_gold(study).only_orders and study.runs.filter(system=GOLD).exists()


def list_unrankable_targets(study: Study, sentences: QuerySet[Sentence]) -> list[int]:
    """Return the sampled target ids in `sentences` with gold data but under two words to rank."""
    sampled = study.sample.filter(sentence__in=sentences)
    rows = sampled.values_list("target", "target__text", "target__gold", "target__rejected")
    return [
        pk
        for pk, text, gold, rejected in rows
        if (gold or rejected)
        and len({make_word_key(each["text"]) for each in gold} - {make_word_key(text)}) < 2
    ]


def apply_ranking(
    gold: Sequence[GoldSubstitute], ranked: Sequence[GoldSubstitute]
) -> list[GoldSubstitute]:
    """Return `ranked` with the votes of `gold`. Unranked words of `gold` share the next rank."""
    votes = {each.text: each.votes for each in gold}
    ranked_words = {each.text for each in ranked}
    next_rank = max((each.rank or 0 for each in ranked), default=0) + 1
    return [each._replace(votes=votes.get(each.text, each.votes)) for each in ranked] + [
        each._replace(rank=next_rank) for each in gold if each.text not in ranked_words
    ]
