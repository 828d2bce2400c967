"""Scores the sentences that annotators saw against the references, and loads uploaded scores."""

import pandas as pd

from annotations.datasets.models import Sentence
from annotations.runs.models import REFERENCE, Output, Run
from annotations.studies.models import Study
from simplifier.io import SentenceRecord
from simplifier.metrics.resampling import Tally


def load_sentence_scores(
    study: Study, runs: list[Run], targets: pd.DataFrame, credits: pd.DataFrame
) -> dict[str, dict[str, Tally]]:
    """Return `StudyData.sentence_scores` of `study`, for `runs`, `targets` and their `credits`.

    Reference runs are left out, because they would be scored against themselves.
    """
    runs = [run for run in runs if run.system != REFERENCE]
    has_scores = study.dataset.reference_count or any("scores" in run.provenance for run in runs)
    if study.config.unit != "sentence" or targets.empty or not has_scores:
        return {}
    from simplifier.metrics.sentences import SentenceScorer

    sampled = study.sample.values("sentence")
    references = dict(Sentence.objects.filter(pk__in=sampled).values_list("pk", "references"))
    indexes = {pk: index for index, pk in enumerate(targets["sentence_pk"])}
    sentences = [
        SentenceRecord(text, references=references[pk])
        for pk, text in zip(targets["sentence_pk"], targets["text"], strict=True)
    ]
    texts: dict[str, dict[int, str]] = {run.label: {} for run in runs}
    uploaded: dict[str, dict[int, dict[str, float]]] = {run.label: {} for run in runs}
    outputs = Output.objects.filter(run__in=runs, sentence__in=sampled, target=None)
    for label, pk, scores, error in outputs.values_list(
        "run__label", "sentence", "scores", "error"
    ):
        uploaded[label][indexes[pk]] = scores
        if error:
            texts[label][indexes[pk]] = ""
    shown = credits.loc[credits["system"].isin(texts), ["system", "target", "substitute", "edited"]]
    for label, target, text, is_edited in shown.itertuples(index=False):
        texts[label][target - 1] = text
        if is_edited:  # An uploaded score describes the sentence before its correction.
            uploaded[label].pop(target - 1, None)
    scorer = SentenceScorer(sentences, study.dataset.language)
    return {label: scorer.tally_run(texts[label], uploaded[label]) for label in texts}
