import pytest

from simplifier.errors import InputError
from simplifier.io import read_table
from simplifier.io.mapping import MappingError, map_columns
from simplifier.io.schema import Role, Schema, parse_column_options

SCHEMA = Schema(
    [Role("item", ["id"]), Role("answer", pattern=r"rating\d+", repeatable=True)],
    required=[["item"], ["answer"]],
)


def map_text(text, columns=None):
    return map_columns(read_table(text.encode(), "f.csv"), SCHEMA, columns)


def list_roles(mapping):
    return [column.role for column in mapping.columns]


def test_every_column_gets_a_role_below_a_title():
    mapping = map_text("Results\nID,Rating 1,rating_2,note\na,1,2,x")
    assert list_roles(mapping) == ["item", "answer", "answer", "extra"]
    assert mapping.get_preview_rows() == [["a", "1", "2", "x"]]
    assert "kept as extras: “note”" in mapping.describe()


def test_headings_match_in_any_case_and_a_repeated_header_is_not_data():
    mapping = map_text("Résultats\n\nANSWER;Note;Ítem\noui;;1\nANSWER;Note;Ítem\nnon;;2\n")
    assert list_roles(mapping) == ["answer", "extra", "item"]
    assert [row.number for row in mapping.rows] == [4, 6]


def test_a_repeated_heading_for_one_role_is_refused():
    with pytest.raises(MappingError, match="item needs one column"):
        map_text("item,Item,answer\n1,2,3")


def test_explicit_columns_replace_the_proposal_for_their_role():
    columns = parse_column_options(["answer=Note", "ignore=3"])
    mapping = map_text("id,rating1,rating2,note\na,1,2,x", columns)
    assert list_roles(mapping) == ["item", "extra", "ignore", "answer"]


def test_numbers_address_a_table_with_no_header():
    mapping = map_text("x,a,1,2\ny,b,3,4", {"item": 2, "answer": "3-4"})
    assert list_roles(mapping) == ["extra", "item", "answer", "answer"]
    assert len(mapping.rows) == 2


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("id,rating1,rating1,1\na,1,2,3", None),
        ("a,1\nb,2", {"item": 1, "answer": 2}),
        ("q,q\nb,2", {"item": 1, "answer": 2, "header": 1}),
    ],
)
def test_the_explicit_setting_reproduces_the_mapping(text, columns):
    mapping = map_text(text, columns)
    reproduced = map_text(text, mapping.to_setting())
    assert (list_roles(reproduced), reproduced.rows) == (list_roles(mapping), mapping.rows)
    assert all(column.is_explicit for column in reproduced.columns)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (None, "no column has the role answer.*1 “id”, 2 “grade”.*--column answer=HEADING"),
        ({"answer": "mark"}, "no column “mark”"),
        ({"answer": 3}, "no column “3”"),
        ({"mark": "grade"}, "no role “mark”. Choose from: item, answer, extra, ignore"),
        ({"answer": "id", "item": "id"}, "both answer and item"),
        ({"item": ["id", "grade"]}, "item needs one column"),
    ],
)
def test_a_refusal_lists_the_headings_and_carries_the_proposal(columns, message):
    with pytest.raises(MappingError, match=message) as error:
        map_text("id,grade\na,1", columns)
    assert [column.heading for column in error.value.mapping.columns] == ["id", "grade"]


@pytest.mark.parametrize("columns", [["id"], {"item": None}, {"item": True}, {"header": 9}])
def test_a_malformed_setting_is_refused(columns):
    with pytest.raises(InputError):
        map_text("id,answer\na,1", columns)
