"""Infers likely causes of a bad output from its trace, for a researcher to confirm."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from simplifier.lang import get_language
from simplifier.text import fold_case, make_word_key

CAUSES = {
    "no_entry": "No entry",
    "one_sense": "Only one sense listed",
    "hypernym": "Hypernym",
    "gold_not_generated": "Gold substitute never generated",
    "gold_filtered": "Gold substitute filtered out",
    "gold_outranked": "Gold substitute outranked",
    "all_filtered": "Every candidate filtered out",
    "coordination": "Same word twice in a coordination",
    "senses_differ": "Local and global disambiguation differ",
    "failed": "The system failed on the sentence",
}
TRACELESS_CAUSES = ("gold_outranked", "coordination")


def suggest_causes(
    trace: Mapping[str, Any], candidates: Sequence[str], gold: Sequence[str]
) -> list[str]:
    """Return the `CAUSES` keys for an output's `candidates`, given its `trace` and `gold`.

    An uploaded output has an empty `trace`, so few causes apply.
    """
    generated = trace.get("candidates", [])
    kept = [candidate for candidate in generated if not candidate["dropped"]]
    notes = trace.get("notes", {})
    local, global_ = notes.get("local_sense"), notes.get("global_sense")
    checks = {
        "no_entry": bool(trace) and not generated and not trace.get("senses"),
        "one_sense": len(trace.get("senses", [])) == 1,
        "hypernym": bool(candidates and kept) and kept[0]["source"] == "hypernym",
        "all_filtered": bool(generated) and not kept,
        "senses_differ": None not in (local, global_) and local != global_,
    }
    return [key for key, holds in checks.items() if holds] + _find_gold_loss(
        trace, candidates, gold
    )


def _find_gold_loss(
    trace: Mapping[str, Any], candidates: Sequence[str], gold: Sequence[str]
) -> list[str]:
    """Return the stage at which the system lost the `gold` substitutes, unless it chose one."""
    gold_keys = {make_word_key(word) for word in gold}
    output_keys = [make_word_key(word) for word in candidates]
    traced = trace.get("candidates", [])
    # Some gold is written as lemmas.
    chosen = output_keys[:1] + [make_word_key(c["lemma"]) for c in traced[:1] if output_keys]
    if not gold_keys or gold_keys.intersection(chosen):
        return []
    if gold_keys.intersection(output_keys):
        return ["gold_outranked"]
    matches = [
        candidate
        for candidate in traced
        if {make_word_key(candidate["lemma"]), make_word_key(candidate["form"] or "")} & gold_keys
    ]
    if not matches:
        return ["gold_not_generated"] if traced else []
    return ["gold_filtered" if all(c["dropped"] for c in matches) else "gold_outranked"]


def repeats_in_coordination(sentence: str, substitute: str, language: str) -> bool:
    """Return whether `sentence` coordinates `substitute` with itself, as in "author and author"."""
    sentence, word = fold_case(sentence), fold_case(substitute)
    if not word or sentence.count(word) < 2:
        return False
    word = re.escape(word)
    conjunctions = (rf",?\s+{c}" for c in get_language(language).conjunctions)
    separator = "|".join([r"\s*,", *conjunctions])
    # After the separator come at most a preposition and an article.
    pattern = rf"(?<!\w){word}(?:{separator})\s+(?:\w{{1,4}}(?:\s+|')){{0,2}}{word}(?!\w)"
    return bool(re.search(pattern, sentence))
