"""The outline of every icon, in a square that runs from -12 to 12."""

from functools import cache, partial

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import arc, around, box, disc, polygon, rim, star, stroke, turned, union
from vtt.drawing.icons.editor_icons import EDITOR_ICONS
from vtt.drawing.icons.emblems import EMBLEMS
from vtt.drawing.icons.future_vehicles import HULLS, silhouette
from vtt.drawing.icons.order_icons import ORDER_ICONS
from vtt.drawing.icons.rule_icons import RULE_ICONS
from vtt.drawing.icons.strokes import SPAN, Drawings, arrow, line, ring
from vtt.geometry.points import step

# fmt: off


def _struck(shape: BaseGeometry) -> BaseGeometry:
    """The shape, struck through with a slanting line."""
    ends = ((-8.5, 9.0), (8.5, -9.0))
    return union(shape - stroke(5.4, *ends), line(*ends))


def _rifle() -> BaseGeometry:
    return turned(union(
        polygon((-14, -1), (-8, -1), (-6.5, -2), (7.5, -2), (7.5, 0.7), (-4, 1.5), (-6.5, 1.5), (-13.6, 4)),
        box(6, -1.8, 14.5, -0.1), box(12.2, -3.1, 13.4, -1), box(-2.4, 0, 0.8, 3.6, 0.5),
        box(-4.6, -3.3, -2.8, -1),
    ), -45)


def _smg() -> BaseGeometry:
    return turned(union(
        box(-6, -4.6, 6.5, -0.6, 0.8), box(6, -3.6, 12, -1.7), box(9.8, -5.2, 11.2, -3),
        box(1.6, -1, 4.4, 8.5), polygon((-5, -1), (-1.8, -1), (-3, 5), (-6.2, 5)),
        stroke(1.7, (-6, -3), (-11.4, -3), (-11.4, 1.6)),
    ), -18)


def _machine_gun() -> BaseGeometry:
    return union(
        polygon((-12, -3), (-7, -2.2), (-7, 0.6), (-12, 2.6)), box(-7.5, -3.4, 3, 1, 0.6),
        box(2, -2.8, 9, 0), box(8, -2.3, 12, -0.6), polygon((-2.6, -3), (-1.6, -7.4), (1.8, -7), (0.8, -3)),
        polygon((-5.4, 0), (-2.4, 0), (-3.6, 5.4), (-6.4, 5.4)),
        stroke(1.6, (3, 6.4), (6.2, -1), (9.4, 6.4)),
    )


def _sergeant() -> BaseGeometry:
    chevron = polygon((0, -9.5), (8.5, -2.5), (8.5, 2.1), (0, -4.9), (-8.5, 2.1), (-8.5, -2.5))
    return union(chevron, affinity.translate(chevron, 0, 7))


def _anti_tank() -> BaseGeometry:
    return turned(union(
        box(-11, -2.6, 5, 0.6), polygon((-13, -4), (-9, -2.6), (-9, 0.6), (-13, 2)),
        polygon((3, -2.4), (6, -4.8), (8.4, -4.8), (14, -1), (8.4, 2.8), (6, 2.8), (3, 0.4)),
        box(-1.6, 0, 0.9, 5.4), box(-6.4, 0, -4.2, 4.2), box(-3, -5.2, -1.2, -2),
    ), -35)


def _tank() -> BaseGeometry:
    wheels = union(*(disc(x, 4.4, 1.4) for x in (-7.4, -2.8, 1.8, 6.4)))
    return union(
        box(-11.5, 1.2, 10.5, 7.6, 3.1) - wheels, polygon((-10.5, 0.3), (-9, -2), (6, -2), (9.5, 0.3)),
        box(-6, -7, 3, -1, 1.8), box(2, -5.8, 12, -4),
    )


def _truck() -> BaseGeometry:
    cab = polygon((3.4, -4.6), (8, -4.6), (11.5, 0), (11.5, 4.6), (3.4, 4.6))
    body = union(box(-11.5, -7.4, 2.2, 2, 1.4), box(-11.5, 1, 4, 4.6), cab)
    wheels = union(disc(-6, 5.2, 2.8), disc(6.6, 5.2, 2.8))
    return union(body - wheels.buffer(1) - polygon((5, -3.1), (7.3, -3.1), (9.4, -0.3), (5, -0.3)), wheels)


def _half_track() -> BaseGeometry:
    body = polygon((-11.5, -5), (2, -5), (4.6, -1.6), (11.5, -0.6), (11.5, 3.6), (-11.5, 3.6))
    running = union(box(-11.5, 2.4, 2.6, 8.2, 2.9), disc(8, 5.3, 2.9))
    wheels = union(*(disc(x, 5.3, 1.2) for x in (-8.4, -4.4, -0.4)))
    return union(body - running.buffer(0.9), running - wheels, stroke(1.5, (-1, -5), (-1, -7.6), (6, -7.6)))


