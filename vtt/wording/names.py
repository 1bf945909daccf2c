"""What things are called: by their ids for scripts, and by their names for players."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.wording.language import _, localised
from vtt.wording.terms import term


class Ids:
    """Calls everything by its id, as scripts want."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def side(self, side: str) -> str:
        return side

    def of(self, name: str) -> str:
        """What a figure, team, unit or marker is called."""
        return name

    def terrain(self, piece: str) -> str:
        """What a piece of terrain is called."""
        return piece


class Names(Ids):
    """Calls everything by the name that players know.

    A game with more to name than figures and units extends it: see `names_for`.
    """

    def __init__(self, position: Position, players: Mapping[str, str] | None = None) -> None:
        super().__init__(position)
        self._players = players or {}

    def side(self, side: str) -> str:
        """The name of a side's player, or else its colour."""
        return self._players.get(side) or self.colour(side)

    def colour(self, side: str) -> str:
        """The name of a side's colour: Blue for the first, and Orange for the second."""
        return _("Blue") if side == self.position.setup.sides[0].id else _("Orange")

    def of(self, name: str) -> str:
        position = self.position
        if name in position.figures:
            unit = position.figures[name].unit
            if sum(figure.unit == unit for figure in position.figures.values()) == 1:
                return self.of(unit)
            return f"{localised(position.figures[name].profile.name)} {name.rpartition('.')[2]}"
        if name in position.units:
            return localised(position.units[name].name)
        return name

    def terrain(self, piece: str) -> str:
        pieces = self.position.setup.table.piece
        return term(pieces[piece].kind) if piece in pieces else self.of(piece)
