"""B6: a move, paid and played one PA at a time."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from vtt.engine.events import Refusal
from vtt.engine.movement.paths import Tracks, at_share, require_clear_of_bases, trace
from vtt.engine.movement.regrouping import require_regrouped
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Move, Paths
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation, in_the_open, naming
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import (
    reveal,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
)
from vtt.games.action_points.rules.forces import State
from vtt.games.action_points.rules.melee.close_combat import CloseCombat
from vtt.games.action_points.rules.movement.surprises import brushes_past, interruption
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_free_to_move, require_pa
from vtt.games.action_points.rules.shooting.opportunity import Provocation, halt
from vtt.games.action_points.rules.shooting.watchers import Leg, watchers
from vtt.geometry.bases import Footprint, within
from vtt.geometry.tracks import Track


def price(position: Skirmish, tracks: Tracks) -> int:
    """The PA that a move costs: the most that any figure pays, rounded up, and at least the least cost."""
    # T1: the path may be too long by the tolerance, on the ground where it ends.
    prices = (track.cost - track.last_cost(position.rules.tolerance) for track in tracks.values())
    return max(position.rules.least_move_cost, *map(math.ceil, prices))


def require_own(view: Skirmish, team: str, figures: Iterable[str]) -> None:
    """Refuses any of `figures` that is not standing in the team."""
    for name in figures:
        if name not in view.standing[team]:
            raise Refusal("T11", "not-its-figure", name=name, unit=team)


def judge_move(view: Skirmish, team: str, paths: Paths, target: str | None = None) -> "March":
    """The first leg of a move, into close combat if it has a `target`. Raises `Refusal`."""
    require_free_to_move(view, team)
    require_own(view, team, paths)
    require_pa(view, team, view.rules.least_move_cost, "B6")
    if target is None and not any(paths.values()):
        raise Refusal("B6", "nobody-moves")
    tracks = trace(view, team, paths)
    cost, left = price(view, tracks), view.teams[team].pa
    after = at_share(view, tracks, 1)
    if cost > left:
        name, track = max(tracks.items(), key=lambda item: item[1].cost)
        fault = track.at(left / track.cost if track.cost else 0).at
        view.forbid(Refusal("B6", "too-far", fault, figure=name, distance=track.length, cost=cost, pa=left))
    if target is None:
        require_no_contact(view, team, after)
    elif not touching(view, after, view.standing[target]):
        raise Refusal("B10", "no-contact", view.centre(target), target=target)
    require_regrouped(view, team, after, cost)
    barges = "through-enemy" in view.waived
    return March(team, tracks, cost, target=target, state=view.teams[team].state, barges=barges)


def touching(
    position: Skirmish, figures: Mapping[str, Footprint], enemies: Mapping[str, Footprint]
) -> tuple[str, str] | None:
    """A figure and an enemy whose bases touch, if there are any. T13: they are on one storey."""
    tolerance = position.rules.tolerance
    pairs = (
        (a, b)
        for a in figures
        for b in position.level_with(a, enemies)
        if within(figures[a], enemies[b], tolerance)
    )
    return next(pairs, None)


def require_no_contact(view: Skirmish, team: str, places: Mapping[str, Footprint]) -> None:
    """B10: refuses places that touch an enemy, which only a move into close combat may do."""
    if pair := touching(view, places, view.enemies_of(view.teams[team].side)):
        raise Refusal("B10", "ends-in-contact", places[pair[0]].at, figure=pair[0], other=pair[1])


@dataclass(frozen=True)
class March(Step[Skirmish]):
    """Leg `number` of a move of `legs` PA."""

    tag = "March"
    team: str
    tracks: Mapping[str, Track]
    legs: int
    number: int = 1
    target: str | None = None
    state: State = "steady"
    barges: bool = False
    # Whether the special rules that a move sets off have had their turn.
    begun: bool = False

    def leg(self) -> Leg:
        cost = max(track.cost for track in self.tracks.values())
        # A short move that pays the least cost is spread over all its PA.
        cost = cost if cost > self.legs - 1 else self.legs
        end = self.number / cost if self.number < self.legs else 1.0
        return Leg(self.tracks, (self.number - 1) / cost, end, self.state, self.barges)

    def run(self, play: Play[Skirmish]) -> None:
        if self.number == 1 and not self.begun:
            length = max(track.length for track in self.tracks.values())
            values = {"unit": self.team, "length": length, "pa": self.legs, "target": self.target}
            speed = in_the_open(effects_on(play.position, "characteristic", "speed", Situation(self.team)))
            play.tell("marches", play.position.secret(self.team), None, **values, **naming(speed))
            play.then(replace(self, begun=True))
            happen(play, "move", Situation(self.team))
            return
        if not self.leg().goes_on(play.position, self.team):
            return
        pay(play, self.team, 1, moved=True)
        self.walk(play, self.leg().start, ())

    def cut(self, position: Skirmish, start: float) -> float | None:
        """The share at which an unseen enemy cuts the leg short after `start`, if one does."""
        return interruption(position, self.team, replace(self.leg(), start=start), assault=bool(self.target))

    def walk(self, play: Play[Skirmish], start: float, asked: tuple[str, ...]) -> None:
        """Plays the leg from `start` on. B16: those already `asked` have had their try at this PA."""
        position, cut = play.position, self.cut(play.position, start)
        leg = replace(self.leg(), start=start, end=self.leg().end if cut is None else cut)
        found = [watcher for watcher in watchers(position, self.team, leg) if watcher.team not in asked]
        asked += tuple(watcher.team for watcher in found)
        play.then(LegEnd(self, start, cut, brushes_past(position, self.team, leg), asked))
        Provocation(self.team, "move", leg).ask(play, found)


@dataclass(frozen=True)
class LegEnd(Step[Skirmish]):
    """Ends a leg that was walked from `start` to its end or to a `cut`, and starts what follows.

    `brushed` says that the team passed near an enemy while hidden.
    """

    tag = "LegEnd"
    march: March
    start: float
    cut: float | None
    brushed: bool
    asked: tuple[str, ...]

    def run(self, play: Play[Skirmish]) -> None:
        march, team = self.march, self.march.team
        if self.cut is not None and march.leg().goes_on(play.position, team):
            # The enemy may since have shown itself by firing, or shot the figure that would have found it.
            still = march.cut(play.position, self.start)
            if still is None or still > self.cut:
                march.walk(play, self.cut, self.asked)
                return
            reveal_those_near_enemies(play)
            if team in play.position.standing:
                halt(play, team, march.leg(), self.cut)
        if self.brushed and team in play.position.standing:
            reveal(play, team, "near")
        reveal_those_near_enemies(play)
        reveal_if_in_the_open(play, team)
        if self.cut is not None:
            return
        if not march.leg().goes_on(play.position, team):
            # A special rule may have stopped it between two PA, where figures can overlap.
            if team in play.position.standing and _overlaps(play.position, team):
                halt(play, team, march.leg(), march.leg().end)
            return
        if march.number < march.legs:
            play.then(replace(march, number=march.number + 1))
        elif march.target and march.target in play.position.standing:
            play.then(CloseCombat(team, march.target))
            happen(play, "charged", Situation(march.target, team))
            happen(play, "charge", Situation(team, march.target))


@dataclass(frozen=True)
class LaterMove(Step[Skirmish]):
    """One team's part of an order for several. What has happened since may have made it illegal."""

    tag = "LaterMove"
    team: str
    paths: Mapping[str, tuple[tuple[float, ...], ...]]

    def run(self, play: Play[Skirmish]) -> None:
        view = play.position.known([play.position.teams[self.team].side])
        paths = {name: path for name, path in self.paths.items() if name in view.poses}
        try:
            play.then(judge_move(view, self.team, paths))
        except Refusal:
            play.tell("halted", view.secret(self.team), unit=self.team)


