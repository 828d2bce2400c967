"""A client for OpenAI-compatible chat endpoints, which only the operator can configure.

    LEXEVAL_LLM_<NAME>_URL and _MODEL; optionally _KEY, _TIMEOUT, _PARALLEL and _MAX_TOKENS

Error messages never contain a URL, key or response body, because pages and exports show them.
"""

import hashlib
import json
import os
import re
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, HttpUrl, SecretStr, ValidationError

from simplifier.errors import InputError
from simplifier.resources.store import get_resources_directory

MAX_RETRIES = 4
# Hidden reasoning counts towards the limit. OpenAI's reasoning guide advises reserving this many.
REASONING_MAX_TOKENS = 25_000
LOOPBACK_HOSTS = {"localhost", "127.0.0.1", "[::1]"}
TRANSPORT_HEADERS = {"host", "accept", "content-type", "content-length", "user-agent"}
# These statuses reject one prompt (too long, or filtered). Others would apply to every prompt.
PROMPT_ERROR_STATUSES = {400, 413, 422}
# After an outage, prompts fail immediately for this long, instead of each being retried.
OUTAGE_SECONDS = 30


class Endpoint(BaseModel):
    name: str
    url: HttpUrl = Field(repr=False)
    model: str = Field(min_length=1)
    key: SecretStr = SecretStr("")
    timeout: float = Field(120, gt=0)
    parallel: int = Field(4, ge=1, le=64)
    # A small model can loop indefinitely, and some servers set no limit. 0 sends no limit.
    max_tokens: int = Field(1000, ge=0)

    @property
    def base_url(self) -> str:
        """`url` without its query, or the `/chat/completions` that Azure's portal includes."""
        return str(self.url).partition("?")[0].rstrip("/").removesuffix("/chat/completions")


@dataclass(frozen=True)
class ChatFailure:
    """Why a prompt got no reply. It fails that prompt's sentence, and is never cached."""

    reason: str


def list_endpoints() -> list[str]:
    """Return the names of the endpoints configured in the environment."""
    matches = (re.fullmatch(r"LEXEVAL_LLM_([A-Z0-9_]+)_URL", name) for name in os.environ)
    return sorted(match[1].lower() for match in matches if match and os.environ[match[0]])


def find_endpoint(name: str) -> Endpoint:
    """Return the configured endpoint `name`, or the only one if `name` is empty."""
    names = list_endpoints()
    if not names:
        raise InputError(
            "No chat endpoint is configured. The operator sets LEXEVAL_LLM_<NAME>_URL and "
            "LEXEVAL_LLM_<NAME>_MODEL, then restarts LexEval."
        )
    name = name.lower() or (names[0] if len(names) == 1 else "")
    if name not in names:
        raise InputError(f"Set the option `endpoint` to one of: {', '.join(names)}.")
    prefix = f"LEXEVAL_LLM_{name.upper()}_"
    values = {field: os.environ.get(prefix + field.upper()) for field in Endpoint.model_fields}
    configured = {field: value.strip() for field, value in values.items() if value}
    try:
        return Endpoint.model_validate(configured | {"name": name})
    except ValidationError as error:
        setting = prefix + str(error.errors()[0]["loc"][0]).upper()
        message = f"{setting} is missing or not valid. Ask the operator to set it."
        raise InputError(message) from None


