"""The names of teams, markers and cards."""

from collections.abc import Sequence

from vtt.games.action_points.rules.position import MARKER_PREFIX, Skirmish
from vtt.wording.language import _, localised
from vtt.wording.names import Names


class ActionPointsNames(Names):
    """Names teams and markers, besides figures and units."""

    position: Skirmish

    def of(self, name: str) -> str:
        position = self.position
        if name in position.figures or name in position.units:
            return super().of(name)
        if name in position.teams:
            team = position.teams[name]
            return localised(team.name) or f"{self.of(team.unit)} {name.rpartition(':')[2].upper()}"
        if name.startswith(MARKER_PREFIX):
            return _("Marker {number}", number=name.removeprefix(MARKER_PREFIX))
        return name


def card_name(names: Names, shown: Sequence[str]) -> str:
    """The name of a card, from what it shows: one unit, or the markers of one."""
    if len(shown) < 2:
        return "".join(map(names.of, shown))
    return _("Markers {numbers}", numbers=", ".join(name.removeprefix(MARKER_PREFIX) for name in shown))
