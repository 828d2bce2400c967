import logging
import re

# Annotators' links and sign-in links, with any query string.
SECRET_PATH = re.compile(r"(/a/|/sign-in/)[^\s'\"]+")


class RedactingFormatter(logging.Formatter):
    """Keeps link tokens and Prolific ids out of messages and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"\1[hidden]", super().format(record))
