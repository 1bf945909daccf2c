"""A window that paints little, and notes where each word and control falls."""

from contextlib import contextmanager
from typing import NamedTuple

import pytest
from pygame import Rect, Surface

from vtt.drawing.terrain import TerrainPainter
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.text_fields import TextFields


@contextmanager
def unpainted(*, fields=True):
    """Terrain and text fields are most of what a frame costs."""

    def outline(_fields, gui, rects, now):
        for rect in rects if isinstance(gui, Tape) else ():
            gui.note("control", "text field", rect)

    def bare(*_arguments, between=None, **_options):
        if between:
            between()
        return True

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TerrainPainter, "draw", bare)
        if fields:
            patch.setattr(TextFields, "draw", outline)
        yield


class Mark(NamedTuple):
    """`rect` is where it would be, and `clip` is what it was kept within."""

    kind: str
    name: str
    rect: Rect
    clip: Rect

    @property
    def seen(self):
        return self.rect.clip(self.clip)


class Frame:
    """It stands in for the system's window, which is slow to resize."""

    def __init__(self, canvas, size):
        self.size, self._surface = size, canvas.subsurface((0, 0), size)

    def get_surface(self):
        return self._surface

    def flip(self):
        pass


class Tape(Gui):
    def begin(self, surface, scale):
        super().begin(surface, scale)
        self.marks, self.pages = [], []

    def note(self, kind, name, rect):
        self.marks.append(Mark(kind, name, Rect(rect), self.surface.get_clip()))

    def veil(self):
        self.marks.clear()
        super().veil()

    def add(self, spot):
        if spot.scrolls:
            self.pages.append(spot.rect.clip(self.surface.get_clip()))
        elif spot.rect and spot.id and (spot.click or spot.hold):
            self.note("control", spot.id, spot.rect)
        elif spot.rect and not spot.id:
            self.note("block", "", spot.rect)
        return super().add(spot)

    def text(self, text, *place, **style):
        rect = super().text(text, *place, **style)
        if text.strip():
            # A line is much taller than its letters.
            self.note("text", text, rect.inflate(-2, -rect.h * 0.45))
        return rect

    def put(self, sprite, at, anchor="center"):
        return sprite.get_rect(**{anchor: (round(at[0]), round(at[1]))})

    def icon(self, name, at, size, colour):
        return self.put(Surface((self.px(size), self.px(size))), at)

    def badge(self, colours, at, size=14, glyph=None):
        return self.icon("", at, size, None)

    def plate(self, rect, *colours, **shape):
        self.note("plate", "", rect)

    def shade(self, rect, colour, opacity):
        pass

    def faults(self, table=None):
        """What is drawn on the `table`, which is a rectangle, may be anywhere."""
        window = self.surface.get_rect()
        marks = [
            mark
            for mark in self.marks
            if mark.seen or mark.clip == window
            if not (table and mark.clip != window and mark.clip.contains(table))
        ]
        yield from (f"“{text}” is elided" for text in self.elided)
        controls = [mark.rect for mark in marks if mark.kind == "control"]
        for mark in marks:
            room = mark.clip.inflate(2, 2)
            if any(page.contains(mark.clip) for page in self.pages):
                room.inflate_ip(0, 10 * window.h)
            # A long text runs on inside the box that it is typed in.
            boxed = any(box.contains(mark.clip) for box in controls)
            if mark.name and not (room.contains(mark.rect) or boxed):
                yield f"{mark.kind} “{mark.name}” is cut off"
        seen = [mark.seen if mark.name else Rect() for mark in marks]
        for last, over in enumerate(marks):
            for first in seen[last].collidelistall(seen[:last]):
                under, shared = marks[first], seen[first].clip(seen[last])
                if min(shared.size) > self.px(2) and not _belong_together(under, over):
                    covers = ("block", "plate") if under.kind == over.kind == "text" else ("block",)
                    if not any(m.kind in covers and m.seen.contains(shared) for m in marks[first:last]):
                        yield f"{under.kind} “{under.name}” and {over.kind} “{over.name}” overlap"


def _belong_together(one, other):
    """A control holds its label, and may hold a smaller control."""
    return any(
        outer.kind == "control" and outer.seen.inflate(2, 2).contains(inner.seen)
        for outer, inner in ((one, other), (other, one))
    )
