"""Token limits, and the ids of inputs and targets."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, Literal

from pydantic import BaseModel

SEPARATOR = "<summary>"
FRAME_TOKENS = 2
"""Room kept in each article's and summary's share for the start, end and separator tokens."""


class Limits(BaseModel, frozen=True):
    """What a model was trained for. Saved beside its weights as jads.json."""

    format: Literal[1] = 1
    topics: int
    input_tokens: int
    output_tokens: int


def encode(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    """The ids of each text, in which the name of a special token is ordinary text.

    Each gets a leading space, so that it has the same ids wherever it stands in a mixture.
    """
    if not texts:
        return []
    spaced = [f" {text}" for text in texts]
    return tokenizer(spaced, add_special_tokens=False, split_special_tokens=True, verbose=False).input_ids


def cut(tokenizer: Any, sentences: Sequence[str], tokens: int) -> list[str]:
    """The leading sentences that fit a share of `tokens`; part of the first if even that is too long."""
    room = tokens - FRAME_TOKENS
    encoded = encode(tokenizer, sentences)
    fitting = sum(total <= room for total in accumulate(map(len, encoded)))
    if fitting or not sentences:
        return list(sentences[:fitting])
    # Half of a character that spans several tokens decodes to U+FFFD.
    return [tokenizer.decode(encoded[0][:room]).rstrip("\ufffd").strip()]


def input_ids(tokenizer: Any, sentences: Sequence[str]) -> list[int]:
    return _framed(tokenizer, list(chain.from_iterable(encode(tokenizer, sentences))))


def target_ids(tokenizer: Any, summaries: Sequence[str]) -> list[int]:
    separator = tokenizer.convert_tokens_to_ids(SEPARATOR)
    joined = [token for summary in encode(tokenizer, summaries) for token in (separator, *summary)]
    return _framed(tokenizer, joined[1:])


def split_summaries(tokenizer: Any, ids: Sequence[int]) -> list[str]:
    """Generated ids as texts. They are split before decoding, which erases the separator."""
    separator = tokenizer.added_tokens_encoder.get(SEPARATOR)
    pieces: list[list[int]] = [[]]
    for token in ids:
        if token == separator:
            pieces.append([])
        else:
            pieces[-1].append(token)
    texts = (" ".join(tokenizer.decode(piece, skip_special_tokens=True).split()) for piece in pieces)
    return [text for text in texts if text]


def _framed(tokenizer: Any, ids: list[int]) -> list[int]:
    *start, end = tokenizer("").input_ids
    return [*start, *ids, end]
