from email.message import Message

import pytest
from django.test import Client
from django.urls import reverse

from tests.annotations.questionnaires.client import AnnotatorClient


class InProcessConnection:
    """Replaces `Connection`, sending the same requests through Django's test client."""

    def __init__(self):
        # A new client loads the middleware, which scans the static files.
        self.client = Client(enforce_csrf_checks=True)

    def send(self, method, path, body=None, headers=()):
        headers = dict(headers)
        response = self.client.generic(
            method,
            path,
            body or b"",
            headers.pop("Content-Type"),
            HTTP_COOKIE=headers.pop("Cookie", ""),
            headers=headers,
        )
        received = Message()
        for cookie in response.cookies.values():
            received["Set-Cookie"] = cookie.OutputString()
        return response.status_code, received, response.content


@pytest.fixture
def make_browser(db):
    """Return a factory of clients for the link of `owner`: a seat, a group or a study's first."""

    def make(owner, query=""):
        if not hasattr(owner, "token"):
            owner = (owner.groups if owner.config.is_crowd else owner.seats).first()
        path = reverse("questionnaires:enter", args=[owner.token])
        return AnnotatorClient(f"{path}?{query}", InProcessConnection())

    return make


@pytest.fixture
def join_study(make_browser):
    """Like `make_browser`, but the client has consented and reached the tasks."""

    def make(owner, query=""):
        browser = make_browser(owner, query)
        assert browser.join(), browser.page
        return browser

    return make
