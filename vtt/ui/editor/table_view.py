"""The table on the editor's screen, with its problems flagged."""

from functools import partial

import shapely
from pygame import Rect

from vtt.drawing.canvas.palette import EXPOSED, GOOD, INK, PINNED, WHITE
from vtt.drawing.table.heights import draw_heights
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.overlays import draw_zone
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.rulers import draw_margins, inside_margins
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troop_labels import label_troops
from vtt.drawing.table.troops import draw_troops, occupied_buildings
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.setup import TOWARDS
from vtt.files.editing.pieces import id_of
from vtt.files.editing.transforms import rectangle
from vtt.ui.editor.problems import close_gaps, problems_of
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.photo_fitting import draw_overhang
from vtt.ui.editor.tools.tool import EditorTool
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _
from vtt.wording.phrasebook import names_for

_PAINT_SECONDS = 0.012


class EditorTableView:
    """Draws the draft's table. `painted` says whether its terrain was finished in the last frame."""

    def __init__(self, editor: EditorState) -> None:
        self._editor = editor
        self._painter = TerrainPainter(editor.table)
        self.painted = False

    def draw(self, gui: Gui, area: Rect, tool: EditorTool, *, zones: bool, overhang: bool) -> None:
        """Draws the table, and the tool over it.

        With `zones`, the deployment zones and the sides' edges stand out. With `overhang`, all of the photo
        shows.
        """
        editor, camera, position = self._editor, self._editor.camera, self._editor.position
        if self._painter.table is not editor.table:
            self._painter = TerrainPainter(editor.table, after=self._painter)
        camera.reframe(inside_margins(gui, area), gui.scale)
        with gui.clipped(area):
            draw_margins(gui, area, camera.viewport, editor.table)
        with gui.clipped(camera.frame):
            pen = Pen(gui, camera.viewport)
            self.painted = self._painter.draw(
                gui.surface, camera.viewport, occupied_buildings(position), budget=_PAINT_SECONDS
            )
            draw_heights(pen, editor.table)
            if overhang:
                draw_overhang(pen, editor.table)
            self._draw_zones(pen, strong=zones)
            self._draw_unpainted_pieces(pen)
            draw_mission(pen, position)
            draw_troops(pen, position)
            label_troops(pen, position, names_for(position))
            self._flag_problems(gui, pen)
        # Handles on the table's edge lie half over the margin.
        with gui.clipped(area):
            pen = Pen(gui, camera.viewport)
            tool.draw(pen)
            if editor.snapped_to:
                pen.outline(shapely.Point(editor.snapped_to).buffer(camera.length_of(10)), GOOD, 2)

    def _draw_zones(self, pen: Pen, *, strong: bool) -> None:
        setup, table = self._editor.position.setup, self._editor.table
        corners = rectangle((0, 0), (table.width, table.height))
        for side in setup.sides:
            colours = side_colours_of(setup, side.id)
            if side.ground.is_valid:
                draw_zone(pen, side.ground.intersection(table.shape), colours, strong=strong)
            if strong:
                first = round(TOWARDS[side.edge] / 90) - 3
                pen.line([corners[first], corners[first + 1]], colours.base, 6)

    def _draw_unpainted_pieces(self, pen: Pen) -> None:
        """Outlines the pieces that the painter leaves out: those that are faulty, or off the table."""
        editor = self._editor
        if shapes := editor.terrain_cache.shapes:
            for index in (~shapely.intersects(shapes, editor.table.shape)).nonzero()[0].tolist():
                pen.outline(shapes[index], WHITE, 1, dash=DASHED)
        if len(shapes) != len(editor.table.pieces):
            for index, shape in enumerate(shapes):
                if id_of(editor.document, index) not in editor.table.piece:
                    pen.outline(shape, EXPOSED, 3, casing=WHITE, dash=DASHED)

    def _flag_problems(self, gui: Gui, pen: Pen) -> None:
        editor = self._editor
        for at in (problem.at for problem in problems_of(editor) if problem.at):
            pen.dot(at, 10, EXPOSED, WHITE)
            gui.icon("warning", pen.pixel(at), 14, WHITE)
        for index, gap in enumerate(editor.terrain_cache.gaps):
            x, y = pen.pixel(gap.at)
            if pen.frame.collidepoint(x, y):
                # Beside the gap, so that the wall's end can still be dragged.
                flag = (
                    Rect(0, 0, gui.px(24), gui.px(24))
                    .move_to(center=(x + gui.px(20), y - gui.px(20)))
                    .clamp(pen.frame)
                )
                tip = Tip(_("A hairline gap: figures can see through it. Click to close it."))
                hovered = gui.add(
                    Hotspot(f"gap-{index}", flag.copy(), partial(close_gaps, editor, [gap]), tip=tip)
                )
                pen.outline(shapely.Point(gap.at).buffer(editor.camera.length_of(12)), PINNED, 2)
                gui.plate(flag, WHITE if hovered else PINNED, INK, corner=12)
                gui.icon("magnet", flag.center, 15, INK)
