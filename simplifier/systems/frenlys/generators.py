"""Generators based on graded senses, word vectors and a masked model, and their intersection."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from simplifier.lang.words import CACHED_WORDS
from simplifier.languages import load_grammar
from simplifier.lexicons.senses import Lexicon, Sense
from simplifier.stages import Candidate, Problem, Stage
from simplifier.stages.generate import list_words, look_up_senses
from simplifier.stages.rank import Simplicity

if TYPE_CHECKING:
    from simplifier.models.neural.masked import MaskedModel
    from simplifier.models.subword_vectors import SubwordVectors

# Neighbours include other forms of the target, names and numbers, which are discarded.
_OVERSAMPLING = 5


class SourceScores(NamedTuple):
    source: str
    scores: dict[str, float]


# For each problem, the proposed lemmas, best first.
Proposer = Callable[[Sequence[Problem]], list[dict[str, SourceScores]]]


def from_proposals(proposer: Proposer) -> Stage:
    """Return a stage that adds `proposer`'s lemmas, merging the scores of existing candidates."""

    def generate(problems: Sequence[Problem]) -> None:
        for problem, proposals in zip(problems, proposer(problems), strict=True):
            existing = {candidate.lemma: candidate for candidate in problem.candidates}
            for lemma, (source, scores) in proposals.items():
                if lemma in existing:
                    existing[lemma].scores.update(scores)
                else:
                    problem.candidates.append(Candidate(lemma, source, scores=dict(scores)))

    return generate


def propose_simplest(
    lexicons: Sequence[Lexicon], count: int, simplicity: Simplicity | None = None
) -> Proposer:
    """Propose the first `count` synonyms per sense, in `lexicons`' order or by `simplicity`."""

    @lru_cache(CACHED_WORDS)
    def list_simplest(sense: Sense, pos: str) -> Sequence[str]:
        words = list_words(sense, phrases=True)
        return (sorted(words, key=lambda w: -simplicity(w, pos)) if simplicity else words)[:count]

    def propose(problem: Problem) -> dict[str, SourceScores]:
        proposals: dict[str, SourceScores] = {}
        problem.senses = look_up_senses(problem, lexicons)
        for sense in problem.senses:
            for word in list_simplest(sense, problem.pos):
                proposals.setdefault(word, SourceScores(sense.source, {}))
        return proposals

    return lambda problems: [propose(problem) for problem in problems]


def propose_neighbours(vectors: "SubwordVectors", count: int) -> Proposer:
    """Propose the target form's `count` nearest neighbours in `vectors`, by cosine."""

    def propose(problems: Sequence[Problem]) -> list[dict[str, SourceScores]]:
        words = list(dict.fromkeys(problem.text.lower() for problem in problems))
        results = vectors.find_neighbours(words, count * _OVERSAMPLING)
        neighbours = dict(zip(words, results, strict=True))
        return [
            _lemmatise(problem, neighbours[problem.text.lower()], "fasttext", count)
            for problem in problems
        ]

    return propose


def propose_predictions(model: "MaskedModel", language: str, count: int) -> Proposer:
    """Propose `model`'s `count` most probable `language` words for the masked target."""
    from simplifier.models.neural.masked import MaskedInput

    grammar = load_grammar(language)

    def propose(problems: Sequence[Problem]) -> list[dict[str, SourceScores]]:
        contexts = ((p.sentence.text[: p.start], p.sentence.text[p.end :]) for p in problems)
        inputs = [MaskedInput(*context) for context in contexts]
        predictions = model.predict_words(inputs, language, count * _OVERSAMPLING)
        # A multilingual model also predicts other languages' words, and pieces of words.
        known = [[pair for pair in words if grammar.get_readings(pair[0])] for words in predictions]
        return [
            _lemmatise(problem, words, "mlm", count)
            for problem, words in zip(problems, known, strict=True)
        ]

    return propose


def intersect_generators(primary: Proposer, other: Proposer) -> Proposer:
    """Propose the lemmas of `primary` that `other` also proposes, with the scores of both."""

    def propose(problems: Sequence[Problem]) -> list[dict[str, SourceScores]]:
        return [
            {
                lemma: SourceScores(second[lemma].source, proposal.scores | second[lemma].scores)
                for lemma, proposal in first.items()
                if lemma in second
            }
            for first, second in zip(primary(problems), other(problems), strict=True)
        ]

    return propose


def _lemmatise(
    problem: Problem, forms: list[tuple[str, float]], source: str, count: int
) -> dict[str, SourceScores]:
    """Return the first `count` distinct lemmas of `forms`, which the pipeline then inflects."""
    grammar = load_grammar(problem.sentence.language)
    proposals: dict[str, SourceScores] = {}
    for form, score in forms:
        lemmas = grammar.get_lemmas(form, problem.pos) or (form,)
        is_word = form.islower() and form.replace("-", "").isalpha()
        if is_word and problem.lemma not in lemmas and form != problem.text.lower():
            lemma = form if form in lemmas else lemmas[0]
            proposals.setdefault(lemma, SourceScores(source, {source: score}))
            if len(proposals) == count:
                break
    return proposals
