import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotations.protocols import PROTOCOLS
from annotations.protocols.common.answers import (
    CONFIRMED,
    find_raw_answers,
    grade_answers,
    relate_answers,
    validate_answers,
)
from annotations.protocols.common.content import (
    build_cloze,
    build_comparison,
    build_visible_content,
)
from annotations.protocols.common.questions import WrittenTask
from annotations.protocols.common.written import build_expected
from annotations.studies.settings import StudySettings
from annotations.studies.wording import build_wording, read_phrases
from annotations.studies.wording.phrases import list_wording_languages
from simplifier.differences import mark_differences
from simplifier.errors import InputError, validate
from simplifier.text import normalize_spacing

ORIGINAL_FIRST, OUTPUT_FIRST = [0, 1], [1, 0]
sentences = st.lists(st.sampled_from(["a", "b", "la", "casa", ",", "l'eau", " "]), max_size=9).map(
    " ".join
)


def build_questions(**settings):
    return build_wording(StudySettings(name="s", **settings), "en").questions


@given(st.lists(sentences, min_size=2, max_size=4))
def test_marking_keeps_the_text_and_does_not_depend_on_which_is_the_original(texts):
    marked = mark_differences(texts)
    assert ["".join(parts) for parts in marked] == [normalize_spacing(text) for text in texts]
    assert len({tuple(parts[::2]) for parts in marked}) == 1
    assert mark_differences(texts[::-1]) == marked[::-1]


def test_each_difference_is_marked_on_both_sides():
    assert mark_differences(["El magistrado habló muy quedo.", "La jueza habló muy bajo."]) == [
        ["", "El magistrado", " habló muy ", "quedo", "."],
        ["", "La jueza", " habló muy ", "bajo", "."],
    ]


def test_spacing_and_apostrophes_are_normalised_before_marking():
    original, output = mark_differences(["L’eau  est limpide.", "L'eau est claire. "])
    assert (original, output) == (["L'eau est ", "limpide", "."], ["L'eau est ", "claire", "."])


def test_what_is_shown_is_the_same_whichever_sentence_is_the_original():
    one, other = "A big dog barked.", "An enormous dog barked."
    assert build_visible_content(
        build_comparison([one, other], ["big", "enormous"]), ORIGINAL_FIRST
    ) == (build_visible_content(build_comparison([other, one], ["enormous", "big"]), OUTPUT_FIRST))


def test_a_ranking_gap_includes_the_repaired_article():
    content = build_cloze(
        ["Vi la morada ayer.", "Vi el hogar ayer.", "Vi la casa ayer."], list("abc")
    )
    assert content["context"] == ["Vi ", "_____", " ayer."]
    assert content["options"] == [["la morada"], ["el hogar"], ["la casa"]]


@pytest.mark.parametrize(
    ("raw", "order", "simplicity", "grammatical"),
    [
        ("first", ORIGINAL_FIRST, "harder", "no"),
        ("second", ORIGINAL_FIRST, "simpler", "yes"),
        ("first", OUTPUT_FIRST, "simpler", "yes"),
        ("second", OUTPUT_FIRST, "harder", "no"),
    ],
)
def test_answers_about_sides_become_answers_about_the_output(raw, order, simplicity, grammatical):
    answers = {"meaning": "yes", "simplicity": raw, "grammaticality": raw}
    assert relate_answers(build_questions(grammaticality=True), answers, order) == {
        "meaning": "yes",
        "simplicity": simplicity,
        "grammaticality": grammatical,
    }


def test_no_to_the_first_being_simpler_is_never_flipped_into_simpler():
    questions = build_questions(two_options=True)
    meanings = [
        relate_answers(questions, {"simplicity": raw}, order)["simplicity"]
        for order in (ORIGINAL_FIRST, OUTPUT_FIRST)
        for raw in ("yes", "no")
    ]
    assert meanings == ["harder", "not_harder", "simpler", "not_simpler"]


def test_a_ranking_is_related_to_the_items_own_options():
    questions = build_questions(protocol="ranking")
    assert relate_answers(questions, {"ranking": [1, 2, 3]}, [2, 0, 1]) == {"ranking": (2, 3, 1)}
    for order in permutations(range(3)):
        (raw,) = find_raw_answers(questions[0], (1, 3, 2), order)
        assert relate_answers(questions, {"ranking": raw}, order) == {"ranking": (1, 3, 2)}


def test_an_unchanged_order_requires_confirmation():
    questions = build_questions(protocol="ranking")
    with pytest.raises(InputError, match="Confirm"):
        validate_answers(questions, {"ranking": [1, 2]}, [1, 0])
    assert validate_answers(questions, {"ranking": [1, 2], CONFIRMED: True}, [1, 0]) == {
        "ranking": [1, 2]
    }


