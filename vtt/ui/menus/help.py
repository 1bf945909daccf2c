"""The one-page guide."""

from collections.abc import Sequence

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, SECONDARY
from vtt.ui.widgets.controls import columns
from vtt.ui.widgets.dialogs import draw_close, foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import N_, _

# An icon, a title and a few lines.
Topic = tuple[str, str, str]

_WIDTH, _GUTTER, _INDENT = 900, 32, 42
_TOPICS = (
    (
        "fit",
        N_("Looking around"),
        N_(
            "Drag the ground to pan, and scroll to zoom. The ruler and the sight tool work at any time. "
            "F1 lists the keys."
        ),
    ),
    (
        "flag",
        N_("Winning"),
        N_(
            "At the end of each turn an objective scores for the side with more figures in its ring. "
            "Some scenarios also score destroyed units. "
            "Point at a greyed button to read the rule that forbids it."
        ),
    ),
    (
        "save",
        N_("Saving"),
        N_(
            "The game saves itself after every order, and “Continue” on the main menu resumes it. "
            "The menu also saves it by name, in one file that you can send to a friend. "
            "That file holds both sides’ secrets."
        ),
    ),
    (
        "undo",
        N_("Going back"),
        N_(
            "Z takes an order back, and Y plays it again. Once a die is rolled your opponent must agree, "
            "unless you choose solo play in the menu. Click the turn to open the timeline."
        ),
    ),
    (
        "whistle",
        N_("The referee"),
        N_(
            "Click a greyed button to read its rule or to overrule it. The Referee tool changes figures "
            "and dice by hand. Every ruling is logged, and can be undone."
        ),
    ),
    (
        "book",
        N_("Rules and house rules"),
        N_(
            "The menu's rulebook gives each rule with the values in force. Its house rules change those "
            "values, and a saved game keeps its own."
        ),
    ),
)


def draw_help(gui: Gui, close: Action, own: Sequence[Topic]) -> Rect:
    """Draws the guide, with a game's `own` topics first. Returns the free room beside the Close button."""
    topics, width = [*own, *_TOPICS], gui.px((_WIDTH - _GUTTER) / 2 - _INDENT)
    pairs = [topics[index : index + 2] for index in range(0, len(topics), 2)]
    heights = [
        gui.px(46) + max(gui.height_of(_(words), 14, width) for *_head, words in pair) for pair in pairs
    ]
    room = open_dialog(gui, _("How to play"), _WIDTH, 62 + sum(heights) / gui.scale)
    page = Rect(room.topleft, (room.w, room.h - gui.px(54)))
    with gui.scrolling("topics", page, sum(heights)) as top:
        for pair, height in zip(pairs, heights, strict=True):
            cells = columns(gui, Rect(page.left, top + gui.px(6), page.w, height), (1, 1), _GUTTER)
            for cell, (icon, title, words) in zip(cells, pair, strict=False):
                gui.icon(icon, (cell.left + gui.px(14), cell.top + gui.px(14)), 26, BRASS)
                left = cell.left + gui.px(_INDENT)
                gui.text(_(title), (left, cell.top + gui.px(12)), 17, bold=True, width=width)
                gui.paragraph(_(words), (left, cell.top + gui.px(28)), width, 14, SECONDARY)
            top += height
    draw_close(gui, room, close)
    return foot_of(gui, room).move_to(width=gui.px(_WIDTH / 2))
