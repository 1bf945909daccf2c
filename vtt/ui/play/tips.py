"""The tips of a teaching game: one for the situation at hand, until it is dismissed."""

from functools import partial

from pygame import Rect

from vtt.drawing.palette import BRASS, INK, PAPER, PAPER_TEXT
from vtt.ui.controls import Button, draw_button
from vtt.ui.gui import Gui, Tip
from vtt.ui.play.tabletop import Tabletop
from vtt.wording.language import N_, _

HEIGHT = 58

_TIPS = {
    "deployment": N_(
        "Sides take turns to place a unit. Drag it from the list on the right into the tinted zone, "
        "then confirm."
    ),
    "first-move": N_(
        "A card was drawn, and its unit has action points (PA) on a die. Drag one of its figures towards the "
        "flag: the team follows, and each numbered tick costs 1 PA."
    ),
    "crossing": N_(
        "Drag over a hedge, or into a house, and the crossing is planned for you. Click an enemy first to "
        "see the ground that it can fire on."
    ),
    "can-shoot": N_(
        "An enemy is in sight: press Shoot to see the odds. Cover and long range make hits rarer, and the "
        "enemy may fire back."
    ),
    "shoot": N_(
        "Each weapon rolls D10s, and low is good. Hits may kill, or shake the target into a morale test."
    ),
    "reaction": N_(
        "Opportunity fire: each PA spent moving or firing in an enemy's sight lets it test morale and shoot. "
        "A mover that is pinned stops where it is."
    ),
    "casualties": N_("The owner chooses who falls, among the figures that the enemy can see."),
    "rally": N_(
        "A team that is not steady can only rally: each try costs 1 PA, and a pass wins back one step."
    ),
    "spent": N_(
        "The die is spent. Press End to draw the next card: when the pile is empty, the turn is over."
    ),
    "objective": N_(
        "At the end of each turn the flag scores for the side with more figures in its ring. Point at a "
        "greyed button to learn what it needs."
    ),
}


def _situation(table: Tabletop) -> str | None:
    decision, view, actor = table.seat.decision, table.seat.view, table.actor
    if decision is None or decision.kind != "action":
        return decision.kind if decision else None
    if actor is None:
        return None
    offers = table.offers(actor)
    if not view.teams[actor].pa:
        return "spent"
    if not offers["rally"].refusal:
        return "rally"
    if table.mode == "shoot":
        return "shoot"
    if not any(event.kind == "marches" for event in table.seat.session.now.log):
        return "first-move"
    return "can-shoot" if not offers["shoot"].refusal else "crossing" if view.turn == 1 else "objective"


def draw_tip_strip(gui: Gui, strip: Rect, table: Tabletop) -> None:
    plate = strip.inflate(-gui.px(20), -gui.px(8)).move(0, gui.px(3))
    gui.block(strip)
    gui.plate(plate, PAPER, corner=8)
    gui.plate(
        Rect(plate.left + gui.px(9), plate.centery - gui.px(15), gui.px(30), gui.px(30)), BRASS, corner=15
    )
    gui.icon("help", (plate.left + gui.px(24), plate.centery), 20, INK)
    situation = None if table.playback.beat else _situation(table)
    words = _(_TIPS[situation]) if situation else _("The log, on the right, keeps every die and modifier.")
    width = plate.w - gui.px(100)
    top = plate.centery - gui.height_of(words, 14, width) // 2
    gui.paragraph(words, (plate.left + gui.px(50), top), width, 14, PAPER_TEXT)
    close = Button(
        "no-tips", "", partial(setattr, table, "tips", False), None, "cross", "paper", Tip(_("No more tips"))
    )
    draw_button(
        gui, Rect(plate.right - gui.px(41), plate.centery - gui.px(16), gui.px(32), gui.px(32)), close
    )