def test_ties_are_refused_unless_allowed_and_then_numbered_without_gaps():
    tied = {"ranking": [3, 1, 1]}
    with pytest.raises(InputError, match="no ties"):
        validate_answers(build_questions(protocol="ranking"), tied, [0, 1, 2])
    assert validate_answers(build_questions(protocol="ranking", ties=True), tied, [0, 1, 2]) == {
        "ranking": [2, 1, 1]
    }


@pytest.mark.parametrize(
    ("protocol", "answers"),
    [
        ("pairs", {"meaning": "yes"}),
        ("pairs", {"meaning": "yes", "simplicity": "simpler"}),
        ("pairs", {"meaning": ["yes"], "simplicity": "first"}),
        ("pairs", {"meaning": "yes", "simplicity": "first", "system": "a"}),
        ("pairs", ["yes"]),
        ("ranking", {"ranking": [2, True]}),
        ("ranking", {"ranking": [3, 2, 1]}),
        ("suggestion", {"suggestion": "  "}),
        ("suggestion", {"suggestion": "a" * 101}),
    ],
)
def test_malformed_answers_are_refused(protocol, answers):
    with pytest.raises(InputError):
        validate_answers(build_questions(protocol=protocol), answers, [0, 1])


def test_custom_questions_and_rewording_are_applied():
    questions = build_questions(
        reword={"meaning": {"prompt": "Same facts?", "labels": {"no": "Different"}}},
        questions=[
            {"name": "ease", "type": "likert", "prompt": "How easy?", "options": ["Hard", "Easy"]},
            {"name": "why", "type": "text", "prompt": "Why?", "required": False},
        ],
    )
    assert questions[0].prompt == "Same facts?"
    assert [(o.value, o.label) for o in questions[0].options] == [
        ("yes", "Yes"),
        ("no", "Different"),
    ]
    assert (questions[2].scale, questions[2].ordered) == (["1", "2"], True)
    answers = {"meaning": "no", "simplicity": "equal", "ease": "2"}
    assert validate_answers(questions, answers | {"why": ""}, OUTPUT_FIRST) == answers


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"reword": {"fluency": {"prompt": "?"}}}, "no question 'fluency'"),
        ({"reword": {"meaning": {"labels": {"maybe": "?"}}}}, "no option 'maybe'"),
        ({"questions": [{"name": "meaning", "type": "text", "prompt": "?"}]}, "built-in"),
        ({"questions": [{"name": "a", "prompt": "?"}]}, "two options"),
        ({"recruitment": "prolific"}, "completion_codes"),
        ({"protocol": "validation", "unit": "sentence"}, "whole sentences: pairs, rating"),
        ({"primary_outcome": "rank"}, "success, meaning, simpler"),
        ({"bands": {"ambiguity": [3, 2]}}, "rise"),
        ({"groups": [{"name": "a"}, {"name": "a"}]}, "same name"),
    ],
)
def test_invalid_settings_raise_a_specific_error(settings, message):
    with pytest.raises(InputError, match=message):
        build_wording(validate(StudySettings, {"name": "s"} | settings), "en")


def list_keys(phrases, path=""):
    if not isinstance(phrases, dict):
        return {(path, *sorted(re.findall(r"\{\w+\}", str(phrases))))}
    return {key for name, value in phrases.items() for key in list_keys(value, f"{path}/{name}")}


@pytest.mark.parametrize("language", list_wording_languages()[1:])
def test_every_language_has_the_same_keys_and_placeholders(language):
    assert list_keys(read_phrases(language)) == list_keys(read_phrases("en"))


@pytest.mark.parametrize("language", list_wording_languages())
@pytest.mark.parametrize(
    "overrides",
    [*({"protocol": name} for name in PROTOCOLS), {"protocol": "ranking", "unit": "sentence"}],
)
def test_every_protocol_has_a_worked_example_that_can_be_shown(overrides, language):
    settings = StudySettings(name="s", **overrides)
    wording = build_wording(settings, language)
    content = settings.build_protocol().build_written_content(wording.example)
    assert any(len(text) > 1 for text in (content["context"], *content["options"]))
    assert build_expected(wording.example, wording.questions)
    assert wording.example.feedback


@pytest.mark.parametrize(
    ("two_options", "order", "correct", "incorrect"),
    [
        (False, ORIGINAL_FIRST, "second", "first"),
        (True, ORIGINAL_FIRST, "no", "yes"),
        (True, OUTPUT_FIRST, "yes", "no"),
    ],
)
def test_a_check_is_graded_in_either_order_and_wording(two_options, order, correct, incorrect):
    questions = build_questions(two_options=two_options)
    task = WrittenTask(sentence="A", rewritten="B", expected={"simplicity": "simpler"})
    expected = build_expected(task, questions)
    assert grade_answers(questions, expected, {"simplicity": correct}, order)
    assert not grade_answers(questions, expected, {"simplicity": incorrect}, order)
