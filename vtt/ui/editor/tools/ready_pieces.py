"""Putting down ready pieces, or a copy."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from vtt.drawing.table.pen import Pen
from vtt.files.editing.entries import Entry, points_of
from vtt.files.editing.pieces import carried, with_pieces
from vtt.files.editing.transforms import sliding, turning
from vtt.files.scenarios.ready_pieces import ReadyPiece, ready_pieces
from vtt.geometry.points import Point, shifted
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.handles import turn_buttons
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.thumbnails import Thumbnails, draw_outlines
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.wording.language import _

_MOST_ENDS = 24


def snapped_drop_point(
    editor: EditorState, pieces: Sequence[Entry], start: Point, end: Point, ignoring: Sequence[str] = ()
) -> Point:
    """Where `start` ends up when pieces are dragged to `end`, once a wall end among them has snapped."""
    kinds = editor.terrain_cache.kinds
    end = shifted(editor.rounded(end), editor.rounded(start), start)
    lines = [points_of(p) for p in pieces if p["kind"] in kinds and kinds[p["kind"]].shape == "line"]
    tips = [shifted(line[tip], start, end) for line in lines for tip in (0, -1)][:_MOST_ENDS]
    if pulls := [(tip, to) for tip in tips if (to := editor.snap_target(tip, ignoring))]:
        tip, editor.snapped_to = min(pulls, key=lambda pull: math.dist(*pull))
        return shifted(end, tip, editor.snapped_to)
    return end


class StampTool(PlacingTool):
    """Puts down a copy of `pieces` at each click.

    They are given about the origin. `done` is told the indexes that the copies take in the terrain.
    """

    def __init__(
        self, editor: EditorState, pieces: Sequence[Entry], done: Callable[[range], object] | None = None
    ) -> None:
        super().__init__(editor)
        self.pieces, self._done = pieces, done

    def hint(self) -> str:
        return _("Click where it goes. R turns it.")

    def draw(self, pen: Pen) -> None:
        if self.editor.pointer:
            draw_outlines(pen, self._at(self.editor.pointer), self.editor.terrain_cache.kinds, carried=True)

    def click(self, point: Point) -> None:
        first = len(self.editor.document.get("terrain", []))
        if self.editor.change(with_pieces(self.editor.document, self._at(point))) and self._done:
            self._done(range(first, first + len(self.pieces)))

    def turn(self, degrees: float) -> bool:
        self.pieces = [carried(piece, turning((0, 0), degrees)) for piece in self.pieces]
        return True

    def _at(self, point: Point) -> list[Entry]:
        slide = sliding((0, 0), snapped_drop_point(self.editor, self.pieces, (0, 0), point))
        return [carried(piece, slide) for piece in self.pieces]


class ReadyPiecesTool(StampTool):
    """The Pieces tool: a palette of ready-made terrain to put down."""

    def __init__(self, editor: EditorState, thumbnails: Thumbnails) -> None:
        self._thumbnails, self._ready = thumbnails, ready_pieces(editor.document["ruleset"])
        self._chosen = self._ready[0]
        super().__init__(editor, self._chosen.terrain)

    def fill(self, layout: RowLayout) -> None:
        layout.title(_("Ready pieces"))
        layout.buttons(*turn_buttons(self.turn))
        for ready, rect in zip(
            self._ready, self._thumbnails.tiles(layout, len(self._ready), 2, 104), strict=True
        ):
            self._thumbnails.draw(
                layout,
                rect,
                f"ready-{ready.id}",
                ready.name,
                self.editor.terrain_cache,
                ready.terrain,
                partial(self._choose, ready),
                chosen=ready is self._chosen,
            )

    def _choose(self, ready: ReadyPiece) -> None:
        self._chosen, self.pieces = ready, ready.terrain
