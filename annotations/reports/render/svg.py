"""A figure as SVG to put inside a page: no inline styles, which the security policy forbids."""

from functools import lru_cache
from xml.etree import ElementTree

from django.utils.safestring import SafeString, mark_safe

from annotations.reports.cells import format_value
from annotations.reports.render.figures import render_figure
from annotations.reports.report import Figure

SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}href"


def render_inline_svg(figure: Figure, items_url: str = "") -> SafeString:
    """Return `figure` as an SVG element whose bars link to `items_url`."""
    return mark_safe(_render_cached(figure.model_dump_json(), items_url))


@lru_cache(maxsize=128)
def _render_cached(figure_json: str, items_url: str) -> str:
    figure = Figure.model_validate_json(figure_json)
    root = ElementTree.fromstring(render_figure(figure, "svg", links=bool(items_url)))
    for parent in root.findall(f".//{SVG}style/.."):
        parent[:] = [child for child in parent if child.tag != f"{SVG}style"]
    for element in root.iter():
        _normalise_element(element, figure.key)
    links = list(root.iter("a"))
    for link in links:
        _set_link_target(link, figure, items_url)
    root.attrib.update({"role": "group" if links else "img", "aria-label": figure.title})
    root.attrib.update({"stroke-linejoin": "round"})
    return ElementTree.tostring(root, encoding="unicode")


def _normalise_element(element: ElementTree.Element, key: str) -> None:
    """Convert the styles of `element` to attributes, and prefix its ids with `key`."""
    element.tag = element.tag.removeprefix(SVG)
    for rule in filter(None, element.attrib.pop("style", "").split(";")):
        name, _, value = rule.partition(":")
        element.set(name.strip(), value.strip())
    if element.tag == "g":
        element.attrib.pop("id", None)
    if "id" in element.attrib:
        element.set("id", f"{key}-{element.attrib['id']}")
    if "clip-path" in element.attrib:
        element.set("clip-path", element.attrib["clip-path"].replace("#", f"#{key}-"))
    if XLINK in element.attrib:
        element.set("href", element.attrib.pop(XLINK).replace("#", f"#{key}-", 1))


def _set_link_target(link: ElementTree.Element, figure: Figure, items_url: str) -> None:
    row, column = map(int, link.attrib["href"].rsplit("-", 2)[1:])
    series = figure.series[row]
    cell = series.cells[column]
    category = f"{figure.category_label} {figure.categories[column]}".strip()
    link.attrib = {
        "href": f"{items_url}?{cell.items.query if cell.items else ''}",
        "aria-label": f"{series.name}, {category}: {format_value(cell)}. List these items",
    }
