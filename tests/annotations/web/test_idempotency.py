import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone

from annotations.accounts.researchers import invite_researcher
from annotations.datasets.models import Draft
from annotations.studies import launching
from annotations.web.models import FormSubmission
from simplifier.errors import InputError
from tests.annotations.accounts.route_objects import JUDGEMENTS, RouteObjects
from tests.annotations.accounts.test_access import KINDS, PUBLIC, ROUTES
from tests.annotations.studies.factories import make_study
from tests.annotations.web.html_forms import find_submission, list_submissions

UPLOADED_FILE = SimpleUploadedFile("judgements.csv", JUDGEMENTS.encode())
# Values for the fields that a page leaves empty.
TYPED_VALUES = {
    "accounts:account": {"name": "CI"},
    "datasets:create": {"name": "Typed", "language": "es", "text": "Una frase."},
    "runs:batch_create": {},
    "runs:upload": {"label": "Typed", "text": "Una.\nDos.\nTres.\n"},
    "external_judgements:list": {"file": UPLOADED_FILE},
    "studies:create": {},
    "studies:clone": {},
    "studies:top_up": {},
    "gold:dataset": {},
}


def count_rows():
    models = [model for model in apps.get_models() if model.__module__.startswith("annotations.")]
    return {model: model._base_manager.count() for model in models if model is not FormSubmission}


def test_every_post_form_includes_the_token_that_identifies_its_page():
    forms = [
        (path.name, form)
        for path in (settings.ASSETS / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.DOTALL)
    ]
    assert forms
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []


@pytest.mark.slow
def test_no_form_on_any_page_creates_rows_twice(researcher, signed_in):
    site_data, creating_routes = (
        RouteObjects(researcher, invite_researcher("other@example.org")),
        set(),
    )
    for page_route in sorted(route for route in ROUTES.keys() - PUBLIC if ":" in route):
        path = reverse(
            page_route, kwargs=site_data.get_route_kwargs(ROUTES[page_route], KINDS.get(page_route))
        )
        if (page := signed_in.get(path)).streaming or "html" not in page["Content-Type"]:
            continue
        for url, fields in list_submissions(page):
            if (route := resolve(urlsplit(url).path).view_name) == "accounts:sign_out":
                continue
            with transaction.atomic():
                counts = [count_rows()]
                for _ in range(2):
                    UPLOADED_FILE.seek(0)
                    signed_in.post(url, fields | TYPED_VALUES.get(route, {}), follow=True)
                    counts.append(count_rows())
                transaction.set_rollback(True)
            assert counts[2] == counts[1], route
            if counts[1] != counts[0]:
                creating_routes.add(route)
    assert creating_routes >= TYPED_VALUES.keys()


@pytest.fixture
def study(researcher):
    return make_study(researcher, judgements_per_item=2)


def load_top_up(client, study):
    url, fields = find_submission(client.get(study.get_absolute_url()), "top-up")
    return url, fields | {"judgements_per_item": "1"}


def test_the_same_values_from_a_newly_loaded_page_are_applied_again(signed_in, study):
    for _ in range(2):
        submission = load_top_up(signed_in, study)
        assert "already been submitted" not in signed_in.post(*submission, follow=True).text
        assert "already been submitted" in signed_in.post(*submission, follow=True).text
    assert study.seats.count() == 4


def test_another_file_from_the_same_page_is_a_new_submission(signed_in):
    url, fields = find_submission(signed_in.get("/datasets/new/"), "new")
    for content in (b"Una frase.", b"Una frase.", b"Otra frase."):
        upload = SimpleUploadedFile("a.txt", content)
        signed_in.post(url, fields | {"name": "Mine", "language": "es", "file": upload})
    previews = Draft.objects.order_by("pk").values_list("preview", flat=True)
    assert [preview["details"]["sentences"][0]["text"] for preview in previews] == [
        "Una frase.",
        "Otra frase.",
    ]


@pytest.mark.parametrize("error", [InputError("Refused."), RuntimeError()])
def test_a_failed_submission_can_be_retried(signed_in, study, monkeypatch, error):
    def fail(*arguments):
        raise error

    submission, signed_in.raise_request_exception = load_top_up(signed_in, study), False
    with monkeypatch.context() as patch:
        patch.setattr(launching, "top_up", fail)
        page = signed_in.post(*submission, follow=True)
    assert "Refused." in page.text or page.status_code == 500
    signed_in.post(*submission)
    assert study.seats.count() == 3


def test_a_duplicate_of_a_killed_request_is_refused(signed_in, study):
    submission = load_top_up(signed_in, study)
    signed_in.post(*submission)
    FormSubmission.objects.update(redirect_url="", created=timezone.now() - timedelta(hours=1))
    assert signed_in.post(*submission).status_code == 409
    assert study.seats.count() == 3


@pytest.mark.django_db(transaction=True)
def test_concurrent_duplicates_wait_for_the_first_and_share_its_redirect(signed_in, study):
    submission, barrier = load_top_up(signed_in, study), threading.Barrier(4)

    def post_form(_):
        client = Client()
        client.cookies.load({"sessionid": signed_in.cookies["sessionid"].value})
        barrier.wait()
        try:
            return client.post(*submission)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(post_form, range(4))) == {study.get_absolute_url()}
    assert study.seats.count() == 3
