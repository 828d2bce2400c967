"""What the reader makes of a file's columns, rows and codes, as the preview reports it."""

import json

import numpy as np
import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.external_judgements import files
from simplifier.io import MappingError

DESIGN = pd.MultiIndex.from_product(
    [["s1", "s2", "s3"], ["Ana", "Bo", "Cy", "Di"]], names=["sentence", "annotator"]
).to_frame(index=False)
RATINGS = DESIGN.assign(answer=[1, 2, 2, 3, 4, 5, 5, 4, 3, 3, 2, 1])
QUALTRICS = """\
StartDate,Status,Finished,ResponseId,DistributionChannel,Q1,Q2,Q3,Q4
Start Date,Response Type,Finished,Response ID,Distribution Channel,Same?,Easier?,Same?,Easier?
"{""ImportId"":""startDate""}",x,x,x,x,x,x,x,x
2026-01-01,1,1,R_0,preview,2,1,2,1
2026-01-01,2,1,R_1,test,2,1,2,1
2026-01-02,0,1,R_2,anonymous,1,5,2,3
2026-01-02,16,1,R_3,anonymous,1,4,2,3
"""
MTURK = """\
HITId,Title,Reward,AssignmentId,WorkerId,AssignmentStatus,WorkTimeInSeconds,Input.text,\
Answer.clarity,Answer.comments,Approve,Reject
H1,Rate,$0.05,A1,W1,Approved,31,One.,4,
H1,Rate,$0.05,A2,W2,Submitted,31,One.,5,fine
H1,Rate,$0.05,A3,W3,Rejected,2,One.,1,
H2,Rate,$0.05,A4,W1,Approved,25,Two.,2,
H2,Rate,$0.05,A5,W2,Approved,40,Two.,2,
H2,Rate,$0.05,A6,W3,Submitted,2,Two.,5,,,Too fast
"""


def preview(content, layout="long", **options):
    text = content if isinstance(content, str) else content.to_csv(index=False)
    return files.preview_judgements(text.encode(), "a.csv", files.ReadingOptions(layout, **options))


def refuse(content, layout="long", **options):
    with pytest.raises(MappingError) as caught:
        preview(content, layout, **options)
    return caught.value


def list_labels(mapping, role):
    return [column.label for column in mapping.get_columns(role)]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("engine", [*"aabb", *"bbaa", *"abab"]),
        ("engine", [1, 1, 2, 2, 2, 2, 1, 1, 1, 2, 1, 2]),
        ("condition", [*"aabb"] * 3),
    ],
)
def test_unassigned_column_that_splits_items_is_refused(heading, values):
    frame = RATINGS.assign(**{heading: values})
    error = refuse(frame)
    assert f"--column system={heading}" in str(error)
    assert list_labels(error.mapping, "ignore") == [heading]
    assert preview(frame, columns={"system": heading}).counts["items"] == 6
    assert preview(frame, ignore=(heading,)).counts["items"] == 3


def test_unassigned_column_that_distinguishes_repeated_rows_is_refused():
    frame = pd.concat([RATINGS.assign(facet="meaning"), RATINGS.assign(facet="grammar")])
    assert "--column question=facet" in str(refuse(frame))
    assert preview(frame, columns={"question": "facet"}).counts["questions"] == 2


def test_harmless_columns_are_named_as_left_out():
    extras = {
        "source": RATINGS["sentence"] + " text",
        "country": ["ES", "ES", "FR", "FR"] * 3,
        "clicked": [f"10:{minute}" for minute in range(12)],
        "confidence": [1, 1, 2, 3] * 2 + [3, 2, 1, 1],
        "why": ["odd", *[""] * 11],
    }
    result = preview(RATINGS.assign(**extras))
    assert result.counts["items"] == 3
    assert "left out: “source”, “country”, “clicked”, “confidence”, “why”" in result.notes[0]


def test_item_rated_by_different_annotators_for_each_system_is_not_merged():
    frame = RATINGS.rename(columns={"sentence": "item"}).assign(system=[*"aabb"] * 3)
    assert preview(frame).counts["items"] == 6


