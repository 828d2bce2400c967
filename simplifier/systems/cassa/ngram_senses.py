"""CASSA's sense inventory, complexity test and sense selection by n-gram counts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from simplifier.lexicons.ngram_contexts import BACKOFF, NgramContexts, is_context_word
from simplifier.lexicons.senses import Sense
from simplifier.lexicons.thesaurus import Thesaurus
from simplifier.stages import Problem, Stage, each
from simplifier.stages.generate import list_words
from simplifier.stages.identify import Frequency
from simplifier.stages.select import choose_sense
from simplifier.tokens import Analysis


class SenseInventory:
    """The thesaurus as unique sets of single words: each sense plus its headword.

    A word has every sense that contains it, whether or not it is a headword.
    """

    def __init__(self, thesaurus: Thesaurus) -> None:
        unique: dict[tuple[frozenset[str], tuple[str, ...]], tuple[str, ...]] = {}
        for lemma, sense in thesaurus.read_all():
            words = tuple(
                word for word in (lemma, *sense.words) if word.isalpha() and word.islower()
            )
            if len(words) > 1:
                unique.setdefault((frozenset(words), sense.pos), words)
        self._index: dict[str, list[tuple[tuple[str, ...], tuple[str, ...]]]] = defaultdict(list)
        for (_, pos), words in unique.items():
            for word in words:
                self._index[word].append((words, pos))
        self.get_senses = cache(self._read_senses)

    def _read_senses(self, lemma: str, pos: str | None = None) -> tuple[Sense, ...]:
        return tuple(
            Sense("thesaurus", tuple(word for word in words if word != lemma), pos=tags)
            for words, tags in self._index.get(lemma, ())
            if not pos or not tags or pos in tags
        )


load_sense_inventory = cache(SenseInventory)


def is_complex(lemma: str, senses: Sequence[Sense], frequency: Frequency, k: float) -> bool:
    """Return whether a word in `senses` has at least `k` times the `frequency` of `lemma`."""
    words = {word for sense in senses for word in sense.words}
    threshold = k * frequency(lemma)
    return any(frequency(word) >= threshold and (frequency(word) > 0 or not k) for word in words)


def read_context(
    sentence: Analysis, first: int, last: int, window: tuple[int, int]
) -> tuple[list[str], list[str]] | None:
    """Return the `window` of words around tokens `first` to `last`; None unless all are plain."""
    left = [token.text for token in sentence.tokens[max(first - window[0], 0) : first]]
    right = [token.text for token in sentence.tokens[last + 1 : last + 1 + window[1]]]
    is_complete = (len(left), len(right)) == window and all(map(is_context_word, left + right))
    return (left, right) if is_complete else None


def count_senses(
    contexts: NgramContexts, context: tuple[list[str], list[str]], senses: Sequence[Sense]
) -> list[int]:
    """Return, for each of `senses`, the total count of its words in `context`."""
    words = list({word for sense in senses for word in sense.words})
    counts = contexts.count(context[0], words, context[1])
    if not any(counts):
        return [0] * len(senses)
    by_word = dict(zip(words, counts, strict=True))
    return [sum(by_word[word] for word in sense.words) for sense in senses]


def choose_by_ngrams(contexts: NgramContexts | None, frequency: Frequency, backoff: bool) -> Stage:
    """Select the sense with the highest count in `contexts`, else by its top word's `frequency`."""

    def count_in_windows(
        problem: Problem, source: NgramContexts, windows: Sequence[tuple[int, int]]
    ) -> list[int]:
        spans = (read_context(problem.sentence, problem.first, problem.last, w) for w in windows)
        counts = [count_senses(source, context, problem.senses) for context in spans if context]
        return [sum(column) for column in zip(*counts, strict=True)]

    def select(problem: Problem) -> None:
        if not problem.senses:
            return
        for windows in BACKOFF if backoff else BACKOFF[:1]:
            if contexts and any(counts := count_in_windows(problem, contexts, windows)):
                problem.notes["context"] = f"{sum(windows[0]) + 1}-gram"
                choose_sense(problem, counts)
                return
        problem.notes["context"] = "not found"
        best = [max(map(frequency, list_words(sense)), default=0) for sense in problem.senses]
        choose_sense(problem, best)

    return each(select)
