"""Replaces the site's English error pages under annotators' links with translated ones."""

import re
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from annotations.questionnaires.link_resolution import resolve_link
from annotations.studies.wording.phrases import list_wording_languages, read_phrases
from simplifier.lang.tags import get_direction

# Also matches a link with trailing characters, which has no route but still identifies a study.
ANNOTATOR_PATH = re.compile(r"/a/(?P<token>[-\w]*)", re.ASCII)
MESSAGE_KEYS = {HTTPStatus.FORBIDDEN: "form_expired", HTTPStatus.NOT_FOUND: "not_found"}

# The page messages by key, for each language tag.
Messages = dict[str, dict[str, str]]


class AnnotatorErrorPageMiddleware:
    """Rewrites the body of each 4xx or 5xx response that has no `Content-Language` header."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code < HTTPStatus.BAD_REQUEST or "Content-Language" in response:
            return response
        if match := ANNOTATOR_PATH.match(request.path_info):
            _render_error(request, response, _load_messages(request, match["token"]))
        return response


def _load_messages(request: HttpRequest, token: str) -> Messages:
    """Return the study's messages, or every built-in language's if `token` cannot be resolved."""
    try:
        wording = resolve_link(request, token).group.study.wording
    except Exception:  # noqa: BLE001 - the lookup may repeat the failure being reported.
        return {tag: read_phrases(tag)["page"] for tag in list_wording_languages()}
    return {wording.language: wording.page}


def _render_error(request: HttpRequest, response: HttpResponse, messages: Messages) -> None:
    first_language = next(iter(messages))
    status = HTTPStatus(response.status_code)
    key = "server_error" if status >= 500 else MESSAGE_KEYS.get(status, "bad_request")
    translations = [
        {
            "language": language,
            "heading": words[key],
            "text": words[f"{key}_text"],
            "retry": words["retry"],
        }
        for language, words in messages.items()
    ]
    context = {
        "translations": translations,
        "wording": {
            "language": first_language,
            "direction": get_direction(first_language),
            "title": "LexEval",
        },
        "retry_url": request.get_full_path() if status != HTTPStatus.NOT_FOUND else None,
    }
    response.content = render_to_string("questionnaires/error.html", context)
    response["Content-Type"] = "text/html; charset=utf-8"
    response["Content-Length"] = len(response.content)
    response["Content-Language"] = ", ".join(messages)
