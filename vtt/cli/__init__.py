"""The command line."""

from vtt.cli.commands import main

__all__ = ["main"]
