"""A run's output for a whole sentence, whether it rewrote the sentence or replaced words in it."""

from itertools import groupby

from annotations.runs.models import Correction, Output, Run
from simplifier.differences import count_common_prefix
from simplifier.substitution import Replacement, substitute
from simplifier.word_boundaries import split_tokens


def load_rewritten(run: Run) -> tuple[dict[int, str], dict[int, dict[str, float]]]:
    """Return the uncorrected sentences of `run`, and their uploaded scores, by position.

    A failed sentence is empty. One for which `run` has no output is left out.
    """
    # In descending order, so that each output keeps its first correction.
    corrections = Correction.objects.filter(output__run=run).order_by("-pk")
    fields = corrections.values_list("output", "substitute_before", "text_before")
    originals = {pk: (word, text) for pk, word, text in fields}
    outputs = run.outputs.select_related("sentence", "target").order_by("sentence_id", "pk")
    outputs = outputs.defer("trace", "target__profile", "sentence__references")
    rewritten, scores = {}, {}
    for sentence, rows in groupby(outputs.iterator(), lambda output: output.sentence):
        group = list(rows)
        for output in group:
            if output.pk in originals:
                (output.substitute, output.text), output.corrected = originals[output.pk], False
            if output.scores:
                scores[sentence.position] = output.scores
        changes = [output for output in group if output.text]
        if any(output.error for output in group):
            text = ""
        elif len(changes) > 1:
            text = combine_outputs(sentence.text, changes, run.dataset.language)
        else:
            text = changes[0].text if changes else sentence.text
        rewritten[sentence.position] = text
    return rewritten, scores


def combine_outputs(text: str, outputs: list[Output], language: str) -> str:
    """Apply all `outputs` to `text` in `language`. If two overlap, a corrected one wins."""
    replacements: list[Replacement] = []
    for output in sorted(outputs, key=lambda output: not output.corrected):
        new = _find_replacement(text, output)
        if all(new.end <= other.start or other.end <= new.start for other in replacements):
            replacements.append(new)
    return substitute(text, replacements, language).text


def _find_replacement(text: str, output: Output) -> Replacement:
    """A correction may reach beyond its target, so it is read from the corrected sentence."""
    assert output.target, "Only a run of words has several outputs for one sentence."
    start, end = output.target.start, output.target.end
    if not output.corrected:
        return Replacement(start, end, output.substitute)
    old, new = split_tokens(text), split_tokens(output.text)
    start = min(start, len("".join(old[: count_common_prefix(old, new)])))
    suffix_length = count_common_prefix(old[::-1], new[::-1])
    tail = min(len(text) - end, len("".join(old[::-1][:suffix_length])))
    return Replacement(start, len(text) - tail, output.text[start : len(output.text) - tail])
