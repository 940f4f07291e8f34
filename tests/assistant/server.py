"""A scripted OpenAI-compatible server on loopback."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "desk-model"


@dataclass
class Asked:
    body: dict
    headers: dict

    @property
    def prompt(self) -> str:
        return self.body["messages"][-1]["content"]

    @property
    def lines(self) -> list[str]:
        return re.findall(r"^\d+\. (.*)", self.prompt, re.MULTILINE)

    @property
    def kind(self) -> str:
        if "Is this a test?" in self.prompt:
            return "trial"
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "")


@dataclass
class Raw:
    """A reply that is no completion."""

    status: int
    content: bytes = b""
    headers: dict = field(default_factory=dict)


def contrary(asked: Asked):
    """Prefers the last candidates, finds no stray, and heads a group with the first words of its first line."""
    if asked.kind == "heading":
        return {"heading": " ".join(re.findall(r"[A-Za-z]+", asked.lines[0])[:4])}
    return {"numbers": [] if asked.kind == "stray" else list(range(len(asked.lines), 0, -1))}


class Server(ThreadingHTTPServer):
    """`script` gives each request a JSON value, a text or a `Raw`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.ended = contrary, [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.settings = {"assistant.url": self.url, "assistant.model": MODEL}

    @property
    def questions(self) -> list[Asked]:
        return [asked for asked in self.requests if asked.kind != "trial"]

    def hang(self, _asked=None):
        self.ended.wait(20)
        return Raw(500)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(asked := Asked(body, {k.lower(): v for k, v in self.headers.items()}))
        reply = self.server.script(asked)
        if not isinstance(reply, Raw):
            message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
            reply = Raw(200, json.dumps({"choices": [{"message": message}]}).encode())
        with suppress(OSError):  # the client has given up
            self.send_response(reply.status)
            for name, value in {"Content-Type": "application/json", **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.content)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()