class ChatClient:
    """Sends prompts to `endpoint`, and calls `on_fixed_temperature` if its model refuses 0.

    A list that the token limit cuts off keeps its complete items. Without `expects_list`, it fails.
    """

    def __init__(
        self,
        endpoint: Endpoint,
        temperature: float,
        on_fixed_temperature: Callable[[], None],
        expects_list: bool = True,
    ) -> None:
        import openai  # Slow to import, and every page that lists systems imports this module.

        self.endpoint, self._on_fixed_temperature = endpoint, on_fixed_temperature
        self._expects_list = expects_list
        self._parameters: dict[str, Any] = {"temperature": temperature}
        if endpoint.max_tokens:
            self._parameters["max_tokens"] = endpoint.max_tokens
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            default_query=dict(endpoint.url.query_params()),
            api_key="replaced by _set_headers",
            timeout=endpoint.timeout,
            max_retries=MAX_RETRIES,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                # HTTP_PROXY must not divert a local model's prompts to another machine.
                trust_env=endpoint.url.host not in LOOPBACK_HOSTS,
                event_hooks={"request": [self._set_headers]},
            ),
        )
        self._outage, self._outage_deadline = ChatFailure(""), 0.0

    def complete_all(self, prompts: Sequence[str]) -> list[str | ChatFailure]:
        """Return the replies to `prompts`, requesting the distinct ones in parallel."""
        distinct = list(dict.fromkeys(prompts))
        with ThreadPoolExecutor(self.endpoint.parallel) as threads:
            replies = dict(zip(distinct, threads.map(self.complete, distinct), strict=True))
        return [replies[prompt] for prompt in prompts]

    def complete(self, prompt: str) -> str | ChatFailure:
        """Return the reply to `prompt`, cached on arrival so that none is paid for twice."""
        messages = [{"role": "user", "content": prompt}]
        request = {"model": self.endpoint.model, "messages": messages, **self._parameters}
        cache_key = json.dumps([f"{self.endpoint.base_url}/chat/completions", request])
        digest = hashlib.sha256(cache_key.encode()).hexdigest()
        path = get_resources_directory() / "replies" / digest[:2] / f"{digest}.json"
        # A power failure can leave an empty file, and an empty reply is never valid.
        if path.exists() and (cached := json.loads(path.read_bytes() or '""')):
            return cached
        if time.monotonic() < self._outage_deadline:
            return self._outage
        path.parent.mkdir(parents=True, exist_ok=True)
        reply = self._send_request(request)
        if isinstance(reply, str):
            temporary_path = path.with_name(uuid.uuid4().hex)
            temporary_path.write_text(json.dumps(reply))
            temporary_path.replace(path)
        return self.complete(prompt) if reply is None else reply

    def _set_headers(self, request: Any) -> None:
        """Send the endpoint's key, and none of the headers that `OPENAI_*` variables add."""
        for name in request.headers.keys() - TRANSPORT_HEADERS:
            del request.headers[name]
        if key := self.endpoint.key.get_secret_value():
            request.headers["Authorization"] = f"Bearer {key}"
            if "api-version" in request.url.params:  # Azure's versioned API.
                request.headers["api-key"] = key

    def _send_request(self, request: dict[str, Any]) -> str | ChatFailure | None:
        """Return the reply, or None if `request` must be rebuilt with adapted parameters."""
        import openai

        try:
            choice = self._client.chat.completions.create(**request).choices[0]
            return _parse_answer(choice.message.content, choice.finish_reason, self._expects_list)
        except openai.APIConnectionError:
            return self._record_outage("could not be reached, or did not answer in time")
        except openai.APIStatusError as error:
            if (status := error.status_code) not in PROMPT_ERROR_STATUSES:
                return self._record_outage(f"answered with status {status}")
            is_unsupported = error.code in ("unsupported_parameter", "unsupported_value")
            if is_unsupported and error.param in request.keys() & {"max_tokens", "temperature"}:
                return self._replace_parameter(error.param, request[error.param])
            return ChatFailure(f"The chat endpoint refused this prompt (status {status}).")
        except (ValueError, LookupError, TypeError, AttributeError):
            return self._record_outage("does not answer in OpenAI's chat format")

    def _replace_parameter(self, name: str, value: float) -> ChatFailure | None:
        """Adapt later requests to a reasoning model that refused `name=value`.

        Model names do not identify such models, and some servers accept only `max_tokens`.
        """
        parameters = {key: kept for key, kept in self._parameters.items() if key != name}
        if name == "max_tokens":
            is_configured = name in self.endpoint.model_fields_set
            parameters["max_completion_tokens"] = value if is_configured else REASONING_MAX_TOKENS
        elif value in (0, 1):
            self._on_fixed_temperature()
        else:
            return ChatFailure(f"The chat model does not accept temperature={value}. Set it to 1.")
        self._parameters = parameters  # Replaced whole, since other threads are reading it.
        return None

    def _record_outage(self, cause: str) -> ChatFailure:
        self._outage = ChatFailure(
            f"The chat endpoint {cause}. Ask the operator to check its address, model, key and "
            "quota, then run again: the replies received so far are kept."
        )
        self._outage_deadline = time.monotonic() + OUTAGE_SECONDS
        return self._outage


def _parse_answer(content: object, finish_reason: object, expects_list: bool) -> str | ChatFailure:
    """Return the text of `content`, without reasoning or a truncated last item."""
    if finish_reason == "content_filter":
        return ChatFailure("The chat endpoint's content filter blocked the reply.")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    text = content if isinstance(content, str) else ""
    answer = text.rpartition("</think>")[2].partition("<think>")[0]
    if finish_reason != "length":
        return answer if answer.strip() else ChatFailure("The chat model sent no text.")
    items = answer[: max(map(answer.rfind, "\n,;")) + 1] if expects_list else ""
    return items.strip() or ChatFailure(
        "The chat model used up its tokens before it answered. Ask the operator to raise the "
        "endpoint's MAX_TOKENS."
    )
