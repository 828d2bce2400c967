"""`llm` against a chat server that the tests start on a loopback port."""

import json
import threading
import time
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from simplifier import InputError, load_system
from simplifier.models import chat
from simplifier.systems.llm.prompting import parse_reply
from tests.simplifier.systems.factories import (
    get_output,
    list_dropped,
    parse_sentence,
    require_modules,
)

KEY = "sk-not-a-real-key"
SENTENCE = "The council [purchased] two buses."


def find_unsupported_parameter(request):
    """Return the error object that OpenAI's reasoning models give for `request`, if any."""
    error = {"message": "Unsupported.", "type": "invalid_request_error"}
    if "max_tokens" in request:
        return error | {"param": "max_tokens", "code": "unsupported_parameter"}
    if request.get("temperature", 1) != 1:
        return error | {"param": "temperature", "code": "unsupported_value"}
    return None


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt, server = request["messages"][0]["content"], self.server
        server.requests.append((self.path, self.headers["Authorization"], prompt, time.monotonic()))
        status, headers = server.get_status(prompt)
        server.request_body, server.request_headers = request, self.headers
        body = {
            "choices": [
                {"message": {"content": server.reply}, "finish_reason": server.finish_reason}
            ]
        }
        error = {"message": f"Bad key {KEY}"}
        if server.is_reasoning_model and (parameter_error := find_unsupported_parameter(request)):
            status, error = 400, parameter_error
        content = json.dumps(body if status == 200 else {"error": error}).encode()
        if status != 200 and "Retry-After" not in headers:
            headers = {"Retry-After": 0.001, **headers}
        self.send_response(status)
        for header in {"Content-Length": len(content), **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as server:
        server.requests, server.reply, server.get_status = [], "bought", lambda prompt: (200, {})
        server.finish_reason, server.is_reasoning_model = "stop", False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LEXEVAL_LLM_LAB_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("LEXEVAL_LLM_LAB_MODEL", "small")
        monkeypatch.setenv("LEXEVAL_LLM_LAB_KEY", KEY)
        monkeypatch.setattr(chat, "get_resources_directory", lambda: tmp_path)
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "reply",
    [
        "hard\ntough\nuphill",
        "Sure! Here:\n\n1. **hard**\n2) tough (informal)\n3. uphill - as of a slope\n\nEnjoy",
        "1. hard 2. tough 3. uphill",
        "- hard: not easy\n- tough\n* uphill",
        "Simpler words: hard, tough; uphill.",
        '```json\n["hard", "tough", "uphill"]\n```',
        "hard\ntough\nhard\nuphill\nI hope that these words help you.",
        "Sentence: The climb was arduous.\nhard\ntough\nuphill.",
    ],
)
def test_parse_reply_accepts_common_list_formats(reply):
    assert parse_reply(reply) == ["hard", "tough", "uphill"]


@pytest.mark.parametrize(
    ("language", "text", "reply", "expected"),
    [
        ("en", SENTENCE, "1. Buy\n2. Got", "The council bought two buses."),
        ("es", "Vive en una [urbe].", "ciudad", "Vive en una ciudad."),
        ("fr", "Ils [achèvent] le mur.", "finir", "Ils finissent le mur."),
    ],
)
def test_a_suggestion_is_inflected_into_its_sentence(server, language, text, reply, expected):
    server.reply = reply
    assert get_output(load_system("llm", language), text).text == expected
    path, authorization, prompt, _ = server.requests[0]
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert parse_sentence(text).text in prompt


def test_the_target_antonyms_names_numbers_and_non_words_are_dropped(server):
    server.reply = "purchase\nsold\nLondon\ntwelve\nbqxzt\nbought"
    output = get_output(load_system("llm", "en"), SENTENCE)
    assert output.candidates == ("bought",)
    reasons = {"same as the target", "antonym", "name", "other quantity", "unknown word", None}
    assert set(list_dropped(output).values()) == reasons


def test_a_phrase_that_repeats_the_target_is_dropped(server):
    server.reply = "council purchased two\nbought"
    output = get_output(load_system("llm", "en"), SENTENCE)
    assert output.candidates == ("bought",)
    assert "contains the target" in list_dropped(output).values()


def test_reasoning_and_a_truncated_word_are_discarded(server):
    server.reply, server.finish_reason = "<think>\n1. took\n</think>\nbought\ngot\npick", "length"
    assert get_output(load_system("llm", "en"), SENTENCE).candidates == ("bought", "got")


