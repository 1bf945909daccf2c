"""The one-page guide."""

from collections.abc import Sequence

from pygame import Rect

from vtt.drawing.palette import BRASS, SECONDARY
from vtt.ui.controls import columns
from vtt.ui.dialogs import draw_close, open_dialog
from vtt.ui.gui import Action, Gui
from vtt.wording.language import N_, _

# An icon, a title and a few lines.
Topic = tuple[str, str, str]

_TOPICS = (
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


def draw_help(gui: Gui, close: Action, own: Sequence[Topic]) -> None:
    """A game's `own` topics come first."""
    topics = [*own, *_TOPICS]
    room = open_dialog(gui, _("How to play"), 900, 62 + 136 * ((len(topics) + 1) // 2))
    for index, (icon, title, words) in enumerate(topics):
        row = Rect(room.left, room.top + gui.px(6 + 136 * (index // 2)), room.w, gui.px(130))
        cell = columns(gui, row, (1, 1), 32)[index % 2]
        gui.icon(icon, (cell.left + gui.px(14), cell.top + gui.px(14)), 26, BRASS)
        left, width = cell.left + gui.px(42), cell.w - gui.px(42)
        gui.text(_(title), (left, cell.top + gui.px(12)), 17, bold=True, width=width)
        gui.paragraph(_(words), (left, cell.top + gui.px(28)), width, 14, SECONDARY)
    draw_close(gui, room, close)