def _overlaps(position: Skirmish, team: str) -> bool:
    return refusal_of(lambda: require_clear_of_bases(position, position.standing[team])) is not None


class MoveRule(TeamAction):
    """The action of moving. The window drags its own paths, so the offer holds no order."""

    rule = "B6"
    order = Move
    frames = (
        March,
        LegEnd,
        LaterMove,
    )

    def judge(self, view: Skirmish, actor: str, order: Move) -> Frames[Skirmish]:
        return (judge_move(view, actor, order.paths),)

    def judge_for_any(self, view: Skirmish, actors: list[str], order: Move) -> Frames[Skirmish]:
        """Judges an order that may move several teams, which go one after the other."""
        if not order.paths:
            return super().judge_for_any(view, actors, order)
        unit = view.teams[actors[0]].unit
        parts: dict[str, dict[str, tuple[tuple[float, ...], ...]]] = {}
        for name, path in order.paths.items():
            if name not in view.poses or view.figures[name].unit != unit:
                raise Refusal("T11", "not-its-figure", name=name, unit=unit)
            parts.setdefault(view.figures[name].team, {})[name] = tuple(tuple(place) for place in path)
        marches = []
        for team, paths in parts.items():
            marches.append(judge_move(view, team, paths))
            view = view.placed({name: track.at(1) for name, track in marches[-1].tracks.items()})
        return (marches[0], *(LaterMove(team, paths) for team, paths in list(parts.items())[1:]))

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=_require_able_to_move)]


def _require_able_to_move(view: Skirmish, team: str) -> None:
    require_free_to_move(view, team)
    require_pa(view, team, view.rules.least_move_cost, "B6")
