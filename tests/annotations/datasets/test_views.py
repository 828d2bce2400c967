import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotations.datasets.models import Dataset, Draft
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.web.html_forms import press_button

TABLE = "Frase;Palabra;Sustitutos;género\nLa <b>urbe</b> creció.;urbe;ciudad|villa;prensa\n"


def post_dataset(client, **fields):
    data = {"name": "News", "language": "es", **fields}
    return client.post(reverse("datasets:create"), data, follow=True)


def test_an_upload_is_previewed_and_stored_only_when_confirmed(signed_in):
    preview = post_dataset(signed_in, file=SimpleUploadedFile("news.csv", TABLE.encode("cp1252")))
    assert "La &lt;b&gt;<mark>urbe</mark>&lt;/b&gt; creció." in preview.text
    assert not Dataset.objects.exists()

    page = press_button(signed_in, preview, "store")
    dataset = Dataset.objects.get()
    assert (dataset.sentence_count, dataset.target_count, dataset.gold_count) == (1, 1, 1)
    assert dataset.extra_columns == ["género"]
    assert "ciudad, villa" in page.text
    assert signed_in.post(preview.request["PATH_INFO"]).url == dataset.get_absolute_url()
    assert Dataset.objects.count() == 1


def test_discarding_a_preview_deletes_the_draft(signed_in):
    preview = post_dataset(signed_in, text="Una frase. Otra frase.")
    signed_in.post(preview.request["PATH_INFO"], {"discard": ""})
    assert not Dataset.objects.exists() and not Draft.objects.exists()


def test_discard_returns_to_the_form_with_the_typed_text(signed_in):
    preview = post_dataset(signed_in, text="Una frase añadida. Otra frase.")
    page = signed_in.post(preview.request["PATH_INFO"], {"discard": ""}, follow=True)
    assert "Una frase añadida. Otra frase.</textarea>" in page.text
    assert page.context["form"]["language"].value() == "es"
    assert 'action="/datasets/new/"' in page.text


def test_a_preview_is_private(signed_in, stranger):
    preview = post_dataset(signed_in, text="Una frase.")
    Draft.objects.update(owner=stranger)
    assert signed_in.get(preview.request["PATH_INFO"]).status_code == 404


def test_input_with_no_columns_to_map_is_refused_on_the_form(signed_in):
    page = post_dataset(signed_in, text="")
    assert "Choose a file or paste" in page.text
    assert page.context["form"]["language"].value() == "es"
    assert not Draft.objects.exists()


def test_the_home_page_lists_own_and_shared_datasets_only(signed_in, researcher, stranger):
    make_dataset(researcher, name="Mine").collaborators.add(stranger)
    make_dataset(stranger, name="Shared").collaborators.add(researcher)
    make_dataset(stranger, name="Private")
    page = signed_in.get("/", follow=True)
    assert [dataset.name for dataset in page.context["page"]] == ["Shared", "Mine"]


def test_the_owner_adds_and_removes_collaborators(signed_in, researcher, stranger):
    dataset = make_dataset(researcher)
    share_url = reverse("datasets:share", args=[dataset.pk])
    assert "has no account" in signed_in.post(share_url, {"email": "nobody@example.org"}).text
    signed_in.post(share_url, {"email": stranger.email.upper()})
    assert Dataset.objects.visible_to(stranger).exists()
    signed_in.post(reverse("datasets:unshare", args=[dataset.pk, stranger.pk]))
    assert not Dataset.objects.visible_to(stranger).exists()


def test_a_collaborator_can_leave_but_not_share_or_delete(signed_in, researcher, stranger):
    dataset = make_dataset(stranger)
    dataset.collaborators.add(researcher)
    for name in ("datasets:share", "datasets:delete"):
        assert signed_in.post(reverse(name, args=[dataset.pk])).status_code == 403
    signed_in.post(reverse("datasets:unshare", args=[dataset.pk, researcher.pk]))
    assert signed_in.get(dataset.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("size", [2, 120])
def test_the_sentences_page_takes_a_fixed_number_of_queries(
    signed_in, researcher, size, django_assert_num_queries
):
    dataset = make_dataset(researcher, size)
    with django_assert_num_queries(8):
        signed_in.get(dataset.get_absolute_url())
