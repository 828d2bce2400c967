"""Reads a page's POST forms as a browser would submit them."""

from collections import defaultdict
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin


class Submission(NamedTuple):
    url: str
    fields: dict


class FormParser(HTMLParser):
    def __init__(self, page_url):
        super().__init__()
        self.page_url, self.submissions = page_url, []
        self.action = self.textarea = self.select = None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form" and attributes.get("method") == "post":
            self.action = attributes.get("action", "")
            self.fields, self.buttons = defaultdict(list), []
        elif self.action is None or "disabled" in attributes:
            return
        elif tag == "button" and attributes.get("type", "submit") == "submit":
            self.buttons.append((attributes.get("formaction", self.action), name, value))
        elif tag == "input" and name:
            if attributes.get("type") not in ("checkbox", "radio"):
                self.fields[name].append(value)
            elif "checked" in attributes:
                self.fields[name].append(value or "on")
        elif tag == "textarea":
            self.textarea = name
            self.fields[name] = [""]
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attributes or self.select not in self.fields):
            self.fields[self.select] = [value]

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form" and self.action is not None:
            for action, name, value in self.buttons:
                fields = {**self.fields, name: [value]} if name else dict(self.fields)
                self.submissions.append(Submission(urljoin(self.page_url, action), fields))
            self.action = None


def list_submissions(response):
    """One `Submission` for each submit button on the page."""
    parser = FormParser(response.wsgi_request.get_full_path())
    parser.feed(response.text)
    return parser.submissions


def find_submission(response, url_part):
    return next(form for form in list_submissions(response) if url_part in form.url)


def press_button(client, page, name, **values):
    """Submit the form on `page` with the button `name` and changed `values`; follow redirects."""
    url, fields = next(form for form in list_submissions(page) if name in form.fields)
    return client.post(url, fields | values, follow=True)
