"""Applies each of a researcher's form submissions once, however often the browser sends it.

Django masks `{% csrf_token %}` with new random bytes for every rendered page, so the masked token
identifies the page. Every POST form must include it, so no form needs to opt in.
"""

import hashlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotations.web.models import FormSubmission
from annotations.web.views import render_error

CSRF_FIELD = "csrfmiddlewaretoken"
RETENTION = timedelta(days=7)
# How long after the first request began a duplicate still waits for its outcome.
WAIT_TIMEOUT = timedelta(minutes=2)
POLL_SECONDS = 0.1
STATE_ATTRIBUTE = "_idempotency_state"

DUPLICATE_MESSAGE = (
    "That form had already been submitted, so it was applied only once. "
    "To do the same again, submit it from a newly loaded page."
)
UNFINISHED_MESSAGE = (
    "That form had already been submitted, and the first request is still running or was "
    "interrupted. Check whether it took effect. If it did not, reload the form and submit it."
)


@dataclass
class _RequestState:
    key: str
    earlier_message_count: int
    success_url: str = ""


class IdempotencyMiddleware:
    """Runs the view for the first request with a key, and redirects duplicates to its result.

    A view has succeeded if it redirects without an error message, or calls `mark_succeeded`.
    Any other outcome releases the key, so that the same form can be retried.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if state := getattr(request, STATE_ATTRIBUTE, None):
            submission = FormSubmission.objects.filter(key=state.key)
            if url := _get_success_url(request, response, state):
                submission.update(redirect_url=url)
            else:
                submission.delete()
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        # Annotators' pages, sign-in and the API are not researchers' forms.
        if request.method != "POST" or not getattr(view, "login_required", True):
            return None
        # An unmasked token is shorter, and is the same on every page.
        if len(request.POST.get(CSRF_FIELD, "")) != CSRF_TOKEN_LENGTH:
            return None
        key = _compute_key(request)
        if (earlier := _acquire_or_wait(key)) is None:
            setattr(request, STATE_ATTRIBUTE, _RequestState(key, len(_read_messages(request))))
            return None
        if not earlier.redirect_url:
            return render_error(request, UNFINISHED_MESSAGE, 409)
        messages.info(request, DUPLICATE_MESSAGE)
        return redirect(earlier.redirect_url)


def mark_succeeded(request: HttpRequest, redirect_url: str) -> None:
    """Record that `request` succeeded without a redirect. Duplicates go to `redirect_url`."""
    if state := getattr(request, STATE_ATTRIBUTE, None):
        state.success_url = redirect_url


def _compute_key(request: HttpRequest) -> str:
    """An HMAC of the user, URL, fields and files: a form resent with other values is new."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, digest.hexdigest()])
    content = [request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files]
    return salted_hmac("form submission", json.dumps(content), algorithm="sha256").hexdigest()


def _acquire_or_wait(key: str) -> FormSubmission | None:
    """None if this request now holds `key`; else the holder, once it succeeds or times out."""
    FormSubmission.objects.filter(created__lt=timezone.now() - RETENTION).delete()
    while True:
        submission, created = FormSubmission.objects.get_or_create(key=key)
        if created:
            return None
        if submission.redirect_url or timezone.now() - submission.created > WAIT_TIMEOUT:
            return submission
        time.sleep(POLL_SECONDS)


def _get_success_url(request: HttpRequest, response: HttpResponse, state: _RequestState) -> str:
    """Empty if the view failed."""
    if "Location" not in response:
        return state.success_url
    added = _read_messages(request)[state.earlier_message_count :]
    return "" if any(entry.level == messages.ERROR for entry in added) else response["Location"]


def _read_messages(request: HttpRequest) -> list[Any]:
    storage: Any = messages.get_messages(request)
    pending = list(storage)
    storage.used = False  # Iterating would otherwise discard the messages.
    return pending
