"""A selection that has corners to drag, add and remove."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from vtt.files.editing.openings import Wall, walls_of
from vtt.files.editing.transforms import is_rectangle, squared
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, between
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _

_ROOM_FOR_A_CORNER = 44


class OutlineSelection(Selection):
    """A selection whose shape is a list of corners."""

    # The index of the corner that was last clicked.
    corner: int | None = None

    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def corners(self) -> list[Point]:
        raise NotImplementedError

    def closed(self) -> bool:
        """Whether its last corner joins its first."""
        return True

    def with_corners(self, *stages: Sequence[Point]) -> Document:
        """The document with its corners changed to the last of the `stages`.

        The outline goes through each stage in turn, so that what is on its walls can follow.
        """
        raise NotImplementedError

    def own_pieces(self) -> Collection[str]:
        """The ids of the pieces that its corners must not snap to."""
        return ()

    def free_spot(self, wall: Wall) -> Point:
        """Where the handle that adds a corner goes on a wall."""
        return between(*wall, 0.5)

    def corner_handles(self) -> list[Handle]:
        """A handle for each corner, and one to add a corner on each wall that is long enough."""
        corners, room = self.corners(), self.editor.camera.length_of(_ROOM_FOR_A_CORNER)
        handles = [
            Handle(
                at,
                "chosen" if index == self.corner else "corner",
                partial(self._dragged, index),
                partial(setattr, self, "corner", index),
                partial(self.remove_corner, index),
            )
            for index, at in enumerate(corners)
        ]
        for index, wall in enumerate(walls_of(corners, self.closed()), 1):
            if math.dist(*wall) >= room:
                at = self.free_spot(wall)
                handles.append(
                    Handle(at, "new", partial(self._added, index, at), partial(self._add, index, at))
                )
        return handles

    def remove_corner(self, index: int) -> None:
        corners = self.corners()
        self.corner = None
        if len(corners) <= (3 if self.closed() else 2):
            self.editor.notice = _("It cannot have fewer corners than this.")
        else:
            self.editor.apply(self, self.with_corners(corners[:index] + corners[index + 1 :]))

    def fill_corners(self, layout: RowLayout) -> None:
        """Adds the side panel's rows about corners."""
        editor = self.editor
        layout.heading(_("Corners"))
        layout.note(_("Drag a square to move a corner, or a plus to add one."))
        if self.closed() and is_rectangle(self.corners()):
            keep = partial(setattr, editor, "keeps_right_angles")
            layout.switch("right-angles", _("Keep it a rectangle"), editor.keeps_right_angles, keep)
        remove = None if self.corner is None else partial(self.remove_corner, self.corner)
        tip = Tip(_("Click a corner first. A right click on one also removes it."))
        layout.buttons(Button("remove-corner", _("Remove the corner"), remove, icon="minus", tip=tip))

    def _dragged(self, index: int, point: Point) -> Document:
        """The document with a corner dragged to `point`."""
        corners = self.corners()
        # A wall may be brought round to meet its other end.
        is_end = not self.closed() and index in (0, len(corners) - 1)
        far_end = [corners[-1 - index]] if is_end and len(corners) > 3 else []
        point = self.editor.snapped(point, self.own_pieces(), far_end)
        if self.closed() and self.editor.keeps_right_angles and is_rectangle(corners):
            return self.with_corners(squared(corners, index, point))
        return self.with_corners([*corners[:index], point, *corners[index + 1 :]])

    def _added(self, index: int, at: Point, point: Point) -> Document:
        """The document with a corner added `at` a spot of a wall, and dragged to `point`."""
        corners, point = self.corners(), self.editor.snapped(point, self.own_pieces())
        return self.with_corners(*([*corners[:index], new, *corners[index:]] for new in (at, point)))

    def _add(self, index: int, at: Point) -> None:
        corners = self.corners()
        if self.editor.apply(self, self.with_corners([*corners[:index], at, *corners[index:]])):
            self.corner = index
