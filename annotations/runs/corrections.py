"""Substituting a word into its sentence, and a researcher's corrections to the result."""

from django.db import transaction

from annotations.accounts.models import Researcher
from annotations.datasets.models import Target
from annotations.runs.alignment import align_target, find_substitute
from annotations.runs.models import Correction, Output, Run
from simplifier.errors import InputError
from simplifier.io.columns import check_word
from simplifier.io.text import check_length
from simplifier.substitution import Replacement, substitute
from simplifier.text import clean_text, normalize_spacing


def replace_target(text: str, target: Target, word: str, language: str) -> tuple[str, str]:
    """Replace `target` in `text` with `word`, and repair the grammar for `language`.

    Returns an output's `substitute` and `text`, both empty if nothing changes.
    """
    rewritten = substitute(text, [Replacement(target.start, target.end, word)], language).text
    return ("", "") if rewritten == text else (word, rewritten)


def correct_output(
    output: Output, researcher: Researcher, word: str | None = None, text: str | None = None
) -> None:
    """Set the substitute (`word`), the `text` or both of `output`, as edited by `researcher`.

    A `word` alone is substituted and repaired, keeping earlier edits to the rest of the sentence.
    Scores still use the system's candidates. Studies created afterwards show the correction.
    """
    if not Run.objects.finished().filter(pk=output.run_id).exists():
        raise InputError("This run has not finished. Correct its outputs once it has.")
    if output.error:
        raise InputError("The system failed on this sentence. Retry its batch first.")
    # Outside the transaction, since repairing a sentence may have to load a tagger first.
    _save_correction(output, researcher, _apply_edit(output, word, text))


@transaction.atomic
def _save_correction(output: Output, researcher: Researcher, after: tuple[str, str]) -> None:
    output.refresh_from_db(from_queryset=Output.objects.select_for_update())
    before = (output.substitute, output.text)
    if after == before:
        return
    Correction.objects.create(
        output=output,
        researcher=researcher,
        substitute_before=before[0],
        text_before=before[1],
        text_after=after[1],
    )
    output.substitute, output.text = after
    output.corrected = after != get_uncorrected(output)
    output.save(update_fields=["substitute", "text", "corrected"])


def get_uncorrected(output: Output) -> tuple[str, str]:
    """Return the `substitute` and `text` of `output` before its first correction."""
    first = output.corrections.first()
    return (
        (first.substitute_before, first.text_before) if first else (output.substitute, output.text)
    )


def _apply_edit(output: Output, word: str | None, text: str | None) -> tuple[str, str]:
    if word is not None and text is not None and (word, text) == get_uncorrected(output):
        return word, text
    word = output.substitute if word is None else check_word(normalize_spacing(word))
    if output.target is None and word:
        raise InputError("This output is a whole sentence, with no substitute. Edit the sentence.")
    if text is None:
        if output.target is None or word == output.substitute:
            return output.substitute, output.text
        return _change_substitute(output, output.target, word)
    text = clean_text(text)
    check_length(text, "The correction")
    if text in ("", output.sentence.text):
        return "", ""
    if output.target is None:
        return word, text
    if not word:
        return _infer_substitute(output.target, text), text
    language = output.run.dataset.language
    if text != output.text and not find_substitute(output.target, word, text, language):
        raise InputError(
            f"The sentence does not hold the substitute “{word}”. Correct the substitute too."
        )
    return word, text


def _change_substitute(output: Output, target: Target, word: str) -> tuple[str, str]:
    """Puts `word` into the manually edited sentence if there is one, else into the original."""
    original, language = output.sentence.text, output.run.dataset.language
    automatic = replace_target(original, target, output.substitute, language)[1]
    if not output.corrected or output.text in ("", automatic):
        return replace_target(original, target, word, language)
    if not (span := find_substitute(target, output.substitute, output.text, language)):
        raise InputError(
            f"“{output.substitute}” was not found in the edited sentence. Edit the sentence too."
        )
    word = word or target.text
    text = substitute(output.text, [Replacement(*span, word)], language).text
    return ("", "") if text == original else (word, text)


def _infer_substitute(target: Target, text: str) -> str:
    """The words that stand in the position of `target` in `text`, which may be the target."""
    start, end = align_target(target, text)
    if not (word := normalize_spacing(text[start:end])):
        raise InputError(f"The sentence has nothing in place of “{target}”. Give the substitute.")
    return check_word(word)
