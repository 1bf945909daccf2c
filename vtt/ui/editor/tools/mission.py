"""The Mission tool: the turn limit, the house rules, the score, and each side's name, edge and zone."""

from functools import partial

from vtt.drawing.table.side_colours import livery_of
from vtt.engine.setup import Edge, Side
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.objectives import Marking, objective_at
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.zones import Zone, Zoning
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import Handling
from vtt.ui.editor.tools.house_rules import HouseRulesSection
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.editor.unit_states import unit_state_editor_of
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _, spoken
from vtt.wording.phrasebook import names_for


class Mission(Handling):
    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self._house_rules = HouseRulesSection(editor)

    def hint(self) -> str:
        return _("Click an objective or a deployment zone to change it.")

    def pick(self, point: Point) -> Selection | None:
        zones = (Zone(self.editor, rank) for rank in (0, 1))
        return objective_at(self.editor, point) or next((zone for zone in zones if zone.covers(point)), None)

    def fill(self, sheet: Sheet) -> None:
        editor, setup = self.editor, self.editor.position.setup
        sheet.title(_("Mission"))
        sheet.number(
            "turns", _("Turn limit"), setup.turns, partial(editor.set, [], "turns"), (1, 1000), whole=True
        )
        self._house_rules.fill(sheet)
        sheet.heading(_("Victory points"))
        kills = editor.document.get("kill_points", 0)
        sheet.number(
            "kill-points",
            _("For a kill"),
            kills,
            partial(editor.set, [], "kill_points"),
            (0, 1000),
            whole=True,
        )
        marking = isinstance(editor.errand, Marking)
        add = partial(editor.send, None if marking else Marking(editor))
        sheet.buttons(
            Button(
                "add-objective",
                _("Add an objective"),
                add,
                icon="flag",
                style="chosen" if marking else "plain",
            )
        )
        for rank, side in enumerate(setup.sides):
            self._fill_side(sheet, rank, side)
        if editor.selection:
            sheet.row(2)
            editor.selection.fill(sheet)

    def _fill_side(self, sheet: Sheet, rank: int, side: Side) -> None:
        editor, put = self.editor, partial(self.editor.set, ["sides", rank])
        sheet.heading(names_for(editor.position).side(side.id), livery_of(editor.position.setup, side.id))
        written_side = editor.spelt["sides"][rank]
        own = side.name if written_side.get("name") or written_side.get("army") else None
        sheet.entry(
            f"side-name-{rank}",
            _("Name"),
            spoken(own or ""),
            lambda name: put("name", reworded(own, name)),
        )
        edges: dict[Edge, str] = {
            "left": _("Left"),
            "right": _("Right"),
            "top": _("Top"),
            "bottom": _("Bottom"),
        }
        sheet.pick(f"edge-{rank}", _("Own edge"), edges, side.edge, partial(put, "edge"))
        zoning = isinstance(editor.errand, Zoning) and editor.errand.zone.rank == rank
        draw = partial(editor.send, None if zoning else Zoning(editor, rank))
        reset = partial(put, "zone", None) if editor.spelt["sides"][rank].get("zone") else None
        sheet.buttons(
            Button(
                f"zone-{rank}", _("Draw its zone"), draw, icon="pencil", style="chosen" if zoning else "plain"
            ),
            Button(
                f"usual-zone-{rank}",
                _("Default"),
                reset,
                tip=Tip(_("The fifth of the table along its own edge.")),
            ),
        )
        unit_state_editor_of(editor).fill_side(sheet, rank)
