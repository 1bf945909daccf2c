"""The bots at the table: when they play, what they say, and their hints."""

import math
from collections.abc import Collection
from functools import partial

import pygame
from pygame import Rect

from vtt.bots.bot import BotName, Choice
from vtt.drawing.games import look_of
from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import BRASS, SECONDARY
from vtt.drawing.pen import DASHED, Pen
from vtt.drawing.troops import draw_base, marker_footprints
from vtt.engine.movement import pose_at
from vtt.engine.orders import Order
from vtt.geometry.points import Point
from vtt.session.counsel import Counsel
from vtt.ui.controls import Button, draw_buttons
from vtt.ui.gui import Gui, Tip
from vtt.ui.play.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import N_, _

PLAYERS: dict[BotName | None, str] = {
    None: N_("Player"),
    "tactical": N_("Tactical bot"),
    "random": N_("Random bot"),
}

# Long enough to read a reason, where its order has nothing to animate.
_DWELL_SECONDS = 0.7
# A frame that waits this long for a bot leaves it the processor.
_PATIENCE_SECONDS = 0.012


class Bots:
    """`said` is the side of the last bot to play, and its reason, until a player gives an order."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self.counsel = Counsel()
        self._said: tuple[object, str, Choice | None] | None = None
        self._played_at = -math.inf
        # Where their buttons were last drawn. A click there does not just skip the animation.
        self.controls = Rect()

    @property
    def due(self) -> bool:
        table, seat = self._table, self._table.seat
        return seat.bot_decides and not (
            seat.paused or table.dialog or table.rolling or table.instrument == "referee"
        )

    def play(self, now: float) -> None:
        """A bot thinks during the animation of the last order, and gives its own after it."""
        table, seat = self._table, self._table.seat
        if not self.due or (decision := seat.session.game.decision) is None:
            return
        try:
            choice = self.counsel.choice(seat.session.now, seat.bots[decision.side], _PATIENCE_SECONDS)
            if choice and (refusal := seat.session.game.check(choice.order)):
                raise refusal
        except Exception:
            # The game must not run into the same fault as soon as it is taken up again.
            seat.paused = True
            raise
        resting = table.playback.speed and (now - self._played_at) * table.playback.speed < _DWELL_SECONDS
        if choice is None or table.playback.beat or resting:
            return
        told = may_be_told(table, choice)
        instrument, selected = table.instrument, table.selected
        table.give(choice.order)
        table.instrument = instrument
        table.select(selected)
        self._said = (seat.session.now, decision.side, choice if told else None)
        self._played_at = now if told and not decision.minor else -math.inf

    def saying(self) -> tuple[str, str] | None:
        """The side and the reason of the order that was just played, if a bot gave it."""
        seat = self._table.seat
        if self._said is None or self._said[0] is not seat.session.now:
            return None
        _moment, side, choice = self._said
        return side, choice.reason.text(seat.names) if choice else _("It keeps its reasons to itself.")

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        """In the bottom bar, while a bot decides or its order is shown."""
        table, seat = self._table, self._table.seat
        flip = partial(setattr, seat, "paused", not seat.paused)
        buttons = [
            Button(
                "pause",
                _("Go on") if seat.paused else _("Pause"),
                flip,
                pygame.K_SPACE,
                style="brass" if seat.paused else "plain",
            )
        ]
        if seat.bot_decides and seat.decision and not table.playback.beat and seat.paused:
            take = partial(table.hand_over, seat.decision.side, None)
            buttons.insert(
                0,
                Button("take-over", _("Take over"), take, tip=Tip(_("Play this side yourself from now on."))),
            )
        self.controls = (
            row.move_to(width=gui.px(170 * len(buttons))).move_to(right=row.right).inflate(0, -gui.px(10))
        )
        draw_buttons(gui, self.controls, buttons)
        if said := self.saying():
            left = gui.badge(
                livery_of(seat.view.setup, said[0]), (row.left + gui.px(16), row.centery), 22
            ).right
            gui.text(
                said[1], (left + gui.px(8), row.centery), 16, width=self.controls.left - left - gui.px(20)
            )
        elif not seat.paused:
            gui.text(_("Thinking…"), (row.left + gui.px(8), row.centery), 16, SECONDARY)


def may_be_told(table: Tabletop, choice: Choice) -> bool:
    """Not if the screen may not show who is acting, or something that the reason names."""
    seat, view = table.seat, table.seat.view
    shown = {*view.units, *view.standing, *view.figures, *marker_footprints(view)}
    return seat.decision == seat.session.game.decision and shown.issuperset(choice.reason.names.values())


def hint_button(table: Tabletop) -> Button:
    seat = table.seat
    tip, ask = Tip(_("Ask the tactical bot what it would do.")), partial(setattr, table, "instrument", "hint")
    if seat.decision is None or seat.bot_decides or table.playback.beat:
        return Button("hint", _("Hint"), None, None, "hint", "bare", tip)
    if not seat.session.game.position.known([seat.decision.side]).figures.keys() <= seat.view.figures.keys():
        return Button(
            "hint",
            _("Hint"),
            None,
            None,
            "hint",
            "bare",
            Tip(_("A hint may give your secrets away. Ask for it while you act in secret.")),
        )
    return Button(
        "hint", _("Hint"), ask, None, "hint", "chosen" if table.instrument == "hint" else "bare", tip
    )


class Spectating(Tool):
    def prompt(self) -> tuple[str, str]:
        return (_("Paused"), _("Go on, or take over")) if self.table.seat.paused else ("", "")


class Hinting(Tool):
    """It shows the tactical bot's order for the player's own decision."""

    def __init__(self, table: Tabletop, counsel: Counsel) -> None:
        super().__init__(table)
        self._counsel = counsel
        self._choice: Choice | None = None

    @property
    def thinking(self) -> bool:
        return self._choice is None

    def prompt(self) -> tuple[str, str]:
        return _("A hint"), _("Follow it, or close it")

    def cancel(self) -> bool:
        self.table.instrument = None
        return True

    def card(self, gui: Gui) -> Card | None:
        seat = self.table.seat
        self._choice = self._choice or self._counsel.choice(seat.session.now, "tactical", _PATIENCE_SECONDS)
        side = seat.decision.side if seat.decision else ""
        card = Card(gui, _("Hint"), "hint", livery_of(self.view.setup, side))
        card.text(self._choice.reason.text(seat.names) if self._choice else _("Thinking…"))
        card.confirm_or_cancel(
            _("Do it"), self._choice and partial(self.table.give, self._choice.order), self.cancel
        )
        return card

    def _ways(self) -> dict[str, list[tuple[float, ...]]]:
        order = self._choice.order if self._choice else Order()
        paths = getattr(order, "paths", None) or {
            n: [place] for n, place in (getattr(order, "at", None) or {}).items()
        }
        return {name: [tuple(place) for place in path] for name, path in paths.items() if path}

    def lit(self) -> Collection[str]:
        return list(self._choice.reason.names.values()) if self._choice else []

    def vital(self) -> Collection[Point]:
        return [(path[-1][0], path[-1][1]) for path in self._ways().values()]

    def draw_over(self, pen: Pen) -> None:
        view = self.view
        for name, path in self._ways().items():
            start = view.poses.get(name)
            if start:
                pen.line([start.at, *((place[0], place[1]) for place in path)], BRASS, 2, dash=DASHED)
            forward = view.setup.side[look_of(view).side_of(view.figures[name].team)].forward
            draw_base(pen, view, name, pose_at(path[-1], start.facing if start else forward), "ghost")
