"""What the load screen says of a save. It holds only what both sides know."""

from dataclasses import dataclass
from pathlib import Path

from vtt.engine.position import Position
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import Damage
from vtt.files.text.problems import BadInput
from vtt.wording.language import _, ngettext


@dataclass(frozen=True)
class SaveSummary:
    """What a save's card shows. `players` are by side, and `progress` tells saves of one game apart."""

    name: str
    view: Position
    players: dict[str, str]
    damage: Damage | None
    progress: str


def summary_of(path: Path) -> SaveSummary | BadInput:
    """The summary of a save, or the error that keeps it from being opened."""
    try:
        saved_game = SavedGame.open(path)
        view = saved_game.seat.session.game.position.known(())
    except BadInput as error:
        return error
    players = {side: saved_game.seat.names.side(side) for side in view.setup.side}
    session, decision = saved_game.seat.session, saved_game.seat.session.game.decision
    branches, notes = len(session.journal.branches), len(session.journal.notes)
    progress = [
        _("{side} decides", side=players[decision.side]) if decision else "",
        session.journal.branch.name,
        ngettext("{count} branch", "{count} branches", branches) if branches > 1 else "",
        ngettext("{count} note", "{count} notes", notes) if notes else "",
    ]
    return SaveSummary(saved_game.name, view, players, saved_game.damage, " · ".join(filter(None, progress)))
