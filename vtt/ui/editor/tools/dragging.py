"""Selecting what is on the table, and dragging it or its handles."""

from functools import partial

from vtt.drawing.table.pen import Pen
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point
from vtt.ui.editor.selections.handles import draw_handle, handle_at
from vtt.ui.editor.selections.selection import Edit, Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.tool import EditorTool


class DraggingTool(EditorTool):
    """The base of the tools that select something, and drag it or its handles.

    Nothing changes until the drop: meanwhile the selection draws itself as it would be.
    """

    _edit: Edit | None = None
    _preview: Document | None = None

    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def pick(self, point: Point) -> Selection | None:
        """What a click at that point would select."""
        raise NotImplementedError

    def handle_at(self, point: Point | None) -> Handle | None:
        """The selection's handle under a point, if there is one."""
        return (
            handle_at(self.editor, self.editor.selection.handles(), point) if self.editor.selection else None
        )

    def grab(self, point: Point) -> bool:
        editor = self.editor
        if handle := self.handle_at(point):
            self._edit = handle.edit
            return True
        if not (editor.selection and editor.selection.covers(point)) and (picked := self.pick(point)):
            editor.select(picked)
        if editor.selection and editor.selection.covers(point):
            self._edit = partial(editor.selection.moved, point)
        return self._edit is not None

    def drag(self, point: Point) -> None:
        self._preview = self._edit(point) if self._edit else None

    def drop(self) -> None:
        if self._preview and self.editor.selection:
            self.editor.apply(self.editor.selection, self._preview)
        self.cancel()

    def cancel(self) -> bool:
        begun = self._edit is not None
        self._edit = self._preview = None
        return begun

    def click(self, point: Point) -> None:
        if not (handle := self.handle_at(point)):
            self.editor.select(self.pick(point))
        elif handle.click:
            handle.click()

    def right_click(self, point: Point) -> None:
        if (handle := self.handle_at(point)) and handle.remove:
            handle.remove()

    def draw(self, pen: Pen) -> None:
        if selection := self.editor.selection:
            selection.draw(pen, self._preview)
            handles = [] if self._preview else selection.handles()
            lit = handle_at(self.editor, handles, self.editor.pointer)
            for handle in handles:
                draw_handle(pen, handle, lit=handle is lit)
