"""Settings of the optional language model. Its key is no setting, since settings are recorded."""

import re
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from conspectus.settings.group import SettingsGroup

KEY_VARIABLE = "CONSPECTUS_ASSISTANT_KEY"
_ADDRESS = re.compile(
    r"https?://(?:[\w.-]+|\[[\da-fA-F:.]+\])(?::(?P<port>\d{1,5}))?(?:/[\w./~%:-]*)?", re.ASCII
)


class Assistant(SettingsGroup):
    """A language model that chooses among what the pipeline has found, and proposes headings."""

    url: str = Field(
        "",
        description="Base address of an OpenAI-compatible server, such as http://localhost:11434/v1. "
        "Titles and sentences of the articles are sent there. Empty sends nothing.",
    )
    model: str = Field("", max_length=200, description="The model's name on that server.")
    block: str = Field(
        "",
        max_length=200,
        description=f"Prefect Secret block that holds the server's key; by default {KEY_VARIABLE} is read.",
    )
    context: int = Field(
        4096, ge=2048, description="Tokens that the server reads and writes at once. Requests are cut to fit."
    )
    reply_tokens: int = Field(
        1024,
        ge=64,
        description="Most tokens in a reply, with any reasoning before the answer.",
    )
    timeout: float = Field(
        120, gt=0, le=3600, description="Seconds to wait for one answer, with its retries."
    )
    at_once: int = Field(2, ge=1, le=32, description="Most requests that are under way at once.")

    # Of the group and not of the field, whose error would repeat the value.
    @model_validator(mode="after")
    def _usable(self) -> Self:
        if re.search("[@?#]", self.url):
            raise ValueError(
                f"assistant.url holds a password or a query, which would be recorded; put the key in {KEY_VARIABLE}"
            )
        address = _ADDRESS.fullmatch(self.url)
        if self.url and not (address and int(address["port"] or 0) < 2**16):
            raise ValueError("assistant.url takes a base address, such as http://localhost:11434/v1")
        if self.url and not self.model.strip():
            raise ValueError("with assistant.url, also set assistant.model")
        if self.context - self.reply_tokens < 1024:
            raise ValueError("assistant.context must be at least 1,024 more than assistant.reply_tokens")
        return self

    @property
    def enabled(self) -> bool:
        return bool(self.url)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc
