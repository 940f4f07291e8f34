"""Overview reports over many documents, and aspects of unconnected text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conspectus.aspects.discover import Aspect, discover_aspects
    from conspectus.summarize.api import summarize_document, summarize_documents

__all__ = ["Aspect", "discover_aspects", "summarize_document", "summarize_documents"]


def __getattr__(name: str) -> Any:
    # Imported on first use: every command imports this package, and most need no model code.
    if name not in __all__:
        raise AttributeError(f"module 'conspectus' has no attribute {name!r}")
    module = "summarize.api" if name.startswith("summarize") else "aspects.discover"
    return getattr(import_module(f"conspectus.{module}"), name)
