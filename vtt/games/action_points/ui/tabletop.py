"""The state that this game's tools and panels share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, cast

from vtt.engine.events import Event, Refusal
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Order, React, Shoot
from vtt.games.action_points.rules.camouflage.spotting import marker_eye
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import ACTIONS
from vtt.games.action_points.rules.turn.leaders import require_commander
from vtt.games.action_points.session.commands import AskToBeAlone, Peek, ShareScreen
from vtt.games.action_points.session.hot_seat import ActionPointsHotSeat
from vtt.geometry.sight.lines import Eye
from vtt.session.commands import EndPeek
from vtt.session.hot_seat import HotSeat
from vtt.session.plans import PlannedOrder
from vtt.ui.play.playback import SECONDS, point_along
from vtt.ui.play.tabletop import Tabletop
from vtt.wording.language import _


class ActionPointsTabletop(Tabletop):
    """The shared tabletop, with each team's offers and the commands that show or hide secrets."""

    seat: ActionPointsHotSeat
    seconds: ClassVar[Mapping[str, float]] = {
        **SECONDS,
        "card": 0.5,
        "event-card": 1.2,
        "commanded": 0.4,
        "marker-moved": 0.32,
        "marker-fires": 0.45,
        "state": 0.3,
        "revealed": 0.55,
    }

    aims = ("shoot", "spot", "assault", "command")

    def __init__(self, seat: HotSeat[Skirmish]) -> None:
        self._offers: dict[str, dict[str, Offer]] = {}
        # The team whose last action was a shot, and which is offered another.
        self.firing: str | None = None
        super().__init__(seat)

    @property
    def view(self) -> Skirmish:
        """The position to draw, with a moving marker part of the way along its path."""
        view, animated = cast(Skirmish, super().view), self.playback.current
        if (
            animated
            and animated.event.kind == "marker-moved"
            and (name := animated.event.values["marker"]) in view.unknown
        ):
            slid = replace(
                view.unknown[name], at=point_along(animated.event.values["path"], self.playback.progress)
            )
            return replace(view, unknown={**view.unknown, name: slid})
        return view

    def can_act(self, team: str) -> bool:
        """Whether the team has PA left, or a special rule's action that needs none."""
        view = self.seat.view
        return bool(view.teams[team].pa or (view.teams[team].unit in view.active and self.open_rules(team)))

    def known_as(self, name: str) -> list[str]:
        """A team is aimed at by its marker if it has one, and is commanded with its whole unit."""
        team = self.seat.view.teams.get(name)
        return [team.marker or name, team.unit] if team else [name]

    def price_text(self, action: Mapping[str, Any]) -> str:
        return _("{pa} PA", pa=action["pa"]) if action.get("pa") else ""

    def marker_eye(self, marker: str) -> Eye:
        return marker_eye(self.seat.view, marker)

    def could_command_markers(self) -> bool:
        """Whether the actor could command, and its side has markers, whatever is under them."""
        actor, view = self.actor, self.seat.view
        if actor is None or not any(
            marker.side == view.teams[actor].side for marker in view.unknown.values()
        ):
            return False
        try:
            require_commander(view, actor)
        except Refusal:
            return False
        return True

    def act_in_secret(self) -> None:
        self.seat.submit(AskToBeAlone())

    def share(self) -> None:
        """Puts the secrets away, so that both players may look."""
        self.playback.skip()
        self.seat.submit(ShareScreen())

    def offers(self, team: str) -> dict[str, Offer]:
        """The team's offer for each action, cached until the game changes."""
        self._current_view()
        if team not in self._offers:
            # An open table shows more than the side knows, and the engine goes by what it knows.
            view = self.seat.view.known([self.seat.view.teams[team].side])
            self._offers[team] = ACTIONS.offers(view, team)
        return self._offers[team]

    def peek(self, side: str, held: bool) -> None:
        """Starts a look under a side's markers when the button is `held`, and ends it on release."""
        self.playback.skip()
        self.seat.submit(Peek(side) if held else EndPeek())

    def give(self, order: Order, plan: Sequence[PlannedOrder] = ()) -> None:
        """Gives the order, and says so if markers did not fire or the secrets were put away."""
        session, was_alone, shown = self.seat.session, self.seat.alone, self.seat.view.teams
        before = session.now
        super().give(order, plan)
        # It was refused, or waits for real dice and will come this way again.
        if session.now is before:
            return
        self._offer_to_fire_again(order)
        markers = isinstance(order, React) and any(team not in shown for team in order.units)
        # A player may bluff with a dummy. A bot does not, so its try would betray a real team.
        markers &= session.now.side not in self.seat.bots
        if markers and all(event.kind != "fires" for event in session.now.events):
            self.news = _("No shot came from the markers. Their owner may Peek at the log to see why.")
        elif was_alone and not self.seat.alone:
            self.news = _("The secrets are put away: both players may look.")

    def _offer_to_fire_again(self, order: Order) -> None:
        """Opens the same shot again, once any prompts that it set off are answered."""
        decision = self.seat.decision
        if isinstance(order, Action):
            self.firing = order.unit if isinstance(order, Shoot) else None
        if isinstance(order, Shoot) and order.unit:
            # A marker that was spotted has given its place to a team.
            known = filter(None, (event.known(self.seat.sides) for event in self.seat.session.now.events))
            hit = (e.values["target"] for e in known if e.kind == "fires" and e.values["unit"] == order.unit)
            self.targets[order.unit] = next(hit, order.target)
        team = self.firing
        if not (team and decision and decision.kind == "action" and team in decision.units):
            return
        if self.seat.session.bot_decides:
            return
        self.select(None)
        if self.offers(team)["shoot"].allows(self.targets[team]):
            self.act_with(team)
            self.choose("shoot")
        else:
            self.say_why_no_shot(team, self.targets[team])

    def _show(self, events: list[Event]) -> None:
        super()._show(events)
        if any(event.kind == "card" for event in events):
            self.select(None)
            self.firing = None

    def _clear_caches(self) -> None:
        super()._clear_caches()
        self._offers = {}
