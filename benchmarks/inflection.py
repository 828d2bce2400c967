"""How often inflection gives a known form. docs/grammar.md explains the four measures.

A checksum of its lemma puts each word in the development or the test half. The rules were
written against the errors of `--development`; the test half is only ever counted.
"""

import argparse
import lzma
import random
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import measure
from measure import Ratio

from simplifier.analysis import analyse
from simplifier.lang import LANGUAGES
from simplifier.lang.romance.analogy import guess_form
from simplifier.lang.romance.grammar import Romance
from simplifier.languages import load_grammar
from simplifier.substitution import Replacement, substitute
from simplifier.text import fold_case
from simplifier.tokens import Analysis

INFLECTED = ("NOUN", "VERB", "ADJ")
CORPORA = {"es": "parlamint-es.txt.xz", "fr": "eltec-fr.txt.xz"}
TARGET = 0.95


class Occurrence(NamedTuple):
    sentence: Analysis
    index: int


class Example(NamedTuple):
    lemma: str
    expected: str
    actual: str
    context: str


def is_held_out(lemma: str) -> bool:
    return zlib.crc32(lemma.encode()) % 2 == 1


def read_texts(language: str, count: int) -> list[str]:
    """Sample `count` paragraphs across the corpus; in English, take sentences of BenchLS."""
    directory = measure.get_data_directory()
    if language not in CORPORA:
        rows = (directory / "gold" / "benchls.txt").read_text(encoding="utf-8").splitlines()
        return list(dict.fromkeys(row.split("\t")[0] for row in rows))[:count]
    with lzma.open(directory / "corpora" / CORPORA[language], "rt", encoding="utf-8") as lines:
        texts = [line.strip() for line in islice(lines, 0, None, 7) if 80 < len(line) < 300]
    return random.Random(0).sample(texts, count)


def list_occurrences(language: str, count: int) -> list[Occurrence]:
    """Return one occurrence of each form, so that frequent words do not dominate the score."""
    positions = {}
    for sentence in analyse(language, read_texts(language, count)):
        for index, token in enumerate(sentence.tokens):
            if token.pos in INFLECTED and token.text.isalpha() and not token.stop:
                positions.setdefault(token.text.lower(), Occurrence(sentence, index))
    return list(positions.values())


def inflect_at(lemma: str, sentence: Analysis, start: int, expected: str) -> Example:
    grammar = load_grammar(sentence.language)
    index = next(i for i, token in enumerate(sentence.tokens) if token.end > start)
    actual = grammar.inflect(lemma, grammar.read_slot(sentence.tokens, index, index))
    return Example(lemma, expected, actual, sentence.text[max(start - 50, 0) : start + 40])


def reinflect_in_place(positions: list[Occurrence]) -> Iterator[Example]:
    for sentence, index in positions:
        token = sentence.tokens[index]
        yield inflect_at(token.lemma, sentence, token.start, token.text)


def swap_and_restore(language: str, positions: list[Occurrence]) -> Iterator[Example]:
    """Substitute a random word, tag the sentence again, and inflect the original lemma there."""
    grammar, rng = load_grammar(language), random.Random(0)
    pools: dict[str, list[str]] = {pos: [] for pos in INFLECTED}
    for sentence, index in positions:
        token = sentence.tokens[index]
        if token.lemma in grammar.get_lemmas(token.lemma, token.pos):
            pools[token.pos].append(token.lemma)
    rewrites = []
    for sentence, index in positions:
        token, slot = sentence.tokens[index], grammar.read_slot(sentence.tokens, index, index)
        word = grammar.inflect(rng.choice(pools.get(slot.pos) or [token.lemma]), slot)
        rewrite = substitute(sentence.text, [Replacement(token.start, token.end, word)], language)
        changes = [change for change in rewrite.changes if change.kind == "substitute"]
        if changes and " " not in word:
            rewrites.append((token, rewrite.text, changes[0].new_start))
    tagged = analyse(language, [text for _, text, _ in rewrites])
    for (token, _, start), sentence in zip(rewrites, tagged, strict=True):
        yield inflect_at(token.lemma, sentence, start, token.text)


def reinflect_gold(language: str) -> Iterator[Example]:
    """Reinflect one-word substitutes that two or more TSAR annotators wrote in the same form."""
    grammar = load_grammar(language)
    path = measure.get_data_directory() / "gold" / f"tsar-{language}.tsv"
    for row in path.read_text(encoding="utf-8").splitlines():
        text, target, *gold = (cell.strip() for cell in row.split("\t"))
        (sentence,) = analyse(language, [text])
        token = next((each for each in sentence.tokens if each.text == target), None)
        for word in dict.fromkeys(word for word in gold if gold.count(word) > 1):
            if token and word.isalpha() and word != target:
                index = sentence.tokens.index(token)
                lemma = grammar.lemmatise(
                    word, grammar.read_slot(sentence.tokens, index, index).pos
                )
                case = inflect_at(lemma, sentence, token.start, word.lower())
                yield case._replace(actual=case.actual.lower())


def guess_without_entry(grammar: Romance, positions: list[Occurrence]) -> Iterator[Example]:
    """Generate corpus forms by analogy alone, as for words that are not in the dictionary."""
    for sentence, index in positions:
        token = sentence.tokens[index]
        for form, lemma, pos, cell in grammar.get_readings(token.text):
            if (lemma, pos) == (token.lemma, token.pos) and form != lemma:
                actual = guess_form(grammar.dictionary, lemma, pos, cell) or lemma
                yield Example(lemma, form, actual, "")
                break


def score_cases(
    name: str, cases: Iterator[Example], target: float | None, development: bool
) -> Ratio:
    subset = [case for case in cases if is_held_out(case.lemma) != development]
    errors = [case for case in subset if fold_case(case.actual) != fold_case(case.expected)]
    for case in errors if development else ():
        print(f"{name}: {case.lemma} -> {case.actual}, not {case.expected} | {case.context}")
    return Ratio(name, 1 - len(errors) / len(subset), at_least=target, detail=f"n = {len(subset)}")


def measure_language(language: str, paragraphs: int, development: bool) -> Iterator[Ratio]:
    grammar, corpus = load_grammar(language), list_occurrences(language, paragraphs)
    positions = [p for p in corpus if is_held_out(p.sentence.tokens[p.index].lemma) != development]
    measures = [
        ("corpus words in place", reinflect_in_place(positions), TARGET),
        ("swapped and restored", swap_and_restore(language, positions), None),
    ]
    if (measure.get_data_directory() / "gold" / f"tsar-{language}.tsv").exists():
        measures.append(("gold substitutes", reinflect_gold(language), None))
    if isinstance(grammar, Romance):
        measures.append(("by analogy alone", guess_without_entry(grammar, positions), None))
    for name, cases, target in measures:
        yield score_cases(f"Inflection, {language}: {name}", cases, target, development)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--languages", nargs="+", default=list(LANGUAGES))
    parser.add_argument("--paragraphs", type=int, default=800)
    parser.add_argument("--development", action="store_true", help="List that half's errors.")
    arguments = parser.parse_args()
    measure.report(
        [
            ratio
            for language in arguments.languages
            for ratio in measure_language(language, arguments.paragraphs, arguments.development)
        ]
    )


if __name__ == "__main__":
    main()
