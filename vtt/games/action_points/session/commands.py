"""The commands that bring a side's secrets onto the screen. Each time they come, the log says so."""

from dataclasses import dataclass

from vtt.session.commands import Command


@dataclass(frozen=True)
class Peek(Command):
    """Shows what is under the side's markers, until `EndPeek`."""

    side: str


@dataclass(frozen=True)
class AskToBeAlone(Command):
    """Lowers the curtain so that the deciding side can act in secret, or withdraws that request."""

    asked: bool = True


@dataclass(frozen=True)
class LiftCurtain(Command):
    """Shows the secrets of the side that the curtain was lowered for, which is then alone with the screen."""


@dataclass(frozen=True)
class ShareScreen(Command):
    """Ends a side's time alone with the screen."""


@dataclass(frozen=True)
class SetOpenTable(Command):
    """Shows what is under every marker to both players, or hides it again."""

    open_table: bool
