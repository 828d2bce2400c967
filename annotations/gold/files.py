"""A study's gold as sentences, and as files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from django.http import StreamingHttpResponse

from annotations.datasets.models import Target
from annotations.datasets.storage import RECORD_FIELDS, to_record
from annotations.gold.complexity import COMPLEXITY_LAYOUTS, format_complexities
from annotations.gold.erasure import WITHDRAWN_WORD
from annotations.gold.parts import DatasetPart, split_into_parts
from annotations.gold.reranking import apply_ranking, list_unrankable_targets, ranks_gold
from annotations.gold.substitutes import require_gold, tally_targets
from annotations.jobs.models import Job
from annotations.protocols.common.gold import TargetGold
from annotations.studies.models import Study
from annotations.web.downloads import stream_lines
from simplifier.errors import InputError
from simplifier.io import SentenceRecord, TargetRecord, format_dataset, format_tsar_row

SUBSTITUTE_LAYOUTS = ("jsonl", "tsv")


class GoldSentence(NamedTuple):
    record: SentenceRecord
    # The ids that its targets have in the study's dataset.
    sources: list[int]


def is_simulated(study: Study) -> bool:
    """Return whether `study` has any simulated annotator."""
    return study.annotators.filter(simulated=True).exists()


def get_gold_name(study: Study) -> str:
    """Return the name of the gold dataset or file of `study`."""
    return f"{study.name}: {'simulated ' if is_simulated(study) else ''}gold"


def read_gold(study: Study, job: Job | None = None) -> Iterator[GoldSentence]:
    """Return the sentences of each document in `study` that has a judged target.

    Documents stay whole because global disambiguation reads them. If there is no gold, `InputError`
    is raised by this call, before iteration.
    """
    require_gold(study)
    sentences = chain.from_iterable(
        _read_part(study, part) for part in split_into_parts(study, job)
    )
    # Targets that need no ranking would otherwise pass for the study's result.
    is_unjudged = ranks_gold(study) and not any(
        tally_targets(study, part.items) for part in split_into_parts(study)
    )
    if is_unjudged or not (first := next(sentences, None)):
        raise InputError(f"'{study.name}' has no gold yet. It needs judgements first.")
    return chain([first], sentences)


def _read_part(study: Study, part: DatasetPart) -> list[GoldSentence]:
    judged = tally_targets(study, part.items)
    if keeps_gold := ranks_gold(study):
        judged = {
            pk: TargetGold() for pk in list_unrankable_targets(study, part.sentences)
        } | judged
    metadata = _build_metadata(study)
    targets: dict[int, dict[int, TargetRecord]] = defaultdict(dict)
    stored = Target.objects.filter(sentence__in=part.sentences)
    for row in stored.values_list("pk", "sentence_id", *RECORD_FIELDS, named=True):
        if row.pk in judged:
            record = _add_gold(study, to_record(row), judged[row.pk], keeps_gold)
            record.extra |= metadata
            targets[row.sentence_id][row.pk] = record
    rows = list(part.sentences.values_list("pk", "text", "document", "extra"))
    documents = {document for pk, _, document, _ in rows if pk in targets}
    return [
        GoldSentence(SentenceRecord(text, document, [*targets[pk].values()], extra), [*targets[pk]])
        for pk, text, document, extra in rows
        if document in documents
    ]


def _build_metadata(study: Study) -> dict[str, str]:
    return {"judgements": "simulated"} if is_simulated(study) else {}


def _add_gold(
    study: Study, record: TargetRecord, judged: TargetGold, keeps_gold: bool
) -> TargetRecord:
    gold = [each for each in judged.gold if each.text != WITHDRAWN_WORD]
    # A ranking says nothing of validity, so what an earlier validation rejected stays rejected.
    if require_gold(study).only_orders:
        gold = [each for each in gold if each.text not in record.rejected]
        record.gold = apply_ranking(record.gold, gold) if keeps_gold else gold
    else:
        record.gold = gold
        record.rejected = [word for word in judged.rejected if word != WITHDRAWN_WORD]
    return record


def format_gold(study: Study, layout: str) -> Iterator[str]:
    """Format the gold of `study` in `layout`.

    Substitutes take `jsonl`, or TSAR's `tsv`, which has no rejections. Complexity takes `jsonl`,
    `complex` or `mlsp`.
    """
    is_complexity = bool(study.protocol.complexity_question)
    if layout not in (layouts := COMPLEXITY_LAYOUTS if is_complexity else SUBSTITUTE_LAYOUTS):
        raise InputError(f"This study's gold has no layout '{layout}'. Use {', '.join(layouts)}.")
    if is_complexity:
        return format_complexities(study, layout, _build_metadata(study))
    sentences = (each.record for each in read_gold(study))
    return format_dataset(sentences) if layout == "jsonl" else _format_tsar(sentences)


def download_gold(study: Study, layout: str) -> StreamingHttpResponse:
    """Return the gold of `study` as an attachment in `layout`."""
    suffix = "jsonl" if layout == "jsonl" else "tsv"
    return stream_lines(format_gold(study, layout), get_gold_name(study), suffix)


def _format_tsar(sentences: Iterable[SentenceRecord]) -> Iterator[str]:
    for sentence in sentences:
        for target in sentence.targets:
            if votes := [each.text for each in target.gold for _ in range(each.votes)]:
                yield format_tsar_row(sentence.text, sentence.get_word(target), votes) + "\n"
