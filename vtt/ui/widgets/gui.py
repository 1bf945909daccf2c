"""The window's controls. Drawing one also says where it is and what it does, until the next frame."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface

from vtt.drawing.canvas.palette import BRASS, DISABLED, INK, PAPER, PAPER_LINE, PAPER_NOTE, PAPER_TEXT
from vtt.drawing.canvas.surface import Canvas
from vtt.engine.events import Refusal
from vtt.geometry.points import Point
from vtt.ui.widgets.keys import is_shortcut
from vtt.wording.language import _

Action = Callable[[], object]

_WHEEL_STEP = 48


@dataclass(frozen=True)
class Tip:
    """The text shown by a control under the pointer, with the rule and the refusal behind it, if any."""

    text: str
    rule: str | None = None
    refusal: Refusal | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Hotspot:
    """A rectangle that takes the mouse, and keys, until the next frame.

    `click` is for a press and a release on it; `hold` is told of both; `drag` follows the pointer.
    """

    id: str
    rect: Rect
    click: Action | None = None
    keys: tuple[int, ...] = ()
    tip: Tip | None = None
    hold: Callable[[bool], object] | None = None
    drag: Callable[[Point], object] | None = None
    scrolls: bool = False


@dataclass
class Scroll:
    """How far a list is scrolled, in pixels, and what it was then `showing`."""

    offset: float = 0
    showing: object = None


def _nothing() -> None:
    return


class Gui(Canvas):
    """The canvas of the window, which also sends events to the hotspots that were drawn on it."""

    def __init__(self) -> None:
        super().__init__(Surface((1, 1)), 1)
        self.mouse: Point = (-1, -1)
        self.hotspots: list[Hotspot] = []
        # What each key does, by its name: for the screen, and then for each dialog over it.
        self.shortcuts: list[dict[str, str]] = [{}]
        # The same for the gestures on its table, if it has one.
        self.gestures: Callable[[], Mapping[str, str]] | None = None
        self.hovered: str | None = None
        # The tip, with a rule, of a greyed control that was just clicked. A screen may take it up.
        self.disputed: Tip | None = None
        # Whether the screen of this frame acts on `disputed`.
        self.hears_disputes = False
        # The text field that has the focus in this frame, and whether the pointer is on any.
        self.focused_field: object = None
        self.pointer_on_field = False
        # Takes in the value that is being typed in this frame, if there is one.
        self.finish_typing: Action = _nothing
        # The scroll positions of the screen or dialog that was drawn last.
        self.scrolls: dict[str, Scroll] = {}
        self._pressed: Hotspot | None = None
        self._held: dict[int, Hotspot] = {}
        # The button that was just used, whose tip would only be in the way.
        self._used: str | None = None
        # The greyed button whose key was just pressed, whose tip is shown wherever the pointer is.
        self._explained: str | None = None

    def begin(self, surface: Surface, scale: float) -> None:
        """Starts a frame, forgetting the controls of the last one."""
        under = self.under(self.mouse)
        self.hovered = under.id if under else None
        if self._used != self.hovered:
            self._used = None
        self.surface, self.scale, self.hears_disputes = surface, scale, False
        self.hotspots, self.written, self.elided = [], [], []
        self.shortcuts, self.gestures, self.finish_typing = [{}], None, _nothing
        self.focused_field, self.pointer_on_field = None, False

    def add(self, spot: Hotspot) -> bool:
        """Registers a hotspot over those so far, and returns whether the pointer is on it."""
        spot.rect.update(spot.rect.clip(self.surface.get_clip()))
        self.hotspots.append(spot)
        return spot.id == self.hovered

    def list_key(self, name: str, words: str) -> None:
        """Adds a key and what it does to the list of keys. A button does this for its own."""
        self.shortcuts[-1][name] = words

    def block(self, rect: Rect) -> None:
        """Keeps clicks from whatever lies under a rectangle."""
        self.add(Hotspot("", rect.copy()))

    def veil(self) -> None:
        """Dims all that is drawn so far, and puts it out of reach."""
        self.shade(self.surface.get_rect(), INK, 0.72)
        self.hotspots.clear()
        self.focused_field, self.pointer_on_field = None, False
        self.shortcuts.append({})
        self.block(self.surface.get_rect())

    def under(self, pixel: Point) -> Hotspot | None:
        """The topmost hotspot at a pixel."""
        return next((spot for spot in reversed(self.hotspots) if spot.rect.collidepoint(pixel)), None)

    def find(self, name: str) -> Hotspot | None:
        """The topmost hotspot with that id."""
        return next((spot for spot in reversed(self.hotspots) if spot.id == name), None)

    def handle(self, event: pygame.Event) -> bool:
        """Sends an event to the control that it is for, and returns whether there was one."""
        match event.type:
            case pygame.MOUSEMOTION:
                self._explained = None
                if self._pressed and self._pressed.drag:
                    self._pressed.drag(event.pos)
                return self._pressed is not None
            case pygame.MOUSEBUTTONDOWN if spot := self.under(event.pos):
                if event.button == pygame.BUTTON_LEFT:
                    self._press(spot, event.pos)
                return True
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._pressed:
                self._release(self._pressed, event.pos)
                return True
            case pygame.MOUSEWHEEL if self.under(self.mouse):
                for spot in self.hotspots:
                    if spot.id in self.scrolls and spot.scrolls and spot.rect.collidepoint(self.mouse):
                        self.scrolls[spot.id].offset -= event.precise_y * self.px(_WHEEL_STEP)
                return True
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.KEYUP | pygame.WINDOWFOCUSLOST:
                for key in [event.key] if event.type == pygame.KEYUP else list(self._held):
                    if (spot := self._held.pop(key, None)) and spot.hold:
                        spot.hold(False)
                if event.type == pygame.WINDOWFOCUSLOST and self._pressed:
                    # The button's release will go to another window. It is no click.
                    self._release(self._pressed, (-1, -1))
        return False

    def _press(self, spot: Hotspot, pixel: Point) -> None:
        self._pressed = spot
        self._used = spot.id if spot.click or spot.hold else None
        if spot.hold:
            spot.hold(True)
        if spot.drag:
            spot.drag(pixel)

    def _release(self, pressed: Hotspot, pixel: Point) -> None:
        self._pressed = None
        spot = self.under(pixel)
        if pressed.hold:
            pressed.hold(False)
        if spot and spot.id == pressed.id and spot.click:
            spot.click()
        elif spot and spot.id == pressed.id and self._hint(spot):
            self.disputed = spot.tip

    def _key(self, event: pygame.Event) -> bool:
        spot = next((spot for spot in reversed(self.hotspots) if event.key in spot.keys), None)
        if spot is None or not is_shortcut(event):
            return False
        # The key of a greyed button shows its reason.
        self._explained = None if spot.click or spot.hold else spot.id
        if spot.hold:
            self._held[event.key] = spot
            spot.hold(True)
        elif spot.click:
            spot.click()
        return True

    def recorded(self, rects: Sequence[Rect], draw: Action) -> Action:
        """Calls `draw`, which keeps within `rects`. Returns a quick way to put the same there again."""
        marks = len(self.hotspots), len(self.written)
        draw()
        hotspots, written = self.hotspots[marks[0] :], self.written[marks[1] :]
        inside = [rect.clip(self.surface.get_rect()) for rect in rects]
        pictures = [(self.surface.subsurface(rect).copy(), rect) for rect in inside if rect]

        def replay() -> None:
            self.surface.blits(pictures)
            self.hotspots += hotspots
            self.written += written

        return replay

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Keeps the drawing and the hotspots of the block within `rect`."""
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def scrolling(
        self, name: str, rect: Rect, height: int, *, follows: bool = False, showing: object = None
    ) -> Iterator[int]:
        """Makes `rect` a scrolling view of content that is `height` tall, and gives the content's top.

        One that `follows` keeps its end in view. It goes back to its start when what it is `showing` changes.
        """
        scroll = self.scrolls.get(name)
        if scroll is None or scroll.showing != showing:
            scroll = self.scrolls[name] = Scroll(0, showing)
        spare = max(height - rect.h, 0)
        # One that follows counts from its end, so that at 0 it stays there as it grows.
        origin = spare if follows else 0
        offset = min(max(scroll.offset + origin, 0), spare)
        scroll.offset = offset - origin
        self.add(Hotspot(name, rect.copy(), scrolls=True))
        with self.clipped(rect):
            yield rect.top - round(offset)
        if spare:
            bar = Rect(rect.right + self.px(2), rect.top, self.px(14), rect.h)
            thumb = Rect(bar.left + self.px(4), 0, self.px(5), max(rect.h**2 // height, self.px(24)))
            thumb.top = bar.top + round((bar.h - thumb.h) * offset / spare)
            self.plate(thumb, DISABLED, corner=2)

            def drag(pixel: Point) -> None:
                share = (pixel[1] - bar.top - thumb.h / 2) / max(bar.h - thumb.h, 1)
                scroll.offset = share * spare - origin

            self.add(Hotspot(f"{name}-bar", bar, drag=drag))

    def scroll_to(self, name: str, offset: int) -> None:
        """Sets the offset of the next `scrolling` of that name, which keeps it within bounds."""
        self.scrolls[name] = Scroll(offset)

    def draw_tip(self) -> None:
        """Draws the tip of the control under the pointer, or of a greyed one whose key was pressed."""
        spot = self.find(self._explained) if self._explained else self.under(self.mouse)
        if spot is None or spot.tip is None or self._pressed or spot.id == self._used:
            return
        text, rule = spot.tip.text, spot.tip.rule
        margin, widest = self.px(12), self.px(420)
        indent = self.width_of(rule, 13, True) + self.px(24) if rule else 0
        hint = self._hint(spot)
        width = min(max(self.width_of(line, 14) for line in self.lines(text, 14, widest)), widest)
        width = max(width, self.width_of(hint, 12))
        plate = Rect(
            0, 0, width + indent + 2 * margin, self.height_of(text, 14, widest) + self.px(36 if hint else 18)
        )
        screen = self.surface.get_rect().inflate(-margin, -margin)
        plate.midbottom = (spot.rect.centerx, spot.rect.top - self.px(10))
        if spot.rect.right < self.px(90) and spot.rect.bottom < screen.bottom - self.px(80):
            plate.midleft = (spot.rect.right + self.px(10), spot.rect.centery)
        elif plate.top < screen.top:
            plate.top = spot.rect.bottom + self.px(10)
        plate.clamp_ip(screen)
        self.plate(plate, PAPER, PAPER_LINE)
        if rule:
            tag = Rect(plate.left + margin - self.px(3), 0, indent - self.px(8), self.px(22))
            self.plate(tag.move_to(centery=plate.centery), PAPER_TEXT, corner=5)
            self.text(rule, (tag.centerx, plate.centery), 13, BRASS, bold=True, anchor="center")
        self.paragraph(text, (plate.left + margin + indent, plate.top + self.px(9)), widest, 14, PAPER_TEXT)
        if hint:
            self.text(hint, (plate.left + margin + indent, plate.bottom - self.px(16)), 12, PAPER_NOTE)

    def _hint(self, spot: Hotspot) -> str:
        """The last line of a greyed control's tip, if a click on it would open its rule; or else ""."""
        if not (self.hears_disputes and spot.tip and spot.tip.rule) or spot.click or spot.hold:
            return ""
        return self.hint_for(spot.tip)

    @staticmethod
    def hint_for(tip: Tip) -> str:
        """The line that says what a click on a refusal offers."""
        waivable = tip.refusal and tip.refusal.waivable
        return _("Click to read the rule, or to overrule it.") if waivable else _("Click to read the rule.")
