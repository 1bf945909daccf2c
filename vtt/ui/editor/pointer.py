"""The gestures of the editor, whose tools tell a click from a drag."""

from vtt.geometry.points import Point
from vtt.ui.editor.tools.tool import Tool
from vtt.ui.play.table.gestures import Gestures


class Pointer(Gestures[Tool]):
    _grabs_late = True

    def _clicked(self, tool: Tool, point: Point, adding: bool) -> None:
        tool.click(point)