@pytest.mark.parametrize("reply", [None, "<think>Let me see"])
def test_token_exhaustion_fails_until_the_limit_is_removed(server, monkeypatch, reply):
    server.reply, server.finish_reason = reply, "length"
    (result,) = load_system("llm", "en").run([parse_sentence(SENTENCE)])
    assert "MAX_TOKENS" in result.error
    assert server.request_body["max_tokens"] == 1000
    monkeypatch.setenv("LEXEVAL_LLM_LAB_MAX_TOKENS", "0")
    server.reply, server.finish_reason = "bought", "stop"
    assert get_output(load_system("llm", "en"), SENTENCE).candidates == ("bought",)
    assert "max_tokens" not in server.request_body


def test_a_custom_prompt_keeps_other_braces_literal(server):
    system = load_system("llm", "en", {"prompt_en": "{target} {0.__class__} {sentence}"})
    get_output(system, "We [purchased] {target}.")
    assert server.requests[0][2] == "purchased {0.__class__} We purchased {target}."
    with pytest.raises(InputError, match="must contain"):
        load_system("llm", "en", {"prompt_en": "Simplify."})


@pytest.mark.parametrize("seconds", [1, 1.5])
def test_a_retry_honours_retry_after(server, seconds):
    server.get_status = lambda _: (
        (200, {}) if server.requests[1:] else (429, {"Retry-After": seconds})
    )
    assert get_output(load_system("llm", "en"), SENTENCE).candidates == ("bought",)
    assert server.requests[1][3] - server.requests[0][3] >= seconds


def test_a_rejected_prompt_fails_alone_and_only_it_is_resent(server):
    sentences = [parse_sentence(SENTENCE), parse_sentence("She [acquired] a dog.")]
    server.get_status = lambda prompt: (400 if "dog" in prompt else 200, {})
    good, bad = load_system("llm", "en").run(sentences)
    assert good.error is None
    assert "status 400" in bad.error
    server.get_status = lambda prompt: (200, {})
    assert not any(result.error for result in load_system("llm", "en").run(sentences))
    assert ["dog" in prompt for _, _, prompt, _ in server.requests[2:]] == [True]


def test_an_unresponsive_server_times_out(server, monkeypatch):
    monkeypatch.setenv("LEXEVAL_LLM_LAB_TIMEOUT", "0.05")
    monkeypatch.setattr(chat, "MAX_RETRIES", 1)
    finished = threading.Event()
    server.get_status, server.handle_error = (
        lambda _: (finished.wait(60) and 200, {}),
        lambda *_: None,
    )
    (result,) = load_system("llm", "en").run([parse_sentence(SENTENCE)])
    finished.set()
    assert "did not answer in time" in result.error


@pytest.mark.parametrize("status", [200, 307, 401, 503])
def test_url_and_key_are_absent_from_results_and_provenance(server, status):
    server.get_status = lambda prompt: (status, {"Location": "/elsewhere"})
    system = load_system("llm", "en")
    (result,) = system.run([parse_sentence(SENTENCE)])
    assert (result.error is None) == (status == 200)
    serialized = json.dumps([asdict(result), system.provenance])
    assert KEY not in serialized
    assert "127.0.0.1" not in serialized
    assert {path for path, *_ in server.requests} == {"/v1/chat/completions"}


def test_an_outage_fails_later_sentences_without_retries(server):
    server.get_status = lambda prompt: (503, {})
    results = load_system("llm", "en").run(
        [parse_sentence(f"We [purchased] {n} hats.") for n in range(40)]
    )
    assert all("status 503" in result.error for result in results)
    assert len(server.requests) < 40


def test_the_endpoint_option_rejects_urls_and_has_no_default(server, monkeypatch):
    with pytest.raises(InputError, match="endpoint"):
        load_system("llm", "en", {"endpoint": f"http://127.0.0.1:{server.server_port}"})
    with pytest.raises(InputError, match="one of: lab"):
        load_system("llm", "en", {"endpoint": "other"})
    monkeypatch.delenv("LEXEVAL_LLM_LAB_URL")
    with pytest.raises(InputError, match="No chat endpoint"):
        load_system("llm", "en")


