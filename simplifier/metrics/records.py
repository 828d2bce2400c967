"""Converting dataset records and system outputs to the inputs of the metrics."""

from collections.abc import Iterator, Sequence

from simplifier.io.records import MatchedOutputs, SentenceRecord, TargetRecord
from simplifier.metrics.gold import Gold, Prediction
from simplifier.records import Trace


def find_gold_targets(
    sentences: Sequence[SentenceRecord],
) -> Iterator[tuple[int, TargetRecord, Gold]]:
    """Yield the sentence index, record and gold of each judged target in `sentences`."""
    for index, sentence in enumerate(sentences):
        for target in sentence.targets:
            if target.gold or target.rejected:
                ranks = {substitute.text: substitute.rank for substitute in target.gold}
                word = sentence.get_word(target)
                yield index, target, Gold.from_ranks(word, ranks, target.rejected)


def pair_outputs(
    sentences: Sequence[SentenceRecord], outputs: MatchedOutputs
) -> tuple[list[Gold], list[Prediction | None]]:
    """Return the gold of each judged target, and its prediction in `outputs` or None."""
    golds, predictions = [], []
    for index, target, gold in find_gold_targets(sentences):
        candidates = outputs.candidates.get((index, target.start, target.end))
        golds.append(gold)
        predictions.append(None if candidates is None else Prediction(candidates))
    return golds, predictions


def read_prediction(candidates: Sequence[str], trace: Trace | None) -> Prediction:
    """Return a prediction of `candidates`, with the earlier stages from `trace` if given."""
    if not trace:
        return Prediction(candidates)
    traced = [(each["form"] or each["lemma"], each["selected"]) for each in trace["candidates"]]
    selected = [word for word, is_selected in traced if is_selected]
    return Prediction(candidates, [word for word, _ in traced], selected)


def cluster_by_word(golds: Sequence[Gold]) -> list[str]:
    """Return a cluster key for each of `golds`: its case-folded target word."""
    return [gold.target.casefold() for gold in golds]
