"""Chooses the targets that a study judges."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from annotations.datasets.models import Dataset, Target
from annotations.protocols.common.items import Case
from annotations.studies import bands
from annotations.studies.settings import Bands, StudySettings
from simplifier.errors import InputError


class CaseSample(NamedTuple):
    cases: list[Case]
    # With the edges that the draw used, so that reports put each target in the same band.
    bands: Bands


def sample_cases(
    dataset: Dataset, cases: list[Case], run_count: int, settings: StudySettings
) -> CaseSample:
    """Apply the sampling filters of `settings` to `cases`, keeping their order."""
    sampling, edges = settings.sampling, settings.bands
    rng = Random(f"{settings.seed}/sample")
    kept = cases
    if sampling.changed_by_all:
        kept = [case for case in kept if len(case.proposals) == run_count]
    if sampling.outputs_differ:
        kept = [case for case in kept if len({p.text_key for p in case.proposals.values()}) > 1]
    if sampling.per_band and kept:
        by_band, edges = _group_by_band(dataset, kept, settings)
        kept = [c for band in by_band for c in rng.sample(band, min(len(band), sampling.per_band))]
    if sampling.targets and sampling.targets < len(kept):
        kept = rng.sample(kept, sampling.targets)
    if not kept:
        raise InputError(
            f"None of the {len(cases):,} targets passes the sampling filters "
            f"({describe_sampling(settings)}). Remove a filter."
        )
    chosen = set(map(id, kept))
    return CaseSample([case for case in cases if id(case) in chosen], edges)


def _group_by_band(
    dataset: Dataset, cases: list[Case], settings: StudySettings
) -> tuple[list[list[Case]], Bands]:
    """Return the `cases` of each band, and the edges used. Cases in no band are omitted."""
    edges = settings.bands
    if settings.sampling.band == "ambiguity" and not dataset.has_language_resources:
        raise InputError(
            f"Ambiguity bands need lexicons, and there are none for "
            f"{dataset.get_language_display()}. Sample by frequency or at random."
        )
    keys = "thesaurus_senses", "wordnet_senses", "frequency", "google_books"
    rows = Target.objects.filter(sentence__dataset=dataset).values_list(
        "pk", *(f"profile__{key}" for key in keys)
    )
    by_target = {row[0]: row[1:] for row in rows}
    thesaurus, wordnet, frequencies, google = zip(
        *(by_target[c.target] for c in cases), strict=True
    )
    if settings.sampling.band == "ambiguity":
        senses = map(bands.average_senses, thesaurus, wordnet)
        names = [bands.classify_ambiguity(count, edges.ambiguity) for count in senses]
    else:
        limits = edges.frequency or bands.choose_frequency_edges(frequencies, any(google))
        edges = edges.model_copy(update={"frequency": tuple(map(float, limits))})
        names = [bands.classify_frequency(frequency, limits) for frequency in frequencies]
    by_band: dict[str, list[Case]] = defaultdict(list)
    for case, name in zip(cases, names, strict=True):
        if name not in (bands.UNKNOWN, bands.OUTSIDE):
            by_band[name].append(case)
    if not by_band:
        raise InputError(
            f"No target is in a {settings.sampling.band} band. Check the edges, and run a system "
            "on the dataset first: that looks its targets up, if its language has frequencies."
        )
    return list(by_band.values()), edges


def describe_sampling(settings: StudySettings) -> str:
    """Return a description of the filters in `settings`, or "" if there are none."""
    sampling = settings.sampling
    filters = [
        (sampling.changed_by_all, "changed by all systems"),
        (sampling.outputs_differ, "at least two different outputs"),
        (sampling.per_band, f"up to {sampling.per_band} from each {sampling.band} band"),
        (sampling.targets, f"up to {sampling.targets} at random"),
    ]
    return "; ".join(text for applies, text in filters if applies)
