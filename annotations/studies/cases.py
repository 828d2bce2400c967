"""Loads each system's outputs per target, or per whole sentence."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from annotations.datasets.models import Dataset, Target
from annotations.protocols.common.items import Case, Proposal
from annotations.runs.models import Output, Run
from annotations.runs.sentence_outputs import combine_outputs
from simplifier.text import normalize_for_comparison


def find_sentence_runs(runs: Sequence[Run]) -> list[Run]:
    """Return those of `runs` that rewrite whole sentences, and cannot be judged per word."""
    outputs = Output.objects.filter(run__in=runs, target=None, error="")
    run_ids = set(outputs.order_by().values_list("run", flat=True).distinct())
    return [run for run in runs if run.pk in run_ids]


def load_targets(dataset: Dataset, runs: Sequence[Run]) -> list[Case]:
    """Return a case for each given target of `dataset`, and each one that `runs` identified."""
    outputs = Output.objects.filter(run__in=runs, target__isnull=False)
    targets = Target.objects.filter(
        Q(given=True) | Q(pk__in=outputs.values("target")), sentence__dataset=dataset
    ).order_by("sentence__position", "start", "end")
    columns = "sentence", "sentence__text", "pk", "start", "end"
    cases = {row[2]: Case(*row) for row in targets.values_list(*columns).iterator()}
    originals = {pk: normalize_for_comparison(case.text) for pk, case in cases.items()}
    rows = outputs.order_by("run", "pk")
    for target, run, pk, word, text, candidates, edited in rows.values_list(
        "target", "run", "pk", "substitute", "text", "candidates", "corrected"
    ).iterator():
        words = [word, *candidates[1:]] if edited and word else candidates
        proposal = Proposal(pk, word, text, normalize_for_comparison(text), words, edited)
        if text and proposal.text_key != originals[target]:
            cases[target].proposals[run] = proposal
        elif candidates:
            cases[target].withheld[run] = proposal
    return list(cases.values())


def load_sentences(dataset: Dataset, runs: Sequence[Run]) -> list[Case]:
    """Return a case per sentence of `dataset`, with all changes of each of `runs` combined."""
    cases = {pk: Case(pk, text) for pk, text in dataset.sentences.values_list("pk", "text")}
    empty = Output.objects.filter(run__in=runs, text="").exclude(error="")
    for sentence, run in empty.values_list("sentence", "run"):
        cases[sentence].empty_runs.add(run)
    changes: dict[tuple[int, int], list[Output]] = defaultdict(list)
    outputs = Output.objects.filter(run__in=runs).exclude(text="").order_by("run", "pk")
    for output in outputs.select_related("target").defer("trace", "target__profile").iterator():
        changes[output.sentence_id, output.run_id].append(output)
    for (sentence, run), group in changes.items():
        case, is_single = cases[sentence], len(group) == 1
        text = group[0].text if is_single else combine_outputs(case.text, group, dataset.language)
        if (text_key := normalize_for_comparison(text)) != normalize_for_comparison(case.text):
            edited = any(output.corrected for output in group)
            source = group[0].pk if is_single else None
            case.proposals[run] = Proposal(source, text, text, text_key, [text], edited)
    return list(cases.values())
