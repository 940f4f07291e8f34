"""Checking for the optional dependencies before any work that needs them."""

from importlib.util import find_spec

from conspectus.errors import InputError

_JADS = (
    "torch",
    "transformers",
    "accelerate",
    "datasets",
    "sentence_transformers",
    "bertopic",
    "rouge_score",
)


def require_jads(purpose: str) -> None:
    """Refuse `purpose`, such as "conspectus jads", unless the `jads` extra is installed. Imports nothing."""
    if missing := [module for module in _JADS if find_spec(module) is None]:
        raise InputError(
            f"{purpose} needs the jads extra ({', '.join(missing)} not found). "
            'In a clone of Conspectus, run: pip install ".[jads]"'
        )
