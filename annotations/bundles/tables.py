"""The bundle's flat tables, for R, pandas or a spreadsheet."""

import pandas as pd

from annotations.reports.data.privacy import scrub_text
from annotations.reports.data.study_data import META_COLUMNS, StudyData
from annotations.studies.models import Item, Study, Task


def list_items(data: StudyData) -> pd.DataFrame:
    """Return one row per credit in `data`; an item with no credit has one row, with no system."""
    credits = data.credits.drop(columns=["target", "sentence"])
    items = data.items[["item", "target", "sentence"]].merge(credits, on="item", how="left")
    targets = data.targets.set_index("target")
    return items.assign(
        target=items["target"].map(targets["word"]),
        original=items["target"].map(targets["text"]),
        start=items["target"].map(targets["start"]),
        position=items["position"].astype("Int64"),
    )[["item", "sentence", "system", "target", "substitute", "position", "start", "original"]]


def list_targets(data: StudyData) -> pd.DataFrame:
    """Return every sampled target in `data`, changed or not: the denominator of success."""
    targets = data.targets[["sentence", "word", "start", "pos", "senses", "frequency", "text"]]
    return targets.rename(columns={"word": "target", "text": "original"})


def list_plan(study: Study, data: StudyData) -> pd.DataFrame:
    """Return the tasks of `study` on real items. `order` lists the options as shown, from 1.

    A task that rates outputs side by side has a row for each, in the order shown.
    """
    tasks = Task.objects.filter(seat__study=study, item__kind=Item.Kind.REAL)
    fields = ["seat__number", "item", "seat__group__name", "order"]
    rows = tasks.order_by("seat__number", "position").values_list(*fields).iterator()
    first_items = data.items.drop_duplicates("pk")
    numbers = dict(zip(first_items["pk"], first_items["item"], strict=True))
    is_split = data.protocol.rates_side_by_side
    plan = pd.DataFrame(
        (
            (
                seat,
                numbers[item] + option,
                not index,
                data.protocol.get_first_side(order),
                group,
                " ".join(str(o + 1) for o in order),
            )
            for seat, item, group, order in rows
            for index, option in enumerate(order if is_split else [0])
        ),
        columns=["seat", "item", "starts_task", "first", "group", "order"],
    )
    plan.insert(1, "position", plan.pop("starts_task").groupby(plan["seat"]).cumsum())
    return plan


def list_judgements(data: StudyData) -> pd.DataFrame:
    """Return one row per answer in `data`. A ranking's is each option's rank, in option order."""
    parts = [data.judgements.rename(columns={"raw": "raw_answer"})]
    if len(data.ranks):
        starts = data.ranks["option"] == 0
        ranks = (data.ranks["rank"].astype(str) + " ").astype(object).groupby(starts.cumsum()).sum()
        rankings = data.ranks.loc[starts, META_COLUMNS]
        [question] = (each.key for each in data.info.questions if each.kind == "ranking")
        parts.append(rankings.assign(question=question, answer=ranks.str.strip().to_numpy()))
    table = pd.concat(parts, ignore_index=True).assign(simulated=data.info.simulated)
    first = ["item", "annotator", "question", "answer"]
    return table[first + [name for name in table if name not in first]]


def list_ranks(data: StudyData) -> pd.DataFrame:
    """Return one row per ranked option in `data`."""
    ranks = data.ranks[["item", "annotator", "candidate", "rank", "option", "start"]]
    return ranks.assign(option=ranks["option"] + 1, simulated=data.info.simulated)


def list_background(study: Study) -> pd.DataFrame:
    """Return the scrubbed background answers of the annotators of `study`."""
    rows = [
        (annotator, question, scrub_text(answer))
        for annotator, answers in study.annotators.values_list("pseudonym", "background")
        for question, answer in sorted(answers.items())
    ]
    return pd.DataFrame(rows, columns=["annotator", "question", "answer"])
