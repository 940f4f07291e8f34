"""One request to an OpenAI-compatible server. Nothing but the request and our own key goes there."""

import asyncio
import ipaddress
import re
from collections.abc import AsyncIterator
from functools import cache, partial
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from conspectus.inputs.cleaning.plain_text import visible
from conspectus.report.wording import shortened
from conspectus.settings.assistant import KEY_VARIABLE, Assistant

_MOST_BYTES = 1_000_000
_CONNECT_SECONDS = 5
_SHORTEST_SECRET = 8
_tls = cache(httpx2.create_ssl_context)


class NoReplyError(Exception):
    """The server was late or busy, or failed. The message never holds the key."""


class UnreachableError(NoReplyError):
    """No model server answers at the address."""


class RefusedError(NoReplyError):
    """The server will not take the key, the model or the request."""


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


def complete(request: dict[str, Any], settings: Assistant, key: str) -> str:
    """The text of the reply. Call it in a thread that has no event loop."""
    try:
        content = asyncio.run(_post(request, settings, key))
        text = _Completion.model_validate_json(content).choices[0].message.content or ""
    except (TimeoutError, openai.APIConnectionError) as error:
        if isinstance(error, TimeoutError) or isinstance(error.__cause__, httpx2.ReadTimeout):
            raise NoReplyError(f"gave no answer in {settings.timeout:g} seconds") from None
        if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            cause = str(error.__cause__) or "timed out"
            raise UnreachableError(f"cannot be reached ({cause}); check assistant.url") from None
        raise UnreachableError("broke off the connection; check assistant.url") from None
    except openai.APIStatusError as error:
        raise _explained(error, settings, key) from None
    except ValidationError:
        raise RefusedError("does not answer as an OpenAI-compatible server; check assistant.url") from None
    return text.replace(key, "") if len(key) >= _SHORTEST_SECRET else text


async def _post(request: dict[str, Any], settings: Assistant, key: str) -> bytes:
    http = httpx2.AsyncClient(
        follow_redirects=False,
        trust_env=not _is_loopback(settings.url),
        verify=_tls(),
        event_hooks={"request": [partial(_own_headers, key)], "response": [_bounded]},
    )
    timeout = httpx2.Timeout(settings.timeout, connect=_CONNECT_SECONDS)
    client = openai.AsyncOpenAI(base_url=settings.url, api_key="unused", http_client=http, timeout=timeout)
    # The library's own time-out starts anew with each byte and each retry.
    async with client, asyncio.timeout(settings.timeout):
        post = partial(client.post, "/chat/completions", cast_to=httpx2.Response)
        try:
            return (await post(body=request)).content
        except (openai.BadRequestError, openai.UnprocessableEntityError):
            # Not every server takes a schema, and the prompt asks for the same.
            plain = {name: value for name, value in request.items() if name != "response_format"}
            return (await post(body=plain)).content


async def _own_headers(key: str, request: httpx2.Request) -> None:
    """The library adds headers from OPENAI_* variables, which are meant for another host."""
    request.headers = httpx2.Headers(
        {
            "Host": request.url.netloc.decode(),
            "User-Agent": "conspectus",
            "Accept": "application/json",
            "Accept-Encoding": "identity",
            "Content-Type": "application/json",
            "Content-Length": str(len(request.content)),
        }
        | ({"Authorization": f"Bearer {key}"} if key else {})
    )


class _Cut(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > _MOST_BYTES:
                return
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _bounded(response: httpx2.Response) -> None:
    """A packed reply was not asked for, and could unpack to any size."""
    response.headers.pop("Content-Encoding", None)
    response.stream = _Cut(response.stream)


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _explained(error: openai.APIStatusError, settings: Assistant, key: str) -> NoReplyError:
    """The server's own words may repeat a key in any form, so they are given only if none was sent."""
    status = error.status_code
    said = "" if key else shortened(visible(re.sub(r"<[^<>]*>", " ", error.response.text)), 200)
    answer = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    if status in (401, 403):
        source = "the block that assistant.block names" if settings.block else KEY_VARIABLE
        return RefusedError(f"{'refuses the key' if key else 'asks for a key'} ({answer}); check {source}")
    if status < 400:
        return RefusedError(
            f"redirects (HTTP {status}), which is not followed; give assistant.url the final address"
        )
    if status in (408, 409, 429) or status >= 500:
        return NoReplyError(f"is busy or failing (HTTP {status})")
    # A server's own 404 speaks of the model. A gateway's, for a server that is down, does not.
    if status == 404 and "model" not in error.response.text.lower():
        return UnreachableError(
            f"is not found there ({answer}); check assistant.url, which mostly ends in /v1"
        )
    if status in (400, 413, 422):
        return RefusedError(
            f"refuses the request ({answer}); check assistant.model, and that assistant.context "
            "is no more than the server's"
        )
    return RefusedError(
        f"does not serve the model {settings.model} there ({answer}); check assistant.model, "
        "and assistant.url, which mostly ends in /v1"
    )
