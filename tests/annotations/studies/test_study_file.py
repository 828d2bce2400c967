import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotations.datasets.models import Dataset
from annotations.studies.study_file import (
    create_from_file,
    create_from_upload,
    dump_study_file,
    read_study_file,
)
from simplifier.errors import InputError
from tests.annotations.studies.factories import make_study

CLEAN = """\
name: año 2027
language: es
dataset: sentences.tsv
systems:
  - frequency
  - {label: Theirs, outputs: theirs.tsv}
protocol: pairs
judgements_per_item: 5
pilot: true
checks:
  written:
    - {sentence: Hace frío., rewritten: Hace calor., expected: {meaning: "no"}}
"""


def parse_text(text, encoding="utf-8"):
    return read_study_file(text.encode(encoding), "study.yaml")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", " \t\n"),
        ("ñ", unicodedata.normalize("NFD", "ñ")),
        ('"no"', "no"),
        ("año 2027", "“año 2027”"),
        ("language: es", "Language: Español"),
        ("pairs", "Pairs"),
        ("judgements_per_item: ", "Judgments per item:\t"),
        ("pilot: true", "pilot: Yes\nitems_per_annotator:\nsampling:"),
        ("  written", "\u00a0\u00a0written"),
    ],
)
def test_formatting_variants_parse_to_the_same_settings(clean, typed):
    assert parse_text(CLEAN.replace(clean, typed)) == parse_text(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_parse_to_the_same_settings(encoding):
    assert parse_text(CLEAN, encoding) == parse_text(CLEAN)


def test_scalars_are_not_implicitly_typed():
    file = parse_text("name: 2027-01-02\ngroups: [{name: no}, {name: 010}]")
    assert (file.name, [group.name for group in file.groups]) == ("2027-01-02", ["no", "010"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a study file"),
        (CLEAN + "pilot: false", "line 13: 'pilot' is set twice"),
        (CLEAN + "seeds: 2", "no setting 'seeds'"),
        (CLEAN + "consent: Note: this", "line 13: .*put quotes"),
        (CLEAN.replace("  written", "\twritten"), "line 11: it has a tab"),
        (CLEAN.replace(": 5", ": five"), "'judgements_per_item' is 'five'"),
        (CLEAN.replace("Theirs", "frequency"), "two systems are labelled 'frequency'"),
        ("a: &a [1]\nb: [*a, *a]", "alias"),
        ("a: " + "[" * 700, "not a study file"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_error_names_the_file_and_the_problem(text, message):
    with pytest.raises(InputError, match=f"study.yaml.*{message}"):
        parse_text(text)


@given(
    st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("{}[]:,-*&!|>?'\"\n\t \0a1", max_size=4)
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(start, length, noise):
    try:
        assert parse_text(CLEAN[:start] + noise + CLEAN[start + length :]).name
    except InputError as error:
        assert str(error).startswith("study.yaml")


def test_a_dumped_study_file_round_trips(researcher):
    study = make_study(
        researcher,
        reword={"meaning": {"labels": {"no": "Distinto: «no»"}}},
        groups=[{"name": "null", "exclusion": {"failed_checks": None}}],
        instructions="Uno.\n\nDos.",
        practice=True,
    )
    text = dump_study_file(study).replace(study.name, "Again")
    recreated = create_from_upload(study.dataset, text.encode(), "study.yaml")
    assert recreated.config == study.config.model_copy(update={"name": "Again"})
    assert list(recreated.runs.all()) == list(study.runs.all())


def test_an_upload_never_opens_a_path(researcher, tmp_path):
    dataset = make_study(researcher).dataset
    (tmp_path / "theirs.tsv").write_text("La urbe número 1 es grande.\turbe\tciudad\n")
    text = f"name: x\nsystems: [{{label: Theirs, outputs: {tmp_path / 'theirs.tsv'}}}]"
    with pytest.raises(InputError, match="no run labelled 'Theirs'"):
        create_from_upload(dataset, text.encode(), "study.yaml")
    assert dataset.runs.count() == 2


@pytest.fixture
def study_file(tmp_path):
    (tmp_path / "sentences.tsv").write_text("Vive en una urbe grande.\turbe\tciudad\n", "utf-8")
    (tmp_path / "study.yaml").write_text(CLEAN, "utf-8")
    return tmp_path / "study.yaml"


def test_a_failed_import_leaves_no_dataset(researcher, study_file):
    with pytest.raises(InputError, match=r"theirs\.tsv"):
        create_from_file(study_file, researcher)
    assert not Dataset.objects.exists()


def test_a_file_is_imported_run_and_launched(researcher, study_file):
    study_file.with_name("theirs.tsv").write_text("Vive en una urbe grande.\turbe\tpueblo\n")
    study = create_from_file(study_file, researcher)
    assert (study.status, study.seats.count()) == ("open", 10)
    assert [run.label for run in study.runs.all()] == ["frequency", "Theirs"]
    item = study.items.get(credits__run__label="Theirs")
    assert item.content["options"][1] == ["Vive en ", "un pueblo", " grande."]
