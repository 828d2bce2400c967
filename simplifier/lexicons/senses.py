"""The sense record and lookup interface shared by the thesaurus and WordNet."""

from typing import NamedTuple, Protocol


class Sense(NamedTuple):
    """One meaning of a word. `words` may contain phrases and names, but never the word itself."""

    source: str  # "thesaurus" or "wordnet"
    words: tuple[str, ...]
    hypernyms: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()  # Universal tags; empty if the lexicon does not say.
    key: str = ""  # The WordNet 3.0 synset, such as "00001740-n": the same in every language.


class Lexicon(Protocol):
    def get_senses(self, lemma: str, pos: str | None = None) -> tuple[Sense, ...]:
        """Return the senses of `lemma`, excluding those known not to be of `pos`."""
