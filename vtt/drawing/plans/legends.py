"""The legend of a plan's map, and its scale."""

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import EXPOSED, WHITE, Colour, mixed, rgb
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.plans import danger
from vtt.drawing.plans.plan_map import PlanMap
from vtt.drawing.table.fields import CROSSFIRE, PALE, PALE_OPACITY, SINGLE, VANTAGE, OverlayStyle
from vtt.drawing.table.pen import hatch_period
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.tints import hatching
from vtt.engine.setup import Setup
from vtt.wording.language import _
from vtt.wording.numbers import decimal, percents, shown_unit, stated_length

_GROUNDS = {"countryside": rgb("#77884F"), "city": rgb("#74736E")}
_SCALE_WIDTH = 130


def draw_legend(canvas: Canvas, row: Rect, plan_map: PlanMap, zoom: float) -> None:
    """Draws a map's key and its scale bar in `row`.

    `zoom` is that of the map, in pixels to a unit of length.
    """
    scale = row.move_to(width=canvas.px(_SCALE_WIDTH)).move_to(right=row.right)
    _draw_scale(canvas, scale, plan_map.position.setup, zoom)
    room = row.move_to(width=row.w - scale.w - canvas.px(16))
    ground = mixed(_GROUNDS[plan_map.position.setup.table.theme], PALE, PALE_OPACITY)
    if plan_map.run:
        lines = room.move_to(width=canvas.px(126)).move_to(right=room.right)
        _draw_lines(canvas, lines, plan_map)
        room.w -= lines.w
    if isinstance(plan_map.field, danger.DangerField):
        _draw_shades(canvas, room, ground, plan_map.field.target)
        return
    area = plan_map.position.setup.table.shape.area
    single, crossed = (part.area / area for part in plan_map.coverage)
    entries: list[tuple[OverlayStyle | None, str, float]] = [
        (None, _("Dead ground"), 1 - single - crossed),
        (SINGLE, _("One watcher"), single),
        (CROSSFIRE, _("Crossfire"), crossed),
    ]
    if plan_map.kind == "reverse":
        entries = [
            (None, _("No shot from here"), 1 - single),
            (VANTAGE, _("It can be shot from here"), single),
        ]
    width = min(room.w // len(entries), canvas.px(560 / len(entries)))
    shares = percents([share for *_rest, share in entries])
    for index, (style, name, _share) in enumerate(entries):
        swatch = Rect(room.left + width * index, 0, canvas.px(36), canvas.px(32)).move_to(centery=row.centery)
        _draw_swatch(canvas, swatch, ground, style)
        x = swatch.right + canvas.px(8)
        words = width - swatch.w - canvas.px(16)
        canvas.text(name, (x, row.centery - canvas.px(9)), 14, bold=True, width=words)
        part = _("{share} of ground", share=shares[index])
        canvas.text(part, (x, row.centery + canvas.px(10)), 12, canvas.soft, width=words)


def _draw_swatch(canvas: Canvas, rect: Rect, ground: Colour, style: OverlayStyle | None) -> None:
    canvas.surface.fill(ground, rect)
    if style and style.hatch:
        tile = hatching(style.colour, style.opacity, style.hatch, hatch_period(canvas), style.crossed)
        canvas.surface.blit(tile, rect, Rect((0, 0), rect.size))


def _draw_shades(canvas: Canvas, room: Rect, ground: Colour, target: str) -> None:
    """Draws the key to the danger map's shades."""
    words = _("Expected losses of {team}, if every watcher fires once", team=target)
    canvas.text(words, (room.left, room.centery - canvas.px(19)), 13, bold=True, width=room.w - canvas.px(8))
    shades = [ground, *(mixed(ground, shade, danger.OPACITY) for shade in danger.SHADES)]
    width = min(room.w // len(shades), canvas.px(58))
    for index, shade in enumerate(shades):
        canvas.surface.fill(
            shade, Rect(room.left + width * index, room.centery - canvas.px(6), width, canvas.px(16))
        )
    stripes = hatching(danger.HATCH_INK, 0, danger.HATCH_INK, hatch_period(canvas), False)
    for index in range(1, len(shades)):
        canvas.surface.blit(
            stripes, (room.left + width * index, room.centery - canvas.px(6)), (0, 0, width, canvas.px(16))
        )
    for index, step in enumerate((0, *danger.STEPS), 1):
        at = (room.left + width * index, room.centery + canvas.px(20))
        canvas.text(decimal(step, "0.##"), at, 12, canvas.soft, anchor="center")


def _draw_lines(canvas: Canvas, room: Rect, plan_map: PlanMap) -> None:
    """Draws the key to a route's two kinds of line."""
    setup = plan_map.position.setup
    unseen = side_colours_of(setup, setup.opponent(plan_map.side)).base
    for way, ink, thick, name in ((-1, unseen, 7, _("No shot")), (1, EXPOSED, 12, _("Exposed"))):
        line = Rect(room.left, 0, canvas.px(40), canvas.px(thick)).move_to(
            centery=room.centery + way * canvas.px(11)
        )
        canvas.plate(line, ink, WHITE, corner=3)
        if ink == EXPOSED:
            for step in (-1, 0, 1):
                canvas.icon("right", (line.centerx + step * canvas.px(11), line.centery), 9, WHITE)
        canvas.text(
            name, (line.right + canvas.px(8), line.centery), 13, width=room.w - line.w - canvas.px(10)
        )


def _draw_scale(canvas: Canvas, room: Rect, setup: Setup, zoom: float) -> None:
    """Draws a scale bar, of the longest round length that fits."""
    lengths = (
        digit * 10.0**power / shown_unit(setup.table.unit)[1]
        for power in range(3, -3, -1)
        for digit in (4, 2, 1)
    )
    length = next((length for length in lengths if length * zoom <= room.w), 0.01)
    bar = Rect(0, room.centery + canvas.px(3), round(length * zoom), canvas.px(9)).move_to(right=room.right)
    for part in range(4):
        canvas.surface.fill(
            canvas.ground if part % 2 else canvas.ink,
            Rect(bar.left + bar.w * part // 4, bar.top, bar.w // 4 + 1, bar.h).clip(bar),
        )
    pygame.draw.rect(canvas.surface, canvas.ink, bar, 1)
    y = bar.top - canvas.px(11)
    canvas.text("0", (bar.left, y), 12)
    canvas.text(stated_length(setup, length), (bar.right, y), 12, anchor="midright")
