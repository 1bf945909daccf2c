"""What the panels and the tools of the play screen share."""

from collections.abc import Mapping, Sequence
from typing import Literal

import shapely

from vtt.drawing.fields import Field
from vtt.drawing.troops import livery_of, marker_footprints
from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Order
from vtt.geometry.contact import pick
from vtt.geometry.points import Point, Pose
from vtt.rulesets.action_points.leaders import require_commander
from vtt.rulesets.action_points.offers import Offer, offers
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.session.deploying import own_deployment
from vtt.session.hot_seat import HotSeat
from vtt.session.plans import Planned
from vtt.ui.gui import Tip
from vtt.ui.play.camera import Camera
from vtt.ui.play.playback import Playback
from vtt.wording.language import _

Instrument = Literal["ruler", "sight", "box"]
Dialog = Literal["menu", "help", "briefing", "standing-orders", "leave", "open-table", "result"]

_PICK_PIXELS = 4


class Tabletop:
    """`mode` is the action being prepared; `selected` is the team or marker being looked at."""

    def __init__(self, seat: HotSeat) -> None:
        self.seat = seat
        self.camera = Camera(seat.view.setup.table)
        self.playback = Playback()
        self.mode = "move"
        # Counts the changes of decision, so that a tool knows when it is out of date.
        self.revision = 0
        self.just_undone = False
        self.instrument: Instrument | None = None
        self.dialog: Dialog | None = None
        self.notice: Tip | None = None
        self.news = ""
        self.tips = seat.view.setup.teaching
        self._selected: str | None = None
        self._followed: tuple[str, ...] = ()
        self._actor: str | None = None
        self._cached_for: Skirmish | None = None
        self._offers: dict[str, dict[str, Offer]] = {}
        self._fields: dict[str, tuple[Mapping[str, Pose], Field]] = {}
        self._show(seat.session.begin())

    @property
    def view(self) -> Skirmish:
        """The table as it is drawn: during an animation, behind the game."""
        return self.playback.view() or self.seat.view

    @property
    def selected(self) -> str | None:
        view = self.seat.view
        return self._selected if self._selected in view.standing or self._selected in view.unknown else None

    def select(self, name: str | None) -> None:
        self._selected = name

    @property
    def actor(self) -> str | None:
        """The active team that the buttons are for: the one last chosen, or else one with PA."""
        decision, view = self.seat.decision, self.seat.view
        if decision is None or decision.kind != "action":
            return None
        able = [team for team in decision.units if view.teams[team].pa]
        return self._actor if self._actor in decision.units else next(iter([*able, *decision.units]), None)

    def act_with(self, team: str) -> None:
        self._actor = team

    def reach_for(self, point: Point) -> None:
        """Touching another active team hands it the buttons."""
        decision, team = self.seat.decision, self.team_under(point)
        if team and decision and decision.kind == "action" and team in decision.units:
            self._actor = team

    def reach_into(self, corner: Point, opposite: Point) -> None:
        """A box round the figures of another active team hands it the buttons too."""
        decision, view = self.seat.decision, self.seat.view
        area = shapely.MultiPoint([corner, opposite]).envelope
        teams = decision.units if decision and decision.kind == "action" else ()
        boxed = [
            team for team in teams if any(not base.distance_to(area) for base in view.standing[team].values())
        ]
        if boxed and self.actor not in boxed:
            self._actor = boxed[0]

    def could_command_markers(self) -> bool:
        """Whether the actor could command, and his side has markers, whatever is under them."""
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
        self.seat.asked_to_be_alone = True

    def share(self) -> None:
        self.playback.skip()
        self.seat.alone = None

    def deploy_all(self, side: str) -> None:
        self.seat.session.deploys_itself.add(side)
        self.give(own_deployment(self.seat.session.game))

    def choose(self, mode: str) -> None:
        self.mode, self.instrument, self.notice = mode, None, None

    def offers(self, team: str) -> dict[str, Offer]:
        view = self._fresh()
        if team not in self._offers:
            self._offers[team] = {offer.action: offer for offer in offers(view, team)}
        return self._offers[team]

    def field(self, team: str, poses: Mapping[str, Pose]) -> Field:
        """The team's field of fire, were these figures at `poses`."""
        view = self._fresh()
        if team not in self._fields or self._fields[team][0] != poses:
            self._fields[team] = (
                poses,
                Field(view.placed(poses), [team], livery_of(view.setup, view.teams[team].side)),
            )
        return self._fields[team][1]

    def under(self, point: Point) -> str | None:
        """The figure or the marker there."""
        view = self.seat.view
        return pick({**view.footprints, **marker_footprints(view)}, point, self.slack)

    def team_under(self, point: Point) -> str | None:
        name, figures = self.under(point), self.seat.view.figures
        return figures[name].team if name and name in figures else name

    @property
    def slack(self) -> float:
        return _PICK_PIXELS / self.camera.viewport.zoom

    def tip(self, refusal: Refusal) -> Tip:
        return Tip(self.seat.reason(refusal), refusal.rule)

    def give(self, order: Order, plan: Sequence[Planned] = ()) -> None:
        was_alone = self.seat.alone
        try:
            events = self.seat.give(order, plan)
        except Refusal as refusal:
            self.notice = self.tip(refusal)
            return
        self._show(events)
        if was_alone and not self.seat.alone:
            self.news = _("The secrets are put away: both players may look.")

    def take_back(self) -> None:
        self.seat.take_back()
        self._show([])

    def follow(self) -> None:
        """Brings whoever acts into view."""
        view = self.view
        spots = [view.centre(team) for unit in view.active for team in view.teams_in(unit)]
        spots += [view.unknown[name].at for name in view.active if name in view.unknown]
        if spots and view.active != self._followed:
            self.camera.show(spots[0])
        self._followed = view.active

    def peek(self, side: str, held: bool) -> None:
        self.playback.skip()
        self.seat.peeking = side if held else None

    def _show(self, events: list[Event]) -> None:
        session, view = self.seat.session, self.seat.view
        self.playback.queue(events, session.scenes if events else [], self.seat.sides, len(session.now.log))
        self.choose("move")
        self.news = ""
        self.revision += 1
        self.just_undone = not events
        if self._actor and not (self._actor in view.standing and view.teams[self._actor].pa):
            self._actor = None
        decision = self.seat.decision
        if any(event.kind == "card" for event in events) or (decision and decision.kind == "reaction"):
            self._selected = None
        if view.result:
            self.dialog = "result"

    def _fresh(self) -> Skirmish:
        view = self.seat.view
        if view is not self._cached_for:
            self._cached_for, self._offers, self._fields = view, {}, {}
        return view
