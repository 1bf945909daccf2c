"""What the panels and the tools of the play screen share."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, ClassVar, Literal

import shapely
from pygame import Rect

from vtt.analysis.planning.plans import Plan
from vtt.bots.bot import BotName
from vtt.drawing.table.fields import GroundOverlay, team_field
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.events import Event, Refusal
from vtt.engine.offers import Offer
from vtt.engine.orders import End, Order
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention, table_refusal
from vtt.engine.referee.rulings import Overrule
from vtt.engine.special.using import OFFER, actions_of
from vtt.geometry.bases import Footprint
from vtt.geometry.contact import pick
from vtt.geometry.points import Point, Pose
from vtt.geometry.sight.lines import Eye
from vtt.session.commands import (
    Begin,
    ChangeRules,
    Command,
    DeployAutomatically,
    DiceChoice,
    EndPeek,
    GiveOrder,
    HandOver,
    Intervene,
    PauseBots,
    SuspendOrder,
    Undo,
)
from vtt.session.deploying import automatic_deployment
from vtt.session.hot_seat import HotSeat
from vtt.session.house_rules.sets import HouseRules
from vtt.session.plans import PlannedOrder
from vtt.ui.play.playback import SECONDS, Playback
from vtt.ui.play.referee.rolling import DiceSoFar, PendingRoll, attempt
from vtt.ui.play.table.camera import Camera
from vtt.ui.widgets.gui import Tip
from vtt.wording.referee import waived_text

Instrument = Literal["ruler", "sight", "box", "referee", "hint"]

_PICK_PIXELS, _MOST_FIELDS = 4, 16


class Tabletop:
    """The play screen's state, and its way of giving commands to the session.

    `mode` is the action being prepared; `selected` is the team or marker being looked at.
    """

    seconds: ClassVar[Mapping[str, float]] = SECONDS
    # The actions that a click on a target prepares, the likeliest first.
    aims: ClassVar[Sequence[str]] = ()

    def __init__(self, seat: HotSeat[Position]) -> None:
        self.seat = seat
        self.camera = Camera(seat.view.setup.table)
        self.playback = Playback(self.seconds)
        self.mode = "move"
        # Counts the changes of decision, so that a tool knows when it is out of date.
        self.revision = 0
        self.just_undone = False
        self.instrument: Instrument | None = None
        self.dialog: str | None = None
        self.notice: Tip | None = None
        # Where it was last drawn, if it can be clicked.
        self.notice_place = Rect()
        # The refusal that the dialog "refusal" is about.
        self.disputed: Tip | None = None
        # One that was just overruled, until the tool has taken up the plan that it stopped.
        self.overruled: Refusal | None = None
        self.rolling: PendingRoll | None = None
        self._so_far: DiceSoFar | None = None
        self.news = ""
        # The planner's earlier plans, for its undo: oldest first, by who may see them.
        self.plans: dict[str, list[tuple[Plan, ...]]] = {}
        self.tips = seat.view.setup.teaching
        self._selected: str | None = None
        self.folded: set[str] = set()
        self.shows_threats = self.adjusts_deployment = False
        # What each team last aimed at.
        self.targets: dict[str, str] = {}
        # Where the labels of the last frame are, each with its team or marker.
        self.labels: list[tuple[Rect, str]] = []
        self._actor: str | None = None
        self._cached_for: Position | None = None
        self._fields = deque[tuple[object, GroundOverlay]](maxlen=_MOST_FIELDS)
        self._sides_shown = seat.sides
        self._show(seat.submit(Begin()))
        self._resume_unfinished()

    @property
    def view(self) -> Position:
        """The table as it is drawn: during an animation, behind the game."""
        return self.playback.view() or self.seat.view

    @property
    def selected(self) -> str | None:
        view = self.seat.view
        shown = self._selected in view.standing or self._selected in marker_footprints(view)
        return self._selected if shown else None

    def select(self, name: str | None) -> None:
        self._selected = name

    def open_sheet(self, name: str) -> None:
        """Opens the whole sheet of a team, a unit or a marker."""
        self._selected, self.dialog = name, "sheet"

    @property
    def actor(self) -> str | None:
        """The active team that the buttons are for: the one last chosen, or else one that can act."""
        decision = self.seat.decision
        if decision is None or decision.kind != "action":
            return None
        able = [team for team in decision.units if self.can_act(team)]
        return self._actor if self._actor in decision.units else next(iter([*able, *decision.units]), None)

    def can_act(self, team: str) -> bool:
        """Whether an active team has anything left to do."""
        return True

    def offers(self, team: str) -> dict[str, Offer]:
        """An active team's offer for each action."""
        return {}

    def rule_offers(self, team: str) -> dict[str, Offer]:
        """T14: those of its offers that are the actions of special rules, by rule."""
        offers = self.offers(team) if actions_of(self.seat.view, team) else {}
        return {name.removeprefix(OFFER): offer for name, offer in offers.items() if name.startswith(OFFER)}

    def open_rules(self, team: str) -> list[str]:
        """T14: the rules whose actions it may take now."""
        return [rule for rule, offer in self.rule_offers(team).items() if offer.refusal is None]

    def price_text(self, action: Mapping[str, Any]) -> str:
        """T14: what a rule's action costs by the game's own keys, in a few words; "" if nothing."""
        return ""

    def act_with(self, team: str) -> None:
        """Makes `team` the actor, unless an order waits for real dice."""
        if not self.rolling:
            self._actor = team

    def choose_actor_at(self, point: Point) -> None:
        """Makes the active team at `point` the actor, unless the action of a rule is being aimed."""
        decision, team = self.seat.decision, None if self.mode.startswith(OFFER) else self.team_under(point)
        if team and decision and decision.kind == "action" and team in decision.units:
            self._actor = team

    def choose_actor_in(self, corner: Point, opposite: Point) -> None:
        """Makes an active team in the box the actor, unless the actor is in it too."""
        decision, view = self.seat.decision, self.seat.view
        area = shapely.MultiPoint([corner, opposite]).envelope
        teams = decision.units if decision and decision.kind == "action" else ()
        boxed = [
            team
            for team in teams
            if any(not base.distance_to(area) for base in view.standing.get(team, {}).values())
        ]
        if boxed and self.actor not in boxed:
            self._actor = boxed[0]

    def aim_at(self, name: str) -> bool:
        """Prepares an action of the active teams against a team or a marker. False if none can be."""
        decision = self.seat.decision
        if not (decision and self.actor) or self.seat.session.bot_decides or self.rolling or self.instrument:
            return False
        for team, action, target in product([self.actor, *decision.units], self.aims, self.known_as(name)):
            if self.offers(team)[action].allows(target):
                self._actor, self.targets[team] = team, target
                self.choose(action)
                self.news = waived_text(self.seat.view)
                return True
        self.say_why_no_shot(self.actor, name)
        return False

    def say_why_no_shot(self, team: str, name: str) -> None:
        """Puts in the `news` why a team that is free to fire cannot fire at that enemy."""
        offer = self.offers(team)["shoot"]
        if refusal := next(
            (offer.refused[each] for each in self.known_as(name) if each in offer.refused), None
        ):
            self.news = self.seat.reason(refusal)

    def known_as(self, name: str) -> list[str]:
        """The names by which an offer may have a team or a marker as its target."""
        return [name]

    def end_activation(self) -> None:
        """Ends the activation, or first asks if something is left to do and it could not be undone."""
        decision = self.seat.decision
        unspent = decision and (not decision.units or any(map(self.can_act, decision.units)))
        if self.mode != "end" and unspent and self.seat.is_final(End()):
            self.choose("end")
        else:
            self.give(End())

    def deploy_all(self, side: str) -> None:
        self.seat.submit(DeployAutomatically(side))
        self.give(automatic_deployment(self.seat.session.game))

    def choose(self, mode: str) -> None:
        """Sets the action being prepared, unless an order waits for real dice."""
        if not self.rolling:
            self.mode, self.instrument, self.notice = mode, None, None

    def field(self, team: str, poses: Mapping[str, Pose], *, rough: bool = False) -> GroundOverlay:
        """The team's field of fire, were these figures at `poses`. A `rough` one can follow a drag."""
        view = self._current_view()
        for key, overlay in self._fields:
            if key in ((team, poses, False), (team, poses, rough)):
                return overlay
        overlay = team_field(view.placed(poses), team, rough=rough)
        self._fields.appendleft(((team, poses, rough), overlay))
        return overlay

    def under(self, point: Point) -> str | None:
        """The figure or the marker there."""
        view = self.seat.view
        near = view.figure_index.around([Footprint.point(point)], self.click_margin)
        return pick(near | marker_footprints(view), point, self.click_margin)

    def team_under(self, point: Point) -> str | None:
        """The team or the marker that stands there, or whose label lies there."""
        name, figures = self.under(point), self.seat.view.figures
        if name:
            return figures[name].team if name in figures else name
        pixel = self.camera.viewport.pixel(point)
        return next((team for place, team in self.labels if place.collidepoint(pixel)), None)

    def marker_eye(self, marker: str) -> Eye:
        """What the sight tool looks from, or at."""
        return Eye(marker, marker_footprints(self.seat.view)[marker])

    @property
    def click_margin(self) -> float:
        """How far a click may miss a base, in table units."""
        return _PICK_PIXELS / self.camera.viewport.zoom

    def tip(self, refusal: Refusal) -> Tip:
        return Tip(self.seat.reason(refusal), refusal.rule, refusal)

    def give(self, order: Order, plan: Sequence[PlannedOrder] = ()) -> None:
        """Gives an order. If it stops for real dice it is `rolling`, and is given again after each roll."""
        self._attempt(GiveOrder(order, tuple(plan)), partial(self.give, order, plan))

    def intervene(self, intervention: Intervention) -> bool:
        """Makes a referee's change. Returns whether it was done."""
        return self._attempt(Intervene(intervention), partial(self.intervene, intervention))

    def adjust(self, intervention: Intervention) -> None:
        """Makes a referee's change to the coming rolls. The card stays open, with its choices."""
        try:
            self.seat.submit(Intervene(intervention))
        except Refusal as refusal:
            self.notice = self.tip(refusal)

    def reroll_price(self, by: str) -> str:
        """What the re-roll of one die costs that team or side, in words. Empty if it is free."""
        return ""

    def change_rules(self, house: HouseRules, name: str) -> None:
        self._attempt(ChangeRules(house, name), partial(self.change_rules, house, name))

    def _attempt(self, command: Command, again: Callable[[], object]) -> bool:
        """Submits a command, and shows its events, its refusal or its roll. Returns whether it was done."""
        so_far = self._so_far or DiceSoFar(tuple(sorted(self.seat.sides)))
        self._so_far = None
        try:
            outcome = attempt(self.seat, command, again, so_far)
        except Refusal as refusal:
            self.cancel_roll()
            self.notice = self.tip(refusal)
            return False
        if isinstance(outcome, PendingRoll):
            self.rolling, self.dialog = outcome, "roll"
            outcome.autosave()
            return False
        self._show(outcome)
        return True

    def roll(self) -> None:
        """Goes on with the faces given so far. The engine rolls the rest."""
        if rolling := self.rolling:
            self._so_far, self.rolling, self.dialog = rolling.rolled(), None, None
            rolling.again()

    def cancel_roll(self) -> None:
        """Drops whatever waits for real dice."""
        self.rolling = None
        self.seat.submit(SuspendOrder(None))

    def _resume_unfinished(self) -> None:
        """Goes on with an order that was saved in the middle, from the same roll."""
        if held := self.seat.session.unfinished:
            self._so_far = DiceSoFar(held.sides, held.handfuls, held.faces)
            self.give(held.order, held.plan)

    def referee(self, on: bool = False) -> None:
        """Enters or leaves referee mode."""
        self.instrument = "referee" if on else None
        self.dialog = None
        # The second half of a double click must not fall on the button that takes this one's place.
        self.revision += 1

    def hand_over(self, side: str, bot: BotName | None) -> None:
        """Gives a side to a bot, or with None to a player."""
        self.seat.submit(HandOver(side, bot))
        self._selected = None
        self._show([])

    def dispute(self, tip: Tip) -> None:
        """Opens the dialog that explains a refusal, and may offer to overrule it."""
        self.disputed, self.dialog, self.notice = tip, "refusal", None

    def overrule(self, refusal: Refusal) -> None:
        """Waives a refusal for the next order. The action that was being prepared stays chosen."""
        mode, actor = self.mode, self.actor
        self.dialog = None
        if self.intervene(Overrule(refusal)):
            self.mode, self._actor, self.overruled = mode, actor, refusal

    def take_back(self, *, agreed: bool = False, dice: DiceChoice | None = None) -> None:
        self.seat.submit(Undo(agreed, dice))
        self.refresh()

    def refresh(self) -> None:
        """Resets the screen after an undo, a redo or any other jump to another moment."""
        self._selected, self.dialog = None, None
        # A change of rules may have just stopped for dice, at this very moment.
        if self.rolling and (self.rolling.order or self.rolling.moment is not self.seat.session.now):
            self.rolling = None
        self._show([])
        # A bot that played on at once would leave no time to look, and nothing to redo.
        self.seat.submit(PauseBots(self.seat.session.bot_decides))
        self.just_undone = True
        self._resume_unfinished()

    def end_peek(self) -> None:
        """Ends a peek without waiting for its key or button to be released."""
        sides = self.seat.sides
        self.seat.submit(EndPeek())
        if self.seat.sides != sides:
            self.playback.skip()

    def drop_secrets(self) -> None:
        """Closes whatever was opened while a side's secrets showed, once they no longer do."""
        shown, self._sides_shown = self._sides_shown, self.seat.sides
        if shown <= self.seat.sides:
            return
        self.notice, self.disputed, self.labels = None, None, []
        if self.dialog in ("refusal", "sheet"):
            self.dialog = None
        if self.instrument == "hint":
            self.instrument = None
        if self.actor is None:
            self.mode = "move"
        if self.rolling and self.rolling.wanted.secret not in (None, *self.seat.sides):
            self.roll()

    def _show(self, events: list[Event]) -> None:
        """Animates the events, and resets the screen for the next decision."""
        session, view = self.seat.session, self.seat.view
        self.playback.queue(events, session.scenes if events else [], self.seat.sides, len(session.log))
        # A change that raises a question, such as a wrecked transport's, must show it.
        asks = (
            bool(events)
            and table_refusal(session.game)
            and not table_refusal((session.now.parent or session.now).game)
        )
        refereeing = self.instrument == "referee" and not (view.result or asks)
        self.choose("move")
        self.instrument = "referee" if refereeing else None
        self.news = waived_text(view)
        self.revision += 1
        self.just_undone = False
        if self._actor and not (self._actor in view.standing and self.can_act(self._actor)):
            self._actor = None
        decision = self.seat.decision
        if decision and decision.kind == "reaction":
            self._selected = None
        if view.result:
            self.dialog = "result"

    def _current_view(self) -> Position:
        """The seat's view, having cleared the caches if it has changed."""
        view = self.seat.view
        if view is not self._cached_for:
            self._cached_for = view
            self._clear_caches()
        return view

    def _clear_caches(self) -> None:
        """Drops whatever was worked out from an earlier view."""
        self._fields.clear()
