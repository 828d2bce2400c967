import time

import pytest

from annotations.external_judgements.files.wide import SENTENCE_AND_SYSTEM
from annotations.studies.typed_yaml import read_yaml

# Large enough for a quadratic pattern to exceed MAX_CPU_SECONDS many times over.
BLANK_COUNT = 80_000
MAX_CPU_SECONDS = 2


def test_a_long_run_of_blanks_is_read_in_linear_time():
    value = "a" + " " * BLANK_COUNT + "b"
    start = time.process_time()
    assert read_yaml(f"name: {value}".encode(), "study.yaml") == {"name": value}
    assert time.process_time() - start < MAX_CPU_SECONDS


def test_tabs_and_no_break_spaces_are_replaced_only_outside_values():
    text = 'checks:\t\n\u00a0\u00a0generated:\u00a03 \t\r\nname:\t"a \tb"\t\n'
    assert read_yaml(text.encode(), "study.yaml") == {"checks": {"generated": "3"}, "name": "a \tb"}


@pytest.mark.parametrize(
    "heading",
    ["a" + " " * BLANK_COUNT + "b", "a:" * BLANK_COUNT + "b\nc"],
    ids=["blanks", "colons"],
)
def test_a_long_column_heading_is_rejected_in_linear_time(heading):
    start = time.process_time()
    assert SENTENCE_AND_SYSTEM.fullmatch(heading) is None
    assert time.process_time() - start < MAX_CPU_SECONDS


def test_a_question_mark_needs_no_quotes_inside_braces():
    text = "q: {prompt: ¿Cuál? Pourquoi ?, options: [Sí?, No]}"
    expected = {"prompt": "¿Cuál? Pourquoi ?", "options": ["Sí?", "No"]}
    assert read_yaml(text.encode(), "study.yaml") == {"q": expected}
