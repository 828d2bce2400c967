"""`llm` against `transformers serve` and a real chat model, on a loopback port.

The model is tiny and knows little but English, so these test the protocol, not output quality.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import urllib3

from simplifier import load_system
from simplifier.models import chat
from tests.installation import find_free_port, wait_until
from tests.simplifier.systems.factories import parse_sentence, require_modules

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SENTENCES = {
    "en": ["The council [purchased] two buses.", "It was an [arduous] climb to the top."],
    "es": ["Los vecinos [edificaron] una escuela.", "Viven en un [inmueble] antiguo."],
    "fr": ["Elle vit dans une maison [immense].", "Il a une vieille [automobile]."],
}
# Given the default prompts, this model mostly repeats the sentence.
PROMPTS = {
    f"prompt_{code}": f"Write a numbered list of five simple {name} synonyms of the {name} word "
    '"{target}".'
    for code, name in {"en": "English", "es": "Spanish", "fr": "French"}.items()
}


@pytest.fixture(scope="module", autouse=True)
def server(tmp_path_factory):
    require_modules("torch", "transformers", "accelerate", "fastapi", "openai", "uvicorn")
    port, replies = find_free_port(), tmp_path_factory.mktemp("replies")
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--dtype=float32"]
    command += ["--device=cpu", "--host=127.0.0.1", f"--port={port}"]
    settings = {"URL": f"http://127.0.0.1:{port}/v1", "MODEL": MODEL, "MAX_TOKENS": "40"}

    def is_ready():
        assert process.poll() is None, "The chat server stopped."
        with suppress(urllib3.exceptions.HTTPError):
            return urllib3.request("GET", f"http://127.0.0.1:{port}/health", retries=False)

    with subprocess.Popen(command) as process, pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(f"LEXEVAL_LLM_SERVED_{name}", value)
        patch.setattr(chat, "get_resources_directory", lambda: replies)
        try:
            wait_until(is_ready, timeout=600, description="the chat server")
            yield
        finally:
            process.kill()


def run_served(name, language, **options):
    system = load_system(name, language, {"endpoint": "served", **options})
    results = system.run([parse_sentence(text) for text in SENTENCES[language]])
    assert [result.error for result in results] == [None] * len(results)
    return [result.outputs[0] for result in results]


def list_suggested(outputs):
    candidates = (each for output in outputs for each in output.trace["candidates"])
    return [each for each in candidates if each["source"] == "llm"]


@pytest.mark.parametrize("language", SENTENCES)
def test_a_listed_word_replaces_the_target(language):
    changed = [output for output in run_served("llm", language, **PROMPTS) if output.candidates]
    assert changed
    for output in changed:
        assert output.candidates[0] in output.text
        assert max(len(candidate.split()) for candidate in output.candidates) <= 2


@pytest.mark.parametrize("language", SENTENCES)
def test_the_model_s_suggestions_reach_the_contextual_ranker(language):
    outputs = run_served("contextual", language, llm=True, **PROMPTS)
    assert any(each["dropped"] in (None, "outranked") for each in list_suggested(outputs))
    assert all(len(output.candidates) == 10 for output in outputs)
