"""The dialog that says which minor choices each player makes, and which are left to the engine."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.session.commands import SetAutomatic
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import columns, draw_choice
from vtt.ui.widgets.dialogs import draw_close, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import N_, _

KINDS = {
    "casualties": N_("Casualties and wounds"),
    "charge-move": N_("The move after a charge roll"),
    "pile-in": N_("Piling in"),
    "blows": N_("Targets and weapons, in a melee"),
    "consolidation": N_("Consolidating"),
    "flight": N_("The move after a flight"),
    "denial": N_("Denying a power"),
    "bail-out": N_("Getting out of a wreck"),
}
_ROW = 40


def draw_automatic(gui: Gui, table: Tabletop, close: Action) -> None:
    seat = table.seat
    room = open_dialog(gui, _("Minor choices"), 760, _ROW * (len(KINDS) + 1) + 134)
    words = _("On automatic, the engine takes its own proposal without asking.")
    gui.text(words, (room.left, room.top + gui.px(6)), 14, SECONDARY, width=room.w)
    rows = {"all": (_("All of them"), list(KINDS))} | {
        kind: (_(label), [kind]) for kind, label in KINDS.items()
    }
    options = {"ask": _("Ask"), "auto": _("Automatic")}

    def choose(side: str, kinds: list[str], choice: str) -> None:
        seat.submit(SetAutomatic(side, kinds, choice == "auto"))

    for index, (name, (label, kinds)) in enumerate(rows.items()):
        row = Rect(
            room.left, room.top + gui.px(58 + _ROW * index + 10 * bool(index)), room.w, gui.px(_ROW - 6)
        )
        title, *cells = columns(gui, row, (3, 2, 2), 18)
        gui.text(label, title.midleft, 15, bold=not index, width=title.w)
        for cell, side in zip(cells, seat.view.setup.side, strict=True):
            pairs = {(side, kind) for kind in kinds}
            automatic = pairs & seat.session.automatic
            current = "ask"
            if automatic:
                current = "auto" if automatic == pairs else ""
            if side not in seat.bots:
                draw_choice(gui, cell, f"{name}-{side}", options, current, partial(choose, side, kinds))
            if not index:
                ink, at = side_colours_of(seat.view.setup, side).text, (cell.centerx, cell.top - gui.px(16))
                gui.text(seat.names.side(side), at, 16, ink, bold=True, anchor="center", width=cell.w)
    draw_close(gui, room, close)
