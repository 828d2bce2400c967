import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

from tests.annotations.accounts.route_objects import RouteObjects

LINK = re.compile(r'(?:href|src)="([^"#]+)')


def get_url_kind(url):
    """The route, its parameters and its study, whose protocol and state decide its pages."""
    parts = urlsplit(url)
    route = parts.path if parts.path.startswith("/static/") else resolve(parts.path).view_name
    return route, *parse_qs(parts.query), *re.findall(r"^/studies/\d+/", url)


def test_every_kind_of_link_reachable_from_the_home_page_returns_200(
    researcher, stranger, signed_in
):
    RouteObjects(researcher, stranger)
    queue, seen = ["/"], set()
    while queue:
        url = queue.pop()
        if (kind := get_url_kind(url)) in seen:
            continue
        seen.add(kind)
        response = signed_in.get(url, follow=True)
        assert response.status_code == 200, url
        if not response.streaming and response["Content-Type"].startswith("text/html"):
            links = map(html.unescape, LINK.findall(response.content.decode()))
            queue += [urljoin(url, link) for link in links if not urlsplit(link).scheme]
    assert {"runs:output", "reports:items", "gold:detail"} <= {kind[0] for kind in seen}