def _mortar() -> BaseGeometry:
    return union(
        stroke(4.2, (-6, 7), (5, -8)), box(-11.5, 7.6, -0.6, 10.4, 0.8), stroke(1.8, (2, -3), (8, 9.6)),
        stroke(1.8, (5.4, 9.6), (10.6, 9.6)),
    )


def _sniper() -> BaseGeometry:
    return union(rim(disc(0, 0, 10), 2), around(stroke(2, (0, -3.4), (0, -11))))


def _eye() -> BaseGeometry:
    return union(rim(disc(0, 5.6, 13.2) & disc(0, -5.6, 13.2), 2), disc(0, 0, 3.4))


def _leaf() -> BaseGeometry:
    blade = (disc(2, 6.2, 12.6) & disc(2, -6.2, 12.6)) - stroke(1.3, (-9, 0), (6, 0))
    return turned(union(blade, stroke(1.9, (-12.5, 0), (-7, 0))), -45)


def _assault() -> BaseGeometry:
    blade = polygon((-1.4, 5), (-1.4, -10.5), (0, -14), (1.4, -10.5), (1.4, 5))
    return around(union(blade, stroke(2, (-3.6, 6), (3.6, 6)), line((0, 6), (0, 12))), (-45, 45))


def _flag() -> BaseGeometry:
    return union(line((-6.5, -10), (-6.5, 10)),
                  polygon((-6.5, -10), (10, -10), (5.6, -4.4), (10, 1.2), (-6.5, 1.2)))


def _megaphone() -> BaseGeometry:
    return union(
        polygon((-11, -3), (-6, -3), (4, -9), (4, 8), (-6, 2.6), (-11, 2.6)), stroke(3, (-6.4, 2), (-5, 8.6)),
        *(stroke(1.9, step((2, -0.5), angle, 6), step((2, -0.5), angle, 9.2)) for angle in (-38, 0, 38)),
    )


def _ruler() -> BaseGeometry:
    ticks = (box(x - 0.7, -5, x + 0.7, -0.8 + 2 * (i % 2)) for i, x in enumerate((-8, -4, 0, 4, 8)))
    return turned(box(-12, -4.2, 12, 4.2, 1.2) - union(*ticks), -45)


def _lens(*marks: BaseGeometry) -> BaseGeometry:
    """A magnifying glass with a minus sign, and any more `marks`."""
    handle = stroke(3.2, (4.4, 4.4), (9.6, 9.6))
    return union(ring(8.8, -2.4, -2.4), handle, stroke(1.9, (-5.8, -2.4), (1, -2.4)), *marks)


def _binoculars() -> BaseGeometry:
    half = union(polygon((1.6, -8.5), (6.4, -8.5), (11, 2.6), (1.6, 3)), disc(6.3, 4, 5)) - disc(6.3, 4, 2.9)
    return union(half, affinity.scale(half, -1, 1, origin=(0, 0)), box(-2, -4, 2, 0))


def _downcast() -> BaseGeometry:
    return disc(0, 0, 11) - union(
        disc(-4, -3.2, 1.9), disc(4, -3.2, 1.9), stroke(2.1, *arc((0, 8.6), 6, 218, 322)))


def _runner() -> BaseGeometry:
    return union(
        disc(-4.4, -8.6, 2.8), stroke(3.8, (-1.8, -3.6), (1.4, 2.4)),
        stroke(2.3, (-9.4, -2.6), (-5.6, 0), (-2, -4), (3.6, -5.4), (6.8, -2)),
        stroke(2.7, (-3.4, 10.4), (-3.8, 5), (1.4, 2.4), (4, 7), (9.6, 7.4)),
    )


def _help() -> BaseGeometry:
    hook = stroke(3, *arc((0, -4.6), 5.2, 190, 410), (0, 1.8), (0, 3.4))
    return union(hook, disc(0, 9.2, 2))


