import os
import re
from importlib.util import find_spec

import pytest

from simplifier import Sentence, Target, load_system


def require_modules(*modules):
    """Skip if any of `modules` is missing, or fail if LEXEVAL_REQUIRE_MODELS is set, as in CI."""
    if missing := [name for name in modules if not find_spec(name)]:
        stop = pytest.fail if os.environ.get("LEXEVAL_REQUIRE_MODELS") else pytest.skip
        stop(f"needs {', '.join(missing)}")


def parse_sentence(text, document="", candidates=None):
    """Return a sentence whose targets are the words of `text` in [brackets]."""
    targets = tuple(
        Target(match.start() - 2 * index, match.end() - 2 * index - 2, candidates)
        for index, match in enumerate(re.finditer(r"\[.+?\]", text))
    )
    return Sentence(re.sub(r"[\[\]]", "", text), targets, document)


def get_output(system, text, candidates=None):
    """Return `system`'s output for the first bracketed target in `text`."""
    (result,) = system.run([parse_sentence(text, candidates=candidates)])
    assert result.error is None
    return result.outputs[0]


def run_system(name, language, text, **options):
    """Load the system `name` and return its output for the bracketed target in `text`."""
    return get_output(load_system(name, language, options), text)


def find_targets(name, language, text, **options):
    (result,) = load_system(name, language, options).run([Sentence(text)])
    assert result.error is None
    return [output.target for output in result.outputs]


def list_dropped(output):
    return {each["lemma"]: each["dropped"] for each in output.trace["candidates"]}
