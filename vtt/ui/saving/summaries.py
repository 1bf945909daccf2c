"""What the load screen says of a save. It holds only what both sides know."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from babel.dates import format_date, format_time

from vtt.engine.position import Position
from vtt.files.problems import BadInput
from vtt.files.saves import Archive
from vtt.files.shelf import saved_at
from vtt.wording.language import language


@dataclass(frozen=True)
class Summary:
    """`players` are by side."""

    name: str
    view: Position
    players: dict[str, str]
    torn: bool


def summarised(path: Path) -> Summary | BadInput:
    try:
        archive = Archive.open(path)
        view = archive.seat.session.game.position.known(())
    except BadInput as error:
        return error
    players = {side: archive.seat.names.side(side) for side in view.setup.side}
    return Summary(archive.name, view, players, archive.torn)


def date_of(path: Path) -> str:
    moment = datetime.fromtimestamp(saved_at(path)).astimezone()
    return f"{format_date(moment, 'medium', language())}, {format_time(moment, 'HH:mm', locale=language())}"
