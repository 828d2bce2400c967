"""A linear ranker of French words by simplicity, after François et al. (2016).

It is fitted to the feature differences of word pairs, so one score per word orders any set.
Features come only from Lexique, WOLF and spelling.
"""

import hashlib
import json
import re
from functools import lru_cache
from math import log10
from pathlib import Path

from simplifier.lang.words import CACHED_WORDS
from simplifier.lexicons.lexique import Lexique, LexiqueEntry
from simplifier.lexicons.wordnet import WordNet

WEIGHTS_FILE = Path(__file__).with_name("pairwise.json")
# Per million subtitle words. Selects about 2,000 lemmas, which serve as a simple-word list.
_COMMON_WORD_FREQUENCY = 25
_NASAL_VOWELS = re.compile("[@§51]")
_COMPLEX_GRAPHEMES = re.compile("eau|au|ai|ei|eu|œu|ou|oi|ph|ch|gn|ill")


def extract_features(lemma: str, pos: str, lexique: Lexique, wordnet: WordNet) -> dict[str, float]:
    """Return the features of `lemma` as `pos`. Lexique's are omitted (0) if it has no entry."""
    entry = lexique.find(lemma, pos)
    senses = wordnet.count_senses(lemma, pos)
    return {
        "letters": len(lemma),
        "double letters": len(re.findall(r"(\w)\1", lemma)),
        "complex graphemes": len(_COMPLEX_GRAPHEMES.findall(lemma)),
        "senses": log10(1 + senses),
        "polysemous": senses > 1,
        "in Lexique": entry is not None,
        **(_extract_entry_features(entry, lemma) if entry else {}),
    }


def _extract_entry_features(entry: LexiqueEntry, lemma: str) -> dict[str, float]:
    return {
        "subtitle frequency": log10(1 + 10 * entry.subtitles),
        "book frequency": log10(1 + 10 * entry.books),
        "common word": entry.subtitles >= _COMMON_WORD_FREQUENCY,
        "known by": entry.known_by / 100,
        "knowledge surveyed": entry.known_by > 0,
        "phonemes": len(entry.phonemes),
        "syllables": entry.syllables,
        "letters a phoneme": len(lemma) / max(len(entry.phonemes), 1),
        "consonant clusters": len(re.findall("CC+", entry.sound_pattern)),
        "nasal vowels": len(_NASAL_VOWELS.findall(entry.phonemes)),
        "spelling neighbours": log10(1 + entry.spelling_neighbours),
        "sound neighbours": log10(1 + entry.sound_neighbours),
        "spelling distance": entry.spelling_distance,
        "sound distance": entry.sound_distance,
        "uniqueness point": entry.uniqueness_point,
        "homographs": entry.homographs,
        "homophones": log10(1 + entry.homophones),
        "morphemes": entry.morphemes,
    }


def checksum_weights() -> str:
    """Return the SHA-256 of WEIGHTS_FILE."""
    return hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()


class PairwiseRanker:
    def __init__(self, lexique: Lexique, wordnet: WordNet) -> None:
        self._lexique, self._wordnet = lexique, wordnet
        self._weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
        self.score = lru_cache(CACHED_WORDS)(self._score)

    def _score(self, lemma: str, pos: str) -> float:
        """Return the simplicity of `lemma` as `pos`; higher is simpler."""
        features = extract_features(lemma, pos, self._lexique, self._wordnet)
        return sum(self._weights[name] * value for name, value in features.items())
