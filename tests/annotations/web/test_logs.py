import logging

from annotations.web.logs import RedactingFormatter


def test_link_tokens_are_redacted():
    message = "Error: /a/s3cret/answers/?PROLIFIC_PID=p123 and '/sign-in/t0ken/'"
    line = RedactingFormatter().format(logging.makeLogRecord({"msg": message}))
    assert line == "Error: /a/[hidden] and '/sign-in/[hidden]'"
