"""Locates a target, or its substitute, in a manually edited sentence."""

from difflib import SequenceMatcher
from itertools import accumulate

import regex

from annotations.datasets.models import Target
from simplifier.substitution import Replacement, substitute
from simplifier.text import fold_case, normalize_apostrophes
from simplifier.word_boundaries import is_unspaced, split_tokens


def align_target(target: Target, text: str) -> tuple[int, int]:
    """The span of `text` that a token diff with the original sentence aligns with `target`."""
    old, new = split_tokens(target.sentence.text), split_tokens(text)
    old_offsets, new_offsets = ([0, *accumulate(map(len, tokens))] for tokens in (old, new))
    old, new = ([fold_case(token) for token in tokens] for tokens in (old, new))
    bounds = []
    for tag, *indexes in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        start, end = old_offsets[indexes[0]], old_offsets[indexes[1]]
        new_start, new_end = new_offsets[indexes[2]], new_offsets[indexes[3]]
        if start < target.end and end > target.start:
            if tag == "equal":
                new_start += max(target.start - start, 0)
                new_end -= max(end - target.end, 0)
            bounds += [new_start, new_end]
    return bounds[0], bounds[-1]


def find_substitute(target: Target, word: str, text: str, language: str) -> tuple[int, int] | None:
    """The span of the occurrence of `word` in `text` whose context is most like the target's.

    The form that grammar repair gives `word` ("gran" for "grande") counts, and so does a longer
    word that starts with it, such as its plural.
    """
    replacement = Replacement(target.start, target.end, word)
    rewrite = substitute(target.sentence.text, [replacement], language)
    forms = {word} | {
        rewrite.text[change.new_start : change.new_end].strip()
        for change in rewrite.changes
        if change.kind == "substitute"
    }
    # An elided form ("l'") is followed directly by another word.
    patterns = [
        regex.escape(form) if is_unspaced(form) else rf"(?<!\w){regex.escape(form)}(?:(?<=\w)\w*)?"
        for form in map(normalize_apostrophes, filter(None, forms))
    ]
    spans = [
        match.span()
        for pattern in patterns
        for match in regex.finditer(pattern, normalize_apostrophes(text), regex.IGNORECASE)
    ]
    original = target.sentence.text

    def compare_contexts(span: tuple[int, int]) -> float:
        before = SequenceMatcher(None, original[: target.start], text[: span[0]])
        after = SequenceMatcher(None, original[target.end :], text[span[1] :])
        return before.ratio() + after.ratio()

    return max(sorted(spans), key=compare_contexts, default=None)
