"""Ranking by context-independent scores."""

from collections.abc import Callable, Mapping

from simplifier.stages import Problem, Stage, each

# Maps (lemma, pos) to a score; higher is simpler.
Simplicity = Callable[[str, str], float]


def by_measures(measures: Mapping[str, Simplicity]) -> Stage:
    """Rank by the first of `measures`, with ties broken by the later ones.

    The target's own scores go into `Problem.notes` under the same names.
    """

    def rank(problem: Problem) -> None:
        for name, measure in measures.items():
            problem.notes[name] = measure(problem.lemma, problem.pos)
            for candidate in problem.kept:
                candidate.scores[name] = measure(candidate.lemma, problem.pos)
        problem.sort(*measures)

    return each(rank)


def by_score(name: str, score: Callable[[str], float]) -> Stage:
    """Rank by descending `score(lemma)`, recorded as `name`."""
    return by_measures({name: lambda lemma, pos: score(lemma)})


def by_frequency(frequency: Callable[[str], float]) -> list[Stage]:
    """Rank by `frequency`. In running text, a candidate must be more frequent than the target."""
    rank = by_score("per_million", lambda lemma: frequency(lemma) * 1e6)
    return [rank, skip_explicit_targets(require_gain("per_million", 0))]


def require_gain(name: str, gain: float) -> Stage:
    """After ranking, drop candidates whose score `name` does not exceed the target's by `gain`."""

    def drop(problem: Problem) -> None:
        gains = {each: each.scores[name] - problem.notes[name] for each in problem.kept}
        problem.drop("not simpler", lambda each: gains[each] <= 0 or gains[each] < gain)

    return each(drop)


def skip_explicit_targets(stage: Stage) -> Stage:
    """Restrict `stage` to the targets that the system identified itself."""
    return lambda problems: stage([problem for problem in problems if not problem.is_explicit])
