"""Each metric as one target's numerator and denominator.

A corpus score is the sum of the numerators over the sum of the denominators, and is undefined
when the latter is 0. A mean over targets is the case where every denominator is 1.
"""

from itertools import accumulate

from simplifier.metrics.gold import Gold, Prediction, clean_words

Tally = dict[str, tuple[float, float]]

CUT_OFFS = (3, 5, 10)
TOP_RANKS = (1, 2, 3)


def tally_tsar(gold: Gold, candidates: list[str]) -> Tally:
    """Tally the TSAR-2022 metrics (Saggion et al. 2022) of `candidates` against `gold`.

    The target is first dropped from both.
    Potential@k: one of the first k is in the gold; ACC@1 is Potential@1. ACC@k@Top1: one of the
    first k is among the best gold substitutes. MAP@k: the sum, over hits at ranks i <= k, of hits
    so far / i, divided by k. Precision@k: hits / candidates given. Recall@k: hits / gold.
    """
    ranks = {word: rank for word, rank in gold.ranks.items() if word != gold.target}
    words = [word for word in candidates if word != gold.target][: max(CUT_OFFS)]
    hits = [word in ranks for word in words]
    hit_counts = list(accumulate(hits))
    precisions = [hit * hit_counts[i] / (i + 1) for i, hit in enumerate(hits)]
    best = min(ranks.values(), default=0)
    is_best = [ranks.get(word) == best for word in words]
    scores = {
        "ACC@1": any(hits[:1]),
        **{f"MAP@{k}": sum(precisions[:k]) / k for k in CUT_OFFS},
        **{f"Potential@{k}": any(hits[:k]) for k in CUT_OFFS},
        **{f"ACC@{k}@Top1": any(is_best[:k]) for k in TOP_RANKS},
        **{f"Precision@{k}": sum(hits[:k]) / max(len(hits[:k]), 1) for k in CUT_OFFS},
        **{f"Recall@{k}": sum(hits[:k]) / max(len(ranks), 1) for k in CUT_OFFS},
    }
    return {name: (score, 1) for name, score in scores.items()}


def tally_stage(gold: Gold, candidates: list[str]) -> Tally:
    """Tally `candidates` against `gold` as a set, with no cut-off (Paetzold and Specia 2016).

    Potential: targets with a hit. Precision: hits / candidates, undefined with no candidates.
    Recall: hits / gold. F1, their harmonic mean, is 2 hits / (candidates + gold).
    """
    hits = sum(word in gold.ranks for word in candidates)
    return {
        "potential": (hits > 0, 1),
        "precision": (hits, len(candidates)),
        "recall": (hits, len(gold.ranks)),
        "f1": (2 * hits, len(candidates) + len(gold.ranks)),
    }


def tally_pipeline(gold: Gold, candidates: list[str]) -> Tally:
    """Tally the first of `candidates` (Horn, Manduca and Kauchak 2014; Paetzold and Specia 2016).

    Changed: it differs from the target. Accuracy: changed, and in the gold. Precision: that, or
    unchanged. No candidate means unchanged.
    """
    changed = bool(candidates) and candidates[0] != gold.target
    is_hit = changed and candidates[0] in gold.ranks
    return {
        "precision": (is_hit or not changed, 1),
        "accuracy": (is_hit, 1),
        "changed": (changed, 1),
    }


def tally_ranking(gold: Gold, candidates: list[str]) -> Tally:
    """Tally the order of `candidates` against `gold` (Specia, Jauhar and Mihalcea 2012).

    TRank@i: the first candidate has gold rank <= i. recall@i: the substitutes of gold rank <= i
    in the first i positions, over all of them. For i > 1 only targets with more than i substitutes
    count; with no such target the score is undefined.
    """
    tally: Tally = {}
    for i in TOP_RANKS:
        is_eligible = i == 1 or len(gold.ranks) > i
        expected = {word for word, rank in gold.ranks.items() if is_eligible and rank <= i}
        tally[f"TRank@{i}"] = (not expected.isdisjoint(candidates[:1]), is_eligible)
        tally[f"recall@{i}"] = (len(expected.intersection(candidates[:i])), len(expected))
    return tally


def tally_unjudged(gold: Gold, candidates: list[str]) -> Tally:
    """Tally the share of all `candidates`, and of the first, that `gold` has not judged."""
    unjudged = [
        word not in gold.ranks and word not in gold.rejected
        for word in candidates
        if word != gold.target
    ]
    return {
        "candidates": (sum(unjudged), len(unjudged)),
        "first": (sum(unjudged[:1]), len(unjudged[:1])),
    }


def tally_target(gold: Gold, prediction: Prediction | None) -> Tally:
    """Tally every metric of `prediction` against `gold`. Non-TSAR names are `group.metric`."""
    output = prediction or Prediction(())
    candidates = clean_words(output.candidates)
    selected = candidates if output.selected is None else clean_words(output.selected)
    generated = selected if output.generated is None else clean_words(output.generated)
    groups = {
        "generator": tally_stage(gold, generated),
        "selector": tally_stage(gold, selected),
        "pipeline": tally_pipeline(gold, candidates),
        "ranker": tally_ranking(gold, candidates),
        "unjudged": tally_unjudged(gold, candidates),
    }
    if prediction is None:
        # A missing output must not score as an unchanged word, which counts as precise.
        groups["pipeline"]["precision"] = (0, 1)
    tally = tally_tsar(gold, candidates)
    for group, metrics in groups.items():
        tally.update({f"{group}.{name}": parts for name, parts in metrics.items()})
    return tally
