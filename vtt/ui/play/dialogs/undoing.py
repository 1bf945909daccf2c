"""Undo and Redo, and the question that comes before a die is taken back."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.events import Refusal
from vtt.engine.orders import End, React
from vtt.engine.position import Position
from vtt.session.commands import DiceChoice, PutSecretsAway, Redo, SetUndoDice
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Moment
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button, draw_buttons, draw_switch
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.wording.language import _
from vtt.wording.log import log_line

_WIDTH, _LINES = 680, 4


def undo_button(table: Tabletop) -> Button:
    seat = table.seat
    refusal = seat.take_back_refusal()
    if refusal and refusal.code != "die-is-cast":
        return Button("undo", _("Undo"), None, pygame.K_z, "undo", tip=table.tip(refusal))
    tip = (
        _("Take back the last order, if {side} agrees.", side=seat.names.side(seat.consenting_side))
        if refusal
        else _("Take back the last order.")
    )
    return Button("undo", _("Undo"), partial(_undo, table), pygame.K_z, "undo", tip=Tip(tip))


def redo_button(table: Tabletop) -> Button:
    branch = table.seat.session.journal.branch
    if branch.now is branch.tip:
        tip = table.tip(Refusal(None, "nothing-to-redo"))
        return Button("redo", _("Redo"), None, pygame.K_y, "redo", tip=tip)
    tip = Tip(_("Play the order that was taken back, just as it went."))
    return Button("redo", _("Redo"), partial(_redo, table), pygame.K_y, "redo", tip=tip)


def _undo(table: Tabletop) -> None:
    seat = table.seat
    if not seat.sealed:
        table.take_back()
    elif seat.solo and seat.undo_dice != "ask":
        table.take_back(agreed=True, dice=seat.undo_dice)
    else:
        if not seat.solo:
            # The opponent is about to look at the screen.
            seat.submit(PutSecretsAway())
        table.dialog = "undo"


def _redo(table: Tabletop) -> None:
    table.seat.submit(Redo())
    table.refresh()


def _what_happened(seat: HotSeat[Position]) -> list[str]:
    """Lines that say what an undo takes back: the order and its first events, as far as they may show."""
    if seat.session.unfinished:
        return []
    moment, *answers = seat.session.last_exchange()
    lines = [*_unlogged(seat, moment), *_lines(seat, moment)]
    if not lines and moment.side:
        side = seat.names.side(moment.side)
        lines = [
            _("{side} chose to fire, and no shot came", side=side)
            if isinstance(moment.order, React)
            else _("An order of {side} that the shared log does not show", side=side)
        ]
    lines += [line for answer in answers for line in _lines(seat, answer)]
    if len(lines) > _LINES:
        lines[_LINES:] = ["…"]
    words = [f"•  {line}" for line in lines]
    return [*words, _("The bot's orders since then are taken back too.")] if answers else words


def _lines(seat: HotSeat[Position], moment: Moment[Position]) -> list[str]:
    known = filter(None, (event.known(seat.sides) for event in moment.events))
    return [line.text for event in known if (line := log_line(event, seat.names)) and line.text]


def _unlogged(seat: HotSeat[Position], moment: Moment[Position]) -> list[str]:
    """A line for an order that has none in the log."""
    if isinstance(moment.order, React) and not moment.order.units and moment.side:
        return [_("{side} did not fire", side=seat.names.side(moment.side))]
    if not (isinstance(moment.order, End) and moment.parent):
        return []
    before = moment.parent.game.position.known(seat.sides)
    units = ", ".join(seat.names.of(unit) for unit in before.active if unit in before.units)
    return [_("End of the activation of {unit}", unit=units)] if units else []


class UndoDialog:
    """Asks whether to undo with the same dice or new ones, and for the opponent's consent unless solo."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._from_now_on = False

    def draw(self, gui: Gui, close: Action) -> None:
        seat = self._table.seat
        player = seat.names.side(seat.consenting_side)
        why = _("A die may have been rolled, a card drawn or a secret shown.")
        dice = _("With the same dice, the same order ends the same way. New dice are rolled afresh.")
        story, words = "\n".join(_what_happened(seat)), f"{why}\n{dice}"
        title = (
            _("Take back the last order?")
            if seat.solo
            else _("{side}, do you agree to an undo?", side=player)
        )
        height = gui.height_of(story, 15, gui.px(_WIDTH)) + gui.height_of(words, 14, gui.px(_WIDTH))
        room = open_dialog(gui, title, _WIDTH, 122 + height / gui.scale)
        top = gui.paragraph(story, room.topleft, room.w, 15) + gui.px(12)
        top = gui.paragraph(words, (room.left, top), room.w, 14, SECONDARY) + gui.px(12)
        row = Rect(room.left, top, room.w, gui.px(30))
        if seat.solo:
            flip = partial(setattr, self, "_from_now_on", not self._from_now_on)
            draw_switch(gui, row, "from-now-on", _("Do this from now on"), self._from_now_on, flip)
            labels = (_("Cancel"), _("Same dice"), _("New dice"))
        else:
            colours = side_colours_of(seat.view.setup, seat.consenting_side)
            gui.badge(colours, (row.left + gui.px(10), row.centery), 20)
            logged = _("The log will say that {side} agreed.", side=player)
            gui.text(logged, (row.left + gui.px(30), row.centery), 15, colours.text, bold=True)
            labels = (_("I refuse"), _("I agree: same dice"), _("I agree: new dice"))
        # Consent has no key, so that the player who asks cannot give it by pressing Z again.
        key = pygame.K_z if seat.solo else None
        buttons = [
            Button("close", labels[0], close, pygame.K_ESCAPE),
            Button("same-dice", labels[1], partial(self._answer, "same"), key, "undo"),
            Button("new-dice", labels[2], partial(self._answer, "new"), icon="turn"),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _answer(self, dice: DiceChoice) -> None:
        if self._from_now_on and self._table.seat.solo:
            self._table.seat.submit(SetUndoDice(dice))
        self._from_now_on = False
        self._table.take_back(agreed=True, dice=dice)
