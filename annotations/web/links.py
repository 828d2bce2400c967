import secrets

from django.conf import settings
from django.http import HttpRequest


def make_token() -> str:
    """Return a URL-safe token of 192 random bits."""
    return secrets.token_urlsafe(24)


def build_absolute_url(path: str, request: HttpRequest | None = None) -> str:
    """Return `path` under `PUBLIC_URL` if that is set, else under the host of `request`."""
    if request is None or settings.PUBLIC_URL:
        return settings.SITE_URL + path
    return request.build_absolute_uri(path)
