"""Events as the lines of the log, in the words of their game."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.engine.events import Event
from vtt.engine.real_dice import Source
from vtt.wording.language import _
from vtt.wording.lines import Line
from vtt.wording.names import Names
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.referee import referee_line
from vtt.wording.rulebook.changes import rules_line


def log_line(event: Event, names: Names) -> Line | None:
    """The log's line for an event. None for an event that would tell a player nothing new."""
    if line := rules_line(event, names):
        return line
    if event.kind.startswith("referee-"):
        line = referee_line(event, names)
    else:
        line = phrasebook_of(names.position).line(event, names)
    if line and event.values.get("picked"):
        line = _with_note(line, _("The players had one die rolled again"))
    return _with_sources(line, event.values.get("sources", ())) if line else None


def brief_line(event: Event, names: Names) -> str:
    """An event in words that stand alone: who rolled, with what, and the outcome. Empty if it has no line."""
    if not (line := log_line(event, names)):
        return ""
    # The verdict of a side's own roll names it already.
    who = "" if event.values.get("unit") in names.position.setup.side else line.subject
    outcomes = (part for throw in line.throws for part in (throw.weapon, throw.verdict))
    return " · ".join(filter(None, [line.text or who, *outcomes]))


def _with_sources(line: Line, sources: Sequence[Source]) -> Line:
    """The line, with a note on the dice that the computer rolled in a game of real dice."""
    count = sources.count("computer")
    if not count or not line.throws:
        return line
    note = _("Rolled by the computer")
    if count < len(sources):
        note = _("Rolled by the computer: {count} of {total}", count=count, total=len(sources))
    return _with_note(line, note)


def _with_note(line: Line, note: str) -> Line:
    """The line, with a note before the working of its first dice."""
    if not line.throws:
        return line
    first, *others = line.throws
    working = " · ".join(filter(None, [note, first.working]))
    return replace(line, throws=(replace(first, working=working), *others))
