"""B16, B17: the prompt for opportunity fire, and the fire itself (T8)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vtt.engine.events import Refusal
from vtt.engine.movement.paths import backed_up
from vtt.engine.orders import Order, React
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.action_points.rules.camouflage.hiding import put_down, tell_move
from vtt.games.action_points.rules.morale import take_morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.hits import fire
from vtt.games.action_points.rules.shooting.volley import aim, forbidden_fire
from vtt.games.action_points.rules.shooting.watchers import Leg, Watcher, at_moment, watchers


@dataclass(frozen=True)
class Provocation(Step[Skirmish]):
    """Offers opportunity fire at a PA spent moving or firing. A `leg` is walked even if nobody fires."""

    tag = "Provocation"
    target: str
    action: str
    leg: Leg | None = None

    def run(self, play: Play[Skirmish]) -> None:
        self.ask(play, watchers(play.position, self.target, self.leg))

    def ask(self, play: Play[Skirmish], found: Sequence[Watcher]) -> None:
        """Asks the opponent which of the watchers `found` will fire, if there are any."""
        side = play.position.setup.opponent(play.position.teams[self.target].side)
        reaction = Reaction(side, self.target, self.action, tuple(found), self.leg)
        play.then(*([reaction] if found else reaction.default(play.position)))


@dataclass(frozen=True)
class Reaction(Question[Skirmish]):
    """Asks a side which of its `watchers` fire at `target`."""

    tag = "Reaction"
    side: str
    target: str
    action: str
    watchers: tuple[Watcher, ...]
    leg: Leg | None

    def instead(self, position: Skirmish) -> Frames[Skirmish] | None:
        return None if self.target in position.standing else ()

    def decision(self, position: Skirmish) -> Decision:
        return Decision(self.side, "reaction", tuple(watcher.team for watcher in self.watchers))

    @property
    def able(self) -> tuple[str, ...]:
        """B18: the watchers that can fire. The others are markers, listed so that a prompt proves nothing."""
        return tuple(watcher.team for watcher in self.watchers if watcher.moment is not None)

    def default(self, view: Skirmish) -> Frames[Skirmish]:
        return self.judge(view, React(()))

    def judge(self, view: Skirmish, order: Order) -> Frames[Skirmish]:
        if not isinstance(order, React):
            raise self.out_of_place(view, order)
        listed = self.decision(view).units
        for name in order.units:
            team = view.under.get(name, name)
            own = team in view.standing and view.teams[team].side == self.side
            if (
                own
                and team not in listed
                and (refusal := forbidden_fire(view, team, self.target, reaction=True))
            ):
                raise refusal
            if team not in listed:
                raise Refusal("B16", "not-a-watcher", name=name)
        chosen = {view.under.get(name, name) for name in order.units}
        able = [watcher for watcher in self.watchers if watcher.team in chosen and watcher.moment is not None]
        able.sort(key=lambda watcher: watcher.moment or 0)
        holding = tuple(team for team in listed if team not in chosen and not view.hidden(team))
        return (Holding(holding), OpportunityFire(self.target, tuple(able), self.leg))


@dataclass(frozen=True)
class Holding(Step[Skirmish]):
    """Tells of the watchers that hold their fire."""

    tag = "Holding"
    teams: tuple[str, ...]

    def run(self, play: Play[Skirmish]) -> None:
        for team in self.teams:
            play.tell("holds", unit=team)


@dataclass(frozen=True)
class OpportunityFire(Step[Skirmish]):
    """Fires the chosen `watchers` in turn. The mover stands at the start of `leg`, which is left to walk."""

    tag = "Gauntlet"
    target: str
    watchers: tuple[Watcher, ...]
    leg: Leg | None

    def run(self, play: Play[Skirmish]) -> None:
        if self.target not in play.position.standing:
            return
        if self.leg and not self.leg.goes_on(play.position, self.target):
            halt(play, self.target, self.leg, self.leg.start)
            play.then(replace(self, leg=None))
        elif self.watchers:
            self._next_watcher(play)
        elif self.leg:
            self._walk(play, self.leg, self.leg.end)

    def _next_watcher(self, play: Play[Skirmish]) -> None:
        team, moment = self.watchers[0].team, self.watchers[0].moment or 0.0
        rest = replace(self, watchers=self.watchers[1:])
        if team not in play.position.standing:
            play.then(rest)
            return
        volley = aim(at_moment(play.position, self.leg, moment), team, self.target, reaction=True)
        if volley is None:
            play.tell("no-shot", play.position.secret(team), unit=team)
            play.then(rest)
            return
        play.position = play.position.with_team(team, tries=play.position.teams[team].tries + 1)
        # The mover is only brought to the spot for a shot: a pause would betray a hidden watcher.
        # What the test and the walk set off comes between this watcher and the next.
        below = len(play.stack)
        if not take_morale_test(play, team, "opportunity"):
            play.stack.insert(below, rest)
            return
        if self.leg:
            self._walk(play, self.leg, moment)
            rest = replace(rest, leg=replace(self.leg, start=moment))
        play.stack.insert(below, rest)
        fire(play, team, self.target, volley, "reaction")

    def _walk(self, play: Play[Skirmish], leg: Leg, share: float) -> None:
        before = play.position
        play.position = at_moment(before, leg, share)
        paths = {
            name: [list(point) for point in leg.tracks[name].points(leg.start, share)]
            for name in before.standing[self.target]
        }
        tell_move(play, before, self.target, paths)


def halt(play: Play[Skirmish], team: str, leg: Leg, share: float) -> None:
    """Stops a move at `share`, backing up any figure that cannot stand there."""
    places = backed_up(play.position, leg.tracks, share)
    if places != play.position.standing[team]:
        put_down(play, team, places)
    play.tell("halted", play.position.secret(team), unit=team)
