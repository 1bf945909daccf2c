"""Gestures on any table: what a press, a drag, the wheel and the arrow keys mean."""

import math
from typing import Generic, Literal, TypeVar

import pygame

from vtt.geometry.points import Point
from vtt.ui.play.table.camera import Camera
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.keys import key_name
from vtt.wording.language import _

_DRAG_PIXELS = 5
_WHEEL_PIXELS = 40
_KEY_PIXELS_PER_SECOND = 700
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


class DragHandler:
    """What a tool does with a drag or a right click. Points are on the table."""

    pointer: Point | None = None

    def grab(self, point: Point) -> bool:
        """Returns whether a drag from here is the tool's. Otherwise it pans the table."""
        return False

    def drag(self, point: Point) -> None:
        pass

    def drop(self) -> None:
        pass

    def right_click(self, point: Point) -> None:
        pass

    def cancel(self) -> bool:
        """Gives up what is half done. Returns whether anything was."""
        return False


H = TypeVar("H", bound=DragHandler)


class Gestures(Generic[H]):
    """Turns mouse and key events into panning, zooming and calls to a tool.

    A drag is kept in table units, so that zooming or resizing in the middle of it changes no length.
    """

    # Whether a tool is asked to grab only once the press has moved, so that a click is never also a drag.
    _grabs_late = False

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.shift = False
        self._gesture: Literal["tool", "pan", "box"] | None = None
        self._holder: H | None = None
        self._button = 0
        self._pressed_pixel: Point = (0, 0)
        self._pressed_point: Point = (0, 0)
        self._last: Point = (0, 0)
        self._moved = False
        self._arrows: set[int] = set()
        self._scrolled_at: float | None = None

    @property
    def busy(self) -> bool:
        """Whether an arrow key is held, so that frames must keep coming."""
        return bool(self._arrows)

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    @property
    def box(self) -> tuple[Point, Point] | None:
        """The corners of the box being dragged, if there is one."""
        if self._gesture != "box" or not self._moved:
            return None
        return self._pressed_point, self._point(self._last)

    def _point(self, pixel: Point) -> Point:
        return self._camera.viewport.point(pixel)

    def track_keys(self, event: pygame.Event) -> None:
        """Notes which keys are held. Call it for every event, before any control can take it."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
            self.shift = event.type == pygame.KEYDOWN
        if event.type == pygame.KEYUP:
            self._arrows.discard(event.key)
        if event.type == pygame.WINDOWFOCUSLOST:
            self._arrows, self.shift = set(), False
            self.let_go()

    def let_go(self) -> None:
        """Gives up the drag, if there is one."""
        if self._holder and self._moved:
            self._holder.cancel()
        self._gesture = self._holder = None

    def advance(self, gui: Gui, now: float) -> None:
        """Pans while an arrow is held, and tells the list of keys what works here. Call it every frame."""
        gui.gestures = self._help_rows
        seconds = min(now - self._scrolled_at, 0.1) if self._scrolled_at else 0.03
        self._scrolled_at = now if self._arrows else None
        for right, down in (_ARROWS[key] for key in self._arrows):
            pixels = seconds * _KEY_PIXELS_PER_SECOND * gui.scale
            self._camera.pan(right * pixels, down * pixels)

    def _help_rows(self) -> dict[str, str]:
        return {
            _("Wheel"): _("Zoom about the pointer"),
            "+  −": _("Zoom in and out"),
            _("Drag"): _("Pan, from bare ground"),
            _("Right drag"): _("Pan, from anywhere"),
            _("Shift+wheel"): _("Pan"),
            _("Arrows"): _("Pan"),
            key_name(pygame.K_ESCAPE): _("Cancel, or go back"),
        }

    def handle(self, event: pygame.Event, tool: H, mouse: Point) -> None:
        camera = self._camera
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == self._button:
            # If it was still down, its release went to a dialog.
            self.let_go()
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT and not self._gesture:
                self._press(event.pos, event.button, tool)
            case pygame.MOUSEMOTION:
                self._move(event.pos, tool)
            case pygame.MOUSEBUTTONUP if event.button == self._button and self._gesture:
                self._release(event.pos, tool)
            case pygame.MOUSEWHEEL if self.shift or abs(event.precise_x) > abs(event.precise_y):
                pixels = _WHEEL_PIXELS * camera.scale
                camera.pan(-event.precise_x * pixels, event.precise_y * pixels)
            case pygame.MOUSEWHEEL:
                camera.zoom(event.precise_y, mouse)
            case pygame.KEYDOWN if event.key in _ARROWS:
                self._arrows.add(event.key)
            # By the character, since + and - are on other keys of other layouts.
            case pygame.KEYDOWN if event.unicode in ("+", "=", "-"):
                camera.zoom(-2 if event.unicode == "-" else 2)

    def _starts_box(self) -> bool:
        """Whether a drag that starts now draws a box."""
        return False

    def _boxed(self, tool: H, corner: Point, opposite: Point) -> None:
        pass

    def _clicked(self, tool: H, point: Point, adding: bool) -> None:
        pass

    def _right_clicked(self, tool: H, point: Point) -> None:
        tool.right_click(point)

    def _refuses_drag(self, point: Point) -> bool:
        """Whether a left drag from here, which no tool took, is turned down and does not pan."""
        return False

    def _press(self, pixel: Point, button: int, tool: H) -> None:
        self._pressed_pixel = self._last = pixel
        self._pressed_point, self._button, self._moved = self._point(pixel), button, False
        self._gesture = "box" if button == pygame.BUTTON_LEFT and self._starts_box() else "pan"
        if not self._grabs_late:
            self._offer(tool)

    def _offer(self, tool: H) -> None:
        """Gives a left drag to the tool, if it grabs it."""
        if self._gesture == "pan" and self._button == pygame.BUTTON_LEFT and tool.grab(self._pressed_point):
            self._gesture, self._holder = "tool", tool

    def _move(self, pixel: Point, tool: H) -> None:
        tool.pointer = self._point(pixel)
        if self._gesture is None:
            return
        if not self._moved:
            if math.dist(pixel, self._pressed_pixel) <= _DRAG_PIXELS * max(self._camera.scale, 1):
                return
            self._moved = True
            if self._grabs_late:
                self._offer(tool)
            left = self._button == pygame.BUTTON_LEFT
            if self._gesture == "pan" and left and self._refuses_drag(self._pressed_point):
                self._gesture = None
        if self._gesture == "pan":
            self._camera.pan(pixel[0] - self._last[0], pixel[1] - self._last[1])
        elif self._gesture == "tool":
            tool.drag(self._point(pixel))
        self._last = pixel

    def _release(self, pixel: Point, tool: H) -> None:
        gesture, self._gesture, self._holder = self._gesture, None, None
        if gesture == "tool" or not self._grabs_late:
            tool.drop()
        if gesture == "box" and self._moved:
            self._boxed(tool, self._pressed_point, self._point(pixel))
        elif not self._moved and self._button == pygame.BUTTON_LEFT:
            self._clicked(tool, self._pressed_point, gesture == "box")
        elif not self._moved and self._button == pygame.BUTTON_RIGHT:
            self._right_clicked(tool, self._pressed_point)
