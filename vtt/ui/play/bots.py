"""The bots at the table: when they play, and what they say."""

import math
from collections.abc import Collection
from functools import partial

import pygame
from pygame import Rect

from vtt.bots.bot import BotName, Choice
from vtt.drawing.canvas.palette import SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.orders import End, Order, React
from vtt.engine.position import Position
from vtt.session.bot_runner import BotRunner
from vtt.session.commands import PauseBots
from vtt.session.hot_seat import HotSeat
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import N_, _

PLAYERS: dict[BotName | None, str] = {
    None: N_("Player"),
    "tactical": N_("Tactical bot"),
    "random": N_("Random bot"),
}

# Long enough to read a reason, where its order has nothing to animate.
_READING_SECONDS = 0.7
# How long a frame waits for a bot, which has the processor meanwhile.
BOT_WAIT_SECONDS = 0.012
# A dummy has nothing to think about, so a prompt answer would give it away.
_BLUFF_SECONDS = 0.3
# The least time that a marker's activation takes to end. A real team may act unseen in it, and a dummy not.
_MARKER_SECONDS = 0.6


class BotPlayers:
    """Gives the bots' orders at a pace that a player can follow, and shows their reasons."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self.bot_runner = BotRunner()
        # The moment after the last bot's order, its side, and its choice if the reason may be shown.
        self._said: tuple[object, str, Choice | None] | None = None
        self._played_at = -math.inf
        self._asked: tuple[object, float] = (None, -math.inf)
        # When the player last saw anything happen.
        self._seen_at = -math.inf
        # Where their buttons were last drawn. A click there does not just skip the animation.
        self.controls = Rect()

    @property
    def due(self) -> bool:
        """Whether a bot is to decide, and nothing holds it up."""
        table, seat = self._table, self._table.seat
        return seat.session.bot_decides and not (
            seat.paused or table.dialog or table.rolling or table.instrument == "referee"
        )

    def play(self, now: float) -> None:
        """Gives the deciding bot's order once it is ready. It thinks while the last order is animated."""
        table, seat = self._table, self._table.seat
        if not self.due or (decision := seat.session.game.decision) is None:
            return
        before = seat.session.now
        if table.playback.current or (self._asked[0] is not before and _seen(seat)):
            self._seen_at = now
        if self._asked[0] is not before:
            self._asked = (before, now)
        try:
            choice = self.bot_runner.choice(seat.session.now, seat.bots[decision.side], BOT_WAIT_SECONDS)
            if choice and (refusal := seat.session.game.check(choice.order)):
                raise refusal
        except Exception:
            # The game must not run into the same fault as soon as it is taken up again.
            seat.submit(PauseBots())
            raise
        resting = table.playback.speed and (now - self._played_at) * table.playback.speed < _READING_SECONDS
        masked, reacting = seat.decision != decision, seat.bot_reacts
        bluffing = masked and reacting and now - self._asked[1] < _BLUFF_SECONDS
        if choice is None or table.playback.current or resting or bluffing:
            return
        if masked and isinstance(choice.order, End) and now - self._seen_at < _MARKER_SECONDS:
            return
        tells_reason = (reacting or not masked) and not _names_a_secret(seat, choice)
        shown = seat.view.standing
        instrument, selected = table.instrument, table.selected
        table.give(choice.order)
        table.instrument = instrument
        table.select(selected)
        seen = _seen_to_fire(seat, choice.order, shown) if reacting else _seen(seat)
        if not seen:
            if self._said and self._said[0] is before:
                self._said = (seat.session.now, *self._said[1:])
            return
        self._said = (seat.session.now, decision.side, choice if tells_reason else None)
        self._played_at = now if tells_reason and not decision.minor else -math.inf

    def last_reason(self) -> tuple[str, str] | None:
        """The side and the reason of the order that was just played, if a bot gave it."""
        seat = self._table.seat
        if self._said is None or self._said[0] is not seat.session.now:
            return None
        _moment, side, choice = self._said
        return side, choice.reason.text(seat.names) if choice else _("It keeps its reasons to itself.")

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        """Draws the pause button and the bot's reason, while a bot decides or its order is shown."""
        table, seat = self._table, self._table.seat
        flip = partial(seat.submit, PauseBots(not seat.paused))
        buttons = [
            Button(
                "pause",
                _("Go on") if seat.paused else _("Pause"),
                flip,
                pygame.K_SPACE,
                style="brass" if seat.paused else "plain",
            )
        ]
        if seat.session.bot_decides and seat.decision and not table.playback.current and seat.paused:
            buttons.insert(0, self._take_over_button(seat.decision.side))
        self.controls = (
            row.move_to(width=gui.px(170 * len(buttons))).move_to(right=row.right).inflate(0, -gui.px(10))
        )
        draw_buttons(gui, self.controls, buttons)
        if said := self.last_reason():
            left = gui.badge(
                side_colours_of(seat.view.setup, said[0]), (row.left + gui.px(16), row.centery), 22
            ).right
            gui.text(
                said[1], (left + gui.px(8), row.centery), 16, width=self.controls.left - left - gui.px(20)
            )
        elif not (seat.paused or seat.bot_reacts):
            gui.text(_("Thinking…"), (row.left + gui.px(8), row.centery), 16, SECONDARY)

    def _take_over_button(self, deciding: str) -> Button:
        """The button that replaces a bot. A player who left a side gets that one back, not the other."""
        table, seat = self._table, self._table.seat
        own = None if seat.session.humans else seat.last_human

        def take() -> None:
            table.hand_over(own or deciding, None)
            seat.submit(PauseBots(False))

        tip = _("Take your own side back.") if own else _("Play this side yourself from now on.")
        return Button("take-over", _("Take over"), take, tip=Tip(tip))


def _names_a_secret(seat: HotSeat[Position], choice: Choice) -> bool:
    """Whether the bot's reason names a unit, team or figure that the screen may not show."""

    def named(position: Position) -> set[str]:
        return {*position.units, *position.figures, *(figure.team for figure in position.figures.values())}

    secrets = named(seat.session.game.position) - named(seat.view)
    return not secrets.isdisjoint(choice.reason.names.values())


def _seen(seat: HotSeat[Position]) -> bool:
    """Whether the screen shows anything of the last order."""
    return any(event.known(seat.sides) for event in seat.session.now.events)


def _seen_to_fire(seat: HotSeat[Position], order: Order, shown: Collection[str]) -> bool:
    """Whether the screen shows that the reaction just given was an order to fire.

    A hidden team that loses its nerve must pass for one that held its fire.
    """
    known = filter(None, (event.known(seat.sides) for event in seat.session.now.events))
    units = order.units if isinstance(order, React) else ()
    return any(unit in shown for unit in units) or (
        bool(units) and any(e.kind.endswith("fires") for e in known)
    )


class Spectating(Tool):
    """The tool while a bot decides. It gives no orders."""

    def prompt(self) -> tuple[str, str]:
        return (_("Paused"), _("Go on, or take over")) if self.table.seat.paused else ("", "")
