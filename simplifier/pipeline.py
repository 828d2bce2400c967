"""Running systems over sentences, a chunk at a time, with one analysis for all of them."""

import gc
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from simplifier.analysis import analyse, analyse_document
from simplifier.documents import Document
from simplifier.errors import InputError
from simplifier.languages import load_grammar
from simplifier.outputs import Rewriter, make_result
from simplifier.records import Provenance, Result, Sentence
from simplifier.stages import Candidate, PerDocument, Problem, Stages
from simplifier.substitution import Replacement, substitute
from simplifier.targets import (
    Expressions,
    TargetSpan,
    build_target_span,
    build_token_span,
    find_replaceable,
)
from simplifier.tokens import Analysis

CHUNK_SENTENCES = 200
MAX_SENTENCE_LENGTH = 100_000

logger = logging.getLogger(__name__)

DocumentReader = Callable[[str], Sequence[str]]


@dataclass(frozen=True, eq=False)
class System:
    """A simplifier with its resources loaded. `load_system` creates one."""

    name: str
    language: str
    stages: Stages
    provenance: Provenance
    expressions: Expressions | None  # None if the system rewrites whole sentences.
    identifier: "System | None" = None  # Replaces the system's own identify stage.

    def run(self, sentences: Sequence[Sentence]) -> list[Result]:
        """Return a result for each of `sentences`."""
        return [results[0] for results in run_systems([self], sentences)]


class SentenceContext:
    """A sentence with its analysis, and the target spans cached for all systems of a batch."""

    def __init__(self, sentence: Sentence, analysis: Analysis, document: Document | None) -> None:
        self.sentence, self.analysis = sentence, analysis
        self.document = document or Document([analysis])
        self._spans: dict[int, TargetSpan | None] = {}
        self._given: list[TargetSpan] | None = None
        self._identified: dict[System, list[TargetSpan]] = {}

    def build_given_problems(self) -> list[Problem]:
        """Return a new problem for each given target."""
        targets = self.sentence.targets or ()
        if self._given is None:
            self._given = [build_target_span(self.analysis, t.start, t.end) for t in targets]
        problems = [Problem(*span, self.document, is_explicit=True) for span in self._given]
        for problem, target in zip(problems, targets, strict=True):
            if target.candidates is not None:
                problem.rank_only = True
                problem.candidates = _read_candidates(target.candidates, problem)
        return problems

    def build_problems(self, system: System) -> list[Problem]:
        """Return a new problem for each given target, or else each that `system` identifies."""
        if len(self.sentence.text) > MAX_SENTENCE_LENGTH:
            raise InputError(f"The sentence is over {MAX_SENTENCE_LENGTH:,} characters. Split it.")
        if self.sentence.targets is not None:
            return self.build_given_problems()
        identifier = system.identifier or system
        if identifier not in self._identified:
            self._identified[identifier] = self._identify_targets(identifier)
        return [Problem(*span, self.document) for span in self._identified[identifier]]

    def _identify_targets(self, system: System) -> list[TargetSpan]:
        identify = system.stages.identify
        if isinstance(identify, PerDocument):
            if identify.make not in self.document.memo:
                self.document.memo[identify.make] = identify.make(self.document)
            identify = self.document.memo[identify.make]
        indexes = sorted(identify(self.analysis, find_replaceable(self.analysis)))
        for index in indexes:
            if index not in self._spans:
                fixed = system.expressions and system.expressions.contains_token(
                    self.analysis, index
                )
                self._spans[index] = None if fixed else build_token_span(self.analysis, index)
        return [span for index in indexes if (span := self._spans[index])]


def run_systems(
    systems: Sequence[System],
    sentences: Sequence[Sentence],
    read_document: DocumentReader | None = None,
) -> Iterator[list[Result]]:
    """Yield, for each of `sentences` in order, one result for each of `systems`.

    When `sentences` are a sample or a chunk, `read_document` gives all the sentences of a named
    document. The outputs are then the same however the sentences are divided.
    """
    languages = {system.language for system in systems}
    if len(languages) != 1:
        raise InputError("Choose at least one system, and only systems for one language.")
    language = languages.pop()
    rewriters = [system.stages.rewrite for system in systems if system.stages.rewrite]
    if len(rewriters) == len(systems):  # No analysis is needed.
        for start in range(0, len(sentences), CHUNK_SENTENCES):
            chunk = sentences[start : start + CHUNK_SENTENCES]
            yield from map(list, zip(*(each(chunk) for each in rewriters), strict=True))
        return
    reader = None
    if any(_reads_documents(system) for system in systems):
        reader = read_document or _group_documents(sentences).__getitem__
    for contexts in read_chunks(language, sentences, reader):
        rewrite = _make_rewriter(language)
        with _disable_gc():
            results = [_run_chunk(system, contexts, rewrite) for system in systems]
        yield from map(list, zip(*results, strict=True))


