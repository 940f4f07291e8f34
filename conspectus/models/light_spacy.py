"""Importing spaCy without torch, which it loads wherever that is installed. docs/performance.md has the cost."""

import sys
import threading
from importlib import import_module

_own_process = threading.Event()


def keep_torch_out() -> None:
    """For a process that is ours alone. In a user's, other code may need spaCy with torch."""
    _own_process.set()


def expect_spacy() -> None:
    """To be called before any code that may import spaCy."""
    if _own_process.is_set() and "spacy" not in sys.modules:
        import_spacy_without_torch()


def import_spacy_without_torch() -> None:
    """For a new process with one thread. torch can still be imported later, but spaCy will not use it."""
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # Python's documented way to make an import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
