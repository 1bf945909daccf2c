"""Keeping the action in view."""

import math

from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.position import Position
from vtt.geometry.points import Point
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool


class Following:
    """Moves the camera when play moves on. In between, it is the player's to pan and zoom."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._followed: object = None

    def follow(self, tool: Tool, *, closely: bool) -> None:
        """Brings whoever acts into view. `closely` is to zoom in on them, with their targets."""
        table, animated = self._table, self._table.playback.current
        if closely and animated and animated.event.kind == "roll":
            # Its dice belong to the attack that is in view already.
            return
        stage = (animated or tool, tuple(tool.aimed_at())) if closely else None
        if self._followed == (now := (table.view.active, stage)):
            return
        self._followed = now
        values = animated.event.values if animated else {}
        involved = [values.get("unit"), values.get("target"), *(values.get("targets") or ())]
        spots = _spots(table.view, [*table.view.active, *(filter(None, involved) if closely else ())])
        if closely and table.view.active:
            wanted = [*tool.keep_visible()] or ([] if animated else _nearest_enemy(table.view))
            table.camera.close_in([*spots, *wanted])
        elif closely:
            table.camera.fit()
        elif spots:
            table.camera.show(spots[0])


def _spots(view: Position, names: list[str]) -> list[Point]:
    """Where the figures of some units or teams stand, and some markers."""
    markers = marker_footprints(view)
    teams = [team for name in names for team in (view.teams_in(name) if name in view.units else [name])]
    spots = [base.at for team in teams for base in view.standing.get(team, {}).values()]
    return spots + [markers[name].at for name in names if name in markers]


def _nearest_enemy(view: Position) -> list[Point]:
    """The middle of the enemy team that is nearest to the active ones, so that there is one to click."""
    own = _spots(view, list(view.active))
    side = markings_of(view).side_of(view.active[0])
    foes = map(view.centre, view.teams_of(view.setup.opponent(side)))
    return sorted(foes, key=lambda spot: math.dist(spot, own[0]))[:1] if own else []
