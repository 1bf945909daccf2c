"""Selected terrain."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

import shapely

from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import PINNED
from vtt.drawing.table.pen import Pen
from vtt.engine.terrain import TerrainKind
from vtt.files.editing.entries import Entry, changed, points_of, replaced
from vtt.files.editing.openings import Wall, middle_of, width_of
from vtt.files.editing.pieces import (
    carried,
    id_of,
    is_closed,
    reshaped,
    with_kind,
    with_moved,
    without_pieces,
)
from vtt.files.editing.transforms import scaling, sliding, turning
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import Keys
from vtt.geometry.points import Point, between, centre
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.handles import turn_buttons, turn_handle
from vtt.ui.editor.selections.outlines import OutlineSelection
from vtt.ui.editor.selections.selection import Handle
from vtt.ui.editor.state import EditorState, side_names
from vtt.ui.editor.thumbnails import draw_outlines
from vtt.ui.editor.tools.heights import fill_heights
from vtt.ui.editor.tools.ready_pieces import StampTool, snapped_drop_point
from vtt.ui.editor.tools.texts import sides_text
from vtt.ui.widgets.controls import Button
from vtt.wording.ground import terrain_rules
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import stated_length
from vtt.wording.rulebook.settings import TRAITS, trait_word
from vtt.wording.terms import capitalised, term

_GROWTH = 1.1


def traits_text(editor: EditorState, kind: TerrainKind) -> str:
    """What a kind of terrain does to movement, sight and cover, on a line each."""
    lines = (
        _(
            "{place}: {cause}",
            place=_(TRAITS[trait]),
            cause=trait_word(
                editor.document["ruleset"],
                trait,
                kind.screening if trait == "sight" else getattr(kind, trait),
            ),
        )
        for trait in ("movement", "sight", "cover")
    )
    return "\n".join(lines)


def piece_at(editor: EditorState, point: Point) -> int | None:
    """The index of the piece under a point: a wall before its ground, and small ground before large."""
    shapes, spot = editor.terrain_cache.shapes, shapely.Point(point)
    near = shapely.dwithin(shapes, spot, editor.camera.length_of(7)).nonzero()[0].tolist() if shapes else []
    return min(
        near, key=lambda index: (shapes[index].area, round(shapes[index].distance(spot), 6)), default=None
    )


class TerrainSelection(OutlineSelection):
    """One or more selected pieces of terrain. Only a single one has corners to drag."""

    def __init__(self, editor: EditorState, indexes: Iterable[int]) -> None:
        super().__init__(editor)
        self.indexes = sorted(indexes)
        self._ids = [id_of(editor.document, index) for index in self.indexes]

    def exists(self) -> bool:
        document = self.editor.document
        if self.indexes[-1] >= len(document.get("terrain", [])):
            return False
        self.corner = None
        return self._ids == [id_of(document, index) for index in self.indexes]

    def covers(self, point: Point) -> bool:
        return piece_at(self.editor, point) in self.indexes

    def own_pieces(self) -> list[str]:
        return self._ids

    def corners(self) -> list[Point]:
        return points_of(self._entries()[0])

    def closed(self) -> bool:
        return is_closed(self._entries()[0], self.editor.terrain_cache.kinds)

    def with_corners(self, *stages: Sequence[Point]) -> Document:
        piece = self._entries()[0]
        for corners in stages:
            piece = reshaped(piece, corners, self.closed())
        after: Document = replaced(self.editor.document, ["terrain", self.indexes[0]], piece)
        return after

    def free_spot(self, wall: Wall) -> Point:
        """A spot near the middle of the wall, clear of its openings if any is."""
        openings = self._entries()[0].get("openings", [])
        spots = [between(*wall, share) for share in (0.5, 0.35, 0.65, 0.2, 0.8)]
        return next(
            (s for s in spots if all(math.dist(s, middle_of(o)) > width_of(o) * 0.6 for o in openings)),
            spots[0],
        )

    def handles(self) -> list[Handle]:
        pivot, top = self._pivot(), self._bounds()[1]
        turn = turn_handle(self.editor, self, pivot, 270, pivot[1] - top)
        if not self.editor.camera.frame.collidepoint(self.editor.camera.viewport.pixel(turn.at)):
            turn = turn_handle(self.editor, self, pivot, 90, self._bounds()[3] - pivot[1])
        return [turn, *(self.corner_handles() if len(self.indexes) == 1 else [])]

    def moved(self, start: Point, end: Point) -> Document:
        end = snapped_drop_point(self.editor, self._entries(), start, end, self._ids)
        return with_moved(self.editor.document, self.indexes, sliding(start, end))

    def turned(self, degrees: float) -> Document:
        return with_moved(self.editor.document, self.indexes, turning(self._pivot(), degrees))

    def problem_with(self, document: Document) -> str:
        """Why the pieces cannot be as in `document`. Those that are faulty already may change in any way."""
        cause = self.editor.terrain_cache.problem_with(self._entries(document))
        return cause if cause and not self.editor.terrain_cache.problem_with(self._entries()) else ""

    def copy(self) -> None:
        editor, home = self.editor, sliding(self._pivot(), (0, 0))
        pieces = [carried(piece, home) for piece in self._entries()]
        editor.set_temporary_tool(
            StampTool(editor, pieces, lambda indexes: editor.select(TerrainSelection(editor, indexes)))
        )

    def delete(self) -> None:
        if self.corner is not None:
            self.remove_corner(self.corner)
        elif self.editor.change(without_pieces(self.editor.document, self.indexes)):
            self.editor.select(None)

    def draw(self, pen: Pen, preview: Document | None) -> None:
        faulty = bool(preview and len(self.indexes) == 1 and self.problem_with(preview))
        draw_outlines(
            pen, self._entries(preview), self.editor.terrain_cache.kinds, carried=bool(preview), faulty=faulty
        )

    def fill(self, layout: RowLayout) -> None:
        alone = len(self.indexes) == 1
        if alone:
            self._fill_kind(layout, self._entries()[0])
        else:
            layout.title(ngettext("{count} piece", "{count} pieces", len(self.indexes)))
        layout.heading(_("Arrange"))
        layout.buttons(*turn_buttons(self.editor.turn))
        layout.buttons(
            Button("smaller", _("Smaller"), partial(self._grow, 1 / _GROWTH), icon="minus"),
            Button("larger", _("Larger"), partial(self._grow, _GROWTH), icon="plus"),
        )
        layout.buttons(self.copy_button(), self.delete_button())
        if alone:
            self.fill_corners(layout)

    def _fill_kind(self, layout: RowLayout, piece: Entry) -> None:
        editor, kinds, index = self.editor, self.editor.terrain_cache.kinds, self.indexes[0]
        layout.title(capitalised(term(piece["kind"])))
        layout.note(self._size_text(piece))
        shape = kinds[piece["kind"]].shape if piece["kind"] in kinds else None
        alike = {name: capitalised(term(name)) for name, kind in kinds.items() if shape in (None, kind.shape)}
        layout.pick(
            "kind",
            _("Kind"),
            alike,
            piece["kind"],
            lambda kind: self.editor.apply(self, with_kind(editor.document, index, kind, kinds)),
        )
        if piece.get("width"):
            widen = partial(replaced, editor.document, ["terrain", index, "width"])
            layout.length(
                "strip-width",
                _("Width"),
                piece["width"],
                lambda width: self.editor.apply(self, widen(width)),
                (0.5, 100),
                editor.table.unit,
            )
        if built := editor.table.piece.get(self._ids[0]):
            rules = () if built.dummy else terrain_rules(editor.position, built.kind, built.id)
            layout.note("\n".join([traits_text(editor, built.traits), *map(capitalised, rules)]))
            if built.traits.movement == "walled" and not piece.get("openings"):
                layout.note(_("It has no door or window yet. Make them with the Doors tool."), PINNED)
            if not piece.get("side"):
                fill_heights(layout, editor, built.traits, self._put, has_floor=built.floor.area > 0)
            if game_of(editor.position).keeps_secrets and (built.traits.is_plain or piece.get("side")):
                self._fill_secret(layout, piece)

    def _put(self, **values: object) -> None:
        self.editor.apply(self, changed(self.editor.document, ["terrain", self.indexes[0]], **values))

    def _fill_secret(self, layout: RowLayout, piece: Entry) -> None:
        """B22: adds the rows that make the piece hidden, or a dummy."""
        editor, sides = self.editor, side_names(self.editor)
        keys: Keys = ["terrain", self.indexes[0]]
        secret = next((key for key in ("hidden", "dummy") if piece.get(key)), "")

        def keep(chosen: str) -> None:
            side = piece.get("side", list(sides)[-1]) if chosen else None
            flags = {key: key == chosen or None for key in ("hidden", "dummy")}
            editor.change(changed(editor.document, keys, side=side, **flags))

        layout.choice("secret", {"": _("Seen"), "hidden": _("Hidden"), "dummy": _("Dummy")}, secret, keep)
        if secret:
            layout.pick(
                "laid-by", _("Laid by"), sides, piece.get("side", ""), partial(editor.set, keys, "side")
            )

    def _size_text(self, piece: Entry) -> str:
        setup = self.editor.position.setup
        box = self.editor.terrain_cache.shapes[self.indexes[0]].minimum_rotated_rectangle
        if not self.closed() or not box.area:
            return stated_length(setup, round(shapely.LineString(piece["points"]).length, 1))
        a, b, c = shapely.get_coordinates(box)[:3].tolist()
        short, long = sorted((math.dist(a, b), math.dist(b, c)))
        return sides_text(setup, round(long, 1), round(short, 1))

    def _grow(self, factor: float) -> None:
        self.editor.apply(
            self, with_moved(self.editor.document, self.indexes, scaling(self._pivot(), factor))
        )

    def _entries(self, document: Document | None = None) -> list[Entry]:
        return [(document or self.editor.document)["terrain"][index] for index in self.indexes]

    def _bounds(self) -> list[float]:
        return list(
            shapely.total_bounds([self.editor.terrain_cache.shapes[index] for index in self.indexes]).tolist()
        )

    def _pivot(self) -> Point:
        """The mean of the corners. A turn leaves it where it is, so that turning back undoes the turn."""
        return centre(point for piece in self._entries() for point in points_of(piece))
