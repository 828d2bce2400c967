"""Every finished run's scores against gold and references, and the tests between them."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet

from annotations.datasets.models import Dataset
from annotations.datasets.storage import load_sentences
from annotations.jobs.cache import ResultCache, compute_fingerprint
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from annotations.runs.models import GOLD, REFERENCE, Chunk, Output, Run
from annotations.runs.sentence_outputs import load_rewritten
from simplifier.errors import InputError

# The first metric orders the runs. Rank-only runs get the gold, so they are compared separately.
TESTED_METRICS = {False: ("ACC@1", "MAP@3"), True: ("ranker.TRank@1", "ranker.recall@3")}


def select_scored_runs(dataset: Dataset) -> QuerySet[Run]:
    """Return the finished runs of `dataset` that have candidates, except the gold run."""
    has_targets = Exists(Output.objects.filter(run=OuterRef("pk"), target__isnull=False))
    return Run.objects.finished().filter(has_targets, dataset=dataset).exclude(system=GOLD)


def select_sentence_runs(dataset: Dataset) -> QuerySet[Run]:
    """Return the finished runs of `dataset` that get sentence scores: none that had the answers."""
    runs = Run.objects.finished().filter(dataset=dataset, rank_only=False)
    return (
        runs.exclude(system__in=[GOLD, REFERENCE]) if dataset.has_sentence_scores else runs.none()
    )


def has_scored_runs(dataset: Dataset) -> bool:
    """Return whether the leaderboard of `dataset` has any row."""
    has_candidates = bool(dataset.gold_count) and select_scored_runs(dataset).exists()
    return has_candidates or select_sentence_runs(dataset).exists()


def request_leaderboard(dataset: Dataset, *, refresh: bool = False) -> Job:
    """Return the job that scores the current runs of `dataset`; a new one if `refresh`."""
    if not dataset.has_leaderboard:
        raise InputError(f"“{dataset}” has no gold substitutes or references to score against.")
    runs = select_scored_runs(dataset) | select_sentence_runs(dataset)
    # Retrying failed sentences changes a run's outputs, through new chunks with new jobs.
    latest = Chunk.objects.filter(batch__in=runs.values("batch")).aggregate(job=Max("job"))
    fingerprint = compute_fingerprint(list(runs.values_list("pk", flat=True)), latest)
    cache = ResultCache(compute_leaderboard, dataset, dataset_id=dataset.pk)
    return cache.request(fingerprint, refresh=refresh).job


@job("compute_leaderboard", queue="interactive")
def compute_leaderboard(job: Job, dataset_id: int) -> dict[str, Any]:
    dataset = Dataset.objects.get(pk=dataset_id)
    result: dict[str, Any] = {"targets": 0, "words": 0, "runs": [], "pairs": []}
    if dataset.gold_count:
        result = _score_candidates(job, dataset)
    if runs := list(select_sentence_runs(dataset)):
        result["sentences"] = _score_sentences(job, dataset, runs)
    return result


def _score_sentences(job: Job, dataset: Dataset, runs: list[Run]) -> dict[str, Any]:
    from simplifier.metrics import Scores
    from simplifier.metrics.resampling import Resampling
    from simplifier.metrics.sentences import SentenceScorer, get_title

    scorer = SentenceScorer(list(load_sentences(dataset)), dataset.language)
    tallies, missing_counts = [], []
    for done, run in enumerate(runs):
        job.report_progress(done, len(runs) + 1)
        rewritten, uploaded = load_rewritten(run)
        tallies.append(scorer.tally_run(rewritten, uploaded))
        # A run of words has no output for a sentence in which it found no target.
        is_whole = run.outputs.filter(target=None, error="").exists()
        missing_counts.append(dataset.sentence_count - len(rewritten) if is_whole else 0)
    job.report_progress(len(runs), len(runs) + 1)
    sample = Resampling(tallies)
    rows = [
        _build_row(run, Scores(sample.estimate(index), dataset.sentence_count, missing))
        for index, (run, missing) in enumerate(zip(runs, missing_counts, strict=True))
    ]
    order = sorted(
        range(len(runs)), key=lambda i: -rows[i]["scores"].get("sari", {}).get("value", 0)
    )
    names = list({name: None for tally in tallies for name in tally})
    tested = [name for name in names if not name.startswith("sari_")]
    tests = [
        (runs[a].label, runs[b].label, sample.compare(a, b, tested))
        for a, b in combinations(order, 2)
    ]
    return {
        "count": dataset.sentence_count,
        # Pairs, because PostgreSQL reorders the keys of a JSON object.
        "titles": [[name, get_title(name)] for name in names],
        "runs": [rows[index] for index in order],
        "pairs": _correct_tests(tests, tested),
    }


def _score_candidates(job: Job, dataset: Dataset) -> dict[str, Any]:
    from simplifier.metrics import score_tally, tally_run
    from simplifier.metrics.records import cluster_by_word, find_gold_targets

    targets = list(find_gold_targets(list(load_sentences(dataset))))
    spans = [(index, target.start, target.end) for index, target, _ in targets]
    golds = [gold for _, _, gold in targets]
    clusters = cluster_by_word(golds)
    runs = list(select_scored_runs(dataset))
    rows, tallies = [], {}
    for done, run in enumerate(runs):
        job.report_progress(done, len(runs) + 1)
        tallies[run.pk] = tally_run(golds, _load_predictions(run, spans), clusters)
        rows.append(_build_row(run, score_tally(tallies[run.pk])))
    job.report_progress(len(runs), len(runs) + 1)
    rows.sort(key=lambda row: -(row["scores"][TESTED_METRICS[row["rank_only"]][0]]["value"] or 0))
    pairs = []
    for rank_only, metrics in TESTED_METRICS.items():
        pairs += _test_pairs(
            [row for row in rows if row["rank_only"] == rank_only], metrics, tallies
        )
    return {"targets": len(golds), "words": len(set(clusters)), "runs": rows, "pairs": pairs}


def _load_predictions(run: Run, spans: list[tuple[int, int, int]]) -> list:
    from simplifier.metrics.records import read_prediction

    outputs = run.outputs.filter(error="").values_list(
        "sentence__position", "target__start", "target__end", "candidates", "trace"
    )
    predictions = {row[:3]: read_prediction(*row[3:]) for row in outputs.iterator()}
    return [predictions.get(span) for span in spans]


def _build_row(run: Run, scores: Any) -> dict[str, Any]:
    return {
        "run": run.pk,
        "label": run.label,
        "rank_only": run.rank_only,
        "missing": scores.missing,
        "stand_ins": run.provenance.get("stand_ins", []),
        "scores": {name: asdict(estimate) for name, estimate in scores.metrics.items()},
    }


def _test_pairs(
    rows: list[dict[str, Any]], metrics: tuple[str, ...], tallies: dict[int, Any]
) -> list[dict[str, Any]]:
    from simplifier.metrics import compare_tallies

    tests = [
        (a["label"], b["label"], compare_tallies(tallies[a["run"]], tallies[b["run"]], metrics))
        for a, b in combinations(rows, 2)
    ]
    return _correct_tests(tests, metrics)


def _correct_tests(
    tests: list[tuple[str, str, dict[str, Any]]], metrics: Sequence[str]
) -> list[dict[str, Any]]:
    """Flatten `tests`, with Holm's correction over all the pairs of each of `metrics`."""
    from annotations.statistics.comparisons import apply_holm_correction

    pairs = []
    for metric in metrics:
        rows = [
            {"metric": metric, "a": a, "b": b, **asdict(test[metric])}
            for a, b, test in tests
            if metric in test
        ]
        corrected = apply_holm_correction([row["p"] for row in rows])
        pairs += [row | {"holm_p": p} for row, p in zip(rows, corrected, strict=True)]
    return pairs
