import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from tests.annotations.studies.factories import make_study
from tests.annotations.web.html_forms import find_submission

PASSWORD = "a long and unusual phrase"


@pytest.fixture
def client(researcher):
    researcher.set_password(PASSWORD)
    researcher.save()
    client = Client(enforce_csrf_checks=True)
    client.force_login(researcher, "django.contrib.auth.backends.ModelBackend")
    return client


def test_a_form_posted_after_the_session_ends_is_carried_through_sign_in(client, researcher):
    study = make_study(researcher, judgements_per_item=2)
    url, fields = find_submission(client.get(study.get_absolute_url()), "top-up")
    Session.objects.all().delete()
    page = client.post(url, fields | {"judgements_per_item": "3"}, follow=True)
    for password in ("wrong", PASSWORD):
        url, fields = find_submission(page, "sign-in")
        credentials = {"username": researcher.email, "password": password}
        page = client.post(url, fields | credentials, follow=True)
    assert (page.status_code, study.seats.count()) == (200, 2)
    assert client.post(*find_submission(page, "top-up"), follow=True).status_code == 200
    assert study.seats.count() == 5


def test_the_monitor_reloads_when_the_session_ends(client, researcher):
    url = reverse("questionnaires:monitor", args=[make_study(researcher).pk])
    Session.objects.all().delete()
    response = client.get(url, headers={"HX-Request": "true"})
    assert (response.get("HX-Refresh"), response.content) == ("true", b"")


@pytest.mark.parametrize(
    ("path", "expected"),
    [("/sign-out/", "/sign-in/?next=/"), ("/account/", "/sign-in/?next=/account/")],
)
def test_account_forms_are_not_carried_through_sign_in(client, path, expected):
    submission = find_submission(client.get("/account/"), path)
    Session.objects.all().delete()
    assert client.post(*submission)["Location"] == expected
