"""Candidates from a chat model: prompt formatting, reply parsing and filters."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from simplifier.languages import load_grammar
from simplifier.models.chat import ChatClient, ChatFailure
from simplifier.stages import Candidate, Problem, Stage, each
from simplifier.text import fold_case

MAX_CANDIDATES, MAX_PHRASE_WORDS, MAX_PHRASE_LENGTH = 20, 4, 60
MAX_REPLY_LENGTH = 5_000

PLACEHOLDER = re.compile(r"\{(sentence|target)\}")
LIST_MARKER = re.compile(r"(?m)(?:^[ \t]*[-*•][ \t]+|(?<!\S)\d{1,2}[.)][ \t]*)")
GLOSS = re.compile(r"\s[-–—]\s.*|\(.*?\)")
WORDS = re.compile(r"[^\W\d_]+(?:['’ -][^\W\d_]+)*")
# Small models repeat or translate a short sentence instead of answering.
SENTENCE = re.compile(r"[^\s,;/]+(?: [^\s,;/]+){2,}[.!?]")
STRIP_CHARACTERS = " \t\r\"'“”‘’«»`*_.[]{}"


def format_prompt(template: str, problem: Problem) -> str:
    """Fill `template` from `problem` in one pass, so that other braces stay literal."""
    values = {"sentence": problem.sentence.text, "target": problem.text}
    return PLACEHOLDER.sub(lambda match: values[match[1]], template)


def parse_reply(reply: str) -> list[str]:
    """Return the items of the numbered, bulleted or delimited list in `reply`, without prose."""
    answer = re.sub(r"```\w*", "", unicodedata.normalize("NFC", reply[:MAX_REPLY_LENGTH]))
    if len(segments := LIST_MARKER.split(answer)) > 1:
        items = [item.partition("\n")[0].partition(":")[0] for item in segments[1:]]
    else:
        lines = [line.rpartition(":")[2] for line in answer.splitlines()]
        items = [line for line in lines if not SENTENCE.fullmatch(line.strip())]
    words: list[str] = []
    for item in items:
        parts = [part.strip(STRIP_CHARACTERS) for part in re.split("[,;/]", GLOSS.sub("", item))]
        # If any part is not a short phrase, the line is a sentence and not a list.
        if all(_is_short_phrase(part) for part in parts if part):
            words += filter(None, parts)
    return list(dict.fromkeys(words))[:MAX_CANDIDATES]


def _is_short_phrase(text: str) -> bool:
    is_short = len(text) <= MAX_PHRASE_LENGTH and len(text.split()) <= MAX_PHRASE_WORDS
    return is_short and bool(WORDS.fullmatch(text))


def _request_words(
    chat: ChatClient, template: str, problems: Sequence[Problem]
) -> Iterator[tuple[Problem, list[str]]]:
    """Yield each problem with its suggestions, or set its `error` if the request fails."""
    replies = chat.complete_all([format_prompt(template, problem) for problem in problems])
    for problem, reply in zip(problems, replies, strict=True):
        if isinstance(reply, ChatFailure):
            problem.error = reply.reason
        else:
            yield problem, parse_reply(reply)


def make_chat_generator(chat: ChatClient, template: str) -> Stage:
    """Return a stage that adds `chat`'s suggestions for `template`, in the model's order."""

    def generate(problems: Sequence[Problem]) -> None:
        for problem, words in _request_words(chat, template, problems):
            _add_suggestions(problem, words)

    return generate


def _add_suggestions(problem: Problem, words: list[str]) -> None:
    grammar = load_grammar(problem.sentence.language)
    seen = {candidate.lemma for candidate in problem.candidates}
    # Models often capitalise every item. Among lower-case items, a capital marks a name.
    has_names = any(word.islower() for word in words) and problem.text.islower()
    for index, word in enumerate(words):
        lemma = grammar.lemmatise(fold_case(word), problem.pos)
        if lemma not in seen:
            seen.add(lemma)
            candidate = Candidate(lemma, "llm", form=problem.inflect(fold_case(word)))
            if lemma == problem.lemma:
                candidate.dropped = "same as the target"
            elif f" {fold_case(problem.text)} " in f" {fold_case(word)} ":
                candidate.dropped = "contains the target"
            elif has_names and not word.islower() and (index or not grammar.get_readings(word)):
                candidate.dropped = "name"
            problem.candidates.append(candidate)


def drop_unknown_words(frequency: Callable[[str], float]) -> Stage:
    """Return a stage that drops words with zero `frequency` and no dictionary entry."""

    def select(problem: Problem) -> None:
        grammar = load_grammar(problem.sentence.language)
        problem.drop(
            "unknown word", lambda c: not (frequency(c.lemma) or grammar.get_readings(c.lemma))
        )

    return each(select)


def make_chat_ranker(chat: ChatClient, template: str) -> Stage:
    """Return a stage that orders rank-only candidates as `chat` does for `template`."""

    def rank(problems: Sequence[Problem]) -> None:
        rank_only = [problem for problem in problems if problem.rank_only]
        for problem, suggestions in _request_words(chat, template, rank_only):
            words = [fold_case(word) for word in reversed(suggestions)]
            for candidate in problem.kept:
                form = fold_case(problem.get_form(candidate))
                candidate.scores["suggested"] = words.index(form) + 1 if form in words else 0
            problem.sort("suggested")

    return rank
