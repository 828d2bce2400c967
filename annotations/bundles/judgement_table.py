"""One tidy table of a study's judgements, built without computing its report."""

from collections.abc import Iterator

import pandas as pd
from django.http import StreamingHttpResponse

from annotations.questionnaires.counted_judgements import load_all_judgements
from annotations.questionnaires.models import Judgement
from annotations.reports.data.loading.items import load_credits, load_items, load_targets
from annotations.reports.data.loading.judgements import list_typed_questions, map_item_numbers
from annotations.reports.data.privacy import scrub_text
from annotations.reports.data.study_data import ORIGINAL
from annotations.reports.render.sheets import escape_formulas
from annotations.studies.display import DisplayState
from annotations.studies.models import Study
from annotations.web.downloads import stream_lines

COLUMNS = [
    "judgement",
    "item",
    "sentence",
    "system",
    "candidate_rank",
    "original",
    "target",
    "substitute",
    "output",
    "question",
    "answer",
    "raw_answer",
    "annotator",
    "group",
    "position",
    "order",
    "first_exposure",
    "seconds",
    "counts",
    "excluded",
    "simulated",
    *DisplayState.model_fields,
]
INTEGER_COLUMNS = ["candidate_rank", "order", "text_size"]
# The `option` of an answer that is about no single output.
NO_OPTION = -1
ROWS_PER_CHUNK = 200


def build_judgement_table(study: Study, free_text: bool = False) -> pd.DataFrame:
    """Return `COLUMNS` for `study`: a row per answer and credited system.

    Answers to text questions are included only with `free_text`.
    """
    answers = load_all_judgements(study)
    if not free_text:
        names = [question.name for question in study.wording.questions if question.type == "text"]
        answers = answers[~answers["question"].isin(names)]
    if answers.empty:
        return pd.DataFrame(columns=COLUMNS)
    targets, _ = load_targets(study)
    items = load_items(study, targets)
    typed = answers["question"].isin(list_typed_questions(study))
    scrubbed = answers["answer"][typed].map(scrub_text)
    answers.loc[typed, "answer"] = answers.loc[typed, "raw_answer"] = scrubbed
    answers = answers.assign(
        judgement=pd.factorize(answers["assignment"])[0] + 1,
        item=map_item_numbers(answers, items),
    )
    outputs = _load_outputs(study, items, targets)
    table = _assign_options(answers, study, outputs).merge(outputs, "left", ["item", "option"])
    texts = items[["item", "sentence", "target", "part"]].merge(
        targets[["target", "text", "word"]], on="target"
    )
    table = table.merge(texts, "left", "item").join(_load_display(study), on="assignment")
    simulated = study.annotators.filter(simulated=True).values_list("pseudonym", flat=True)
    table = table.assign(
        original=table["text"],
        target=table["word"],
        position=table["position"] + 1,
        order=list(map(_find_display_position, table["order"], table["part"] + table["option"])),
        seconds=table["milliseconds"] / 1000,
        simulated=table["annotator"].isin(list(simulated)),
    )
    table = table.sort_values(["judgement", "item"], kind="stable", ignore_index=True)
    return table[COLUMNS].astype(dict.fromkeys(INTEGER_COLUMNS, "Int64"))


def _load_display(study: Study) -> pd.DataFrame:
    """Return the display settings of each assignment's first revision, which read the text."""
    stored = Judgement.objects.filter(assignment__annotator__study=study, display__isnull=False)
    states = dict(stored.order_by("-revision").values_list("assignment", "display").iterator())
    index, columns = pd.Index(states, dtype=int), list(DisplayState.model_fields)
    return pd.DataFrame(list(states.values()), index, columns)


def _load_outputs(study: Study, items: pd.DataFrame, targets: pd.DataFrame) -> pd.DataFrame:
    """Return the systems and displayed text of each option that is judged, by item and option."""
    columns = ["item", "option", "system", "substitute", "position"]
    credits = load_credits(study, list(study.runs.all()), items, targets)[columns]
    if not study.protocol.requires_systems:  # Annotators saw no system's output.
        credits = credits.iloc[:0]
    if study.protocol.scores_original:
        originals = items.loc[items["has_original"], ["item"]].assign(option=0, system=ORIGINAL)
        credits = pd.concat([originals, credits])
    options = dict(study.real_items.values_list("pk", "content__options"))
    credits = credits.merge(items[["item", "pk", "part"]], on="item")
    indexes = zip(credits["pk"], credits["part"] + credits["option"], strict=True)
    shown = ["".join(options[pk][index]) if options[pk] else "" for pk, index in indexes]
    outputs = credits[columns].assign(output=shown)
    return outputs.rename(columns={"position": "candidate_rank"})


def _assign_options(answers: pd.DataFrame, study: Study, outputs: pd.DataFrame) -> pd.DataFrame:
    """Set `option` to the option that each of `answers` is about. A ranking gets a row for each."""
    if not study.protocol.has_rankings:
        options = outputs.drop_duplicates("item").set_index("item")["option"]
        return answers.assign(option=answers["item"].map(options).fillna(NO_OPTION).astype(int))
    names = [question.name for question in study.wording.questions if question.type == "ranking"]
    is_ranking = answers["question"].isin(names)
    ranks = answers[is_ranking].explode("answer")
    ranks = ranks.assign(option=ranks.groupby(level=0).cumcount(), raw_answer=ranks["answer"])
    return pd.concat([ranks, answers[~is_ranking].assign(option=NO_OPTION)])


def _find_display_position(order: tuple[int, ...], option: int) -> int | None:
    return order.index(option) + 1 if option in order else None


def format_judgement_table(study: Study, free_text: bool = False) -> Iterator[str]:
    """Return the table of `study` as chunks of CSV; see `build_judgement_table` for `free_text`."""
    table = escape_formulas(build_judgement_table(study, free_text))
    return (
        # Excel needs the byte-order mark for UTF-8.
        ("" if start else "\ufeff")
        + table[start : start + ROWS_PER_CHUNK].to_csv(
            index=False, header=not start, lineterminator="\r\n"
        )
        for start in range(0, max(len(table), 1), ROWS_PER_CHUNK)
    )


def send_judgement_table(study: Study, free_text: bool) -> StreamingHttpResponse:
    """Return the table of `study` as a download; see `build_judgement_table` for `free_text`."""
    return stream_lines(format_judgement_table(study, free_text), f"{study.name} judgements", "csv")
