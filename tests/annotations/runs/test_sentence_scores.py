"""References and uploaded scores, from the upload to the leaderboard."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotations.datasets.downloads import download_dataset
from annotations.datasets.models import Dataset, Draft
from annotations.datasets.storage import import_dataset
from annotations.runs.corrections import correct_output
from annotations.runs.downloads import download_outputs
from annotations.runs.launching import launch_batch
from annotations.runs.progress import finish_here
from annotations.runs.specs import RunSpec
from annotations.runs.uploads import upload_outputs
from simplifier.errors import InputError
from tests.annotations.runs.factories import make_run
from tests.annotations.runs.test_leaderboard import get_leaderboard

SOURCES = [f"O conselho adquiriu {n} veículos. Foi caro." for n in range(2, 14)]
REFERENCES = [[s.replace("adquiriu", word) for s in SOURCES] for word in ("comprou", "tem")]
EXPECTED = [list(pair) for pair in zip(*REFERENCES, strict=True)]


def join_lines(lines):
    return "\n".join(lines).encode()


def build_upload():
    files = [SimpleUploadedFile(f"simp.{i}", join_lines(r)) for i, r in enumerate(REFERENCES)]
    source = SimpleUploadedFile("orig", join_lines(SOURCES))
    return {"name": "News", "language": "pt", "file": source, "references": files}


def list_references(dataset):
    return list(dataset.sentences.values_list("references", flat=True))


def upload_scored(dataset, label, texts, score):
    rows = ["output\tLENS", *(f"{text}\t{score}" for text in texts)]
    return upload_outputs(dataset, label, join_lines(rows), "outputs.tsv")


@pytest.fixture
def dataset(researcher):
    files = [(join_lines(lines), "references.txt") for lines in REFERENCES]
    return import_dataset(researcher, "News", "pt", join_lines(SOURCES), "a.txt", references=files)


def test_the_upload_page_takes_reference_files(signed_in):
    preview = signed_in.post(reverse("datasets:create"), build_upload(), follow=True)
    assert "References per sentence" in preview.text
    form = preview.context["form"]
    values = {field.name: field.value() for field in form if field.value()}
    page = signed_in.post(preview.redirect_chain[-1][0], values, follow=True)
    assert list_references(Dataset.objects.get()) == EXPECTED
    assert REFERENCES[1][0] in page.text and Draft.objects.get().references == []


def test_the_api_takes_reference_files(api):
    response = api.post("/api/datasets/", build_upload(), format="multipart")
    assert response.json()["reference_count"] == 2
    assert list_references(Dataset.objects.get()) == EXPECTED


def test_a_download_keeps_the_references_and_their_numbers(researcher):
    table = b"sentence,reference 1,reference 2\nA big cat.,,A cat.\nA big dog.,,\n"
    dataset = import_dataset(researcher, "Pets", "en", table, "pets.csv")
    content = b"".join(download_dataset(dataset).streaming_content)
    copy = import_dataset(researcher, "Copy", "en", content, "pets.jsonl")
    assert list_references(copy) == list_references(dataset) == [["", "A cat."], []]


def test_the_leaderboard_has_sentence_scores_and_uploaded_ones(dataset, researcher, signed_in):
    upload_outputs(dataset, "copy", join_lines(SOURCES), "copy.txt")
    good = upload_scored(dataset, "good", REFERENCES[0], 70)
    upload_scored(dataset, "short", ["O conselho adquiriu veículos."] * 12, 40)
    correct_output(good.outputs.first(), researcher, None, "Outra frase.")
    finish_here(launch_batch(dataset, [RunSpec(system="reference")]))
    result = get_leaderboard(dataset)["sentences"]
    scores = {row["label"]: row["scores"] for row in result["runs"]}
    assert next(iter(scores)) == "good" and scores.keys() == {"good", "short", "copy"}
    assert scores["good"]["bleu"]["value"] == pytest.approx(100)
    assert scores["copy"]["copies"]["value"] == 1
    [test] = [pair for pair in result["pairs"] if pair["metric"] == "uploaded.LENS"]
    assert test["value"] == 30 and test["holm_p"] < 0.01
    page = signed_in.get(reverse("runs:leaderboard", args=[dataset.pk])).text
    assert "Differences in SARI" in page and "LENS (uploaded)" in page and "not uploaded" in page


def test_a_run_of_words_is_scored_as_whole_sentences(researcher):
    table = "sentence,target,reference\n" + "".join(
        f"La {word} es grande.,{word},La casa es grande.\n" for word in ("morada", "vivienda")
    )
    dataset = import_dataset(researcher, "Casas", "es", table.encode(), "casas.csv")
    make_run(dataset, candidates=["casa"])
    [row] = get_leaderboard(dataset)["sentences"]["runs"]
    assert row["scores"]["bleu"]["value"] == pytest.approx(100)


def test_downloaded_outputs_keep_their_scores(dataset):
    run = upload_scored(dataset, "first", REFERENCES[0], "0,5")
    content = b"".join(download_outputs(run, "jsonl").streaming_content)
    copy = upload_outputs(dataset, "second", content, "outputs.jsonl")
    assert copy.outputs.first().scores == {"LENS": 0.5}


def test_a_score_that_is_no_number_is_refused(dataset):
    rows = ["output\tLENS", *(f"{text}\t1" for text in SOURCES[:-1]), f"{SOURCES[-1]}\thigh"]
    with pytest.raises(InputError, match=r"row 13.*Write a number"):
        upload_outputs(dataset, "bad", join_lines(rows), "outputs.tsv")


def test_a_reference_is_a_run(dataset, signed_in):
    url = reverse("runs:batch_create", args=[dataset.pk])
    assert 'value="reference/2"' in signed_in.get(url).text
    signed_in.post(url, {"runs": "reference/2"})
    run = dataset.runs.get(label="reference 2")
    finish_here(run.batch)
    assert list(run.outputs.values_list("text", flat=True)) == REFERENCES[1]
    with pytest.raises(InputError, match="from 1 to 2"):
        launch_batch(dataset, [RunSpec(system="reference", options={"number": 3})])
