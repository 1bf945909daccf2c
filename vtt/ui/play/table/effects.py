"""What is drawn on the table while an event is shown: tracers, losses and dice."""

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, PANEL, SECONDARY, TEXT
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.icons.dice import rolled_die
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_base
from vtt.geometry.points import Pose, between
from vtt.ui.play.playback import AnimatedEvent
from vtt.wording.lines import Line
from vtt.wording.log import log_line
from vtt.wording.names import Names

_TUMBLE_SHARE = 0.3
_LABEL = 16


def draw_effect(pen: Pen, animated: AnimatedEvent, progress: float) -> None:
    values, view = animated.event.values, animated.view
    match animated.event.kind:
        case kind if kind.endswith("fires"):
            # A piece that is no figure, such as a marker, names its side and no unit.
            side = values.get("side") or markings_of(view).side_of(values["unit"])
            ink = side_colours_of(view.setup, side).hatch
            for index, (start, end) in enumerate(values["lines"]):
                head = (2 * progress + index * 0.23) % 1
                pen.line([start, end], ink, 1, casing=None, dash=(3, 6))
                pen.line([between(start, end, max(head - 0.12, 0)), between(start, end, head)], BRASS, 3)
        case "uses" if values["unit"] in view.standing:
            start, target = view.centre(values["unit"]), values.get("target") or ""
            end = values.get("at") or (view.centre(target) if target in view.standing else start)
            tip = between(start, (end[0], end[1]), min(1.4 * progress, 1))
            pen.line([start, tip], BRASS, 2, dash=(3, 6))
            pen.dot(tip, 11, BRASS)
            pen.canvas.icon("special", pen.pixel(tip), 16, INK)
        case "lost":
            for name, pose in values["at"].items():
                draw_base(pen, view, name, Pose(*pose), "lost")


def draw_caption(pen: Pen, animated: AnimatedEvent, progress: float, names: Names) -> None:
    """Draws the event's line of the log, large, with its dice."""
    line = log_line(animated.event, names)
    if line is None or line.recurring:
        return
    canvas, size = pen.canvas, 26 if line.heading else 17
    words = line.text or line.subject
    verdict = " · ".join(throw.verdict for throw in line.throws)
    dice_width = sum(_widths(canvas, line))
    width = max(canvas.width_of(words, size, True), canvas.width_of(verdict, 14), dice_width) + canvas.px(48)
    plate = Rect(0, 0, min(width, pen.frame.w), canvas.px(116 if line.throws else 48))
    plate.midbottom = (pen.frame.centerx, pen.frame.bottom - canvas.px(24))
    if _covers_units(pen, animated, plate):
        plate.top = pen.frame.top + canvas.px(12)
    canvas.plate(plate, PANEL if line.throws else INK, BRASS if line.heading else LINE, corner=10)
    middle = (plate.centerx, plate.top + canvas.px(23))
    canvas.text(words, middle, size, bold=True, anchor="center", width=plate.w - canvas.px(20))
    _draw_dice(pen, animated, line, plate, progress)
    if progress > _TUMBLE_SHARE:
        foot = (plate.centerx, plate.bottom - canvas.px(17))
        canvas.text(verdict, foot, 14, SECONDARY, anchor="center", width=plate.w - canvas.px(20))


def _covers_units(pen: Pen, animated: AnimatedEvent, plate: Rect) -> bool:
    """Whether the caption would be on or near the event's unit or target."""
    teams = [animated.event.values.get(key, "") for key in ("unit", "target")]
    spots = [pen.pixel(animated.view.centre(team)) for team in teams if team in animated.view.standing]
    return any(plate.inflate(pen.canvas.px(80), pen.canvas.px(80)).collidepoint(spot) for spot in spots)


def _widths(canvas: Canvas, line: Line) -> list[int]:
    """The room for each die, with its count."""
    labels = (heap.label for throw in line.throws for heap in throw.heaps)
    return [
        canvas.px(42) + (canvas.width_of(label, _LABEL, True) + canvas.px(8)) * bool(label)
        for label in labels
    ]


def _draw_dice(pen: Pen, animated: AnimatedEvent, line: Line, plate: Rect, progress: float) -> None:
    canvas, tumbling = pen.canvas, progress < _TUMBLE_SHARE
    colours = side_colours_of(animated.view.setup, line.side or "")
    heaps = [(heap, throw.sides) for throw in line.throws for heap in throw.heaps]
    widths = _widths(canvas, line)
    # Dice that do not fit are drawn smaller, never left out.
    squeeze = min((plate.w - canvas.px(20)) / max(sum(widths), 1), 1)
    x, y = plate.centerx - squeeze * sum(widths) / 2, plate.top + canvas.px(62)
    for index, ((face, tells, label, discarded), sides) in enumerate(heaps):
        shown = (face + index + 3 * int(progress * 20) + 1) % sides + 1 if tumbling else face
        coloured = sides == 6 if tumbling else tells
        size, struck = max(canvas.px(38 * squeeze), 8), discarded and not tumbling
        sprite = rolled_die(shown, sides, size, colours if coloured else None, discarded=struck)
        die = canvas.put(sprite, (x + canvas.px(21) * squeeze, y))
        if label and not tumbling:
            at = (die.right + canvas.px(2), y)
            canvas.text(label, at, _LABEL * squeeze, TEXT if tells else SECONDARY, bold=tells)
        x += widths[index] * squeeze
