"""What some events left on the table: the paths taken, the lines of fire, and where figures fell."""

import math
from collections.abc import Sequence

from vtt.drawing.canvas.palette import EXPOSED, WHITE, SideColours
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_base
from vtt.engine.events import Event
from vtt.geometry.points import Point, Pose, bearing, centre, step
from vtt.wording.names import Names
from vtt.wording.phrasebook import phrasebook_of

# With more paths or shots than this, one line stands for each unit's.
_CROWD = 40


def draw_traces(pen: Pen, events: Sequence[Event], names: Names) -> None:
    """Draws the paths and the lines of fire of some events, to go under the bases.

    The events are those that the screen may show.
    """
    phrasebook, setup = phrasebook_of(names.position), names.position.setup
    crowded = sum(len(e.values.get("paths") or e.values.get("lines") or ()) for e in events) > _CROWD
    for event in events:
        values = event.values
        if event.kind == "moved":
            colours = side_colours_of(setup, phrasebook.side(event) or "")
            paths = [[(spot[0], spot[1]) for spot in path] for path in values["paths"].values()]
            for path in [_middlemost(paths)] if crowded and paths else paths:
                if len(set(path)) > 1:
                    pen.line(path, colours.text, 2, casing=colours.deep)
                    pen.dot(path[0], 2.5, colours.text, colours.deep)
        elif "path" in values:
            # A piece that is no figure, such as a marker, slides in a straight line.
            colours = side_colours_of(setup, values["side"])
            start, end = values["path"]
            pen.line([start, end], colours.text, 2, casing=colours.deep)
            pen.dot(start, 2.5, colours.text, colours.deep)
        elif event.kind.endswith("fires"):
            colours = side_colours_of(setup, phrasebook.side(event) or "")
            lines = [[(start[0], start[1]), (end[0], end[1])] for start, end in values["lines"]]
            for start, end in [_middlemost(lines)] if crowded and lines else lines:
                pen.line([start, end], colours.hatch, 2, casing=None, dash=(7, 6))
                _draw_arrowhead(pen, start, end, colours)


def draw_fallen(pen: Pen, events: Sequence[Event], names: Names) -> None:
    """Draws a crossed-out base wherever the events lost a figure."""
    for event in events:
        if event.kind != "lost":
            continue
        for name, pose in event.values["at"].items():
            if name in names.position.figures:
                draw_base(pen, names.position, name, Pose(*pose), "lost")
                pen.dot(Pose(*pose).at, 5, EXPOSED, WHITE)
                pen.canvas.icon("cross", pen.pixel(Pose(*pose).at), 8, WHITE)


def _middlemost(paths: Sequence[list[Point]]) -> list[Point]:
    """The path that starts nearest to the middle of all their starts."""
    middle = centre(path[0] for path in paths)
    return min(paths, key=lambda path: math.dist(path[0], middle))


def _draw_arrowhead(pen: Pen, start: Point, end: Point, colours: SideColours) -> None:
    """Draws the arrowhead of a line of fire: short of the target, whose base would hide it."""
    size = pen.canvas.px(8) / pen.viewport.zoom
    if math.dist(start, end) > 5 * size:
        facing = bearing(start, end)
        tip = step(end, facing + 180, 2.5 * size)
        pen.line(
            [step(tip, facing + 150, size), tip, step(tip, facing - 150, size)],
            colours.text,
            3,
            casing=colours.deep,
        )
