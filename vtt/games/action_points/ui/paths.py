"""A planned journey on the table: each figure's way, and one bold line for the team."""

from vtt.analysis.routes.parties import centre_line_of
from vtt.drawing.canvas.palette import BRASS, EXPOSED, WHITE, SideColours
from vtt.drawing.table.pen import DOTTED, Pen
from vtt.engine.position import Position
from vtt.games.action_points.analysis.journeys import Journey
from vtt.ui.play.table.paths import draw_trails


def draw_journey(pen: Pen, view: Position, journey: Journey, colours: SideColours, pa: int) -> None:
    """Draws each stage of a journey. The part that `pa` cannot pay for is dashed red."""
    for stage in journey.stages:
        course = centre_line_of(view, stage.tracks, walked=not stage.gate)
        draw_trails(pen, stage.tracks, course, colours)
        track = course.middle
        if stage.gate:
            pen.line(track.points(0, 1), BRASS, 4, dash=DOTTED)
        else:
            affordable = 1 if stage.cost <= pa else max(pa, 0) / max(track.cost, 1e-9)
            pen.line(track.points(0, affordable), WHITE, 4, casing=colours.deep, keep_clear=True)
            if affordable < 1:
                pen.line(track.points(affordable, 1), EXPOSED, 3, casing=WHITE, dash=(6, 9), keep_clear=True)
        pa -= stage.cost
