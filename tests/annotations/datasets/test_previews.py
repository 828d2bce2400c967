"""The preview of each kind of upload, with its role selectors."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotations.datasets.models import Dataset, Draft
from annotations.external_judgements.models import Upload
from annotations.runs.models import Run
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.web.html_forms import list_submissions, press_button

ROWS = [("La urbe es grande.", "urbe"), ("El galeno llegó tarde.", "galeno")]
RATINGS = "sentence,variant,annotator,answer\n" + "".join(
    f"s{sentence},{variant},{annotator},{score + sentence % 2}\n"
    for sentence in range(4)
    for variant, score in (("a", 1), ("b", 4))
    for annotator in (["p", "q"] if variant == "a" else ["r", "s"])
)


def upload_file(client, url, content, file_name="file.csv", **values):
    file = SimpleUploadedFile(
        file_name, content if isinstance(content, bytes) else content.encode()
    )
    return client.post(url, {"file": file, **values}, follow=True)


def upload_dataset(client, content, name="file.csv", language="es"):
    return upload_file(client, "/datasets/new/", content, name, language=language, name="A")


def get_counts(page):
    return dict(page.context["preview"]["counts"])


def can_store(page):
    return any("store" in form.fields for form in list_submissions(page))


def test_unknown_headings_are_mapped_with_the_selectors(signed_in):
    page = upload_dataset(signed_in, "header,foo,bar\nx,La urbe es grande.,urbe\n")
    page = press_button(
        signed_in, page, "update", header=1, role_1="ignore", role_2="sentence", role_3="target"
    )
    assert get_counts(page)["Targets"] == 1
    assert not Dataset.objects.exists()

    press_button(signed_in, page, "store")
    dataset = Dataset.objects.get()
    assert (dataset.sentences.get().text, dataset.extra_columns) == (ROWS[0][0], [])


def test_store_with_choices_that_were_not_previewed_shows_them_first(signed_in):
    page = upload_dataset(signed_in, "sentence,target\nLa urbe es grande.,urbe\n")
    page = press_button(signed_in, page, "store", role_2="extra")
    assert get_counts(page)["Targets"] == 0
    assert not Dataset.objects.exists()


def test_a_row_whose_target_is_missing_is_left_out_by_choice_and_listed(signed_in):
    rows = "".join(f"La urbe {number} crece.,urbe\n" for number in range(30))
    page = upload_dataset(signed_in, f"sentence,target\n{rows}Otra frase.,nada\n")
    assert "row 32" in page.context["preview"]["error"] and not can_store(page)
    page = press_button(signed_in, page, "update", skip_missing_targets="on")
    assert get_counts(page)["Targets"] == 30
    assert "32" in " ".join(page.context["preview"]["notes"])


def test_the_encoding_is_named_and_can_be_changed(signed_in):
    page = upload_dataset(signed_in, "Le château est là.".encode("mac-roman"), "a.txt", "fr")
    assert "Read as Windows-1252" in page.text
    press_button(signed_in, press_button(signed_in, page, "update", encoding="mac-roman"), "store")
    assert Dataset.objects.get().sentences.get().text == "Le château est là."


def test_running_text_can_be_read_as_one_sentence_per_line(signed_in):
    page = upload_dataset(signed_in, "Vino ayer. Se fue hoy. Volverá.\nLlueve. Nieva.\n", "a.txt")
    assert get_counts(page)["Sentences"] == 5
    page = press_button(signed_in, page, "update", sentence_per_line="on")
    assert get_counts(page)["Sentences"] == 2


@pytest.fixture
def outputs_preview(signed_in, researcher):
    url = f"/datasets/{make_dataset(researcher, ROWS).pk}/runs/upload/"
    content = "sentence,draft,final\nEl galeno llegó tarde.,x y z,El médico llegó tarde.\n"
    return upload_file(signed_in, url, content, label="Mine")


def test_outputs_are_shown_beside_their_sentences_and_stored_once(signed_in, outputs_preview):
    assert not can_store(outputs_preview)
    page = press_button(signed_in, outputs_preview, "update", role_2="ignore", role_3="output")
    assert page.context["preview"]["details"]["rows"] == [
        [ROWS[1][0], "", "El médico llegó tarde."]
    ]
    assert not Run.objects.exists()

    second_tab = signed_in.get(page.request["PATH_INFO"])
    urls = {
        press_button(signed_in, tab, "store").request["PATH_INFO"] for tab in (page, second_tab)
    }
    assert urls == {Run.objects.get().batch.get_absolute_url()}


def test_a_draft_of_outputs_ends_with_access_to_its_dataset(signed_in, outputs_preview, stranger):
    Dataset.objects.update(owner=stranger)
    assert signed_in.get(outputs_preview.request["PATH_INFO"]).status_code == 404


def test_a_column_that_splits_items_needs_a_decision_before_the_report(signed_in):
    page = upload_file(signed_in, "/uploads/", RATINGS, layout="long")
    assert "variant" in page.context["preview"]["error"]
    assert not can_store(press_button(signed_in, page, "update"))
    assert not can_store(press_button(signed_in, page, "update", ordered="on"))

    page = press_button(
        signed_in, signed_in.get(page.request["PATH_INFO"]), "update", role_2="system"
    )
    assert (get_counts(page)["Items"], get_counts(page)["Systems"]) == (8, 2)
    assert not Upload.objects.exists()
    assert "by system" in press_button(signed_in, page, "store").text
    assert bytes(Draft.objects.get().content) == b""


# The choices that each published file needs in its preview, and its number of items.
PUBLISHED_JUDGEMENTS = {
    "alt-test-cebab_stars.csv": ("long", {}, None),
    "alt-test-lgbteen.csv": ("long", {}, None),
    "reprohum.csv": ("long", {}, 1200),
    "reprohum-wide.csv": ("annotators", {}, 1200),
    "simpDA_2022.csv": ("long", {}, 360),
    "simpeval_past.csv": ("items", {}, 2400),
    "simplicity_DA_ratings.csv": ("long", {}, 600),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED_JUDGEMENTS)
def test_published_judgements_load_through_the_page(name, signed_in, shared):
    layout, choices, item_count = PUBLISHED_JUDGEMENTS[name]
    content = Path(shared, "data/judgements", name).read_bytes()
    page = upload_file(signed_in, "/uploads/", content, name, layout=layout)
    page = press_button(signed_in, page, "update", **choices)
    assert page.context["preview"]["error"] == ""
    assert item_count in (None, get_counts(page)["Items"])
    press_button(signed_in, page, "store")
    assert Upload.objects.get().name == name


@pytest.mark.slow
def test_asset_and_its_outputs_load_through_the_page(signed_in, shared):
    content = (shared / "data/asset/asset.test.orig").read_bytes()
    press_button(signed_in, upload_dataset(signed_in, content, "asset.test.orig", "en"), "store")
    dataset = Dataset.objects.get()
    assert dataset.sentence_count == 359
    for path in [*shared.glob("data/asset/*.simp.*"), *shared.glob("data/outputs/asset-*")]:
        url = f"/datasets/{dataset.pk}/runs/upload/"
        page = upload_file(signed_in, url, path.read_bytes(), path.name, label=path.name)
        assert get_counts(page) == {"Rewritten sentences": 359}
        press_button(signed_in, page, "store")
    assert dataset.runs.count() == 14
