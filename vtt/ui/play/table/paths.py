"""Drawing the paths of moving figures and teams."""

from collections.abc import Mapping, Sequence

from vtt.analysis.routes.parties import CentreLine
from vtt.drawing.canvas.palette import WHITE, SideColours
from vtt.drawing.table.pen import Pen
from vtt.engine.position import Position
from vtt.geometry.points import Point, centre
from vtt.geometry.tracks import Track


def middle_path(tracks: Sequence[Track], start: float, end: float) -> list[Point]:
    """The path of the middle of a team, between two shares of its move."""
    shares = sorted(
        {start, end, *(share for track in tracks for share in track.shares if start < share < end)}
    )
    return [centre(track.at(share).at for track in tracks) for share in [*shares, end]]


def draw_trails(pen: Pen, tracks: Mapping[str, Track], course: CentreLine, colours: SideColours) -> None:
    """Draws each figure's path: faint, unless it leaves its team's `course`."""
    for name, track in tracks.items():
        if name in course.strays:
            pen.line(track.points(0, 1), WHITE, 2, casing=colours.deep, keep_clear=True)
        elif track.length:
            pen.line(track.points(0, 1), colours.hatch, 1, casing=None, dash=(3, 4))


def draw_ways(pen: Pen, view: Position, tracks: Mapping[str, Track], colours: SideColours) -> None:
    """Draws each figure's trail, and one bold line for each team that moves."""
    for team in dict.fromkeys(view.figures[name].team for name, track in tracks.items() if track.length):
        own = {name: track for name, track in tracks.items() if view.figures[name].team == team}
        course = CentreLine(view, own)
        draw_trails(pen, own, course, colours)
        pen.line(course.middle.points(0, 1), WHITE, 4, casing=colours.deep, keep_clear=True)
