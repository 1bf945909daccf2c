"""Events as the lines of the log, in the words of their game."""

from vtt.engine.events import Event
from vtt.wording.games import phrasebook_of
from vtt.wording.lines import Line
from vtt.wording.names import Names
from vtt.wording.referee import referee_line
from vtt.wording.rulebook.changes import rules_line


def log_line(event: Event, names: Names) -> Line | None:
    """None for an event that would tell a player nothing new."""
    if line := rules_line(event, names):
        return line
    if event.kind.startswith("referee-"):
        return referee_line(event, names)
    return phrasebook_of(names.position).line(event, names)
