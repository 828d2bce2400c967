"""Formset rows for the settings that are lists."""

from typing import Any, NamedTuple

from django import forms

from annotations.protocols import QUESTION_NAMES
from annotations.studies.forms.fields import (
    LinesField,
    MappingField,
    boolean_field,
    choice_field,
    float_field,
    integer_field,
    text_field,
)

# Labels for the values of `latin_square`.
ALLOCATIONS = {"True": "Latin square", "False": "A small panel judges everything"}
QUESTION_TYPES = {"choice": "Choice", "likert": "Likert scale", "text": "Free text"}


class RowForm(forms.Form):
    def is_filled(self) -> bool:
        """Return false for a removed or empty row, which is not saved."""
        return any(
            (self[name].data or "").strip()
            for name, field in self.fields.items()
            if isinstance(field, forms.CharField | forms.IntegerField)
        )


class RewordingRow(RowForm):
    name = choice_field("Question", {name: name.capitalize() for name in QUESTION_NAMES})
    prompt = text_field("New wording")
    labels = MappingField(
        "New labels for its answers",
        "One a line, such as “yes: The same” or “equal: No difference”. Keep each one's sense.",
    )


class QuestionRow(RowForm):
    prompt = text_field("Question")
    name = text_field("Short name", "For exports, in lower case: “fluency”, “first_language”.")
    type = choice_field("Type", QUESTION_TYPES)
    options = LinesField(
        "Answers", "One a line. A scale runs from lowest to highest; blank is 1 to 5."
    )
    required = boolean_field("It must be answered", initial=True)


class TaskQuestionRow(QuestionRow):
    type = choice_field(
        "Type",
        QUESTION_TYPES | {"slider": "Slider from 0 to 100 (rating only)"},
        "A slider’s answers are the labels of its two ends.",
    )


class ExclusionFields(forms.Form):
    """The exclusion rules of a study or a group."""

    exclusion__failed_checks = integer_field("Exclude on failing this many checks", "Blank: never.")
    exclusion__min_seconds = float_field(
        "Exclude below this median of seconds per task", "Blank: never. Being slow never excludes."
    )
    exclusion__flagged_share = float_field(
        "Exclude on flagging this share of tasks unanswered", "From 0 to 1. Blank: never."
    )
    exclusion__repeated_share = float_field(
        "Exclude if this share of rankings or typed words are the same",
        "From 0 to 1. Blank: never.",
    )
    exclusion__same_answer_streak = integer_field(
        "Exclude on this many same answers in a row", "Blank: never. Honest answers can repeat."
    )


class GroupRow(RowForm, ExclusionFields):
    name = text_field("Group's name", "Annotators do not see it.")
    judgements_per_item = integer_field("Judgements per item", "Blank: as in the study.")
    items_per_annotator = integer_field("Items per annotator, at most", "Blank: as in the study.")
    latin_square = choice_field("Who judges what", {"": "As in the study", **ALLOCATIONS})
    annotators = integer_field("Annotators available", "Blank: as in the study.")
    own_rules = boolean_field("It has exclusion rules of its own")

    field_order = [
        "name",
        "judgements_per_item",
        "items_per_annotator",
        "latin_square",
        "annotators",
        "own_rules",
    ]


class ComprehensionRow(RowForm):
    prompt = text_field("Question about the instructions")
    options = LinesField("Answers")
    answer = text_field("The right answer", "Written as above.")


class CheckRow(RowForm):
    sentence = text_field("Sentence", rows=2)
    rewritten = text_field("The other sentence", "For pairs and rating.", rows=2)
    target = text_field("Word to mark", "For every protocol but pairs and rating.")
    candidates = LinesField(
        "Candidates", "For validation, one. For ranking, one a line, simplest first."
    )
    expected = MappingField(
        "Answers that pass",
        "One question a line: “meaning: no”, “simplicity: simpler | same” (of the other sentence), "
        "“complexity: complex”, “validity: yes”, “fluency: low”, “fluency: 1-2” or "
        "“suggestion: start | begin”.",
        multiple=True,
    )


class PracticeRow(CheckRow):
    feedback = text_field(
        "Feedback", "Refer to words, not to “the first”: sides are shuffled.", rows=2
    )


class RowList(NamedTuple):
    form: type[RowForm]
    noun: str


# By the setting's path.
ROW_LISTS = {
    "reword": RowList(RewordingRow, "rewording"),
    "questions": RowList(TaskQuestionRow, "question of your own"),
    "groups": RowList(GroupRow, "group"),
    "background": RowList(QuestionRow, "background question"),
    "comprehension": RowList(ComprehensionRow, "comprehension question"),
    "practice": RowList(PracticeRow, "practice task"),
    "checks__written": RowList(CheckRow, "written check"),
}


def list_initial_rows(path: str, value: Any) -> list[dict[str, Any]]:
    """Convert `value`, the setting at `path`, to initial formset data."""
    if path == "reword":
        return [{"name": name, **rewording} for name, rewording in value.items()]
    if path == "groups":
        return [group | {"own_rules": bool(group["exclusion"])} for group in value]
    return value if isinstance(value, list) else []


def join_rows(path: str, rows: list[dict[str, Any]]) -> Any:
    """Convert the cleaned `rows` to the setting at `path`: the inverse of `list_initial_rows`."""
    if path == "reword":
        return {row.pop("name", ""): row for row in rows}
    if path == "groups":
        for row in rows:
            if not row.pop("own_rules"):
                row.pop("exclusion")
    return rows
