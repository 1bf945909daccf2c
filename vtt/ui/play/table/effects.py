"""What is drawn on the table while an event is shown: tracers, bursts and losses."""

import shapely

from vtt.drawing.canvas.palette import BRASS, INK, WHITE
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_base
from vtt.geometry.points import Pose, between
from vtt.ui.play.playback import AnimatedEvent


def draw_effect(pen: Pen, animated: AnimatedEvent, progress: float) -> None:
    values, view = animated.event.values, animated.view
    match animated.event.kind:
        case kind if kind.endswith("fires"):
            # A piece that is no figure, such as a marker, names its side and no unit.
            side = values.get("side") or markings_of(view).side_of(values["unit"])
            ink = side_colours_of(view.setup, side).hatch
            for index, (start, end) in enumerate(values["lines"]):
                head = (2 * progress + index * 0.23) % 1
                pen.line([start, end], ink, 1, casing=None, dash=(3, 6))
                pen.line([between(start, end, max(head - 0.12, 0)), between(start, end, head)], BRASS, 3)
        case "uses" if values["unit"] in view.standing:
            start, target = view.centre(values["unit"]), values.get("target") or ""
            end = values.get("at") or (view.centre(target) if target in view.standing else start)
            tip = between(start, (end[0], end[1]), min(1.4 * progress, 1))
            pen.line([start, tip], BRASS, 2, dash=(3, 6))
            pen.dot(tip, 11, BRASS)
            pen.canvas.icon("special", pen.pixel(tip), 16, INK)
        case "lands" | "terrain-found":
            radius = pen.canvas.px(8 + 44 * progress) / pen.viewport.zoom
            for share, ink in ((1, WHITE), (0.6, BRASS)):
                pen.outline(shapely.Point(values["at"]).buffer(radius * share), ink, 5 * (1 - progress) + 1)
        case "lost":
            for name, pose in values["at"].items():
                draw_base(pen, view, name, Pose(*pose), "lost")
