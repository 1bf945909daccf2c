"""Interface icons for special rules, and for what they leave on the table."""

from vtt.drawing.canvas.shapes import arc, around, box, disc, polygon, rim, star, stroke, union
from vtt.drawing.icons.strokes import Drawings, arrow, line, ring

# fmt: off
RULE_ICONS: Drawings = {
    "special": lambda: union(star(4, 12, 4.2), disc(8.4, -8.4, 2.2), disc(-8.4, 8.4, 1.6)),
    "aura": lambda: union(disc(0, 0, 4.6), around(stroke(2.2, *arc((0, 0), 10, -26, 26)))),
    "threat": lambda: union(disc(0, 0, 2.6), *(disc(0, 0, r) - disc(0, 0, r - 1.8) for r in (7, 11.4))),
    "follow": lambda: union(box(-11, -6, 4.6, 6, 2), polygon((4, 0), (11.4, -6), (11.4, 6))),
    "sheet": lambda: box(-8, -10, 8, 10, 1.6) - union(*(box(-5, y - 1, 5, y + 1) for y in (-5, 0, 5))),
    "token": lambda: disc(0, 0, 11) - ring(7.6),
    "counter": lambda: union(*(box(-9.6, y - 2.5, 9.6, y + 2.5, 2.4) for y in (-7.2, 0, 7.2))),
    "template": lambda: union(ring(9.4), around(line((0, -11), (0, -5))), disc(0, 0, 1.8)),
    "smoke": lambda: union(
        disc(-6, 2.6, 5.4), disc(-0.6, -2.6, 6.4), disc(6.2, 2.8, 5.2), box(-6, 1, 6, 8)),
    "reroll": lambda: union(
        rim(box(-4.6, -4, 4.6, 5.2, 2), 1.8), disc(0, 0.6, 1.4),
        arrow(*arc((0, 0.6), 10, 20, 290), head=5)),
}
# fmt: on
