"""Loads the sampled targets, the items and their credits."""

import numpy as np
import pandas as pd

from annotations.runs.models import Output, Run
from annotations.studies.bands import average_senses
from annotations.studies.models import Credit, Item, Study
from simplifier.io.comprehension import is_comprehension_column

TARGET_FIELDS = {
    "pk": "pk",
    "sentence_pk": "sentence_id",
    "target_pk": "target_id",
    "sentence": "sentence__position",
    "document": "sentence__document",
    "text": "sentence__text",
    "word": "target__text",
    "start": "target__start",
    "gold_entries": "target__gold",
}
PROFILE_COLUMNS = ["pos", "senses", "frequency", "frequency_source", "google_books"]


def load_targets(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return `StudyData.targets` and `.extras` of `study`. A whole sentence has `target_pk` 0."""
    fields = [*TARGET_FIELDS.values(), "target__profile", "sentence__extra", "target__extra"]
    rows, extras = [], []
    for *row, profile, base, extra in study.sample.order_by("pk").values_list(*fields).iterator():
        profile = profile or {}
        senses = average_senses(profile.get("thesaurus_senses"), profile.get("wordnet_senses"))
        rows.append(
            (*row, *(senses if key == "senses" else profile.get(key) for key in PROFILE_COLUMNS))
        )
        extras.append(base | (extra or {}))
    targets = pd.DataFrame(rows, columns=[*TARGET_FIELDS, *PROFILE_COLUMNS])
    targets = targets.assign(
        target=np.arange(1, len(targets) + 1),
        sentence=targets["sentence"].rank(method="dense").astype(int),
        target_pk=targets["target_pk"].fillna(0).astype(int),
        start=targets["start"].fillna(0).astype(int),
        word=targets["word"].fillna(""),
        pos=targets["pos"].fillna(""),
        gold=[[entry["text"] for entry in gold or []] for gold in targets["gold_entries"]],
    ).astype({"senses": float, "frequency": float})
    columns = [name for name in study.dataset.extra_columns if not is_comprehension_column(name)]
    table = pd.DataFrame(extras, columns=columns, index=targets.index, dtype=object)
    return targets, table.fillna("").astype("str")


def load_items(study: Study, targets: pd.DataFrame) -> pd.DataFrame:
    """Return `StudyData.items` of `study`, joined to `targets`.

    Outputs rated side by side become one item each, with the same `pk` and their own `part`.
    """
    real = study.items.filter(kind=Item.Kind.REAL).order_by("pk")
    is_split = study.protocol.rates_side_by_side
    rows = [
        (pk, part, sentence, target or 0, words, content["has_original"], settled)
        for pk, sentence, target, content, settled in real.values_list(
            "pk", "sentence_id", "target_id", "content", "settlement__accepted"
        ).iterator()
        for part, words in enumerate(
            [[word] for word in content["words"]] if is_split else [content["words"]]
        )
    ]
    keys = ["sentence_pk", "target_pk"]
    items = pd.DataFrame(rows, columns=["pk", "part", *keys, "options", "has_original", "settled"])
    items["settled"] = items["settled"].astype("boolean")
    items = items.merge(targets[[*keys, "target", "sentence"]], on=keys).drop(columns=keys)
    single = not study.protocol.has_rankings
    shown = [options[-1] if options and single else "" for options in items["options"]]
    return items.assign(item=np.arange(1, len(items) + 1), shown=shown)


def load_credits(
    study: Study, runs: list[Run], items: pd.DataFrame, targets: pd.DataFrame
) -> pd.DataFrame:
    """Return `StudyData.credits` of `study`, plus the column `edited`."""
    if not study.protocol.requires_systems:
        credits = _credit_suggestions(runs, items, targets)
    else:
        columns = ["item", "run", "substitute", "position", "option", "edited"]
        rows = Credit.objects.filter(item__study=study).order_by("pk").values_list(*columns)
        credits = pd.DataFrame(list(rows), columns=columns).rename(columns={"item": "pk"})
        is_split = study.protocol.rates_side_by_side
        credits = credits.assign(part=credits["option"] if is_split else 0)
        credits["option"] -= credits["part"]
        credits = credits.merge(items[["pk", "part", "item", "target", "sentence"]])
    credits["system"] = credits["run"].map({run.pk: run.label for run in runs}).astype("str")
    numbers = ["item", "target", "sentence", "position", "option"]
    credits = credits.astype(dict.fromkeys(numbers, int) | {"substitute": "str", "edited": bool})
    return credits[[*numbers, "system", "substitute", "edited"]]


def _credit_suggestions(
    runs: list[Run], items: pd.DataFrame, targets: pd.DataFrame
) -> pd.DataFrame:
    """Credit each run's substitute, which annotators never saw, to score it against theirs."""
    changed = Output.objects.filter(run__in=runs, target__isnull=False).exclude(text="")
    rows = changed.order_by("pk").values_list("target", "run", "substitute", "corrected")
    credits = pd.DataFrame(list(rows), columns=["target_pk", "run", "substitute", "edited"])
    credits = credits.astype({"target_pk": int}).merge(targets[["target_pk", "target"]])
    return credits.merge(items[["item", "target", "sentence"]]).assign(position=1, option=0)
