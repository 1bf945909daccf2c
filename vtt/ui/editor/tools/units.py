"""The units of both sides, and those that can be added."""

from functools import partial

from vtt.drawing.canvas.palette import SideColours
from vtt.drawing.table.side_colours import livery_of
from vtt.drawing.table.troops import glyph_of
from vtt.engine.position import Position
from vtt.files.editing.available_units import Force, forces_in, own_forces, shipped_forces, with_recruits
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import Troops, figure_at, recruit, troops_at
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import Handling
from vtt.ui.editor.unit_states import unit_state_editor_of
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.wording.language import _, spoken
from vtt.wording.phrasebook import names_for


def click_figure(editor: EditorState, point: Point) -> bool:
    """A click on a unit that is selected goes between it and that one figure. Returns whether it did."""
    figure, held = figure_at(editor, point), editor.selection
    if (
        figure
        and isinstance(held, Troops)
        and figure in (figures := editor.position.survivors.get(held.unit, []))
    ):
        held.figure = figure if figure != held.figure and len(figures) > 1 else None
        return True
    return False


class Roster(Handling):
    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        # The side that units are being chosen for, by its rank, and where from.
        self._recruiting: int | None = None
        self._forces: list[Force] = []
        self._own = self._source = 0

    def hint(self) -> str:
        return _("Drag a unit to move it. Click one of its figures again to move that one alone.")

    def pick(self, point: Point) -> Selection | None:
        return troops_at(self.editor, point)

    def click(self, point: Point) -> None:
        if not click_figure(self.editor, point):
            super().click(point)

    def fill(self, sheet: Sheet) -> None:
        if self.editor.selection:
            sheet.buttons(Button("roster", _("All the units"), partial(self._recruit_for, None), icon="left"))
            self.editor.selection.fill(sheet)
        elif self._recruiting is None:
            self._fill_roster(sheet)
        else:
            self._fill_recruits(sheet, self._recruiting)

    def _fill_roster(self, sheet: Sheet) -> None:
        editor, position, game = self.editor, self.editor.position, unit_state_editor_of(self.editor)
        sheet.title(_("Units"))
        game.fill_roster(sheet)
        for rank, side in enumerate(position.setup.sides):
            label = _("Add a unit to {side}", side=names_for(position).side(side.id))
            sheet.buttons(Button(f"recruit-{rank}", label, partial(self._recruit_for, rank), icon="plus"))
        for rank, side in enumerate(position.setup.sides):
            colours = livery_of(position.setup, side.id)
            sheet.heading(self._side_name(rank), colours)
            for unit in (name for name, unit in position.units.items() if unit.side == side.id):
                note = f"{game.summary(unit)} · {game.whereabouts(unit)}"
                _draw_unit(
                    sheet,
                    f"unit-{unit}",
                    position,
                    unit,
                    colours,
                    note,
                    partial(editor.select, Troops(editor, unit)),
                )

    def _fill_recruits(self, sheet: Sheet, rank: int) -> None:
        editor, setup, force = self.editor, self.editor.position.setup, self._forces[self._source]
        colours = livery_of(setup, setup.sides[rank].id)
        sheet.buttons(Button("roster", _("All the units"), partial(self._recruit_for, None), icon="left"))
        sheet.title(_("Add a unit"))
        sheet.heading(self._side_name(rank), colours)
        sources = {
            index: " · ".join(
                filter(
                    None, [spoken(each.name), _("this table") if index < self._own else spoken(each.scenario)]
                )
            )
            for index, each in enumerate(self._forces)
        }
        sheet.pick("force", "", sources, self._source, partial(setattr, self, "_source"))
        for unit in (entry["id"] for entry in force.units):
            note = unit_state_editor_of(editor, force.position).summary(unit)
            _draw_unit(
                sheet,
                f"add-{unit}",
                force.position,
                unit,
                colours,
                note,
                partial(recruit, editor, rank, force, unit),
            )
        sheet.buttons(
            Button("add-all", _("Add them all, to deploy"), partial(self._add_all, rank, force), icon="group")
        )

    def _side_name(self, rank: int) -> str:
        side = self.editor.position.setup.sides[rank]
        return names_for(self.editor.position).side(side.id) if side.name == side.id else spoken(side.name)

    def _recruit_for(self, rank: int | None) -> None:
        self._recruiting = rank
        self.editor.select(None)
        if rank is not None:
            own, chosen = forces_in(self.editor.draft), self._forces[self._source : self._source + 1]
            ruleset = self.editor.document["ruleset"]
            self._forces, self._own = [*own, *own_forces(ruleset), *shipped_forces(ruleset)], len(own)
            self._source = next(
                (index for index, force in enumerate(self._forces) if index >= len(own) and force in chosen),
                min(rank, max(len(own) - 1, 0)),
            )

    def _add_all(self, rank: int, force: Force) -> None:
        editor, self._recruiting = self.editor, None
        editor.change(
            unit_state_editor_of(editor).welcomed(with_recruits(editor.draft, rank, force, force.units))
        )


def _draw_unit(
    sheet: Sheet, name: str, position: Position, unit: str, colours: SideColours, note: str, click: Action
) -> None:
    emblem = sheet.item(name, spoken(position.units[unit].name), note, click)
    figures = position.survivors.get(unit)
    sheet.gui.badge(colours, emblem.center, 30, glyph_of(position, figures[-1]) if figures else None)
