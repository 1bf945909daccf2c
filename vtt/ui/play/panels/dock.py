"""The bottom right corner of the window: the card or the dice, under the buttons of special rules."""

from pygame import Rect

from vtt.drawing.canvas.palette import INK, LINE, SECONDARY
from vtt.ui.play.panels.card import Card, card_home
from vtt.ui.play.panels.dice_tray import DiceTray
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.play.referee.adjusting import add_adjustments
from vtt.ui.play.special_rules.buttons import RuleButtons
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui

_BLANK = 58


class Dock:
    """Its parts are laid out before the table is drawn, so that labels keep clear, and are drawn last."""

    def __init__(self, play_ui: PlayUi) -> None:
        self._play_ui = play_ui
        self._tray, self._rule_buttons = DiceTray(play_ui.table), RuleButtons(play_ui.table)
        self._card: Card | None = None
        self._home = self._buttons = Rect()
        self._hint, self._shows_dice = "", False

    @property
    def place(self) -> Rect:
        return self._home.union(self._buttons)

    def lay_out(self, gui: Gui, tool: Tool, ceiling: int) -> None:
        self._card = card = tool.card(gui)
        if card:
            self._play_ui.add_to_card(card, tool)
            add_adjustments(card, tool)
        dice = self._tray.height(gui)
        buttons = self._rule_buttons.height(gui, beside_a_card=card is not None)
        if card and card.size[1] + buttons > gui.surface.height - ceiling - gui.px(10):
            buttons = 0
        # With no card, the buttons still keep off the place of Confirm, where the pointer often is.
        height = card.size[1] if card else dice or gui.px(_BLANK) * bool(buttons)
        self._home, self._hint = card_home(gui, height, ceiling + buttons + gui.px(5)), tool.prompt()[1]
        self._shows_dice = bool(dice)
        self._buttons = self._home.move_to(height=buttons).move_to(bottom=self._home.top)

    def draw(self, gui: Gui) -> None:
        if self._buttons.h:
            self._rule_buttons.draw(gui, self._buttons)
        if self._card:
            self._card.draw(self._home)
        elif self._shows_dice:
            self._tray.draw(gui, self._home)
        elif self._home.h:
            gui.block(self._home)
            gui.plate(self._home, INK, LINE)
            gui.text(self._hint, self._home.center, 13, SECONDARY, anchor="center", width=self._home.w - 8)
