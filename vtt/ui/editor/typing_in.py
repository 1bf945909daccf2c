"""Moved to `vtt.ui.typing_in`."""

from vtt.ui.typing_in import Accept, Typing, typed_number

__all__ = ["Accept", "Typing", "typed_number"]
