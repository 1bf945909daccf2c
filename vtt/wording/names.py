"""What things are called: by their ids for scripts, and by their names for players."""

from collections.abc import Mapping, Sequence

from vtt.rulesets.action_points.skirmish import MARKER_PREFIX, Skirmish
from vtt.wording.language import _, spoken
from vtt.wording.terms import term


class Ids:
    def __init__(self, position: Skirmish) -> None:
        self.position = position

    def side(self, side: str) -> str:
        return side

    def of(self, name: str) -> str:
        """A figure, team, unit or marker."""
        return name

    def terrain(self, piece: str) -> str:
        return piece


class Names(Ids):
    def __init__(self, position: Skirmish, players: Mapping[str, str] | None = None) -> None:
        super().__init__(position)
        self._players = players or {}

    def side(self, side: str) -> str:
        """Its player, who failing a name goes by its colour."""
        first = side == self.position.setup.sides[0].id
        return self._players.get(side) or (_("Blue") if first else _("Orange"))

    def of(self, name: str) -> str:
        position = self.position
        if name in position.figures:
            return f"{spoken(position.figures[name].profile.name)} {name.rpartition('.')[2]}"
        if name in position.units:
            return spoken(position.units[name].name)
        if name in position.teams:
            team = position.teams[name]
            return spoken(team.name) or f"{self.of(team.unit)} {name.rpartition(':')[2].upper()}"
        if name.startswith(MARKER_PREFIX):
            return _("Marker {number}", number=name.removeprefix(MARKER_PREFIX))
        return name

    def of_card(self, shown: Sequence[str]) -> str:
        """A card shows one unit, or the markers of one."""
        if len(shown) < 2:
            return "".join(map(self.of, shown))
        return _("Markers {numbers}", numbers=", ".join(name.removeprefix(MARKER_PREFIX) for name in shown))

    def terrain(self, piece: str) -> str:
        pieces = self.position.setup.table.piece
        return term(pieces[piece].kind) if piece in pieces else self.of(piece)
