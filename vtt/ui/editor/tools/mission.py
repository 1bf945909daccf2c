"""The Mission tool: the game's end, the house rules, the score, and each side's name, edges and zone."""

from functools import partial

from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.setup import Side
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.objectives import ObjectiveTool, objective_at
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.zones import ZoneSelection, ZoneTool
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import DraggingTool
from vtt.ui.editor.tools.house_rules import HouseRulesSection
from vtt.ui.editor.tools.scoring import edge_names, fill_bonuses, fill_ending, fill_exit, fill_missions
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.editor.unit_states import unit_state_editor_of
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _, localised
from vtt.wording.phrasebook import names_for


class MissionTool(DraggingTool):
    """The Mission tool, which selects objectives and deployment zones."""

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self._house_rules = HouseRulesSection(editor)

    def hint(self) -> str:
        return _("Click an objective or a deployment zone to change it.")

    def pick(self, point: Point) -> Selection | None:
        zones = (ZoneSelection(self.editor, side_index) for side_index in (0, 1))
        return objective_at(self.editor, point) or next((zone for zone in zones if zone.covers(point)), None)

    def fill(self, layout: RowLayout) -> None:
        editor, setup = self.editor, self.editor.position.setup
        if editor.selection:
            editor.selection.fill(layout)
            layout.buttons(
                Button("mission-back", _("Back to the mission"), partial(editor.select, None), icon="left")
            )
            return
        layout.title(_("Mission"))
        fill_missions(layout, editor)
        layout.number(
            "turns", _("Turn limit"), setup.turns, partial(editor.set, [], "turns"), (1, 1000), whole=True
        )
        fill_ending(layout, editor)
        self._house_rules.fill(layout)
        layout.heading(_("Victory points"))
        kills = editor.document.get("kill_points", 0)
        layout.number(
            "kill-points",
            _("For a kill"),
            kills,
            partial(editor.set, [], "kill_points"),
            (0, 1000),
            whole=True,
        )
        fill_bonuses(layout, editor)
        adding = isinstance(editor.temporary_tool, ObjectiveTool)
        add = partial(editor.set_temporary_tool, None if adding else ObjectiveTool(editor))
        layout.buttons(
            Button(
                "add-objective",
                _("Add an objective"),
                add,
                icon="flag",
                style="chosen" if adding else "plain",
            )
        )
        for side_index, side in enumerate(setup.sides):
            self._fill_side(layout, side_index, side)

    def _fill_side(self, layout: RowLayout, side_index: int, side: Side) -> None:
        editor, put = self.editor, partial(self.editor.set, ["sides", side_index])
        layout.heading(
            names_for(editor.position).side(side.id), side_colours_of(editor.position.setup, side.id)
        )
        written_side = editor.written_out["sides"][side_index]
        own = side.name if written_side.get("name") or written_side.get("army") else None
        layout.entry(
            f"side-name-{side_index}",
            _("Name"),
            localised(own or ""),
            lambda name: put("name", reworded(own, name)),
        )
        layout.pick(f"edge-{side_index}", _("Own edge"), edge_names(), side.edge, partial(put, "edge"))
        fill_exit(layout, editor, side_index)
        drawing = (
            isinstance(editor.temporary_tool, ZoneTool)
            and editor.temporary_tool.zone.side_index == side_index
        )
        draw = partial(editor.set_temporary_tool, None if drawing else ZoneTool(editor, side_index))
        reset = partial(put, "zone", None) if editor.written_out["sides"][side_index].get("zone") else None
        layout.buttons(
            Button(
                f"zone-{side_index}",
                _("Draw its zone"),
                draw,
                icon="pencil",
                style="chosen" if drawing else "plain",
            ),
            Button(
                f"usual-zone-{side_index}",
                _("Default"),
                reset,
                tip=Tip(_("The fifth of the table along its own edge.")),
            ),
        )
        unit_state_editor_of(editor).fill_side(layout, side_index)
