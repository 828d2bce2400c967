"""The links on a study's overview. A tag, because `studies` cannot import this package."""

from typing import Any
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest

from annotations.questionnaires.links import build_links, find_link_holders
from annotations.studies.models import Study
from annotations.web.paging import paginate

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")

register = template.Library()


@register.inclusion_tag("questionnaires/_links.html")
def render_links(request: HttpRequest, study: Study) -> dict[str, Any]:
    page = paginate(request, find_link_holders(study))
    links = build_links(study, page, request)
    available_urls = [link.url for link in links if link.is_available]
    return {
        "request": request,
        "study": study,
        "page": page,
        "links": links,
        "available_urls": "\n".join(available_urls),
        "all_available": len(available_urls) == len(links),
        "is_local": bool(links) and urlsplit(links[0].url).hostname in LOOPBACK_HOSTS,
    }
