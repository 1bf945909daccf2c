"""The ways that figures take."""

from collections.abc import Iterable, Sequence

from vtt.drawing.palette import Livery
from vtt.drawing.pen import Pen
from vtt.geometry.points import Point, centre
from vtt.geometry.tracks import Track


def middle_path(tracks: Sequence[Track], start: float, end: float) -> list[Point]:
    """The way of the middle of a team."""
    shares = sorted(
        {start, end, *(share for track in tracks for share in track.shares if start < share < end)}
    )
    return [centre(track.at(share).at for track in tracks) for share in [*shares, end]]


def draw_trails(pen: Pen, tracks: Iterable[Track], livery: Livery) -> None:
    for track in tracks:
        if track.length:
            pen.line(track.points(0, 1), livery.hatch, 1, casing=None, dash=(3, 4))
