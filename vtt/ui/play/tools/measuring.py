"""The ruler and the sight tool. They work at any time, on what the screen may show."""

from collections.abc import Collection

from vtt.analysis.measuring import Measure, measure
from vtt.analysis.side_view import side_view
from vtt.drawing.canvas.palette import BLOCKED_SIGHT, BRASS, CLEAR_SIGHT, INK, WHITE
from vtt.drawing.plans.side_view import draw_side_view
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.overlays import draw_ring, draw_sightline
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.troops import marker_footprints
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, between
from vtt.geometry.sight.lines import Eye
from vtt.ui.play.table.sightlines import Line
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _
from vtt.wording.numbers import measured_length


class Measuring(Tool):
    """The tool that measures between two ends, dragged or clicked. An end on a base is that base."""

    def __init__(self, table: Tabletop, sight: bool) -> None:
        super().__init__(table)
        self._sight = sight
        self._grabbed: Point = (0, 0)
        self._start: Point | None = None
        self._end: Point | None = None

    def grab(self, point: Point) -> bool:
        self._grabbed = point
        return True

    def drag(self, point: Point) -> None:
        self._start, self._end = self._grabbed, point

    def click(self, point: Point, adding: bool) -> bool:
        if self._start and not self._end:
            self._end = point
        else:
            self._start, self._end = point, None
        return True

    def cancel(self) -> bool:
        self.table.instrument = None
        return True

    def _eye(self, point: Point) -> Eye:
        name = self.table.under(point)
        if name and name in self.view.footprints:
            return self.view.eye(name)
        if name is not None and self._sight:
            return self.table.marker_eye(name)
        if name is not None:
            return Eye(name, Footprint.point(marker_footprints(self.view)[name].at))
        return Eye("", self.view.setup.probe(point) if self._sight else Footprint.point(point))

    def _ends(self) -> list[Eye]:
        if not self._start:
            return []
        return [self._eye(point) for point in (self._start, self._end or self.pointer) if point]

    def reading(self) -> Measure | None:
        """The distance and the sight between the ends, once there are two."""
        ends = self._ends()
        return measure(self.view, *ends) if len(ends) == 2 else None

    def sightlines(self) -> Collection[Line]:
        line = reading.sightline if self._sight and (reading := self.reading()) else None
        return [(line.start, line.end)] if line and line.clear else []

    def keep_visible(self) -> Collection[Point]:
        return [eye.footprint.at for eye in self._ends()]

    def draw_over(self, pen: Pen) -> None:
        for eye in self._ends():
            if eye.footprint.base.radius:
                draw_ring(pen, eye.footprint, BRASS, dashed=not eye.id)
        if (reading := self.reading()) and self._sight:
            draw_sightline(pen, self.view, reading.sightline)
        elif reading:
            pen.line(reading.tape, BRASS, 3, keep_clear=True)
            for end in reading.tape:
                pen.dot(end, 4, BRASS)

    def label(self, pen: Pen) -> None:
        reading = self.reading()
        if reading is None:
            return
        line, ends = reading.sightline, self._ends()
        if self._sight and (profile := side_view(self.view, ends[0], ends[1], line)):
            draw_side_view(pen, self.view.setup, profile, line)
        if not self._sight:
            length = measured_length(self.view.setup, reading.distance)
            both = all(eye.footprint.base.radius for eye in ends)
            words = _("{length}, base to base", length=length) if both else length
            label_point(pen, between(*reading.tape, 0.5), Label(words, BRASS, INK, icon="ruler"))
        elif line.clear:
            length = measured_length(self.view.setup, reading.range)
            words = _("Clear sight · range {length}", length=length)
            label_point(
                pen,
                between(line.start, line.end, 0.5),
                Label(words, CLEAR_SIGHT, WHITE, None, "check", WHITE),
            )
        else:
            blockers = ", ".join(dict.fromkeys(map(self.table.seat.names.terrain, line.blockers)))
            words = _("Blocked: {blockers}", blockers=blockers)
            label_point(pen, line.stop or line.end, Label(words, BLOCKED_SIGHT, WHITE, None, "cross", WHITE))
