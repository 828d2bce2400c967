"""Whether each candidate of a validation study is accepted: by majority, or as experts settle."""

from django.db.models import QuerySet

from annotations.accounts.models import Researcher
from annotations.gold.substitutes import load_judged_items
from annotations.protocols.common.gold import Verdict
from annotations.studies.models import Item, Settlement, Study
from simplifier.errors import InputError


def list_verdicts(study: Study, items: QuerySet[Item]) -> list[Verdict]:
    """Return the verdicts on `items`, which are real items of `study`, in order."""
    require_validation(study)
    return [item.verdict for item in load_judged_items(study, items)]


def settle_verdict(study: Study, item: int, accepted: bool | None, by: Researcher) -> None:
    """Override the vote on `item` with `accepted`; None restores it. Only the gold is affected."""
    require_validation(study)
    if study.is_draft or not study.real_items.filter(pk=item).exists():
        raise InputError(f"'{study.name}' has no launched item {item}.")
    if accepted is None:
        Settlement.objects.filter(item=item).delete()
    else:
        Settlement.objects.update_or_create(
            item_id=item, defaults={"accepted": accepted, "researcher": by}
        )


def has_verdicts(study: Study) -> bool:
    """Return whether the items of `study` are accepted or rejected by vote."""
    method = study.protocol.gold_method
    return bool(method and method.has_verdicts)


def require_validation(study: Study) -> None:
    """Raise `InputError` unless `study` has verdicts."""
    if not has_verdicts(study):
        raise InputError(f"Only a validation study has verdicts, and '{study.name}' is not one.")