def test_missing_role_is_refused_with_all_headings():
    error = refuse(RATINGS.rename(columns={"annotator": "who"}))
    assert "1 “sentence”, 2 “who”, 3 “answer”. Use --column annotator=HEADING" in str(error)


def test_numbers_name_the_columns_of_a_file_without_a_header():
    columns = {"item": 1, "annotator": 2, "answer": 3}
    assert (
        preview(RATINGS.to_csv(index=False, header=False), columns=columns).counts["answers"] == 12
    )


@pytest.mark.parametrize(
    ("heading", "columns"), [("answer", {}), ("answer_2", {}), ("ok", {"answer": [3, "ok"]})]
)
def test_second_answer_column_is_a_question_with_its_own_scale(heading, columns):
    frame = pd.concat([RATINGS, pd.Series(["yes", "no"] * 6, name=heading)], axis=1)
    options = files.ReadingOptions(columns=columns)
    file = files.read_judgements(frame.to_csv(index=False).encode(), "a.csv", options)
    scales = [
        files.prepare_judgements(part, options)[1] for part in file.split_questions().values()
    ]
    assert [scale.categories for scale in scales] == [tuple("12345"), ("no", "yes")]


@pytest.mark.parametrize(
    ("answers", "code"),
    [([1, 5], "-1"), ([0, 100], "-99"), ([1, 5], "99"), ([1, 5], "NA"), (["yes", "no"], "-1")],
)
def test_code_off_the_scale_must_be_declared(answers, code):
    frame = DESIGN.assign(answer=[code, *(answers * 6)[1:]])
    error = refuse(frame)
    assert f"row 2: “{code}” is off the scale" in str(error)
    assert list_labels(error.mapping, "answer") == ["answer"]
    assert preview(frame, missing=(code,)).counts["answers"] == 11
    assert preview(frame, scale=(code, *map(str, answers))).counts["answers"] == 12


@pytest.mark.parametrize(
    "answers", [[-1, 0, 1], [-1, -3, 3], [99, 40, 100], [-99, -100, 80], ["none", "minor", "major"]]
)
def test_usual_code_on_the_scale_is_an_answer(answers):
    assert preview(DESIGN.assign(answer=answers * 4)).counts["answers"] == 12


@pytest.mark.parametrize("word", ["fecha", "mean", "edad", "total", "modelo"])
def test_rated_word_with_a_reserved_heading_is_an_item(word):
    content = f"annotator,casa,abstruso,perro,{word}\nAna,1,5,1,2\nBo,1,4,2,3\nCy,2,5,1,1\n"
    assert preview(content, "annotators").counts["items"] == 4


@pytest.mark.parametrize(
    ("heading", "values"),
    [("fecha", ["1/2/26"] * 3), ("mean", [2.33, 2.33, 2.67]), ("total", [7, 7, 8])],
)
def test_metadata_and_aggregates_are_not_items(heading, values):
    frame = pd.DataFrame({"casa": [1, 1, 2], "abstruso": [5, 4, 5], "perro": [1, 2, 1]})
    result = preview(frame.assign(**{heading: values}), "annotators")
    assert list_labels(result.mapping, "ignore") == [heading]


@pytest.mark.parametrize(("row", "item_count"), [("Mean,3.0,2.5", 2), ("mean,3,3", 3)])
def test_last_row_is_a_summary_only_if_it_aggregates_the_others(row, item_count):
    content = f"word,Ana,Bo\nhouse,1,1\nonerous,5,4\n{row}\n"
    assert preview(content, "items").counts["items"] == item_count


def test_qualtrics_numeric_export_counts_only_real_responses():
    result = preview(QUALTRICS, "annotators")
    assert result.counts == {
        "items": 2,
        "annotators": 2,
        "systems": 0,
        "questions": 2,
        "answers": 8,
    }
    assert "Rows marked “Survey Preview”, and left out: 1." in result.notes


