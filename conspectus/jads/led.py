"""Building a Longformer encoder-decoder from any BART checkpoint."""

import re

import torch
from transformers import BartForConditionalGeneration, LEDConfig, LEDForConditionalGeneration

_BART_OFFSET = 2
"""BART keeps position p in row p + 2. LED has no such offset."""
_ENCODER_ATTENTION = re.compile(r"(led\.encoder\.layers\.\d+\.self_attn)\.(\w+)_proj\.(weight|bias)")
_PROJECTIONS = {"q": "query", "k": "key", "v": "value"}
_COPIED = (
    *("vocab_size", "d_model", "activation_function", "dropout", "init_std"),
    *("bos_token_id", "pad_token_id", "eos_token_id", "decoder_start_token_id"),
    *(
        f"{side}_{size}"
        for side in ("encoder", "decoder")
        for size in ("layers", "attention_heads", "ffn_dim")
    ),
)


def led_from_bart(
    bart: BartForConditionalGeneration, positions: int = 16384, window: int = 1024
) -> LEDForConditionalGeneration:
    """An LED whose logits equal BART's on inputs of up to `window` / 2 + 1 tokens."""
    config = LEDConfig(
        **{name: getattr(bart.config, name) for name in _COPIED},
        max_encoder_position_embeddings=positions,
        max_decoder_position_embeddings=bart.config.max_position_embeddings,
        attention_window=window,
    )
    led = LEDForConditionalGeneration(config)
    led.load_state_dict(led_weights(bart, positions), strict=True)
    led.train(bart.training)
    return led


def led_weights(bart: BartForConditionalGeneration, positions: int) -> dict[str, torch.Tensor]:
    """BART's weights under LED's names."""
    weights = {}
    for bart_name, tensor in bart.state_dict().items():
        name = re.sub(r"^model\.", "led.", bart_name)
        if match := _ENCODER_ATTENTION.fullmatch(name):
            layer, projection, kind = match.groups()
            if projection == "out":
                weights[f"{layer}.output.{kind}"] = tensor
            else:
                for scope in ("", "_global"):
                    weights[f"{layer}.longformer_self_attn.{_PROJECTIONS[projection]}{scope}.{kind}"] = tensor
        elif name == "led.encoder.embed_positions.weight":
            rows = tensor[_BART_OFFSET:]
            weights[name] = rows[torch.arange(positions) % len(rows)]
        elif name == "led.decoder.embed_positions.weight":
            weights[name] = tensor[_BART_OFFSET:]
        else:
            weights[name] = tensor
    return weights
