"""The word lists that correct the sentence splitter's boundaries in one language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SentenceRules:
    """Each field is a space-separated list of words, in their own case and without a period."""

    # Abbreviations that never end a sentence, as in "Mme. Dupont".
    titles: str = ""
    # Abbreviations that end a sentence only before a capital, so not in "aprox. 500".
    abbreviations: str = ""
    # Ordinary words that the splitter treats as abbreviations.
    false_abbreviations: str = ""
    # Words after which a capital letter is not an initial, as in "vitamin C" and "Henry V".
    letter_labels: str = ""
    # Function words that show a new sentence after a capital letter or "etc.".
    starters: str = ""
