"""An annotator over HTTP, making the requests that the real page makes. It needs no Django.

    browser = AnnotatorClient(link)
    if browser.join():              # False if the study is full
        browser.answer_all()        # or `browser.answer()` for one cycle
        page = browser.finish()

A failed request raises `ConnectionError`. The answer is kept, and the next `answer()` resends it,
as the page's queue does. `acknowledged` lists what the server has said that it stored.
"""

import html
import json
import re
import time
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

# As in static/questionnaires/annotate.js.
PREFETCH_COUNT, MAX_TASKS_PER_ANSWER = 30, 2
QUESTION = re.compile(r'<fieldset data-question="(\w+)" data-type="(\w+)"(.*?)</fieldset>', re.S)


class Connection:
    """One kept-alive connection, with little overhead of its own."""

    def __init__(self, url):
        self.http = HTTPConnection(urlsplit(url).netloc, timeout=120)

    def send(self, method, path, body=None, headers=()):
        """Return the response's status, headers and body."""
        # Like a browser, it tries again if the server had closed the idle connection.
        for is_stale in [self.http.sock is not None, False]:
            try:
                self.http.request(method, path, body, dict(headers))
                response = self.http.getresponse()
                return response.status, response.headers, response.read()
            except (OSError, HTTPException) as error:
                self.http.close()
                if not (is_stale and isinstance(error, ConnectionError)):
                    raise ConnectionError(repr(error)) from error
        raise AssertionError("unreachable")

    def close(self):
        self.http.close()


class AnnotatorClient:
    def __init__(self, link, connection=None):
        parts = urlsplit(link)
        self.path = parts.path + (f"?{parts.query}" if parts.query else "")
        self.connection = connection or Connection(link)
        self.cookies = SimpleCookie()
        self.page = ""
        self.setup = None
        self.unsent = None
        self.acknowledged = []

    def open(self):
        """Open or reload the link, and return the page's HTML."""
        return self._load_page("GET")

    def submit(self, action, **fields):
        token = self.cookies["csrftoken"].value
        form = urlencode({"action": action, "csrfmiddlewaretoken": token, **fields})
        return self._load_page("POST", form.encode())

    def join(self):
        """Consents and starts, in a study with no background or comprehension questions."""
        self.open()
        for action in ["consent", "start"]:
            if f'value="{action}"' in self.page:
                self.submit(action)
        return self.setup is not None

    @property
    def remaining(self):
        return self.setup["total"] - self.position

    def answer(self, answers=None, *, flag="", milliseconds=4000):
        """One cycle: stores an answer (by default the first options) and fetches ahead."""
        self.unsent = self.unsent or {
            "position": self.position,
            "revision": time.time_ns() // 10**6,
            "answers": self.choose_first() if answers is None else answers,
            "milliseconds": milliseconds,
            "flag": flag,
        }
        start = self.position + 1
        while start in self.tasks:
            start += 1
        missing_count = min(self.setup["total"], self.position + 1 + PREFETCH_COUNT) - start
        count = max(0, min(missing_count, MAX_TASKS_PER_ANSWER))
        status, reply = self.post_cycle(answer=self.unsent, start=start, count=count)
        assert status == 200, reply
        self.acknowledged.append(self.unsent)
        self.unsent = None
        self.tasks |= {task["position"]: task for task in reply["tasks"]}
        self.position += 1
        return reply

    def answer_all(self):
        while self.remaining:
            self.answer()

    def finish(self):
        return self.submit("finish")

    def choose_first(self):
        ranks = list(range(len(self.tasks[self.position]["options"]), 0, -1))
        return {name: value or ranks for name, value in self.first_answers.items()}

    def post_cycle(self, **body):
        headers = {
            "Authorization": f"Bearer {self.setup['secret']}",
            "Content-Type": "application/json",
        }
        status, _, reply = self._send("POST", self.setup["url"], json.dumps(body).encode(), headers)
        return status, json.loads(reply)

    def _send(self, *request):
        status, headers, body = self.connection.send(*request)
        if status >= 500:
            raise ConnectionError(f"The server answered {status}")
        return status, headers, body

    def _load_page(self, method, form=None):
        headers = {
            "Cookie": "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.status, received, body = self._send(method, self.path, form, headers)
        for cookie in received.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if self.status == 302:
            return self.open()
        self.page = body.decode()
        if match := re.search(r'<script id="setup"[^>]*>(.*?)</script>', self.page):
            self._start(json.loads(match[1]))
        return self.page

    def _start(self, setup):
        self.setup, self.position, self.first_answers = setup, setup["position"], {}
        self.tasks = {task["position"]: task for task in setup["tasks"]}
        if self.unsent:
            self.position = self.unsent["position"]
        for name, kind, markup in QUESTION.findall(self.page):
            option = re.search(r'type="radio"[^>]* value="([^"]*)"', markup)
            default = None if kind == "ranking" else "word"
            self.first_answers[name] = html.unescape(option[1]) if option else default
