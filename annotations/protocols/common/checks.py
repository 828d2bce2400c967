"""Generates attention checks from a dataset's own sentences."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import regex

from annotations.protocols.common.content import Content
from annotations.protocols.common.items import Case
from simplifier.word_boundaries import UNSPACED_CHARACTERS

STEM_LENGTH = 4
SHORT_WORD = regex.compile(rf"\b[[\p{{L}}\p{{M}}]--[{UNSPACED_CHARACTERS}]]{{2,3}}\b", regex.V1)

# The content, and the passing answers by question name.
Check = tuple[Content, dict[str, list[str]]]


@dataclass
class CheckPool:
    """The sentences that checks are generated from, one case each."""

    cases: list[Case]
    # By target id, its gold substitutes and lexicon synonyms.
    synonyms: Mapping[int | None, Sequence[str]]
    rare_words: Sequence[str]
    rng: Random

    @cached_property
    def short_word_counts(self) -> Counter[str]:
        texts = (case.text for case in self.cases)
        return Counter(word.casefold() for text in texts for word in SHORT_WORD.findall(text))

    @cached_property
    def _related_stems(self) -> dict[int, set[str]]:
        """By sentence id, the stems of all words that systems, gold or lexicons link with it."""
        stems = {}
        for case in self.cases:
            candidates = (word for each in case.proposals.values() for word in each.candidates)
            words = [case.check_word, *candidates, *self.synonyms.get(case.target, ())]
            stems[case.sentence] = set(map(_get_stem, words))
        return stems

    def choose_unrelated_word(self, case: Case) -> str | None:
        """Return another sentence's word that has no known link with the word of `case`."""
        related = self._related_stems
        for other in self.rng.sample(self.cases, len(self.cases)):
            if (
                _get_stem(other.check_word) not in related[case.sentence]
                and _get_stem(case.check_word) not in related[other.sentence]
            ):
                return _match_capitalization(other.check_word, case)
        return None

    def choose_rare_word(self, case: Case) -> str:
        """Return one of `rare_words`, capitalised like the word of `case`."""
        return _match_capitalization(self.rng.choice(self.rare_words), case)


# Returns None if the case allows no check of its kind.
CheckBuilder = Callable[[Case, CheckPool], Check | None]


def build_checks(
    pool: CheckPool, builders: Sequence[CheckBuilder], check_count: int
) -> Iterator[tuple[Case, Check]]:
    """Yield a check per case of `pool`, from the least used of `builders` that the case allows.

    With fewer than `check_count` cases, each gets a check from every builder.
    """
    kinds_per_case = 1 if len(pool.cases) >= check_count else len(builders)
    counts = dict.fromkeys(builders, 0)
    for case in pool.cases:
        checks = ((build, build(case, pool)) for build in sorted(counts, key=counts.__getitem__))
        possible = [(build, check) for build, check in checks if check]
        for build, check in possible[:kinds_per_case]:
            counts[build] += 1
            yield case, check


def _match_capitalization(word: str, case: Case) -> str:
    return word.capitalize() if case.check_word[:1].isupper() else word.lower()


def _get_stem(word: str) -> str:
    return word.casefold()[:STEM_LENGTH]
