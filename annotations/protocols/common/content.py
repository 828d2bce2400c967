"""An item's frozen content, and the subset of it that is sent to an annotator."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from simplifier.differences import Marked, mark_differences, mark_span

GAP = "_____"
MAX_OPTIONS = 30


class VisibleQuestion(TypedDict):
    prompt: str
    options: list[str]


class ComprehensionItem(VisibleQuestion):
    # The index of the right option. It must never reach an annotator's browser.
    answer: int


class Content(TypedDict):
    # The sentence with its target marked; empty where the options are sentences themselves.
    context: Marked
    # What is compared: a pair's original and output, a ranking's candidates, or the one candidate
    # to validate. A task's order rearranges these.
    options: list[Marked]
    # For each option, the word (or the whole sentence) that it stands for in reports and gold.
    words: list[str]
    # Whether option 0 is the original.
    has_original: bool
    # Only in reading tasks: the questions on the text.
    comprehension: NotRequired[list[ComprehensionItem]]


class VisibleContent(TypedDict):
    """The only content fields that may be sent to an annotator's browser."""

    context: Marked
    options: list[Marked]
    comprehension: NotRequired[list[VisibleQuestion]]


def build_visible_content(content: Content, order: Sequence[int]) -> VisibleContent:
    """Return the annotator-visible fields of `content`, with the options in `order`."""
    options = [content["options"][index] for index in order]
    visible = VisibleContent(context=content["context"], options=options)
    if "comprehension" in content:
        visible["comprehension"] = [
            VisibleQuestion(prompt=question["prompt"], options=question["options"])
            for question in content["comprehension"]
        ]
    return visible


def build_comparison(sentences: list[str], words: list[str], has_original: bool = True) -> Content:
    """Return content whose options are `sentences`, with their differences marked."""
    options = mark_differences(sentences)
    return Content(context=[], options=options, words=words, has_original=has_original)


def build_identical_pair(sentence: str, start: int, end: int) -> Content:
    """Return a pair of copies of `sentence`, marked from `start` to `end` like a real pair."""
    marked = mark_span(sentence, start, end)
    return Content(context=[], options=[marked] * 2, words=[marked[1]] * 2, has_original=True)


def build_target_content(
    sentence: str, start: int, end: int, candidates: Sequence[str] = ()
) -> Content:
    """Return content that marks `sentence` from `start` to `end`, with `candidates` as options."""
    return Content(
        context=mark_span(sentence, start, end),
        options=[[word] for word in candidates],
        words=list(candidates),
        has_original=False,
    )


def build_cloze(sentences: list[str], words: list[str]) -> Content:
    """Return a cloze sentence with a filler from each of `sentences`, the original first.

    The gap includes repaired adjacent words ("la casa", "el hogar"). Otherwise the remaining
    article would reveal which option is the original.
    """
    marked = mark_differences(sentences)
    before, after = marked[0][0], marked[0][-1]
    fillers = ["".join(parts[1:-1]).strip() for parts in marked]
    if not all(fillers):  # One version only adds words, so the gap would be empty for another.
        return build_comparison(sentences, words)
    options = [[filler] for filler in fillers]
    return Content(context=[before, GAP, after], options=options, words=words, has_original=True)
