"""The units of both sides, and those that can be added."""

from functools import partial

from vtt.drawing.canvas.palette import SideColours
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import glyph_of
from vtt.engine.position import Position
from vtt.files.editing.available_units import Force, forces_in, own_forces, shipped_forces, with_units_added
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import UnitSelection, add_unit, figure_at, unit_at
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import DraggingTool
from vtt.ui.editor.unit_states import unit_state_editor_of
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.wording.language import _, localised
from vtt.wording.phrasebook import names_for


def click_figure(editor: EditorState, point: Point) -> bool:
    """Switches between the selected unit and its clicked figure. Returns whether one was clicked."""
    figure, selected = figure_at(editor, point), editor.selection
    if not (figure and isinstance(selected, UnitSelection)):
        return False
    figures = editor.position.survivors.get(selected.unit, [])
    if figure not in figures:
        return False
    selected.figure = figure if figure != selected.figure and len(figures) > 1 else None
    return True


class UnitsTool(DraggingTool):
    """The Units tool: it lists each side's units, adds others, and drags them on the table."""

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        # The side that units are being chosen for, by its index.
        self._adding_to: int | None = None
        self._forces: list[Force] = []
        # How many of the first forces are this table's own, and the index of the one that is shown.
        self._own_count = self._force_index = 0

    def hint(self) -> str:
        return _("Drag a unit to move it. Click one of its figures again to move that one alone.")

    def pick(self, point: Point) -> Selection | None:
        return unit_at(self.editor, point)

    def click(self, point: Point) -> None:
        if not click_figure(self.editor, point):
            super().click(point)

    def fill(self, layout: RowLayout) -> None:
        if self.editor.selection:
            layout.buttons(
                Button("roster", _("All the units"), partial(self._choose_units_for, None), icon="left")
            )
            self.editor.selection.fill(layout)
        elif self._adding_to is None:
            self._fill_roster(layout)
        else:
            self._fill_available_units(layout, self._adding_to)

    def _fill_roster(self, layout: RowLayout) -> None:
        editor, position, game = self.editor, self.editor.position, unit_state_editor_of(self.editor)
        layout.title(_("Units"))
        game.fill_roster(layout)
        for side_index, side in enumerate(position.setup.sides):
            label = _("Add a unit to {side}", side=names_for(position).side(side.id))
            layout.buttons(
                Button(
                    f"recruit-{side_index}", label, partial(self._choose_units_for, side_index), icon="plus"
                )
            )
        for side_index, side in enumerate(position.setup.sides):
            colours = side_colours_of(position.setup, side.id)
            layout.heading(self._side_name(side_index), colours)
            for unit in (name for name, unit in position.units.items() if unit.side == side.id):
                note = f"{game.summary(unit)} · {game.whereabouts(unit)}"
                _draw_unit(
                    layout,
                    f"unit-{unit}",
                    position,
                    unit,
                    colours,
                    note,
                    partial(editor.select, UnitSelection(editor, unit)),
                )

    def _fill_available_units(self, layout: RowLayout, side_index: int) -> None:
        editor, setup, force = self.editor, self.editor.position.setup, self._forces[self._force_index]
        colours = side_colours_of(setup, setup.sides[side_index].id)
        layout.buttons(
            Button("roster", _("All the units"), partial(self._choose_units_for, None), icon="left")
        )
        layout.title(_("Add a unit"))
        layout.heading(self._side_name(side_index), colours)
        sources = {
            number: " · ".join(
                filter(
                    None,
                    [
                        localised(each.name),
                        _("this table") if number < self._own_count else localised(each.scenario),
                    ],
                )
            )
            for number, each in enumerate(self._forces)
        }
        layout.pick("force", "", sources, self._force_index, partial(setattr, self, "_force_index"))
        for unit in (entry["id"] for entry in force.units):
            note = unit_state_editor_of(editor, force.position).summary(unit)
            _draw_unit(
                layout,
                f"add-{unit}",
                force.position,
                unit,
                colours,
                note,
                partial(add_unit, editor, side_index, force, unit),
            )
        layout.buttons(
            Button(
                "add-all",
                _("Add them all, to deploy"),
                partial(self._add_all, side_index, force),
                icon="group",
            )
        )

    def _side_name(self, side_index: int) -> str:
        side = self.editor.position.setup.sides[side_index]
        return names_for(self.editor.position).side(side.id) if side.name == side.id else localised(side.name)

    def _choose_units_for(self, side_index: int | None) -> None:
        """Opens the list of units to add to a side. None goes back to the list of all units."""
        self._adding_to = side_index
        self.editor.select(None)
        if side_index is not None:
            own, chosen = (
                forces_in(self.editor.draft),
                self._forces[self._force_index : self._force_index + 1],
            )
            ruleset = self.editor.document["ruleset"]
            self._forces, self._own_count = [*own, *own_forces(ruleset), *shipped_forces(ruleset)], len(own)
            self._force_index = next(
                (n for n, force in enumerate(self._forces) if n >= len(own) and force in chosen),
                min(side_index, max(len(own) - 1, 0)),
            )

    def _add_all(self, side_index: int, force: Force) -> None:
        """Adds every unit of a force to a side, to be deployed in play."""
        editor = self.editor
        self._adding_to = None
        editor.change(
            unit_state_editor_of(editor).welcomed(
                with_units_added(editor.draft, side_index, force, force.units)
            )
        )


def _draw_unit(
    layout: RowLayout,
    name: str,
    position: Position,
    unit: str,
    colours: SideColours,
    note: str,
    click: Action,
) -> None:
    emblem = layout.item(name, localised(position.units[unit].name), note, click)
    figures = position.survivors.get(unit)
    layout.gui.badge(colours, emblem.center, 30, glyph_of(position, figures[-1]) if figures else None)
