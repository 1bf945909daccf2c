"""A planned journey on the table: each figure's way, and a numbered tick for each PA."""

from vtt.analysis.action_points.journeys import Journey
from vtt.analysis.runs import Run
from vtt.drawing.overlays import draw_tick
from vtt.drawing.palette import BRASS, EXPOSED, WHITE, Livery
from vtt.drawing.pen import DOTTED, Pen
from vtt.geometry.points import Point, centre
from vtt.ui.play.paths import draw_trails, middle_path


def draw_journey(pen: Pen, journey: Journey, livery: Livery, pa: int) -> None:
    """The bold line is that of the dearest figure, which sets the price. Beyond `pa` it is dashed red."""
    for stage in journey.stages:
        draw_trails(pen, stage.tracks.values(), livery)
        track = stage.dearest
        if stage.gate:
            pen.line(middle_path(list(stage.tracks.values()), 0, 1), BRASS, 4, dash=DOTTED)
        else:
            affordable = 1 if stage.cost <= pa else max(pa, 0) / max(track.cost, 1e-9)
            pen.line(track.points(0, affordable), WHITE, 4, casing=livery.deep, keep_clear=True)
            if affordable < 1:
                pen.line(track.points(affordable, 1), EXPOSED, 3, casing=WHITE, dash=(6, 9), keep_clear=True)
        pa -= stage.cost


def draw_ticks(pen: Pen, journey: Journey, livery: Livery, pa: int, run: Run) -> None:
    """Where each PA ends. Of ticks that would overlap, the later is shown."""
    spent, ticks = 0, list[tuple[Point, int]]()
    for stage in journey.stages:
        track = stage.dearest
        if stage.gate:
            way = middle_path(list(stage.tracks.values()), 0, 1)
            ticks.append((stage.gate.nearest(centre(way)), spent + stage.cost))
        elif track.length:
            shares = [leg / track.cost for leg in range(1, stage.cost)]
            # The last stands short of the ghost, so as not to hide it.
            last = max(1 - pen.canvas.px(24) / pen.viewport.zoom / track.length, *shares, 0.5)
            ticks += [(track.at(share).at, spent + leg) for leg, share in enumerate([*shares, last], 1)]
        spent += stage.cost
    exposed = {bound.number for bound in run.bounds if bound.watchers}
    for index, (at, number) in enumerate(ticks):
        if not any(pen.near(at, later, 14) for later, _ in ticks[index + 1 : index + 2]):
            draw_tick(
                pen, at, str(number), livery.deep if number <= pa else EXPOSED, exposed=number in exposed
            )
