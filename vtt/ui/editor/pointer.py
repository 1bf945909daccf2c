"""What a press, a drag, the wheel and the arrow keys mean on the editor's table."""

import math

import pygame

from vtt.geometry.points import Point
from vtt.ui.editor.bench import Bench
from vtt.ui.editor.tool import Tool

_DRAG_PIXELS, _PAN_PIXELS = 5, 60
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


class Pointer:
    """A press is a click until it has moved. Only then is the tool asked whether the drag is its own."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._button = 0
        self._start: Point = (0, 0)
        self._last: Point = (0, 0)
        self._moved = False
        self._holder: Tool | None = None

    @property
    def pressed(self) -> bool:
        return bool(self._button)

    def let_go(self) -> None:
        if self._holder:
            self._holder.cancel()
        self._button, self._holder = 0, None

    def handle(self, event: pygame.Event, tool: Tool, mouse: Point) -> None:
        camera = self._bench.camera
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == self._button:
            # Its release went to a dialog.
            self.let_go()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT and not self._button:
            self._button, self._moved, self._last = event.button, False, event.pos
            self._start = camera.viewport.point(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._button:
            self._move(event.pos, tool)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            self._release(tool)
        elif event.type == pygame.MOUSEWHEEL and (
            self._bench.shift or abs(event.precise_x) > abs(event.precise_y)
        ):
            camera.pan(-event.precise_x * _PAN_PIXELS, event.precise_y * _PAN_PIXELS)
        elif event.type == pygame.MOUSEWHEEL:
            camera.zoom(event.precise_y, mouse)
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            camera.pan(*(way * 2 * _PAN_PIXELS for way in _ARROWS[event.key]))
        elif event.type == pygame.KEYDOWN and event.unicode in ("+", "=", "-"):
            camera.zoom(-2 if event.unicode == "-" else 2)

    def _move(self, pixel: Point, tool: Tool) -> None:
        camera = self._bench.camera
        if not self._moved:
            if math.dist(pixel, self._last) <= _DRAG_PIXELS:
                return
            self._moved = True
            self._holder = tool if self._button == pygame.BUTTON_LEFT and tool.grab(self._start) else None
        if self._holder:
            self._holder.drag(camera.viewport.point(pixel))
        else:
            camera.pan(pixel[0] - self._last[0], pixel[1] - self._last[1])
        self._last = pixel

    def _release(self, tool: Tool) -> None:
        button, holder, self._button, self._holder = self._button, self._holder, 0, None
        if holder:
            holder.drop()
        elif not self._moved and button == pygame.BUTTON_LEFT:
            tool.click(self._start)
        elif not self._moved and button == pygame.BUTTON_RIGHT:
            tool.right_click(self._start)
