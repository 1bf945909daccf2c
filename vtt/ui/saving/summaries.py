"""What the load screen says of a save. It holds only what both sides know."""

from dataclasses import dataclass
from pathlib import Path

from vtt.engine.position import Position
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import Damage
from vtt.files.text.problems import BadInput
from vtt.wording.language import _, ngettext


@dataclass(frozen=True)
class Summary:
    """`players` are by side. `progress` tells saves of one game apart."""

    name: str
    view: Position
    players: dict[str, str]
    damage: Damage | None
    progress: str


def summarised(path: Path) -> Summary | BadInput:
    try:
        archive = SavedGame.open(path)
        view = archive.seat.session.game.position.known(())
    except BadInput as error:
        return error
    players = {side: archive.seat.names.side(side) for side in view.setup.side}
    session, decision = archive.seat.session, archive.seat.session.game.decision
    branches, notes = len(session.journal.branches), len(session.journal.notes)
    progress = [
        _("{side} decides", side=players[decision.side]) if decision else "",
        session.journal.branch.name,
        ngettext("{count} branch", "{count} branches", branches) * (branches > 1),
        ngettext("{count} note", "{count} notes", notes) * bool(notes),
    ]
    return Summary(archive.name, view, players, archive.damage, " · ".join(filter(None, progress)))
