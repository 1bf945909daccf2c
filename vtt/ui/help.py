"""The one-page guide."""

from pygame import Rect

from vtt.drawing.palette import BRASS, SECONDARY
from vtt.ui.controls import columns
from vtt.ui.dialogs import draw_close, open_dialog
from vtt.ui.gui import Action, Gui
from vtt.wording.language import N_, _

_TOPICS = (
    (
        "card",
        N_("Cards and PA"),
        N_(
            "Each unit has a card. When it is drawn, the unit spends its action points (PA), shown on the "
            "die among its figures. End the activation to draw the next card."
        ),
    ),
    (
        "move",
        N_("Moving"),
        N_(
            "Drag any figure and its team follows, over hedges and through doors. Then drag a ghost to "
            "adjust it, click the ground to go on from there, and confirm."
        ),
    ),
    (
        "shoot",
        N_("Fire and opportunity fire"),
        N_(
            "Tests are rolled on a D10, and low is good. Each PA spent moving or firing in an enemy's "
            "sight gives it a chance to fire. Click any team to see the ground that it covers."
        ),
    ),
    (
        "hide",
        N_("Camouflage"),
        N_(
            "A marker hides a team, or nothing at all. It must be spotted before it is fired at. Its owner "
            "holds Peek to look under it, while the other player looks away."
        ),
    ),
    (
        "fit",
        N_("Looking around"),
        N_(
            "Drag the ground or use the arrow keys to pan. Scroll, or press + and −, to zoom; the Home key "
            "shows the whole table. The ruler and the sight tool work at any time."
        ),
    ),
    (
        "flag",
        N_("Winning"),
        N_(
            "At the end of each turn an objective scores for the side with more figures in its ring. "
            "Point at a greyed button to read the rule that forbids it."
        ),
    ),
)


def draw_help(gui: Gui, close: Action) -> None:
    room = open_dialog(gui, _("How to play"), 900, 470)
    for index, (icon, title, words) in enumerate(_TOPICS):
        row = Rect(room.left, room.top + gui.px(6 + 136 * (index // 2)), room.w, gui.px(130))
        cell = columns(gui, row, (1, 1), 32)[index % 2]
        gui.icon(icon, (cell.left + gui.px(14), cell.top + gui.px(14)), 26, BRASS)
        left, width = cell.left + gui.px(42), cell.w - gui.px(42)
        gui.text(_(title), (left, cell.top + gui.px(12)), 17, bold=True, width=width)
        gui.paragraph(_(words), (left, cell.top + gui.px(28)), width, 14, SECONDARY)
    draw_close(gui, room, close)
