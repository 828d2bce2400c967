import pytest

from annotations.jobs.queue import run_jobs_synchronously
from annotations.runs.corrections import correct_output
from annotations.runs.uploads import upload_outputs
from tests.annotations.datasets.factories import make_dataset

HOUSE = ("Compró una vivienda junto al mar.", "vivienda")
ERROR = ("Fue un tremendo error del juez.", "tremendo")


def upload_output(owner, row, *candidates):
    data = "\t".join([*row, *candidates]).encode()
    run = upload_outputs(make_dataset(owner, [row]), "Theirs", data, "theirs.tsv")
    run_jobs_synchronously()
    return run.outputs.get()


@pytest.mark.parametrize(
    ("edited", "word", "expected"),
    [
        ("Compró un piso cerca del mar.", "casa", "Compró una casa cerca del mar."),
        ("Compró un piso cerca del mar.", "", "Compró una vivienda cerca del mar."),
        ("Piso 2: compró un piso junto al mar.", "casa", "Piso 2: compró una casa junto al mar."),
    ],
)
def test_changing_the_substitute_keeps_a_manual_edit(researcher, edited, word, expected):
    output = upload_output(researcher, HOUSE, "piso")
    correct_output(output, researcher, text=edited)
    correct_output(output, researcher, word)
    assert (output.substitute, output.text) == (word or "vivienda", expected)


def test_an_output_with_a_repaired_word_can_be_edited_and_restored(researcher, signed_in):
    output = upload_output(researcher, ERROR, "grande")
    correct_output(output, researcher, text="Fue un gran error del tribunal.")
    correct_output(output, researcher, "grave")
    assert output.text == "Fue un grave error del tribunal."
    signed_in.post(output.get_absolute_url(), {"undo": ""})
    output.refresh_from_db()
    assert (output.text, output.corrected) == ("Fue un gran error del juez.", False)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [("Compró una vivienda cerca del mar.", "vivienda"), ("Compró un piso junto al mar.", "piso")],
)
def test_an_unchanged_outputs_sentence_can_be_edited(researcher, signed_in, edited, expected):
    output = upload_output(researcher, HOUSE, "vivienda")
    signed_in.post(output.get_absolute_url(), {"substitute": "", "text": edited})
    output.refresh_from_db()
    assert (output.substitute, output.text, output.corrected) == (expected, edited, True)


def test_tsv_file_names_state_whether_corrections_are_included(researcher, signed_in):
    output = upload_output(researcher, HOUSE, "piso", "hogar")
    url = output.run.get_absolute_url()
    assert "TSAR layout with" not in signed_in.get(url).text
    correct_output(output, researcher, "casa")
    assert "TSAR layout without corrections" in signed_in.get(url).text
    for layout, name, first in [
        ("tsv", "uncorrected", "piso"),
        ("corrected-tsv", "corrected", "casa"),
    ]:
        response = signed_in.get(f"{url}download/", {"format": layout})
        assert f"{name}.tsv" in response["Content-Disposition"]
        assert response.getvalue().decode().rstrip().split("\t")[2:] == [first, "hogar"]
