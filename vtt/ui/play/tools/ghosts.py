"""Where figures would stand: their ghosts, and the handles that move and turn them."""

import math
from collections.abc import Collection, Mapping

from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, WHITE
from vtt.drawing.table.labels import fault_label, label_point
from vtt.drawing.table.overlays import (
    KNOB_RADIUS,
    coherency_ring,
    draw_cross,
    draw_knob,
    draw_links,
    draw_ring,
)
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_base, faces_a_way
from vtt.engine.events import Refusal
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.contact import pick
from vtt.geometry.points import Point, Pose, centre, step
from vtt.ui.play.tabletop import Tabletop

_KNOB_REACH, _HUB_RADIUS = 26, 11


class Ghosts:
    """Figures at poses that are only proposed, for drawing and for finding what the pointer is on."""

    def __init__(self, table: Tabletop, view: Position, poses: Mapping[str, Pose]) -> None:
        self._table, self._view = table, view
        self.footprints = {
            name: Footprint(view.figures[name].profile.base, pose) for name, pose in poses.items()
        }

    @property
    def hub(self) -> Point:
        """Their centre, which has the handle that moves them all."""
        return centre(footprint.at for footprint in self.footprints.values())

    def figure_at(self, point: Point) -> str | None:
        return pick(self.footprints, point, self._table.click_margin)

    def knob_at(self, point: Point) -> str | None:
        """The figure whose turning handle is at the point."""
        reach = self._length(KNOB_RADIUS + 3)
        return next((name for name, knob in self._knobs().items() if math.dist(knob, point) <= reach), None)

    def in_middle(self, point: Point) -> bool:
        """Whether the point is on the handle, or the ground, between the figures."""
        spread = max(math.dist(self.hub, footprint.at) for footprint in self.footprints.values())
        return math.dist(self.hub, point) <= max(spread * 0.6, self._length(_HUB_RADIUS))

    def draw(self, pen: Pen, *, moving: Collection[str] = (), picked: Collection[str] = ()) -> None:
        """Draws the ghosts. While only some are `moving`, the ground in coherency is ringed."""
        view = self._view
        for team in dict.fromkeys(view.figures[name].team for name in self.footprints):
            members = {
                name: base for name, base in self.footprints.items() if view.figures[name].team == team
            }
            colours = side_colours_of(view.setup, view.figures[next(iter(members))].side)
            staying = [base for name, base in members.items() if name not in moving]
            if 0 < len(staying) < len(members):
                pen.outline(coherency_ring(view.setup.rules, staying), colours.hatch, 1, casing=colours.deep)
            draw_links(pen, view.setup.rules, members, colours)
        for name, footprint in self.footprints.items():
            if footprint.pose != view.poses.get(name):
                draw_base(pen, view, name, footprint.pose, "ghost")
            if name in picked:
                draw_ring(pen, footprint, BRASS)

    def draw_knobs(self, pen: Pen) -> None:
        for name, knob in self._knobs().items():
            draw_knob(pen, self.footprints[name], knob)

    def draw_hub(self, pen: Pen) -> None:
        if len(self.footprints) > 1 and self.figure_at(self.hub) is None:
            pen.dot(self.hub, _HUB_RADIUS - 2, WHITE)
            pen.canvas.icon("move", pen.pixel(self.hub), 12, INK)

    def label_fault(self, pen: Pen, refusal: Refusal) -> None:
        place = refusal.at or self.hub
        draw_cross(pen, place, EXPOSED)
        label_point(pen, place, fault_label(refusal.rule, self._table.seat.reason(refusal)))

    def _knobs(self) -> dict[str, Point]:
        return {
            name: step(pose.at, pose.facing, base.length / 2 + self._length(_KNOB_REACH))
            for name, (base, pose) in self.footprints.items()
            if faces_a_way(self._view, name)
        }

    def _length(self, design_pixels: float) -> float:
        return self._table.camera.length_of(design_pixels)
