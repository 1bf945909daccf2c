"""A planned journey on the table: each figure's way, and a numbered tick for each PA."""

from collections.abc import Sequence

from vtt.analysis.journeys import Journey
from vtt.drawing.overlays import draw_tick
from vtt.drawing.palette import BRASS, EXPOSED, WHITE, Livery
from vtt.drawing.pen import DOTTED, Pen
from vtt.geometry.points import Point, centre
from vtt.geometry.tracks import Track


def middle_path(tracks: Sequence[Track], start: float, end: float) -> list[Point]:
    """The way of the middle of a team."""
    shares = sorted(
        {start, end, *(share for track in tracks for share in track.shares if start < share < end)}
    )
    return [centre(track.at(share).at for track in tracks) for share in [*shares, end]]


def draw_journey(pen: Pen, journey: Journey, livery: Livery, pa: int) -> None:
    """The bold line is that of the dearest figure, which sets the price. Beyond `pa` it is dashed red."""
    spent, ticks = 0, []
    for stage in journey.stages:
        for track in stage.tracks.values():
            if track.length:
                pen.line(track.points(0, 1), livery.hatch, 1, casing=None, dash=(3, 4))
        track = stage.dearest
        if stage.gate:
            way = middle_path(list(stage.tracks.values()), 0, 1)
            pen.line(way, BRASS, 4, dash=DOTTED)
            ticks.append((stage.gate.nearest(centre(way)), spent + stage.cost))
        else:
            affordable = 1 if spent + stage.cost <= pa else max(pa - spent, 0) / max(track.cost, 1e-9)
            pen.line(track.points(0, affordable), WHITE, 4, casing=livery.deep, keep_clear=True)
            if affordable < 1:
                pen.line(track.points(affordable, 1), EXPOSED, 3, casing=WHITE, dash=(6, 9), keep_clear=True)
            shares = [leg / track.cost for leg in range(1, min(stage.cost, 30))]
            # The last tick stands short of the ghost, which would hide it.
            last = max(1 - pen.canvas.px(30) / pen.viewport.zoom / max(track.length, 1e-9), *shares, 0.5)
            ticks += [(track.at(share).at, spent + leg) for leg, share in enumerate([*shares, last], 1)]
        spent += stage.cost
    for at, number in ticks:
        draw_tick(pen, at, str(number), livery.deep if number <= pa else EXPOSED)
