import io

import openpyxl
import pytest

from annotations.datasets.storage import import_dataset
from annotations.runs.corrections import correct_output, get_uncorrected
from annotations.runs.downloads import download_outputs
from annotations.runs.models import Output, Run
from annotations.runs.progress import finish_here
from annotations.runs.uploads import upload_outputs
from simplifier.errors import InputError

HOUSE = "Compró una vivienda junto al mar."
OUTPUTS = f"{HOUSE}\tvivienda\tpiso\tcasa\nEl automóvil era muy veloz.\tveloz\tveloz\trápido\n"


def upload_run(dataset, text=OUTPUTS, name="theirs.tsv"):
    data = text.encode() if isinstance(text, str) else text
    run = upload_outputs(dataset, "Theirs", data, name)
    finish_here(run.batch)
    return run


def test_uploaded_words_are_repaired_like_any_systems(gold_dataset):
    run = upload_run(gold_dataset)
    assert [row.text for row in run.outputs.all()] == ["Compró un piso junto al mar.", ""]
    assert run.outputs.first().target.profile["lemma"] == "vivienda"
    assert run.batch.notes == ["The file has nothing for 1 of 3 targets: they stay unchanged."]
    assert run.provenance["resources"][0]["name"] == "theirs.tsv"


def test_an_upload_is_split_among_its_chunks(gold_dataset, monkeypatch):
    monkeypatch.setattr("annotations.runs.launching.CHUNK_SIZE_RANGE", range(1, 1))
    run = upload_run(gold_dataset)
    assert list(run.batch.chunks.values_list("uploaded", flat=True)) == [[], []]
    assert list(run.outputs.values_list("target__text", "candidates")) == [
        ("vivienda", ["piso", "casa"]),
        ("veloz", ["veloz", "rápido"]),
    ]


def test_an_upload_on_running_text_creates_its_targets(text_dataset):
    [output] = upload_run(text_dataset, f"{HOUSE}\tvivienda\tpiso").outputs.all()
    assert (output.target.text, output.target.given) == ("vivienda", False)


def test_whole_sentences_are_ready_at_once_and_retokenising_is_no_change(text_dataset):
    text = "Compró una casa.\nEl galeno examinó al infante .\n"
    run = upload_outputs(text_dataset, "Theirs", text.encode(), "theirs.txt")
    assert list(run.outputs.values_list("target", "text")) == [
        (None, "Compró una casa."),
        (None, ""),
    ]
    assert list(Run.objects.finished()) == [run]


def test_one_bad_row_stores_nothing(gold_dataset):
    with pytest.raises(InputError, match="row 3"):
        upload_run(gold_dataset, OUTPUTS + "Otra cosa rara.\trara\tx")
    assert not Run.objects.exists()


@pytest.mark.parametrize("suffix", ["tsv", "jsonl", "xlsx"])
@pytest.mark.parametrize("text", [OUTPUTS, f"{HOUSE}\tCompró una casa cerca del mar."])
def test_downloaded_outputs_upload_as_the_same_run(gold_dataset, suffix, text):
    run = upload_run(gold_dataset, text)
    data = b"".join(download_outputs(run, suffix).streaming_content)
    copy = upload_run(gold_dataset, data, f"again.{suffix}")
    fields = ("sentence", "target", "candidates", "text")
    assert list(copy.outputs.values_list(*fields)) == list(run.outputs.values_list(*fields))


def test_a_sentence_that_looks_like_a_formula_stays_text_in_the_workbook(researcher):
    dataset = import_dataset(researcher, "Sums", "es", b"=1+1 es una suma.\tsuma", "sums.tsv")
    run = upload_run(dataset, "=1+1 es una suma.\tsuma\t=A1")
    data = b"".join(download_outputs(run, "xlsx").streaming_content)
    row = openpyxl.load_workbook(io.BytesIO(data)).active[2]
    assert [(c.value, c.data_type) for c in (row[0], row[5])] == [
        ("=1+1 es una suma.", "s"),
        ("=A1", "s"),
    ]


def test_an_unfinished_run_is_neither_downloaded_nor_corrected(gold_dataset, researcher):
    run = upload_outputs(gold_dataset, "Theirs", OUTPUTS.encode(), "theirs.tsv")
    assert not run.outputs.exists()
    output = run.outputs.create(sentence=gold_dataset.sentences.first())
    with pytest.raises(InputError, match="not finished"):
        download_outputs(run, "tsv")
    with pytest.raises(InputError, match="not finished"):
        correct_output(output, researcher, "casa")


def test_a_correction_is_repaired_recorded_and_can_be_undone(gold_dataset, researcher):
    output = upload_run(gold_dataset).outputs.first()
    correct_output(output, researcher, "morada")
    output = Output.objects.get(corrected=True)
    assert (output.text, output.candidates) == ("Compró una morada junto al mar.", ["piso", "casa"])

    correct_output(output, researcher, *get_uncorrected(output))
    assert (output.text, output.corrected) == ("Compró un piso junto al mar.", False)
    assert [row.researcher for row in output.corrections.all()] == [researcher] * 2


def test_a_corrected_sentence_must_contain_its_substitute(gold_dataset, researcher):
    output = upload_run(gold_dataset).outputs.first()
    with pytest.raises(InputError, match="Correct the substitute too"):
        correct_output(output, researcher, text="Compró una casa junto al mar.")


def test_joining_two_words_is_a_change_and_an_apostrophe_shape_is_not(researcher):
    sources = "It may be late.\nThe dog's bowl is empty.\n"
    dataset = import_dataset(researcher, "Boundaries", "en", sources.encode(), "sources.txt")
    rewrites = "It maybe late.\nThe dogʼs bowl is empty.\n"
    run = upload_outputs(dataset, "Theirs", rewrites.encode(), "theirs.txt")
    assert [output.text for output in run.outputs.order_by("pk")] == ["It maybe late.", ""]
