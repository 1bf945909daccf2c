"""The gestures of the editor, whose tools tell a click from a drag."""

from vtt.geometry.points import Point
from vtt.ui.editor.tools.tool import EditorTool
from vtt.ui.play.table.gestures import Gestures


class EditorGestures(Gestures[EditorTool]):
    """Passes the mouse to the editor's tool, as either a click or a drag but never both."""

    _grabs_late = True

    def _clicked(self, tool: EditorTool, point: Point, adding: bool) -> None:
        tool.click(point)
