"""The base of the tools that put something on the table."""

from vtt.geometry.points import Point
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.tool import EditorTool


class PlacingTool(EditorTool):
    """A tool that puts something where the table is clicked. A right click ends it, if it is temporary."""

    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def right_click(self, point: Point) -> None:
        self.editor.temporary_tool = None
