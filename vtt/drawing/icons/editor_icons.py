"""Interface icons for the table editor."""

from vtt.drawing.canvas.shapes import arc, box, disc, polygon, rim, stroke, turned, union
from vtt.drawing.icons.strokes import Drawings, line

# fmt: off

EDITOR_ICONS: Drawings = {
    "pointer": lambda: union(
        polygon((-6.4, -11), (8.4, 2.6), (0, 3), (-6.4, 8.6)), stroke(3.2, (-0.6, 1.6), (3.4, 9.8))),
    "pencil": lambda: turned(union(
        box(-3, -8, 3, 7), box(-3, -13.4, 3, -9.4, 1), polygon((-3, 8.2), (3, 8.2), (0, 14.4))), 45),
    "cottage": lambda: union(
        polygon((0, -11), (11.6, -0.4), (-11.6, -0.4)), box(-8, -1, 8, 10.4), box(4.6, -9.6, 7.6, -3),
        ) - box(-2.4, 3, 2.4, 11),
    "photo": lambda: union(
        rim(box(-11.4, -9.4, 11.4, 9.4, 2.4), 2), disc(5, -3.4, 2.2),
        polygon((-10, 8), (-3.6, -2), (1.4, 4.6), (4.4, 2), (10, 8))),
    "tabletop": lambda: union(
        polygon((-7.4, -7.4), (7.4, -7.4), (11.6, 1.6), (-11.6, 1.6)),
        line((-9, 2), (-9, 9)), line((9, 2), (9, 9))),
    "bin": lambda: union(
        line((-9, -7), (9, -7)), line((-3, -10), (3, -10)),
        polygon((-7.4, -4), (7.4, -4), (6, 11), (-6, 11))
        - union(*(stroke(1.7, (x, -0.6), (x, 7.6)) for x in (-2.5, 2.5)))),
    "duplicate": lambda: union(
        box(-3.6, -3.6, 10.6, 10.6, 2), rim(box(-10.6, -10.6, 4, 4, 2), 2.1) - box(-5.4, -5.4, 9, 9)),
    "chance": lambda: box(-10, -10, 10, 10, 3.4) - union(
        *(disc(x, y, 1.9) for x, y in ((-5, -5), (5, -5), (0, 0), (-5, 5), (5, 5)))),
    "magnet": lambda: stroke(5, (-6.6, -14), *arc((0, 1.6), 6.6, 180, 0), (6.6, -14))
        - union(box(-12, -20, 12, -10.4), box(-12, -6, 12, -4.4)),
}

# fmt: on
