"""The referee's dialogs: a refusal, a roll of real dice, a die to re-roll, and fixing the next dice."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, SECONDARY, SideColours
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.real_dice import DiceWanted, RerollOffered
from vtt.engine.referee.rulings import MOST_DICE, FixDice
from vtt.ui.play.referee import dice_pad
from vtt.ui.play.referee.rolling import PendingRoll, side_rolling
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.log import brief_line
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.referee import targets_text

_WIDTH = 700
_STORY_LINES, _ACROSS = 3, 3


class RefereeDialogs:
    """Draws whichever of the referee's dialogs the tabletop names."""

    def __init__(self, table: Tabletop, navigation: Navigation) -> None:
        self._table, self._navigation = table, navigation
        self._purpose = ""
        self._faces: list[int] = []

    def draw(self, gui: Gui) -> None:
        table = self._table
        # Another dialog, such as that for saving, may have come in between.
        if table.rolling and not table.dialog:
            table.dialog = "roll"
        if table.dialog == "refusal" and table.disputed:
            self._draw_refusal(gui, table.disputed)
        elif table.dialog == "roll" and table.rolling and isinstance(table.rolling.wanted, RerollOffered):
            self._draw_reroll(gui, table.rolling, table.rolling.wanted)
        elif table.dialog == "roll" and table.rolling:
            self._draw_roll(gui, table.rolling)
        elif table.dialog == "fix-dice":
            self._draw_fix(gui)

    def _close(self) -> None:
        self._table.dialog, self._purpose = None, ""
        self._table.cancel_roll()

    def _draw_refusal(self, gui: Gui, tip: Tip) -> None:
        table, refusal = self._table, tip.refusal
        if refusal and refusal.waivable:
            advice = _(
                "If both players agree, overrule it for the next order. That is logged, and can be undone."
            )
            ruling = Button(
                "overrule", _("Overrule"), partial(table.overrule, refusal), icon="whistle", style="brass"
            )
        else:
            advice = _(
                "This one cannot be overruled. "
                "In referee mode you can move figures by hand, change them, or lift a rule."
            )
            ruling = Button("to-referee", _("Referee mode"), partial(table.referee, True), icon="whistle")
        reason = gui.height_of(tip.text, 17, gui.px(580)) + gui.px(12)
        height = (reason + gui.height_of(advice, 14, gui.px(580))) / gui.scale + 68
        room = open_dialog(gui, _("Rule {rule}", rule=tip.rule), 580, height)
        gui.paragraph(tip.text, room.topleft, room.w, 17)
        gui.paragraph(advice, (room.left, room.top + reason), room.w, 14, SECONDARY)
        read = Button("read-rule", _("Read the rule"), partial(self._open_rulebook, tip.rule), icon="help")
        draw_buttons(
            gui, foot_of(gui, room), [read, ruling, Button("close", _("Close"), self._close, pygame.K_ESCAPE)]
        )

    def _open_rulebook(self, rule: str | None) -> None:
        # Imported when it is wanted, so that a game opens sooner.
        from vtt.ui.rulebook.screen import Rulebook

        self._navigation.show(Rulebook(self._table.seat.view, self._navigation.way_back(), rule))

    def _lines_so_far(self, rolling: PendingRoll) -> list[str]:
        """The last lines of what the order has come to so far, which the log does not have yet."""
        seat = self._table.seat
        known = filter(None, (event.known(seat.sides) for event in rolling.wanted.events))
        told = filter(None, (brief_line(event, seat.names) for event in known))
        return list(told)[-_STORY_LINES:]

    def _open_roll(self, gui: Gui, rolling: PendingRoll, title: str) -> Rect:
        """Opens the dialog of a roll with the story so far, and returns the room under that."""
        # Always as tall, so that the dice stay under the pointer from one roll to the next.
        room = open_dialog(gui, title, _WIDTH, dice_pad.HEIGHT + 136 + 22 * _STORY_LINES)
        for index, line in enumerate(self._lines_so_far(rolling)):
            gui.text(line, (room.left, room.top + gui.px(6 + 22 * index)), 14, SECONDARY, width=room.w)
        story = gui.px(22 * _STORY_LINES)
        return Rect(room.left, room.top + story, room.w, room.h - story)

    def _describe(self, wanted: DiceWanted) -> tuple[str, str, SideColours]:
        """What the roll is for, who makes it, and the colours of its dice."""
        seat = self._table.seat
        who = seat.names.side(wanted.by) if wanted.by in seat.view.setup.side else seat.names.of(wanted.by)
        colours = side_colours_of(seat.view.setup, side_rolling(seat, wanted))
        return _(phrasebook_of(seat.view).rolls[wanted.purpose]), who, colours

    def _draw_reroll(self, gui: Gui, rolling: PendingRoll, offer: RerollOffered) -> None:
        def pick(index: int) -> None:
            rolling.faces[:] = [index]
            self._table.roll()

        def hurry() -> None:
            rolling.hurry()
            self._table.roll()

        roll, who, colours = self._describe(offer)
        room = self._open_roll(gui, rolling, roll)
        ask = _("{who}: click one die to re-roll it, or go on.", who=who)
        gui.text(ask, (room.left, room.top + gui.px(12)), 16, bold=True, width=room.w)
        price = self._table.reroll_price(offer.by) or _("This re-roll is free: it is the referee’s.")
        terms = " · ".join(filter(None, [targets_text(offer.targets), price]))
        gui.paragraph(terms, (room.left, room.top + gui.px(26)), room.w, 15, BRASS)
        tray = Rect(room.left, room.top + gui.px(70), room.w, gui.px(dice_pad.HEIGHT))
        dice_pad.draw_to_pick(gui, tray, offer, colours, pick)
        buttons = [
            Button("no-more-pauses", _("Go on to the end of this order"), hurry, pygame.K_SPACE),
            Button("confirm", _("Continue"), self._table.roll, pygame.K_RETURN, style="brass"),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _draw_roll(self, gui: Gui, rolling: PendingRoll) -> None:
        table, wanted, faces = self._table, rolling.wanted, rolling.faces
        roll, who, colours = self._describe(wanted)
        room = self._open_roll(gui, rolling, f"{roll} · {wanted.count}D{wanted.sides}")
        top = room.top
        ask = ngettext(
            "{who}: roll {count} die, and click or type its face.",
            "{who}: roll {count} dice, and click or type each face.",
            wanted.count,
            who=who,
        )
        gui.text(ask, (room.left, top + gui.px(12)), 16, bold=True, width=room.w)
        gui.paragraph(targets_text(wanted.targets), (room.left, top + gui.px(26)), room.w, 15, BRASS)
        room_left = room.move_to(top=top + gui.px(70))
        dice_pad.draw_pad(
            gui, room_left, faces, wanted.sides, wanted.count, colours=colours, changed=rolling.autosave
        )
        full = len(faces) == wanted.count
        late = (
            None if rolling.may_cancel else Tip(_("Dice have been rolled: play the order out, then undo it."))
        )
        mine = _("Roll the rest for me") if faces else _("Roll these for me")
        buttons = [
            Button("cancel", _("Cancel"), None if late else self._close, pygame.K_ESCAPE, tip=late),
            Button("roll-for-me", mine, None if full else table.roll, pygame.K_SPACE),
            Button("confirm", _("Confirm"), table.roll if full else None, pygame.K_RETURN, style="brass"),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _choose(self, purpose: str) -> None:
        self._purpose, self._faces = purpose, list(self._table.seat.session.game.dice.queued.get(purpose, ()))

    def _draw_fix(self, gui: Gui) -> None:
        game = self._table.seat.session.game
        unrolled, labels = (
            game.ruleset.referee.unused_purposes(game.position),
            phrasebook_of(game.position).rolls,
        )
        purposes = {name: sides for name, sides in game.ruleset.purposes.items() if name not in unrolled}
        if not self._purpose:
            self._choose(next(iter(purposes)))
        rows = -(-len(purposes) // _ACROSS)
        room = open_dialog(gui, _("Fix the next dice"), _WIDTH, 38 * rows + dice_pad.HEIGHT + 98)
        for index, purpose in enumerate(purposes):
            row = Rect(room.left, room.top + gui.px(38 * (index // _ACROSS)), room.w, gui.px(33))
            waiting = len(game.dice.queued.get(purpose, ()))
            label = _(labels[purpose]) + (f" ({waiting})" if waiting else "")
            button = Button(
                f"purpose-{purpose}",
                label,
                partial(self._choose, purpose),
                style="chosen" if purpose == self._purpose else "plain",
            )
            draw_button(gui, columns(gui, row, [1] * _ACROSS, 5)[index % _ACROSS], button, 14)
        top = room.top + gui.px(38 * rows)
        words = _("Each face is used once, in this order. Then the dice are free again.")
        gui.text(words, (room.left, top + gui.px(14)), 14, SECONDARY, width=room.w)
        dice_pad.draw_pad(
            gui,
            room.move_to(top=top + gui.px(32)),
            self._faces,
            purposes[self._purpose],
            MOST_DICE,
            slots=False,
        )
        changed = tuple(self._faces) != game.dice.queued.get(self._purpose, ())
        buttons = [
            Button("close", _("Close"), self._close, pygame.K_ESCAPE),
            Button(
                "confirm",
                _("Confirm"),
                self._confirm_fix if changed else None,
                pygame.K_RETURN,
                style="brass",
            ),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _confirm_fix(self) -> None:
        fix = FixDice(self._purpose, tuple(self._faces))
        self._close()
        self._table.intervene(fix)
