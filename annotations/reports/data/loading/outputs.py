"""Loads each system's output for each sampled target. Traces are streamed and not retained."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from annotations.protocols.common.content import MAX_OPTIONS
from annotations.reports.data.causes import repeats_in_coordination, suggest_causes
from annotations.reports.data.study_data import AUTOMATIC_SCORES
from annotations.runs.models import Output, Run
from annotations.studies.models import Study
from simplifier.metrics.definitions import tally_tsar
from simplifier.metrics.gold import Gold, clean_words
from simplifier.text import make_word_key

FIELDS = ["run", "sentence", "target", "target__start", "target__end", "substitute", "text"]
DETAILS = ["target", "run", "candidates", "causes", "rewritten"]
MAX_CANDIDATES = 10


def load_outputs(
    study: Study, runs: list[Run], targets: pd.DataFrame, items: pd.DataFrame, credits: pd.DataFrame
) -> pd.DataFrame:
    """Return `StudyData.outputs`. `changed` comes from `credits`, which are frozen at launch."""
    systems = pd.DataFrame({"run": [run.pk for run in runs], "system": [run.label for run in runs]})
    outputs = targets[["target"]].merge(systems.astype({"run": int, "system": "str"}), how="cross")
    details = pd.DataFrame(list(_read_details(study, runs, targets)), columns=DETAILS)
    outputs = outputs.merge(details.astype({"target": int, "run": int}), how="left")
    lead = credits.sort_values("position", kind="stable").drop_duplicates(["target", "system"])
    outputs = outputs.merge(lead.drop(columns="sentence"), on=["target", "system"], how="left")
    rewritten = outputs["rewritten"].fillna("")
    reading = outputs["item"] * (MAX_OPTIONS + 1) + outputs["option"]
    if not study.protocol.requires_systems:
        reading = pd.Series(pd.factorize(outputs["substitute"])[0] + 1)
    if study.protocol.has_rankings:  # All outputs are identical, so there is no item.
        reading = reading.mask(~outputs["target"].isin(items["target"]) & (rewritten != ""), -1)
    rows = outputs["target"].to_numpy() - 1
    if study.protocol.credits_unchanged:  # An unchanged output is credited with the original.
        originals = targets["text" if study.config.unit == "sentence" else "word"].to_numpy()[rows]
        reading = reading.mask(outputs["substitute"] == originals)
    if study.config.unit == "sentence":
        rewritten = outputs["substitute"].mask(reading.isna()).fillna("")
    outputs = outputs[["target", "system"]].assign(
        reading=reading.fillna(0).astype(int),
        changed=reading.fillna(0) != 0,
        edited=outputs["edited"].fillna(False).astype(bool),
        words_changed=list(map(count_changed_words, targets["text"].to_numpy()[rows], rewritten)),
        candidates=[words if isinstance(words, list) else [] for words in outputs["candidates"]],
        causes=outputs["causes"].fillna("").astype("str"),
    )
    return outputs.join(_score_against_gold(outputs, targets))


def count_changed_words(original: str, rewritten: str) -> int:
    """Return the larger of the words removed from `original` and added in `rewritten`.

    The result is 0 if `rewritten` is empty, and otherwise at least 1.
    """
    if not rewritten:
        return 0
    balance = Counter(original.split())
    balance.subtract(rewritten.split())
    removed = sum(count for count in balance.values() if count > 0)
    return max(removed, removed - balance.total(), 1)


def _read_details(
    study: Study, runs: list[Run], targets: pd.DataFrame
) -> Iterator[tuple[Any, ...]]:
    language = study.dataset.language
    sampled: dict[int, list[Any]] = {}
    columns = ["sentence_pk", "target_pk", "target", "text", "word", "gold"]
    for target in targets[columns].itertuples(index=False):
        sampled.setdefault(target.sentence_pk, []).append(target)
    outputs = Output.objects.filter(run__in=runs, sentence__in=study.sample.values("sentence"))
    rows = outputs.order_by("sentence_id", "run_id").values(*FIELDS, "candidates", "trace", "error")
    for (sentence, run), group in groupby(rows.iterator(), lambda o: (o["sentence"], o["run"])):
        records = list(group)
        merged = _apply_substitutes(sampled[sentence][0].text, records)
        for target in sampled[sentence]:
            subset = [
                o
                for o in records
                if not target.target_pk or o["target"] in (target.target_pk, None)
            ]
            causes = {cause for o in subset for cause in _find_causes(o, target, merged, language)}
            word = subset[0] if subset and target.target_pk else {"candidates": [], "text": ""}
            candidates = word["candidates"][:MAX_CANDIDATES]
            yield target.target, run, candidates, " ".join(sorted(causes)), word["text"]


def _apply_substitutes(text: str, outputs: list[dict[str, Any]]) -> str:
    """Apply all substitutes in `outputs` to `text` without grammar repair, to detect repeats."""
    changes = [o for o in outputs if o["target"] and o["text"]]
    for output in sorted(changes, key=lambda o: -o["target__start"]):
        text = (
            text[: output["target__start"]] + output["substitute"] + text[output["target__end"] :]
        )
    return text


def _find_causes(output: dict[str, Any], target: Any, merged: str, language: str) -> list[str]:
    if output["error"]:
        return ["failed"]
    if not target.target_pk and not output["text"]:
        return []  # An unchanged word does not explain a sentence-level result.
    # Some annotators give the target itself as gold, and some systems as a candidate.
    candidates, gold = (
        [word for word in words if make_word_key(word) != make_word_key(target.word)]
        for words in (output["candidates"], target.gold)
    )
    causes = suggest_causes(output["trace"], candidates, gold)
    return causes + ["coordination"] * repeats_in_coordination(
        merged, output["substitute"], language
    )


def _score_against_gold(outputs: pd.DataFrame, targets: pd.DataFrame) -> pd.DataFrame:
    golds = [
        Gold.from_ranks(word, {entry["text"]: entry["rank"] for entry in entries})
        if entries
        else None
        for word, entries in zip(targets["word"], targets["gold_entries"], strict=True)
    ]
    scores = np.full((len(outputs), len(AUTOMATIC_SCORES)), np.nan)
    for row, (target, words) in enumerate(
        zip(outputs["target"], outputs["candidates"], strict=True)
    ):
        if gold := golds[target - 1]:
            tally = tally_tsar(gold, clean_words(words))
            scores[row] = [tally[name][0] for name in AUTOMATIC_SCORES]
    return pd.DataFrame(scores, columns=AUTOMATIC_SCORES)
