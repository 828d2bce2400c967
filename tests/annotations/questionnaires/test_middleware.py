"""Error pages under an annotator's link are in the study's language."""

import re

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import reverse

from annotations.studies.wording import read_phrases
from tests.annotations.studies.factories import make_study


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


def get_link(study):
    return reverse("questionnaires:enter", args=[study.seats.first().token])


def list_headings(response):
    return re.findall(r"<h[12]>(.*?)</h", response.text)


def raise_database_error(*_):
    raise OperationalError("the database is down")


@pytest.mark.parametrize("language", ["es", "en", "fr"])
@pytest.mark.parametrize(
    ("method", "suffix", "status", "key"),
    [
        ("POST", "", 403, "form_expired"),
        ("OPTIONS", "", 405, "bad_request"),
        ("GET", "?x=%00", 400, "bad_request"),
        ("GET", ").", 404, "not_found"),
    ],
)
def test_a_client_error_is_translated(researcher, browser, language, method, suffix, status, key):
    response = browser.generic(method, get_link(make_study(researcher, language=language)) + suffix)
    assert response.status_code == status
    assert list_headings(response) == [read_phrases(language)["page"][key]]
    assert f'<html lang="{language}" dir="ltr">' in response.text
    assert int(response["Content-Length"]) == len(response.content)
    assert "Content-Security-Policy" in response


def test_a_server_error_is_translated_and_links_back(researcher, browser, monkeypatch):
    link = get_link(make_study(researcher, language="fr"))
    monkeypatch.setattr("annotations.questionnaires.views.pages.render", raise_database_error)
    response = browser.get(link)
    assert response.status_code == 500
    assert list_headings(response) == ["Nous avons rencontré un problème"]
    assert f'href="{link}"' in response.text


def test_an_unknown_link_is_explained_in_every_language(db, browser):
    response = browser.get("/a/truncated/")
    assert response.status_code == 404
    assert list_headings(response) == [
        "This link does not work",
        "Aquest enllaç no funciona",
        "Dieser Link funktioniert nicht",
        "Este enlace no funciona",
        "Ce lien ne fonctionne pas",
        "Questo link non funziona",
        "Este link não funciona",
    ]


def test_the_error_page_needs_no_database(researcher, browser, monkeypatch):
    link = get_link(make_study(researcher))
    with monkeypatch.context() as patch:
        patch.setattr("django.db.backends.utils.CursorWrapper.execute", raise_database_error)
        response = browser.get(link)
    assert response.status_code == 500
    assert "Hemos tenido un problema" in list_headings(response)


def test_other_paths_keep_the_default_error_page(db, browser):
    assert list_headings(browser.get("/nowhere/")) == ["Page not found"]
