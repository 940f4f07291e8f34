"""Putting questions to the server a few at a time, and keeping each reply in the store.

It works in the process that leads the run, so the key reaches no helper and no Dask worker.
"""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from conspectus.assistant.decisions import Replies
from conspectus.assistant.questions import Candidate, Question, request_for, tokens_of
from conspectus.engine.run import Run
from conspectus.errors import InputError
from conspectus.report.wording import counted
from conspectus.settings.assistant import KEY_VARIABLE, Assistant
from conspectus.store.artifact import Job, Output, fingerprint
from conspectus.store.runs import claim

REPLY = "reply"
"""The folder of the replies, among the stages'."""
_GIVING_UP = 4
"""After so many failures in a row, the run sends no further request."""
_TRIAL = Question(kind="answer", subject="Is this a test?", candidates=[Candidate("", "This is a test.")])


class Pending(NamedTuple):
    job: Job
    request: dict[str, Any]
    articles: list[str] | None


@dataclass
class Consultant:
    run: Run
    settings: Assistant
    may_be_down: bool = False
    """Whether the run goes on if no server answers at the address."""
    _failures: int = field(default=0, init=False)
    _answered: set[str] = field(default_factory=set, init=False)
    """The keys of the replies that this run has had from the server."""

    @property
    def asks_anew(self) -> bool:
        return "choices" in self.run.rerun

    def pending(self, questions: Sequence[Question]) -> list[Pending]:
        """The requests that would be sent, each once."""
        distinct = {one.job.key: one for one in map(self._pending, questions) if one}
        if self.asks_anew:
            return [one for key, one in distinct.items() if key not in self._answered]
        return [one for one in distinct.values() if not self.run.store.verified(one.job)]

    def stored(self, questions: Sequence[Question]) -> Replies:
        refs = (one and self.run.store.verified(one.job) for one in map(self._pending, questions))
        return [self.run.store.read(ref, "reply.txt").decode() if ref else None for ref in refs]

    def replies(self, questions: Sequence[Question]) -> Replies:
        """From the store, or else from the server. A request that fails leaves nothing, and is sent by the next run."""
        if self.run.id:
            jobs = [one.job for one in map(self._pending, questions) if one]
            self.run.call("claim replies", claim, self.run.store, self.run.id, jobs)
        if pending := self.run.call("look for replies", self.pending, questions):
            self.check()
            self.run.say(
                f"Sending {counted(len(pending), 'request')} of about {tokens_of([p.request for p in pending]):,} "
                f"tokens in all to {self.settings.host}."
            )
            for one, text in self._sent(pending):
                self.run.call("keep reply", self._keep, one, text)
                self._answered.add(one.job.key)
        return self.run.call("read replies", self.stored, questions)

    def check(self) -> None:
        """Refuse a wrong key, model or address, by one request that holds no article. A busy server passes."""
        if self._refusal:
            raise InputError(self._refusal) from None

    @cached_property
    def _refusal(self) -> str | None:
        from conspectus.assistant.client import NoReplyError, RefusedError, UnreachableError, complete

        with ThreadPoolExecutor(1) as thread:
            trial = thread.submit(complete, request_for(_TRIAL, self.settings), self.settings, self._key)
        try:
            trial.result()
        except NoReplyError as error:
            message = f"the assistant's server at {self.settings.host} {error}"
            if isinstance(error, RefusedError) or (
                isinstance(error, UnreachableError) and not self.may_be_down
            ):
                return message
            self.run.say(f"For now, {message}.")
        return None

    def _sent(self, pending: Sequence[Pending]) -> Iterator[tuple[Pending, str]]:
        from conspectus.assistant.client import NoReplyError, complete

        waiting, done = iter(pending), 0
        running: dict[Future[str], Pending] = {}
        causes: dict[str, None] = {}
        threads = ThreadPoolExecutor(self.settings.at_once)
        try:
            while True:
                free = self.settings.at_once - len(running) if self._failures < _GIVING_UP else 0
                for one in islice(waiting, free):
                    running[threads.submit(complete, one.request, self.settings, self._key)] = one
                if not running:
                    break
                self.run.advance("assistant", done, len(pending))
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    one, done = running.pop(future), done + 1
                    try:
                        text, self._failures = future.result(), 0
                    except NoReplyError as error:
                        self._failures += 1
                        causes[f"The assistant's server {error}."] = None
                    else:
                        yield one, text
        finally:
            threads.shutdown(wait=False)
        self.run.advance("assistant", len(pending), len(pending))
        for cause in causes:
            self.run.say(cause)
        if done < len(pending):
            self.run.say(
                f"{self._failures} requests in a row failed, so the other {len(pending) - done:,} were not sent."
            )

    def _keep(self, pending: Pending, text: str) -> None:
        output = Output(files={"reply.txt": text.encode()}, meta={"articles": pending.articles})
        self.run.store.commit(pending.job, output)

    def _pending(self, question: Question) -> Pending | None:
        if question.settled:
            return None
        request = request_for(question, self.settings)
        job = Job(REPLY, 1, {"request": [fingerprint(request)]}, {"model": self.settings.model})
        return Pending(job, request, question.articles)

    @cached_property
    def _key(self) -> str:
        block = self.settings.block
        key = (
            self.run.secret(block, "assistant.block") if block else os.environ.get(KEY_VARIABLE, "")
        ).strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError(
                "the assistant's key has a space or a character that is not ASCII; copy it again"
            )
        return key
