"""Ambiguity and frequency bands, for sampling and for reports."""

from collections.abc import Iterable
from statistics import median

UNKNOWN = "unknown"
OUTSIDE = "outside"
# Counts in the 84 billion words of Google Books (Baeza-Yates, Rello and Dembowski 2015).
CASSA_EDGES = (40.0, 2000.0, 1_300_000.0)


def average_senses(thesaurus: int | None, wordnet: int | None) -> float | None:
    """Return the mean of the `thesaurus` and `wordnet` counts (missing is 0), or None if 0."""
    return ((thesaurus or 0) + (wordnet or 0)) / 2 or None


def classify_ambiguity(senses: float | None, edges: tuple[float, float]) -> str:
    """Return the band of `senses`. The medium and high bands start at the two `edges`."""
    if senses is None:
        return UNKNOWN
    return "low" if senses < edges[0] else "medium" if senses < edges[1] else "high"


def classify_frequency(frequency: float | None, edges: tuple[float, float, float]) -> str:
    """Return the band of `frequency`. `edges` are the minimum, the end of low and the maximum."""
    if frequency is None:
        return UNKNOWN
    if not edges[0] <= frequency <= edges[2]:
        return OUTSIDE
    return "low" if frequency <= edges[1] else "high"


def choose_frequency_edges(
    frequencies: Iterable[float | None], google_books: bool
) -> tuple[float, float, float]:
    """Return CASSA's edges if `google_books`, else split `frequencies` at their median.

    Smaller corpora cannot resolve CASSA's edges.
    """
    if google_books:
        return CASSA_EDGES
    known = [frequency for frequency in frequencies if frequency is not None] or [0]
    return 0, median(known), max(known)
