"""Candidates and features from the synonym graph, the tagger's vectors and word frequencies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import log10
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simplifier.lang import get_language
from simplifier.languages import load_grammar
from simplifier.lexicons.graph import CLASSES, GENDER, IS_CLASS, Graph, Query, get_properties
from simplifier.lexicons.senses import Lexicon
from simplifier.models.tagger import Tagger
from simplifier.resources import Resources
from simplifier.stages import Candidate, Identifier, Problem
from simplifier.stages.generate import look_up_senses
from simplifier.stages.identify import by_lemma
from simplifier.stages.ranker import Features
from simplifier.stages.ranker.spelling_features import compare_spellings
from simplifier.stages.ranker.vector_features import load_word_vectors
from simplifier.text import fold_case

POOL_SIZE = 40
# Hand-set weights that only select the candidate pool. The ranker's weights are fitted.
POOL_WEIGHTS = {
    "synonym": 0.5,
    "shared_translations": 1.5,
    "shared_synonyms": 1.0,
    "hypernym": 0.5,
    "similar": 0.5,
}
POOL_FREQUENCY_WEIGHT, POOL_MAX_ZIPF = 0.12, 5
# Above this closeness a word joins the pool whatever its class, in case of a tagging error.
ANY_CLASS_CLOSENESS = 1.0
MIN_NEIGHBOUR_COSINE = 0.3
# Annotators suggest frequent words, but seldom the most frequent ones.
OPTIMAL_ZIPF = 4.5
CACHE_SIZE = 100_000

Matrices = dict[str, sparse.csr_array]


class PairBatch(NamedTuple):
    """The kept candidates of several problems, concatenated."""

    lemmas: list[str]
    group_ids: np.ndarray  # Each candidate's index in the problems.
    ids: np.ndarray  # Graph word ids; -1 for an unknown word.
    spans: list[slice]  # Each problem's slice of the candidates.


class LexicalFeatures:
    def __init__(self, resources: Resources) -> None:
        self.language = resources.language
        self.graph = resources.load("graph", Graph)
        self.vectors = load_word_vectors(resources.load("tagger", Tagger), self.graph)
        self.lexicons: list[Lexicon] = [resources.thesaurus, resources.wordnet]
        self.grammar, self.web = load_grammar(self.language), resources.web
        self._cached_query = lru_cache(CACHE_SIZE)(self._make_query)
        self._cached_properties = lru_cache(CACHE_SIZE)(get_properties)
        # Consecutive stages query the same chunk of targets.
        self._cached_links = lru_cache(1)(self.graph.compute_links)

    def is_linked(self, lemma: str) -> bool:
        """Return whether `lemma` has a synonym in the graph."""
        return lemma in self.graph.ids and bool(self.graph.degrees[self.graph.ids[lemma]])

    def find_rare_words(self, max_frequency: float) -> Identifier:
        """Return an identifier of words with synonyms and a frequency up to `max_frequency`."""
        zipf = log10(1 + 1e9 * max_frequency)

        def is_rare(lemma: str, pos: str) -> bool:
            if not self.is_linked(lemma):
                return False
            return bool(self.graph.properties[self.graph.ids[lemma], _get_class_index(pos)] <= zipf)

        return by_lemma(is_rare)

    def generate(self, problems: Sequence[Problem]) -> None:
        """Add to `problems` the closest words in the graph, or by vector if links are few."""
        links, rows = self.compute_links(problems)
        closeness = sum(weight * links[name].sqrt() for name, weight in POOL_WEIGHTS.items())
        pools: dict[int, list[str]] = {}
        for problem, row in zip(problems, rows.tolist(), strict=True):
            if row not in pools:
                pools[row] = self._choose_pool(closeness, row, problem)
            problem.senses = look_up_senses(problem, self.lexicons)
            sources = {w: sense.source for sense in reversed(problem.senses) for w in sense.words}
            forms = (problem.lemma, fold_case(problem.text))
            problem.candidates += [
                Candidate(word, sources.get(word, "graph"))
                for word in pools[row]
                if word not in forms
            ]
            if problem.is_explicit and len(problem.candidates) < POOL_SIZE // 2:
                cosines = self.vectors.compare_all(problem)
                ids = np.flatnonzero(cosines > MIN_NEIGHBOUR_COSINE)
                words = self.choose_words(ids, 2 * cosines[ids], problem, POOL_SIZE // 2)
                problem.add(words, "vectors")

    def compute_links(self, problems: Sequence[Problem]) -> tuple[Matrices, np.ndarray]:
        """Return the links from the distinct targets of `problems`, and each problem's row."""
        rows: dict[Query, int] = {}
        indexes = [rows.setdefault(self._get_query(problem), len(rows)) for problem in problems]
        return self._cached_links(tuple(rows)), np.array(indexes)

    def list_pairs(self, problems: Sequence[Problem]) -> PairBatch:
        """Flatten the kept candidates of `problems`."""
        kept = [problem.kept for problem in problems]
        lemmas = [candidate.lemma for candidates in kept for candidate in candidates]
        sizes, get_id = [len(candidates) for candidates in kept], self.graph.ids.get
        return PairBatch(
            lemmas,
            group_ids=np.repeat(np.arange(len(problems)), sizes),
            ids=np.array([get_id(lemma, -1) for lemma in lemmas], dtype=int),
            spans=[slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))],
        )

    def lemmatise(self, form: str, pos: str) -> str | None:
        """Return the lemma of `form`, or None unless it is a known word that can be a `pos`."""
        if lemmas := self.grammar.get_lemmas(form, pos):
            return form if form in lemmas else lemmas[0]
        row = self.graph.ids.get(form)
        return form if row is not None and self.graph.may_be[row, _get_class_index(pos)] else None

    def measure_links(self, problems: Sequence[Problem], pairs: PairBatch, *names: str) -> Features:
        """Return the link strengths of `pairs`, for the link types `names` (default: all)."""
        links, rows = self.compute_links(problems)
        cells, is_known = (rows[pairs.group_ids], np.maximum(pairs.ids, 0)), pairs.ids >= 0
        return {name: np.sqrt(links[name][cells]) * is_known for name in names or links}

    def extract_features(self, problems: Sequence[Problem]) -> Features:
        """Return the lexicon, vector, frequency, grammar and spelling features of `problems`."""
        pairs = self.list_pairs(problems)
        links = self.measure_links(problems, pairs)
        del links["antonym"]  # Antonyms are filtered out, not scored.
        links["links"] = np.log1p(self.graph.degrees[pairs.ids]) * (pairs.ids >= 0)
        targets = [problem.lemma for problem in problems]
        return {
            **{f"lexicons.{name}": values for name, values in links.items()},
            **self.vectors.extract_features(problems, pairs.lemmas, pairs.spans),
            **self._extract_word_features(problems, pairs),
            **compare_spellings(targets, pairs.lemmas, pairs.group_ids),
        }

    def _choose_pool(self, closeness: sparse.csr_array, row: int, problem: Problem) -> list[str]:
        span = slice(closeness.indptr[row], closeness.indptr[row + 1])
        ids, values = closeness.indices[span], closeness.data[span]
        # An unknown target uses another word's links, which do not indicate its class.
        any_class = (values > ANY_CLASS_CLOSENESS) & self.is_linked(problem.lemma)
        return self.choose_words(ids, values, problem, POOL_SIZE + 1, any_class)

    def choose_words(
        self,
        ids: np.ndarray,
        closeness: np.ndarray,
        problem: Problem,
        count: int,
        any_class: np.ndarray | bool = False,
    ) -> list[str]:
        """Return the `count` best of `ids` by `closeness` and frequency, in `problem`'s class."""
        column = self._get_query(problem).word_class
        zipf = self.graph.properties[ids, column]
        has_class = self.graph.may_be[ids, column] | any_class
        usable = np.flatnonzero(has_class & self.graph.short[ids] & (zipf > 0))
        scores = (closeness + POOL_FREQUENCY_WEIGHT * np.minimum(zipf, POOL_MAX_ZIPF))[usable]
        if len(usable) > count:
            best = scores >= np.partition(scores, -count)[-count]
            usable, scores = usable[best], scores[best]
        chosen = ids[usable][np.lexsort((ids[usable], -scores))[:count]]
        return [self.graph.words[each] for each in chosen.tolist()]

    def _extract_word_features(self, problems: Sequence[Problem], pairs: PairBatch) -> Features:
        words = self._get_properties(pairs.lemmas, pairs.ids)
        lemmas = [problem.lemma for problem in problems]
        ids = np.array([self.graph.ids.get(lemma, -1) for lemma in lemmas])
        targets = self._get_properties(lemmas, ids)[pairs.group_ids]
        classes = np.array([self._get_query(problem).word_class for problem in problems])
        columns = classes[pairs.group_ids]
        rows = np.arange(len(columns))
        zipf = words[rows, columns]
        gender_differs = words[:, GENDER] * targets[:, GENDER] < 0
        return {
            "frequency.zipf": zipf,
            "frequency.distance_from_everyday": (zipf - OPTIMAL_ZIPF) ** 2,
            "frequency.rarer": zipf < targets[rows, columns],
            "grammar.same_class": words[rows, IS_CLASS + columns],
            "grammar.classes": words[:, IS_CLASS:GENDER].sum(axis=1),
            "grammar.other_gender": gender_differs & (columns == CLASSES.index("NOUN")),
        }

    def _get_properties(self, lemmas: list[str], ids: np.ndarray) -> np.ndarray:
        properties = self.graph.properties[ids]
        for row in np.flatnonzero(ids < 0):
            properties[row] = self._cached_properties(lemmas[row], self.language)
        return properties

    def _get_query(self, problem: Problem) -> Query:
        return self._cached_query(problem.lemma, problem.text, problem.pos)

    def _make_query(self, lemma: str, text: str, pos: str) -> Query:
        """Seed with the target's entries, else those of its other readings or of its parts."""
        form = fold_case(text)
        forms = [lemma] if pos == "VERB" else [lemma, *self.grammar.get_lemmas(form, pos), form]
        suffix = get_language(self.language).reflexive_suffix
        if suffix and pos == "VERB" and form.endswith(suffix):
            forms.append(lemma + suffix)
        fallbacks = [form, *self.grammar.get_lemmas(form), lemma.replace("-", "")]
        fallbacks += [lemma + suffix] if suffix else []
        for words in (forms, fallbacks, *self._list_parts(lemma, pos)):
            if seeds := {self.graph.ids[word] for word in words if self.is_linked(word)}:
                break
        # The dictionary overrules the tagger. A participle read as an adjective has a verb's lemma.
        classes = [each for each in CLASSES if lemma in self.grammar.get_lemmas(lemma, each)]
        word_class = pos if pos in classes or not classes else classes[0]
        return Query(tuple(sorted(seeds)), _get_class_index(word_class))

    def _list_parts(self, lemma: str, pos: str) -> list[list[str]]:
        """Return fallback seeds: the first two words; then the rarest, or `lemma` minus "re-"."""
        words = lemma.split() or [""]
        if pos == "ADP":  # "On account of" has nothing to do with accounts.
            return []
        rarest = min(words, key=self.web.form)
        return [[" ".join(words[:2])], [rarest, re.sub("^r[eé]-?", "", lemma)]]


def _get_class_index(pos: str) -> int:
    """Map `pos` to an index in CLASSES: ADP counts as ADV, and other tags as NOUN."""
    return CLASSES.index(pos if pos in CLASSES else "ADV" if pos == "ADP" else "NOUN")
