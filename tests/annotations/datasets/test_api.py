import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.datasets.models import Dataset, Sentence
from annotations.datasets.storage import import_dataset, load_sentences, store_dataset
from simplifier.io import DatasetFile, SentenceRecord, TargetRecord
from tests.annotations.datasets.factories import make_dataset
from tests.simplifier.io.samples import HEADER, ROWS, format_tsv, format_xlsx

DATASET_FIELDS = {"name": "News", "language": "es"}


def test_a_file_is_imported_and_its_sentences_are_listed(api):
    file = SimpleUploadedFile("news.xlsx", format_xlsx([HEADER, *ROWS]))
    created = api.post("/api/datasets/", DATASET_FIELDS | {"file": file})
    assert (created.status_code, created.data["gold_count"]) == (201, 3)
    first = api.get(f"/api/datasets/{created.data['id']}/sentences/").data["results"][0]
    assert first["targets"][0]["gold"][0] == {"text": "ciudad", "votes": 2, "rank": 1}


def test_a_preview_stores_nothing(api):
    preview = api.post(
        "/api/datasets/preview/", DATASET_FIELDS | {"text": "Una. Dos."}, format="json"
    ).data
    assert (preview["layout"], preview["sentence_count"]) == ("running text", 2)
    assert not Dataset.objects.exists()


def test_one_bad_row_stores_nothing(api):
    response = api.post(
        "/api/datasets/", DATASET_FIELDS | {"text": format_tsv(ROWS) + "Otra frase.\tnada"}
    )
    assert (response.status_code, Sentence.objects.count()) == (400, 0)
    assert "row 4" in response.data["detail"]


def test_a_failure_while_storing_deletes_the_dataset(researcher):
    duplicated = SentenceRecord("La urbe.", targets=[TargetRecord(3, 7), TargetRecord(3, 7)])
    with pytest.raises(Exception, match=r"(?i)unique"):
        store_dataset(researcher, "News", "es", DatasetFile([duplicated]))
    assert not Dataset.objects.exists()


def test_a_download_imports_as_the_same_dataset(api, researcher):
    dataset = import_dataset(researcher, "News", "es", format_tsv(ROWS).encode(), "news.tsv")
    data = b"".join(api.get(f"/api/datasets/{dataset.pk}/download/").streaming_content)
    copy = import_dataset(researcher, "Copy", "es", data, "news.jsonl")
    assert list(load_sentences(copy)) == list(load_sentences(dataset))


def test_a_sentence_without_a_document_gets_its_own(researcher):
    text = "document,sentence\n2,Una.\n,Dos.\n2,Tres.\n"
    dataset = import_dataset(researcher, "News", "es", text.encode(), "news.csv")
    assert dataset.document_count == 2


def test_sharing_renaming_and_deleting(api, researcher, stranger):
    url = f"/api/datasets/{make_dataset(researcher).pk}/"
    api.post(url + "collaborators/", {"email": stranger.email})
    changed = api.patch(url, {"name": "Blogs", "language": "fr"}).data
    assert (changed["name"], changed["language"]) == ("Blogs", "es")
    assert changed["collaborators"] == [{"id": stranger.pk, "email": stranger.email}]
    assert api.delete(f"{url}collaborators/{stranger.pk}/").status_code == 204
    assert not Dataset.objects.visible_to(stranger).exists()
    assert api.delete(url).status_code == 204
    assert not Sentence.objects.exists()


def test_a_dataset_takes_any_language_tag_or_name(api):
    def post(language):
        return api.post("/api/datasets/", {"name": language, "language": language, "text": "Olá."})

    assert [post(name).data["language"] for name in ("pt_br", "Sinhala")] == ["pt-BR", "si"]
    assert "BCP 47" in str(post("zz-top!").data)
