"""The part of a simulated annotator's latent score that the words themselves explain."""


def predict_acceptability(word: str, gold: list[str] | None) -> float:
    """Return a latent score that is high if `word` is in `gold`, and mild without any gold."""
    return 0.4 if gold is None else 1.5 if word.casefold() in gold else -0.7


def predict_simplicity(word: str, gold: list[str] | None) -> float:
    """Return a latent score that is higher the shorter `word` is, and the earlier in `gold`."""
    key = word.casefold()
    return (1 / (1 + gold.index(key)) + 0.4 if gold and key in gold else 0) - 0.2 * len(word)