def test_a_reasoning_model_gets_supported_parameters_recorded_in_provenance(server):
    server.is_reasoning_model = True
    sentences = [parse_sentence(f"We [purchased] {count} hats.") for count in range(12)]
    system = load_system("llm", "en")
    results = system.run(sentences)
    assert {result.outputs[0].candidates for result in results} == {("bought",)}
    assert server.request_body.keys() == {"model", "messages", "max_completion_tokens"}
    assert server.request_body["max_completion_tokens"] == 25_000
    assert "fixed temperature" in json.dumps(system.provenance)
    server.reply = "got"
    assert load_system("llm", "en").run(sentences) == results


def test_a_reasoning_model_keeps_a_configured_limit_and_refuses_a_chosen_temperature(
    server, monkeypatch
):
    server.is_reasoning_model = True
    monkeypatch.setenv("LEXEVAL_LLM_LAB_MAX_TOKENS", "700")
    (result,) = load_system("llm", "en", {"temperature": 0.5}).run([parse_sentence(SENTENCE)])
    assert "temperature=0.5" in result.error
    assert server.request_body["max_completion_tokens"] == 700


def test_content_can_be_a_list_of_parts(server):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "took\n"}]}
    server.reply = [thinking, {"type": "text", "text": "bought\n"}, {"type": "text", "text": "got"}]
    assert get_output(load_system("llm", "en"), SENTENCE).candidates == ("bought", "got")


@pytest.mark.parametrize(
    ("reply", "finish_reason"), [("", "content_filter"), ("got", "content_filter"), (" ", "stop")]
)
def test_an_empty_or_filtered_reply_fails_and_is_not_cached(server, reply, finish_reason):
    server.reply, server.finish_reason = reply, finish_reason
    (result,) = load_system("llm", "en").run([parse_sentence(SENTENCE)])
    assert result.error
    server.reply, server.finish_reason = "bought", "stop"
    assert get_output(load_system("llm", "en"), SENTENCE).candidates == ("bought",)


@pytest.mark.parametrize("suffix", ["", "/chat/completions"])
def test_an_azure_url_keeps_its_query(server, monkeypatch, suffix):
    path, query = "/openai/deployments/small", "?api-version=2024-10-21"
    url = f"http://127.0.0.1:{server.server_port}{path}{suffix}{query}"
    monkeypatch.setenv("LEXEVAL_LLM_LAB_URL", url)
    get_output(load_system("llm", "en"), SENTENCE)
    assert server.requests[0][0] == f"{path}/chat/completions{query}"
    assert server.request_headers["api-key"] == KEY


def test_http_proxy_applies_except_to_a_local_endpoint(server, monkeypatch):
    """The test server is also the proxy: a proxied request has an absolute URL as its path."""
    remote = "http://chat.invalid/v1"
    for name in ("http_proxy", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{server.server_port}")
    get_output(load_system("llm", "en"), SENTENCE)
    monkeypatch.setenv("LEXEVAL_LLM_LAB_URL", remote)
    get_output(load_system("llm", "en"), SENTENCE)
    paths = [path for path, *_ in server.requests]
    assert paths == ["/v1/chat/completions", f"{remote}/chat/completions"]


def test_the_client_s_own_environment_variables_are_ignored(server, monkeypatch):
    monkeypatch.delenv("LEXEVAL_LLM_LAB_KEY")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: ambient")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    get_output(load_system("llm", "en"), SENTENCE)
    assert server.requests[0][:2] == ("/v1/chat/completions", None)
    assert "ambient" not in str(server.request_headers)
    monkeypatch.delenv("LEXEVAL_LLM_LAB_URL")
    with pytest.raises(InputError, match="No chat endpoint"):
        load_system("llm", "en")


def test_given_candidates_follow_the_model_s_order(server):
    server.reply = "got\npaid for\nbought"
    output = get_output(load_system("llm", "en"), SENTENCE, ("acquired", "bought", "got"))
    assert output.candidates == ("got", "bought", "acquired")


@pytest.mark.slow
def test_chat_suggestions_reach_the_contextual_ranker(server):
    require_modules("torch")
    server.reply = "paid good money for"
    output = get_output(load_system("contextual", "en", {"llm": True}), SENTENCE)
    (suggested,) = [each for each in output.trace["candidates"] if each["source"] == "llm"]
    assert suggested["form"] == "paid good money for"
    assert output.candidates[0] == "bought"
