"""A whole document, for the stages that use context beyond one sentence."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from simplifier.tokens import Analysis


class Document:
    def __init__(self, sentences: Sequence[Analysis]) -> None:
        self.sentences = sentences
        # Stages cache per-document results here, to share them between targets.
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def by_text(self) -> dict[str, Analysis]:
        return {sentence.text: sentence for sentence in self.sentences}

    @cached_property
    def occurrences(self) -> dict[str, list[tuple[Analysis, int]]]:
        """The sentences and token indexes of each lemma, stop words aside."""
        occurrences = defaultdict(list)
        for sentence in self.sentences:
            for index, token in enumerate(sentence.tokens):
                if not token.stop:
                    occurrences[token.lemma].append((sentence, index))
        return dict(occurrences)
