"""Something on the table that is selected, and the handles by which it is changed."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pygame

from vtt.drawing.table.pen import Pen
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _

Edit = Callable[[Point], Document]


class Handle(NamedTuple):
    """A point of a selection that can be dragged.

    `edit` gives the document with it dragged to a point. A right click calls `remove`.
    """

    at: Point
    look: Literal["corner", "chosen", "new", "turn"]
    edit: Edit
    click: Action | None = None
    remove: Action | None = None


class Selection:
    """Something selected on the table. It says what an edit would make of the document.

    `EditorState.apply` checks that document and takes it.
    """

    def exists(self) -> bool:
        """Whether it is still in the document after an edit. It also forgets any part of it that is gone."""
        raise NotImplementedError

    def covers(self, point: Point) -> bool:
        """Whether a drag from that point moves it."""
        raise NotImplementedError

    def moved(self, start: Point, end: Point) -> Document:
        """The document with it dragged from `start` to `end`."""
        raise NotImplementedError

    def draw(self, pen: Pen, preview: Document | None) -> None:
        """Highlights it on the table: during a drag, as it is in the `preview` document."""
        raise NotImplementedError

    def fill(self, layout: RowLayout) -> None:
        """Adds its rows to the side panel."""
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def handles(self) -> list[Handle]:
        return []

    def problem_with(self, document: Document) -> str:
        """Why it cannot be as it is in `document`, or "" if it can."""
        return ""

    def turned(self, degrees: float) -> Document | None:
        """The document with it turned clockwise, or None if it cannot be turned."""
        return None

    def copy(self) -> None:
        """Starts putting down a copy of it, if it can be copied."""

    def delete_button(self) -> Button:
        return Button("delete", _("Delete"), self.delete, icon="bin", tip=Tip(_("Key: Delete")))

    def copy_button(self) -> Button:
        return Button("copy", _("Copy"), self.copy, pygame.K_c, "duplicate")