_DRAWINGS: Drawings = {
    "whistle": lambda: union(
        disc(-3.5, 3.5, 7.5), box(-3.5, -4, 12, 1.2), line((-7, -8), (-8.5, -10.5)),
        line((-1, -8), (-1, -11)),
    ) - disc(-3.5, 3.5, 2.8),
    "rifle": _rifle,
    "smg": _smg,
    "machine-gun": _machine_gun,
    "sergeant": _sergeant,
    "leader": lambda: star(5, 11, 4.5),
    "anti-tank": _anti_tank,
    "tank": _tank,
    "half-track": _half_track,
    "truck": _truck,
    "mortar": _mortar,
    "sniper": _sniper,
    "exit": lambda: union(line((2, -10), (-9, -10), (-9, 10), (2, 10)), arrow((-3, 0), (5, 0), head=6.6)),
    "wind": lambda: union(
        line((-10.5, -3), (3, -3), *arc((3, -6.6), 3.6, 90, -160)),
        line((-10.5, 2), (6.6, 2), *arc((6.6, 5.6), 3.6, -90, 160)), line((-10.5, 7), (-2, 7))),
    "move": lambda: union(disc(-8.4, 8.2, 2.8), arrow((-8.4, 8.2), (-4, -1), (1.6, 3), (7, -5), head=6.4)),
    "door": lambda: union(
        line((-6, 10), (-6, -10), (6, -10), (6, 10)), line((-10, 10), (10, 10)), disc(2, 0.8, 1.5)),
    "climb": lambda: union(
        arrow((-8, 5), *arc((-0.5, -2), 7.5, 180, 360), (7, -0.4)), box(-3.4, 2, 2, 10),
        line((-10.5, 10), (10.5, 10))),
    "assault": _assault,
    "shoot": lambda: union(ring(8.8), around(line((0, -5.6), (0, -10.8))), disc(0, 0, 1.9)),
    "spot": _eye,
    "hide": _leaf,
    "rally": lambda: union(disc(0, 0, 2.6), turned(around(arrow((0, -13), (0, -9), head=5)), 45)),
    "command": _megaphone,
    "end": lambda: union(polygon((-8.5, -9), (4, 0), (-8.5, 9)), box(5.4, -9, 8.8, 9, 0.6)),
    "undo": lambda: arrow((-5, 8.4), *arc((3, 2), 6.4, 90, -90), (-4, -4.4), head=6.8),
    "redo": lambda: arrow((5, 8.4), *arc((-3, 2), 6.4, 90, 270), (4, -4.4), head=6.8),
    "save": lambda: union(
        arrow((0, -10), (0, -1.5), head=6), line((-9.5, 3), (-9.5, 9.5), (9.5, 9.5), (9.5, 3))),
    "folder": lambda: rim(polygon((-11, -9), (-3, -9), (0, -5.5), (11, -5.5), (11, 9), (-11, 9)), 2),
    "history": lambda: union(ring(9.6), line((0, -5.4), (0, 0.4), (4.2, 3))),
    "book": lambda: union(*(
        polygon((way, -6.5), (11 * way, -9), (11 * way, 7), (way, 9.5)) for way in (-1, 1))),
    "sliders": lambda: union(*(
        union(line((-10, y), (10, y)), disc(x, y, 3)) for x, y in ((-4, -7.5), (5, 0), (-1, 7.5)))),
    "ruler": _ruler,
    "sight": lambda: union(
        disc(-8, 8, 3.2), ring(5.6, 5.8, -5.8), disc(5.8, -5.8, 1.5),
        line((-3.6, 3.6), (-0.6, 0.6))),
    "peek": _binoculars,
    "fit": lambda: around(line((-9.5, -4), (-9.5, -9.5), (-4, -9.5))),
    "zoom-in": lambda: _lens(stroke(1.9, (-2.4, -5.8), (-2.4, 1))),
    "zoom-out": _lens,
    "menu": lambda: union(*(line((-9, y), (9, y)) for y in (-7, 0, 7))),
    "check": lambda: stroke(3.6, (-8.4, 0.6), (-2.8, 6.4), (8.6, -6.6)),
    "cross": lambda: around(stroke(3.4, (-7, -7), (7, 7)), (0, 90)),
    "flag": _flag,
    "pinned": lambda: union(
        box(-2, -10.5, 2, -2), polygon((-7.4, -3), (7.4, -3), (0, 5)), box(-10, 6.8, 10, 10.2, 0.8)),
    "demoralised": _downcast,
    "routed": _runner,
    "deploy": lambda: union(
        union(disc(0, -4.4, 6.8), polygon((-5.6, -0.6), (5.6, -0.6), (0, 7.6))) - disc(0, -4.4, 2.7),
        line((-7, 5.4), (-10, 10.4), (10, 10.4), (7, 5.4))),
    "turn": lambda: arrow(*arc((0, 0.6), 8.4, 25, 305), head=6.2),
    "wheel-left": lambda: union(disc(0, 2.5, 4.4), arrow(*arc((0, 2.5), 9.6, -5, -150), head=5.6)),
    "wheel-right": lambda: union(disc(0, 2.5, 4.4), arrow(*arc((0, 2.5), 9.6, 185, 330), head=5.6)),
    "skip": lambda: union(*(stroke(3, (x, -7.6), (x + 7.4, 0), (x, 7.6)) for x in (-8.4, 1.2))),
    "left": lambda: stroke(3.2, (3.6, -8.4), (-4.6, 0), (3.6, 8.4)),
    "right": lambda: stroke(3.2, (-3.6, -8.4), (4.6, 0), (-3.6, 8.4)),
    "help": _help,
    "curtain": lambda: _struck(_eye()),
    "card": lambda: union(rim(box(-8, -11, 8, 11, 2.6), 2), polygon((0, -5), (3.6, 0), (0, 5), (-3.6, 0))),
    **ORDER_ICONS,
    **EDITOR_ICONS,
    **RULE_ICONS,
    **EMBLEMS,
    **{name: partial(silhouette, name, SPAN) for name in HULLS},
}

# fmt: on

NAMES = tuple(_DRAWINGS)


@cache
def pictogram(name: str) -> BaseGeometry:
    """The shape of the icon of that name."""
    return _DRAWINGS[name]()
