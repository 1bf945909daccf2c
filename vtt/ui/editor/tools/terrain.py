"""Drawing terrain of any kind."""

from functools import partial
from typing import Literal

from vtt.drawing.table.pen import Pen
from vtt.engine.special.records import given_also
from vtt.files.editing.entries import Entry, rounded_point
from vtt.files.editing.pieces import with_pieces
from vtt.files.editing.transforms import oval, rectangle
from vtt.files.scenarios.random_tables import SCALES
from vtt.files.special_rules import shelf
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.pieces import traits_text
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.thumbnails import Thumbnails, draw_outlines
from vtt.ui.editor.tools.kinds import fill_kind, is_own_kind, new_kind_button
from vtt.ui.editor.tools.outline import OutlineTool
from vtt.ui.widgets.gui import Tip
from vtt.wording.ground import terrain_rules
from vtt.wording.language import _
from vtt.wording.special_rules.sentences import rule_text
from vtt.wording.terms import capitalised, term

ShapeMode = Literal["box", "oval", "strip"]

_STRIPS = ("road", "water", "trench")
_BOXES = ("building", "wheat", "plough", "yard", "bunker", "minefield")


class TerrainTool(OutlineTool):
    """The Draw tool: a palette of terrain kinds, drawn as a rectangle, an oval, a strip or by corners."""

    def __init__(self, editor: EditorState, thumbnails: Thumbnails) -> None:
        super().__init__(editor)
        self._thumbnails = thumbnails
        self._chosen = "building"
        self._shape_mode: ShapeMode = "box"
        self._width: float = SCALES[editor.table.unit].road

    @property
    def _kind(self) -> str:
        """The kind being drawn. One that was undone or deleted gives way to the first."""
        kinds = self.editor.terrain_cache.kinds
        return self._chosen if self._chosen in kinds else next(iter(kinds))

    def closed(self) -> bool:
        return self._is_area() and self._shape_mode != "strip"

    def dragged_corners(self, start: Point, end: Point) -> list[Point]:
        return (
            oval(start, end)
            if self.closed() and self._shape_mode == "oval"
            else super().dragged_corners(start, end)
        )

    def draw_shape(self, pen: Pen, corners: list[Point]) -> None:
        draw_outlines(pen, [self._entry(corners)], self.editor.terrain_cache.kinds, carried=True)

    def accept(self, corners: list[Point]) -> bool:
        editor, piece = self.editor, self._entry(corners)
        editor.notice = editor.terrain_cache.problem_with([{"id": term(self._kind), **piece}])
        return not editor.notice and editor.change(with_pieces(editor.document, [piece]))

    def fill(self, layout: RowLayout) -> None:
        terrain_cache = self.editor.terrain_cache
        layout.title(_("Draw terrain"))
        # What is built comes before the ground.
        kinds = sorted(
            terrain_cache.kinds,
            key=lambda name: (
                terrain_cache.kinds[name].movement != "walled",
                terrain_cache.kinds[name].shape != "line",
            ),
        )
        for name, rect in zip(kinds, self._thumbnails.tiles(layout, len(kinds), 3, 52), strict=True):
            self._thumbnails.draw(
                layout,
                rect,
                f"kind-{name}",
                capitalised(term(name)),
                terrain_cache,
                [self._sample(name)],
                partial(self._choose, name),
                chosen=name == self._kind,
                tip=Tip(traits_text(self.editor, terrain_cache.kinds[name])),
            )
        layout.top += layout.gui.px(4)
        if self._is_area():
            shape_modes: dict[ShapeMode, str] = {
                "box": _("Rectangle"),
                "oval": _("Oval"),
                "strip": _("Strip"),
            }
            if terrain_cache.kinds[self._kind].movement == "walled":
                del shape_modes["strip"]
            layout.choice("manner", shape_modes, self._shape_mode, partial(setattr, self, "_shape_mode"))
            if self._shape_mode == "strip":
                widen, unit = partial(setattr, self, "_width"), self.editor.table.unit
                layout.length("strip-width", _("Width"), self._width, widen, (0.5, 100), unit)
        if self.corners:
            layout.buttons(*self.buttons())
        layout.heading(term(self._kind))
        if is_own_kind(self.editor, self._kind):
            fill_kind(layout, self.editor, self._kind)
        else:
            rules = map(capitalised, self._rules())
            layout.note("\n".join([traits_text(self.editor, terrain_cache.kinds[self._kind]), *rules]))
        layout.buttons(new_kind_button(self.editor, self._kind, self._choose))

    def _rules(self) -> list[str]:
        """The special rules of the chosen kind in words, or the one that it will bring to the table."""
        position, kind = self.editor.position, self._kind
        ready = shelf.terrain_rules(position.setup.game).get(kind)
        if ready is None or any(piece.kind == kind for piece in position.setup.table.pieces):
            return terrain_rules(position, kind)
        return terrain_rules(position, kind) or [rule_text(position, given_also(ready, "kinds", kind))]

    def _is_area(self) -> bool:
        return self.editor.terrain_cache.kinds[self._kind].shape == "area"

    def _choose(self, kind: str) -> None:
        look = self.editor.terrain_cache.kinds[kind].look
        self._chosen = kind
        if look in _STRIPS:
            self._shape_mode = "strip"
        else:
            self._shape_mode = "box" if look in _BOXES else "oval"

    def _entry(self, corners: list[Point]) -> Entry:
        strip = {"width": self._width} if self._is_area() and not self.closed() else {}
        return {"kind": self._kind, **strip, "points": [rounded_point(corner) for corner in corners]}

    def _sample(self, name: str) -> Entry:
        """A small piece of that kind, for its thumbnail."""
        kind, size = self.editor.terrain_cache.kinds[name], self.editor.from_millimetres(130)
        if kind.shape == "line":
            return {"kind": name, "points": [rounded_point((0, size / 8)), rounded_point((size * 0.7, 0))]}
        corners = (rectangle if kind.look in (*_BOXES, "road", "trench") else oval)(
            (0, 0), (size, size * 0.45)
        )
        return {"kind": name, "points": [rounded_point(corner) for corner in corners]}
