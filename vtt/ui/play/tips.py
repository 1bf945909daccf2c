"""The tips of a teaching game: one for the situation at hand, until it is dismissed."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, PAPER, PAPER_TEXT
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import N_, _

HEIGHT = 58

# For the decisions of the table rules, by their kind.
TIPS = {
    "deployment": N_(
        "Sides take turns to place a unit. Click in the tinted zone, or drag it there from the list."
    ),
    "casualties": N_("The owner chooses who falls, among the figures that the enemy can see."),
}


def draw_tip_strip(gui: Gui, strip: Rect, table: Tabletop, advice: str | None) -> None:
    plate = strip.inflate(-gui.px(20), -gui.px(8)).move(0, gui.px(3))
    gui.block(strip)
    gui.plate(plate, PAPER, corner=8)
    gui.plate(
        Rect(plate.left + gui.px(9), plate.centery - gui.px(15), gui.px(30), gui.px(30)), BRASS, corner=15
    )
    gui.icon("help", (plate.left + gui.px(24), plate.centery), 20, INK)
    words = _(advice) if advice else _("The log, on the right, keeps every die and modifier.")
    width = plate.w - gui.px(100)
    top = plate.centery - gui.height_of(words, 14, width) // 2
    gui.paragraph(words, (plate.left + gui.px(50), top), width, 14, PAPER_TEXT)
    close = Button(
        "no-tips", "", partial(setattr, table, "tips", False), None, "cross", "paper", Tip(_("No more tips"))
    )
    draw_button(
        gui, Rect(plate.right - gui.px(41), plate.centery - gui.px(16), gui.px(32), gui.px(32)), close
    )
