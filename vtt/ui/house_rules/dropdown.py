"""Moved to `vtt.ui.dropdown`."""

from vtt.ui.dropdown import Dropdown

__all__ = ["Dropdown"]
