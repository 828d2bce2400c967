"""Converting ranked problems to outputs: inflected candidates, rewritten sentence and trace."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from simplifier.records import CandidateTrace, Output, Result, SenseTrace, Sentence, Trace
from simplifier.stages import Problem
from simplifier.substitution import Replacement
from simplifier.text import fold_case

# An identified target has no gold to be scored against, so only its best candidates are inflected.
MAX_CANDIDATES = 10

Rewriter = Callable[[str, tuple[Replacement, ...]], str]


def make_result(sentence: Sentence, problems: Sequence[Problem], rewrite: Rewriter) -> Result:
    """Return the result for `sentence` from its `problems`, substituting with `rewrite`."""
    if error := next((problem.error for problem in problems if problem.error), None):
        return Result(sentence, (), sentence.text, error)
    outputs = tuple(_make_output(problem, rewrite) for problem in problems)
    changed = [output for output in outputs if output.text]
    if len(changed) < 2:
        return Result(sentence, outputs, changed[0].text if changed else sentence.text)
    replacements: list[Replacement] = []
    for output in sorted(changed, key=lambda output: output.start):
        # Given targets may overlap; the whole sentence then takes the earlier one.
        if not replacements or replacements[-1].end <= output.start:
            replacements.append(Replacement(output.start, output.end, output.candidates[0]))
    return Result(sentence, outputs, rewrite(sentence.text, tuple(replacements)))


def _make_output(problem: Problem, rewrite: Rewriter) -> Output:
    forms, original, text = _inflect_candidates(problem), problem.sentence.text, ""
    if forms:
        text = rewrite(original, (Replacement(problem.start, problem.end, forms[0]),))
    text = "" if text == original else text
    return Output(problem.start, problem.end, problem.text, forms, text, _build_trace(problem))


def _inflect_candidates(problem: Problem) -> tuple[str, ...]:
    if problem.rank_only:
        return tuple(problem.get_form(candidate) for candidate in problem.kept)
    forms, target = {}, fold_case(problem.text)
    for candidate in problem.candidates if problem.is_explicit else problem.kept[:MAX_CANDIDATES]:
        form = problem.get_form(candidate)
        if candidate.dropped is None:
            key = fold_case(form)
            if key == target or key in forms:
                candidate.dropped = "same as the target" if key == target else "repeated"
            else:
                forms[key] = form
    return tuple(forms.values())


def _build_trace(problem: Problem) -> Trace:
    senses: list[SenseTrace] = [
        {"source": s.source, "words": [*s.words], "hypernyms": [*s.hypernyms], "score": score}
        for s, score in zip_longest(problem.senses, problem.sense_scores)
    ]
    kept = problem.kept
    candidates: list[CandidateTrace] = [
        {
            "lemma": each.lemma,
            "form": each.form,
            "source": each.source,
            "scores": {name: float(score) for name, score in each.scores.items()},
            "selected": each.selected,
            "dropped": each.dropped,
        }
        for each in kept + [each for each in problem.candidates if each.dropped is not None]
    ]
    return {
        "lemma": problem.lemma,
        "pos": problem.pos,
        "senses": senses,
        "sense": problem.sense,
        "candidates": candidates,
        "unchanged": None if kept else problem.unchanged or _explain_unchanged(problem),
        "notes": problem.notes,
    }


def _explain_unchanged(problem: Problem) -> str:
    if problem.candidates:
        return "every candidate was dropped"
    return "no candidate" if problem.senses else "no entry"
