"""How a command is called, in the user's language."""

import re

import click

from vtt.wording.language import N_, _

_PLACEHOLDERS = (
    N_("ARGS"),
    N_("CHANGE"),
    N_("COMMAND"),
    N_("FILE"),
    N_("GAME"),
    N_("LENGTH"),
    N_("NAME"),
    N_("OUT"),
    N_("SCENARIO"),
    N_("SIDE"),
)


def placeholders(words: str) -> str:
    """Translates the capitals that stand for a value of the user's."""
    return re.sub("[A-Z]+", lambda word: _(word[0]) if word[0] in _PLACEHOLDERS else word[0], words)


def usage_text(context: click.Context) -> str:
    """The "Usage:" line of the command being called."""
    pieces = map(placeholders, context.command.collect_usage_pieces(context))
    return " ".join([_("Usage:"), context.command_path, *pieces])
