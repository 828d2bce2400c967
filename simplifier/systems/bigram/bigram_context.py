"""The stages of the WordNet and bigram simplifier, which counts forms rather than lemmas."""

from collections.abc import Callable, Mapping, Sequence

from simplifier.documents import Document
from simplifier.stages import Candidate, Identifier, PerDocument, Problem, Stage, each
from simplifier.tokens import Analysis

Counts = Mapping[str, int]
REPLACED_POS = ("NOUN", "ADJ", "VERB")


def identify_rarest(counts: Counts, fraction: float) -> PerDocument:
    """Identify the REPLACED_POS among a document's rarest `fraction` of tokens, by `counts`."""

    def make_identifier(document: Document) -> Identifier:
        words = (token.text for sentence in document.sentences for token in sentence.tokens)
        ordered = sorted(counts.get(word.lower(), 0) for word in words if word.isalpha())
        cutoff = int(fraction * len(ordered))
        threshold = ordered[cutoff] if cutoff < len(ordered) else float("inf")

        def identify(sentence: Analysis, indexes: Sequence[int]) -> list[int]:
            tokens = sentence.tokens
            open_class = (index for index in indexes if tokens[index].pos in REPLACED_POS)
            return [i for i in open_class if counts.get(tokens[i].text.lower(), 0) < threshold]

        return identify

    return PerDocument(make_identifier)


def make_counter(problem: Problem, counts: Counts) -> Callable[[Candidate], list[int | None]]:
    """Return a getter of a candidate's left and right bigram `counts`; None at a non-word."""
    tokens = problem.sentence.tokens
    before = tokens[problem.first - 1].text.lower() if problem.first else ""
    after = tokens[problem.last + 1].text.lower() if problem.last + 1 < len(tokens) else ""
    has_before, has_after = before[-1:].isalnum(), after[-1:].isalnum()
    # Grammar repair adapts the article to the substitute, so count both forms.
    other_article = {"a": "an", "an": "a"}.get(before)

    def count(candidate: Candidate) -> list[int | None]:
        form = problem.get_form(candidate).lower()
        left = counts.get(f"{before} {form}", 0) if has_before else None
        if other_article:
            left = max(left or 0, counts.get(f"{other_article} {form}", 0))
        return [left, counts.get(f"{form} {after}", 0) if has_after else None]

    return count


def require_bigrams(counts: Counts, both_sides: bool) -> Stage:
    """Drop candidates whose left bigram, or with `both_sides` either one, is not in `counts`."""

    def select(problem: Problem) -> None:
        count, sides = make_counter(problem, counts), 2 if both_sides else 1
        problem.drop("context", lambda each: 0 in count(each)[:sides])

    return each(select)


def rank_by_bigrams(counts: Counts) -> Stage:
    """Rank by the mean of the left and right bigram `counts`."""

    def rank(problem: Problem) -> None:
        count = make_counter(problem, counts)
        for candidate in problem.kept:
            candidate.scores["bigram"] = sum(side or 0 for side in count(candidate)) / 2
        problem.sort("bigram")

    return each(rank)


def rank_by_count(counts: Counts) -> Stage:
    """Rank by the unigram `counts` of the inflected forms."""

    def rank(problem: Problem) -> None:
        for candidate in problem.kept:
            candidate.scores["count"] = counts.get(problem.get_form(candidate).lower(), 0)
        problem.sort("count")

    return each(rank)
