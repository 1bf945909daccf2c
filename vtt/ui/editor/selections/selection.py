"""Something on the table that is selected, and the handles by which it is changed."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pygame

from vtt.drawing.table.pen import Pen
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _

Edit = Callable[[Point], Document]


class Handle(NamedTuple):
    """`edit` gives the document with it dragged to a point. A right click does `remove`."""

    at: Point
    look: Literal["corner", "chosen", "new", "turn"]
    edit: Edit
    click: Action | None = None
    remove: Action | None = None


class Selection:
    def exists(self) -> bool:
        raise NotImplementedError

    def covers(self, point: Point) -> bool:
        """Whether a drag from there moves it."""
        raise NotImplementedError

    def moved(self, start: Point, end: Point) -> Document:
        raise NotImplementedError

    def draw(self, pen: Pen, preview: Document | None) -> None:
        """As it is in `preview`, during a drag."""
        raise NotImplementedError

    def fill(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def handles(self) -> list[Handle]:
        return []

    def flaw(self, document: Document) -> str:
        """Why it cannot be as it is in `document`, if it cannot."""
        return ""

    def turned(self, degrees: float) -> Document | None:
        return None

    def copy(self) -> None:
        """What has no use for a copy does nothing."""

    def delete_button(self) -> Button:
        return Button("delete", _("Delete"), self.delete, icon="bin", tip=Tip(_("Key: Delete")))

    def copy_button(self) -> Button:
        return Button("copy", _("Copy"), self.copy, pygame.K_c, "duplicate")