def read_chunks(
    language: str, sentences: Sequence[Sentence], read_document: DocumentReader | None = None
) -> Iterator[list[SentenceContext]]:
    """Yield the analysed `sentences` in chunks, with documents if `read_document` is given."""
    documents: dict[str, Document] = {}
    ends = {sentence.document: position for position, sentence in enumerate(sentences)}
    for start in range(0, len(sentences), CHUNK_SENTENCES):
        chunk = sentences[start : start + CHUNK_SENTENCES]
        documents = {name: each for name, each in documents.items() if ends[name] >= start}
        if read_document:
            for name in dict.fromkeys(each.document for each in chunk if each.document):
                if name not in documents:
                    texts = tuple(text[:MAX_SENTENCE_LENGTH] for text in read_document(name))
                    documents[name] = analyse_document(language, texts)
        yield _read_chunk(language, chunk, documents)


def build_problems(language: str, sentences: Sequence[Sentence]) -> list[Problem]:
    """Return the problems for the given targets of `sentences`, before any stage has run."""
    contexts = (context for chunk in read_chunks(language, sentences) for context in chunk)
    return [problem for context in contexts for problem in context.build_given_problems()]


def run_stages(stages: Stages, problems: Sequence[Problem]) -> None:
    """Run `stages` on `problems`. Rank-only problems skip generation and selection."""
    if full_problems := [problem for problem in problems if not problem.rank_only]:
        for stage in (*stages.generate, *stages.select):
            stage(full_problems)
    for problem in problems:
        for candidate in problem.candidates:
            candidate.selected = candidate.dropped is None
    for stage in stages.rank if problems else ():
        stage(problems)


@contextmanager
def _disable_gc() -> Iterator[None]:
    """Disable garbage collection: a chunk allocates many objects but no reference cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_chunk(
    language: str, chunk: Sequence[Sentence], documents: dict[str, Document]
) -> list[SentenceContext]:
    known = {
        sentence.text: documents[sentence.document].by_text[sentence.text]
        for sentence in chunk
        if sentence.document in documents and sentence.text in documents[sentence.document].by_text
    }
    texts = [sentence.text for sentence in chunk if sentence.text not in known]
    analyses = analyse(language, [text[:MAX_SENTENCE_LENGTH] for text in texts])
    known.update(zip(texts, analyses, strict=True))
    return [SentenceContext(s, known[s.text], documents.get(s.document)) for s in chunk]


def _run_chunk(
    system: System, contexts: Sequence[SentenceContext], rewrite: Rewriter
) -> list[Result]:
    """Run `system` on a chunk. On failure, retry each sentence to isolate the error."""
    if system.stages.rewrite:
        return system.stages.rewrite([context.sentence for context in contexts])
    try:
        groups = [context.build_problems(system) for context in contexts]
        run_stages(system.stages, [problem for problems in groups for problem in problems])
        pairs = zip(contexts, groups, strict=True)
        return [make_result(context.sentence, problems, rewrite) for context, problems in pairs]
    except MemoryError:
        raise
    except Exception as error:
        if len(contexts) == 1:
            reason = str(error)
            if not isinstance(error, InputError):
                logger.exception("%s failed on a sentence", system.name)
                reason = f"{type(error).__name__}: {error}"
            return [Result(contexts[0].sentence, (), contexts[0].sentence.text, reason)]
    return [_run_chunk(system, [context], rewrite)[0] for context in contexts]


def _read_candidates(words: Sequence[str], problem: Problem) -> list[Candidate]:
    """Sort `words` alphabetically, so that a ranker's ties cannot inherit the gold's order."""
    grammar = load_grammar(problem.sentence.language)
    return [
        Candidate(grammar.lemmatise(word, problem.pos), "given", form=word)
        for word in sorted(set(words))
    ]


def _reads_documents(system: System) -> bool:
    identify = (system.identifier or system).stages.identify
    return system.stages.reads_documents or isinstance(identify, PerDocument)


def _group_documents(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    documents = defaultdict(list)
    for sentence in sentences:
        documents[sentence.document].append(sentence.text)
    return documents


def _make_rewriter(language: str) -> Rewriter:
    @cache
    def rewrite(text: str, replacements: tuple[Replacement, ...]) -> str:
        return substitute(text, replacements, language).text

    return rewrite
