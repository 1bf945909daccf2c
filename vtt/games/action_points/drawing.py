"""Camouflage markers, PA dice and morale, on the table."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, product

import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import EXPOSED, INK, PAPER_TEXT, PINNED, WHITE, Colour
from vtt.drawing.icons.dice import d6
from vtt.drawing.table import tokens
from vtt.drawing.table.heights import draw_storey
from vtt.drawing.table.labels import Label
from vtt.drawing.table.markings import Markings
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.special.bearers import members
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.wording.terms import term
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.terms import capitalised

# A marker is drawn a little larger than the base that it counts as.
_MARKER_SIZE = 1.3
_OUTWARDS = sorted(product(range(-8, 9), repeat=2), key=lambda step: math.hypot(*step))


@lru_cache(maxsize=64)
def _outline_round(bases: tuple[Footprint, ...], margin: float) -> BaseGeometry:
    """The convex outline round some bases, `margin` out from them."""
    return shapely.GeometryCollection([base.outline() for base in bases]).convex_hull.buffer(margin)


class ActionPointsMarkings(Markings[Skirmish]):
    """What the action-points game adds to the table: camouflage markers, PA dice and morale."""

    def markers(self) -> dict[str, Footprint]:
        """The footprints of the camouflage markers whose contents the view does not show."""
        size = Base.round(self.view.setup.probe((0, 0)).base.length * _MARKER_SIZE)
        return {name: Footprint(size, Pose(*marker.at)) for name, marker in self.view.unknown.items()}

    def side_of(self, name: str) -> str:
        return self.view.unknown[name].side if name in self.view.unknown else super().side_of(name)

    def glyph(self, figure: str) -> str:
        unit, glyph = self.view.units[self.view.figures[figure].unit], super().glyph(figure)
        if unit.dummy:
            return "help"
        return "leader" if unit.leader and glyph == "rifle" else glyph

    def has_arc(self, figure: str) -> bool:
        return any(weapon.arc is not None for weapon in self.view.figures[figure].profile.weapons)

    def draw_under(self, pen: Pen) -> None:
        """Draws a dashed line round each team that is shown under a marker."""
        view = self.view
        for marker, team in view.under.items():
            ink = side_colours_of(view.setup, view.markers[marker].side).text
            pen.outline(
                _outline_round(tuple(view.standing[team].values()), 4 / pen.viewport.zoom),
                ink,
                2,
                dash=(5, 7),
            )

    def draw_markers(self, pen: Pen, bases: Mapping[str, Rect]) -> None:
        view = self.view
        for name, footprint in self.markers().items():
            size = round(footprint.base.length * pen.viewport.zoom)
            if name in view.active:
                pen.dot(footprint.at, size / 2 / pen.canvas.scale + 3, WHITE)
            sprite = tokens.marker(size, side_colours_of(view.setup, view.unknown[name].side))
            pen.canvas.put(sprite, pen.pixel(footprint.at))
            pen.barred.append(pen.bounds(footprint))
            if level := view.unknown[name].level:
                draw_storey(pen, pen.bounds(footprint), level)

    def draw_over(self, pen: Pen) -> None:
        """B3: draws a PA die in the middle of each active team, or as near as bases and hedges allow."""
        view = self.view
        size = round(min(max(2.2 * pen.viewport.zoom, pen.canvas.px(22)), pen.canvas.px(40)))
        for team in (team for unit in view.active for team in view.teams_in(unit)):
            middle = Rect(pen.pixel(view.centre(team)), (0, 0)).inflate(size, size)
            tries = [middle.move(x * size / 3, y * size / 3) for x, y in _OUTWARDS]
            free = (rect for rect in tries if rect.collidelist(pen.barred) < 0)
            nearest = next(free, middle)
            place = next(
                (rect for rect in chain([nearest], free) if rect.collidelist(pen.taken) < 0), nearest
            )
            if view.teams[team].pa:
                pen.canvas.put(d6(view.teams[team].pa, size), place.center)
            else:
                pen.canvas.plate(place, INK, WHITE, corner=size * 0.2 / pen.canvas.scale)
                pen.canvas.text("0", place.center, size * 0.6 / pen.canvas.scale, bold=True, anchor="center")
            pen.barred.append(place)

    def title(self, name: str, names: Names, fill: Colour, ink: Colour) -> Label:
        if name in self.view.teams and (marker := self.view.teams[name].marker):
            return Label(f"{names.of(name)} · {names.of(marker)}", fill, ink, icon="hide")
        return super().title(name, names, fill, ink)

    def badges(self, name: str) -> list[Label]:
        team = self.view.teams.get(name)
        if team is None:
            return []
        aboard = sum(len(members(self.view, rider)) for rider in self.view.passengers(team.unit))
        load = [Label(_("{count} aboard", count=aboard), icon="embark")] if aboard else []
        if team.state == "steady":
            return load
        fill, ink = (PINNED, PAPER_TEXT) if team.state == "pinned" else (EXPOSED, WHITE)
        return [Label(capitalised(term(team.state)), fill, ink, icon=team.state), *load]
