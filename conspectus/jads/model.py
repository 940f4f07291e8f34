"""A seq2seq model made ready for JADS: the separator token, and batches with global attention."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import GenerationConfig

from conspectus.jads.led import led_from_bart
from conspectus.jads.pretrained import load_seq2seq, load_tokenizer
from conspectus.jads.tokens import SEPARATOR, encode
from conspectus.settings.jads import Model


def write_start(settings: Model, folder: Path) -> None:
    """Save the model that training starts from."""
    model, tokenizer = load_seq2seq(settings.name), load_tokenizer(settings.name)
    if settings.to_led:
        model = led_from_bart(model, settings.positions, settings.window)
        tokenizer.model_max_length = settings.positions
    add_separator(model, tokenizer)
    # A checkpoint's own defaults would do harm: BART's ban on repeated trigrams, or its minimum length.
    model.generation_config = GenerationConfig(
        decoder_start_token_id=model.config.decoder_start_token_id,
        forced_bos_token_id=tokenizer.bos_token_id if len(tokenizer("").input_ids) > 1 else None,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def add_separator(model: Any, tokenizer: Any) -> None:
    """Add the token between summaries, with the vector of a bar: from the mean, a short run never learns it."""
    if not tokenizer.add_tokens([SEPARATOR], special_tokens=True):
        return
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    separator, bar = tokenizer.convert_tokens_to_ids(SEPARATOR), encode(tokenizer, ["|"])[0][-1]
    with torch.no_grad():
        for table in _token_tables(model):
            table[separator] = table[bar]


def freeze_embeddings(model: Any, separator: int) -> Callable[[], None]:
    """Train one extra vector, added to the separator's, in place of the token tables.

    That spares their gradient and optimizer state. The function returned folds the vector into the tables.
    """
    tables = _token_tables(model)
    for table in tables:
        table.requires_grad_(False)
    model.separator_shift = torch.nn.Parameter(torch.zeros_like(tables[0][separator]))

    def read(layer: Any, given: tuple[torch.Tensor], vectors: torch.Tensor) -> torch.Tensor:
        shift = model.separator_shift * getattr(layer, "embed_scale", 1.0)
        return vectors + (given[0] == separator).unsqueeze(-1) * shift

    def write(_: Any, given: tuple[torch.Tensor], logits: torch.Tensor) -> None:
        logits[..., separator] += given[0] @ model.separator_shift

    hooks = [
        model.get_decoder().embed_tokens.register_forward_hook(read),
        model.get_output_embeddings().register_forward_hook(write),
    ]

    def fold() -> None:
        for hook in hooks:
            hook.remove()
        for table in _token_tables(model):
            table.data[separator] += model.separator_shift.data
        del model.separator_shift

    return fold


def _token_tables(model: Any) -> list[torch.nn.Parameter]:
    reading, writing = model.get_input_embeddings().weight, model.get_output_embeddings().weight
    return [reading] if reading is writing else [reading, writing]


def padded(rows: Sequence[Sequence[int]], padding: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)


def encoder_batch(config: Any, inputs: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
    """Padded inputs with their masks. An LED's first token attends to all others."""
    batch = {
        "input_ids": padded(inputs, config.pad_token_id),
        "attention_mask": padded([[1] * len(row) for row in inputs], 0),
    }
    if config.model_type == "led":
        batch["global_attention_mask"] = torch.zeros_like(batch["input_ids"])
        batch["global_attention_mask"][:, 0] = 1
    return batch
