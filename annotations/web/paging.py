from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def paginate(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    """Return the page of `size` `rows` that `request` asks for, for `web/pages.html`."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