def test_mturk_batch_counts_no_rejected_assignment():
    result = preview(MTURK)
    assert result.counts == {
        "items": 2,
        "annotators": 2,
        "systems": 0,
        "questions": 1,
        "answers": 4,
    }
    assert "Rows marked “Rejected”, and left out: 2." in result.notes


@pytest.mark.parametrize(
    ("headings", "system_count"),
    [
        ("s1:base,s1:ours,s2:base,s2:ours", 2),
        ("S1: meaning,S1: grammar,S2: meaning,S2: grammar", 0),
        ("1:casa,2:perro,3:gato,4:luz", 0),
        ("Q1:Same?,Q1:Easier?,Q2:Same?,Q2:Easier?", 0),
    ],
)
def test_colon_names_systems_only_in_the_documented_form(headings, system_count):
    content = f"annotator,{headings}\nAna,1,0,1,0\nBo,1,0,0,1\n"
    assert preview(content, "annotators").counts["systems"] == system_count


@pytest.mark.parametrize(
    ("layout", "headings", "question_count"),
    [
        ("items", "fluency_1,fluency_2,simplicity_1,simplicity_2", 2),
        ("annotators", "S1 [Meaning],S1 [Grammar],S2 [Meaning],S2 [Grammar]", 2),
        ("annotators", "1: Same?,1: Easier?,2: Same?,2: Easier?", 2),
        ("annotators", "Same?,Easier?,Same?.1,Easier?.1", 2),
        ("annotators", "Q1,Q2,Q10,Q11", 1),
        ("annotators", "meaning,grammar,fluency,simplicity", 1),
    ],
)
def test_questions_named_in_headings_are_not_pooled(layout, headings, question_count):
    counts = preview(f"{headings}\n1,2,1,2\n2,2,1,1\n", layout).counts
    assert (counts["questions"], counts["answers"]) == (question_count, 8)


def test_columns_of_different_types_are_not_pooled():
    content = "annotator,Q1,Q2,Q3,Q4\nAna,yes,4,no,2\nBo,no,2,yes,4\n"
    assert "“Q1” has none of the other" in str(refuse(content, "annotators"))


def test_half_points_with_a_decimal_comma_are_numbers():
    frame = DESIGN.assign(answer=["1,5", "2,5", "1", "5"] * 3)
    assert not preview(frame, ordered=True).notes


def test_counts_must_be_whole_numbers():
    assert "“0.5” is not a count" in str(refuse("item,no,yes\na,0.5,2\n", "counts"))


def post_upload(api, text, **fields):
    return api.post("/api/uploads/", {"file": SimpleUploadedFile("a.csv", text.encode()), **fields})


def test_api_takes_columns_and_missing_codes(api):
    frame = RATINGS.rename(columns={"annotator": "who"}).replace({"answer": {1: -1, 2: -99}})
    text, columns = frame.to_csv(index=False), json.dumps({"annotator": "who"})
    assert post_upload(api, text, columns=columns).status_code == 400
    assert post_upload(api, text, columns="[1]").status_code == 400
    result = post_upload(api, text, columns=columns, missing=["-1", "-99"]).json()
    assert "Answers declared missing, and left out: 5." in result["notices"]


def test_api_reports_on_counts(api):
    result = post_upload(
        api, "item,1,2,3\na,2,0,0\nb,0,1,1\nc,0,0,2\n", layout="counts", ordered=True
    )
    coefficients = result.json()["results"]["agreement"]["answer"]
    assert coefficients["observed"]["value"] == pytest.approx(2 / 3)
    assert "cohen_kappa" not in coefficients


def test_api_reports_on_real_valued_scores(api):
    rng = np.random.default_rng(0)
    scores = pd.DataFrame(rng.normal(size=(150, 1)) + rng.normal(size=(150, 2)), columns=["a", "b"])
    result = post_upload(api, scores.rename_axis("item").to_csv(), layout="items").json()
    coefficients = result["results"]["agreement"]["answer"]
    expected = 1 - scores.var(axis=1).mean() / scores.to_numpy().var(ddof=1)
    assert coefficients["alpha_interval"]["value"] == pytest.approx(expected)
    assert coefficients["fleiss_kappa"]["value"] is None
