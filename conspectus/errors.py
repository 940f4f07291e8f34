"""Failures that a person can act on. The command line prints them as one message, with no traceback."""


class InputError(ValueError):
    """Bad input or settings (exit status 2). The message names the file or field and the way out."""


class RunError(RuntimeError):
    """The run failed for a known cause outside its input and settings (exit status 1)."""
