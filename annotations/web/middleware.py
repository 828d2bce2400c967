from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from annotations.web.views import render_error
from simplifier.errors import InputError


class LimitsMiddleware:
    """Rejects oversized bodies and URLs with NUL characters before the body is read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
            limit = settings.MAX_REQUEST_BYTES // 2**20
            return render_error(request, f"The upload is larger than the limit of {limit} MB.", 413)
        # PostgreSQL cannot compare text with a NUL in it.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return render_error(request, "The address contains a NUL character.", 400)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return render_error(request, str(error), 400) if isinstance(error, InputError) else None
