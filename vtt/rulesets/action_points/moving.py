"""B6: a move, paid and played one PA at a time."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from vtt.engine.events import Refusal
from vtt.engine.movement import Tracks, at_share, first_contact, trace
from vtt.engine.orders import Paths
from vtt.engine.regrouping import require_regrouped
from vtt.engine.steps import Play, Step
from vtt.geometry.bases import Footprint, within
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Track
from vtt.rulesets.action_points.acting import pay, require_free_to_move, require_pa
from vtt.rulesets.action_points.camouflage import (
    ambushes,
    reveal,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
)
from vtt.rulesets.action_points.close_combat import CloseCombat
from vtt.rulesets.action_points.opportunity import Provocation, halt
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.action_points.watching import Leg


def price(position: Skirmish, tracks: Tracks) -> int:
    """The dearest figure's price, rounded up, and at least 1."""
    slack = {name: position.rules.tolerance * position.going(name).ground.rate for name in tracks}
    return max(1, *(math.ceil(track.cost - slack[name]) for name, track in tracks.items()))


def require_own(view: Skirmish, team: str, figures: Iterable[str]) -> None:
    for name in figures:
        if name not in view.standing[team]:
            raise Refusal("T11", "not-its-figure", name=name, unit=team)


def judge_move(view: Skirmish, team: str, paths: Paths, target: str | None = None) -> "March":
    """With a `target`, it is the move into close combat."""
    require_free_to_move(view, team)
    require_own(view, team, paths)
    require_pa(view, team, 1, "B6")
    if target is None and not any(paths.values()):
        raise Refusal("B6", "nobody-moves")
    tracks = trace(view, team, paths)
    cost, left = price(view, tracks), view.teams[team].pa
    after = at_share(view, tracks, 1)
    if cost > left:
        name, track = max(tracks.items(), key=lambda item: item[1].cost)
        fault = track.at(left / track.cost).at
        raise Refusal("B6", "too-far", fault, figure=name, distance=track.length, cost=cost, pa=left)
    if target is None:
        require_no_contact(view, team, after)
    elif not touching(view, after, view.standing[target]):
        raise Refusal("B10", "no-contact", view.centre(target), target=target)
    require_regrouped(view, team, after, cost)
    return March(team, tracks, cost, target=target)


def touching(
    position: Skirmish, figures: Mapping[str, Footprint], enemies: Mapping[str, Footprint]
) -> tuple[str, str] | None:
    tolerance = position.rules.tolerance
    pairs = ((a, b) for a in figures for b in enemies if within(figures[a], enemies[b], tolerance))
    return next(pairs, None)


def require_no_contact(view: Skirmish, team: str, places: Mapping[str, Footprint]) -> None:
    """B10: only a move into close combat may end touching an enemy."""
    if pair := touching(view, places, view.enemies_of(view.teams[team].side)):
        raise Refusal("B10", "ends-in-contact", places[pair[0]].at, figure=pair[0], other=pair[1])


@dataclass(frozen=True)
class March(Step[Skirmish]):
    """Leg `number` of a move of `legs` PA."""

    team: str
    tracks: Mapping[str, Track]
    legs: int
    number: int = 1
    target: str | None = None

    def leg(self) -> Leg:
        cost = max(track.cost for track in self.tracks.values())
        start = (self.number - 1) / cost if self.number > 1 else 0.0
        return Leg(self.tracks, start, self.number / cost if self.number < self.legs else 1.0)

    def run(self, play: Play[Skirmish]) -> None:
        position, leg = play.position, self.leg()
        if self.number == 1:
            length = max(track.length for track in self.tracks.values())
            values = {"unit": self.team, "length": length, "pa": self.legs, "target": self.target}
            play.tell("marches", position.secret(self.team), None, **values)
        pay(play, self.team, 1, moved=True)
        # B14: coming near a hidden enemy halts the move there.
        ambush = _first_contact(position, leg, ambushes(position, self.team))
        leg = leg if ambush is None else replace(leg, end=ambush)
        brush = (
            position.hidden(self.team)
            and _first_contact(position, leg, ambushes(position, self.team, hidden=False)) is not None
        )
        play.then(Provocation(self.team, "move", leg), LegEnd(self, leg.end, ambush is not None, brush))


def _first_contact(position: Skirmish, leg: Leg, zones: list[Solid]) -> float | None:
    if not zones:
        return None
    # Grown a little, so that a base that only reaches the limit counts too (T1).
    tolerance, table = position.rules.tolerance, position.setup.table
    grown = [zone._replace(rounding=zone.rounding + tolerance / 2) for zone in zones]
    solids = Solids(grown, (table.width, table.height), tolerance / 8)
    return first_contact(position, leg.tracks, (leg.start, leg.end), solids)


@dataclass(frozen=True)
class LegEnd(Step[Skirmish]):
    """`brushed`: a hidden mover passed near an enemy."""

    march: March
    share: float
    ambushed: bool
    brushed: bool

    def run(self, play: Play[Skirmish]) -> None:
        march, team = self.march, self.march.team
        stopped = self.ambushed or not play.position.steady(team)
        if self.ambushed and play.position.steady(team):
            reveal_those_near_enemies(play)
            if team in play.position.standing:
                halt(play, team, march.leg(), self.share)
        if self.brushed and team in play.position.standing:
            reveal(play, team, "near")
        reveal_those_near_enemies(play)
        reveal_if_in_the_open(play, team)
        if stopped or team not in play.position.standing:
            return
        if march.number < march.legs:
            play.then(replace(march, number=march.number + 1))
        elif march.target:
            play.then(CloseCombat(team, march.target))


@dataclass(frozen=True)
class LaterMove(Step[Skirmish]):
    """One team's part of an order for several. What has happened since may have made it illegal."""

    team: str
    paths: Mapping[str, tuple[tuple[float, ...], ...]]

    def run(self, play: Play[Skirmish]) -> None:
        view = play.position.known([play.position.teams[self.team].side])
        paths = {name: path for name, path in self.paths.items() if name in view.poses}
        try:
            play.then(judge_move(view, self.team, paths))
        except Refusal:
            play.tell("halted", view.secret(self.team), unit=self.team)
