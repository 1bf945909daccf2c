"""B19: getting into a transport, out of it, and out of its wreck."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from vtt.engine.deployment.places import unplaced
from vtt.engine.events import Refusal
from vtt.engine.fire.casualties import Losses
from vtt.engine.movement.paths import poses_of
from vtt.engine.movement.storeys import require_downstairs
from vtt.engine.offers import Offer
from vtt.engine.orders import Disembark, Embark, Places
from vtt.engine.special.bearers import members
from vtt.engine.special.lookup import require_allowed
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.engine.transports.disembark_zone import DisembarkZone
from vtt.games.action_points.rules.camouflage.hiding import reveal
from vtt.games.action_points.rules.forces import State
from vtt.games.action_points.rules.morale import shift_morale
from vtt.games.action_points.rules.movement.arriving import after_setting_foot, set_foot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import (
    TeamAction,
    pay,
    require_free_to_move,
    require_pa,
    require_real,
)
from vtt.games.action_points.rules.shooting.hits import roll_for_each_figure
from vtt.games.action_points.rules.shooting.opportunity import Provocation
from vtt.geometry.bases import Footprint, distance
from vtt.geometry.points import Pose


def hulls_of(position: Skirmish, transport: str) -> list[Footprint]:
    return [base for team in position.teams_in(transport) for base in position.standing[team].values()]


def seats_left(position: Skirmish, transport: str) -> int:
    seats = position.units[transport].transport
    aboard = sum(len(members(position, team)) for team in position.passengers(transport))
    return (seats.capacity if seats else 0) - aboard


def require_seats(position: Skirmish, team: str, transport: str) -> None:
    """Refuses unless the team is on foot, and fits in that friendly transport."""
    carrier = position.units[transport] if transport in position.survivors else None
    if carrier is None or carrier.transport is None or carrier.side != position.teams[team].side:
        raise Refusal("B19", "not-a-transport", name=transport)
    figures = members(position, team)
    if position.unit_of(team).transport or any(position.figures[name].profile.vehicle for name in figures):
        raise Refusal("B19", "only-infantry-ride", unit=team)
    seats = seats_left(position, transport) + len(figures) * (position.carrier_of(team) == transport)
    if len(figures) > seats:
        values = {"size": len(figures), "seats": max(seats, 0)}
        position.forbid(Refusal("B19", "no-seats", None, unit=team, target=transport, **values))


def require_free_to_embark(view: Skirmish, team: str) -> None:
    require_real(view, team)
    require_free_to_move(view, team)
    require_pa(view, team, view.rules_of(team).embark_cost)
    require_downstairs(view, team)


def judge_embarking(view: Skirmish, team: str, target: str) -> "Embarking":
    """As at an obstacle (B7), one figure must be at the hull, and the others not far behind."""
    require_free_to_embark(view, team)
    named = view.under.get(target, target)
    transport = view.teams[named].unit if named in view.teams else named
    require_seats(view, team, transport)
    if not (hulls := hulls_of(view, transport)):
        raise Refusal("B19", "not-a-transport", name=target)
    rules = view.rules
    gaps = sorted((min(distance(base, hull) for hull in hulls), n) for n, base in view.standing[team].items())
    limits = rules.hatch_reach, max(rules.hatch_reach, rules.contact_all)
    for (gap, name), limit in zip((gaps[0], gaps[-1]), limits, strict=True):
        if gap > limit + rules.tolerance:
            at = view.poses[name].at
            view.forbid(Refusal("B19", "far-from-hull", at, figure=name, distance=gap, limit=limit))
    return Embarking(team, transport, view.teams[team].state)


@dataclass(frozen=True)
class Embarking(Step[Skirmish]):
    """Pays, and lets watchers fire. Once they have `reacted`, a team that has kept its `state` gets in."""

    tag = "Embarking"
    team: str
    transport: str
    state: State
    reacted: bool = False

    def run(self, play: Play[Skirmish]) -> None:
        position, team = play.position, self.team
        if not self.reacted:
            pay(play, team, position.rules_of(team).embark_cost, moved=True)
            play.then(Provocation(team, "move"), Embarking(team, self.transport, self.state, reacted=True))
            happen(play, "move", Situation(team))
        elif team in position.standing and position.teams[team].state != self.state:
            play.tell("halted", position.secret(team), unit=team)
        elif team in position.standing and position.teams_in(self.transport):
            # B14: a marker hides one team, so a transport with passengers has none.
            for own in (team, *position.teams_in(self.transport)):
                reveal(play, own, "embarked")
            play.position = play.position.with_team(team, embarked_in=self.transport)
            play.update(poses={n: p for n, p in position.poses.items() if n not in position.standing[team]})
            play.tell("embarks", unit=team, transport=self.transport)


def disembark_zone_of(view: Skirmish, team: str) -> DisembarkZone:
    """Where the team may get out. Raises `Refusal` if it may not now."""
    if (carrier := view.carrier_of(team)) is None:
        raise Refusal("B19", "not-embarked", unit=team)
    require_pa(view, team, view.rules_of(team).embark_cost)
    require_allowed(view, team, "move")
    return DisembarkZone(view, team, hulls_of(view, carrier), 0, "B10")


def judge_disembarking(view: Skirmish, team: str, at: Places | None) -> "Disembarking":
    zone = disembark_zone_of(view, team)
    places = zone.proposal() if at is None else zone.judge(at)
    if len(places) < len(unplaced(view, team)):
        raise Refusal("T12", "no-room-to-disembark", unit=team)
    return Disembarking(team, poses_of(places))


def _set_down(play: Play[Skirmish], team: str, poses: Mapping[str, Pose], *, wrecked: bool) -> None:
    carrier = play.position.teams[team].embarked_in
    play.position = play.position.with_team(team, embarked_in=None)
    set_foot(play, team, poses)
    play.tell("disembarks", unit=team, transport=carrier, wrecked=wrecked)


@dataclass(frozen=True)
class Disembarking(Step[Skirmish]):
    """Pays, and puts the team down, where it may draw opportunity fire (T8)."""

    tag = "Disembarking"
    team: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, play.position.rules_of(self.team).embark_cost, moved=True)
        _set_down(play, self.team, self.poses, wrecked=False)
        play.then(Provocation(self.team, "move"))
        after_setting_foot(play, self.team)


@dataclass(frozen=True)
class BailingOut(Step[Skirmish]):
    """Puts a team down beside the `hulls` that it rode in. It is pinned, and each figure may be lost."""

    tag = "BailingOut"
    team: str
    hulls: tuple[Footprint, ...]

    def run(self, play: Play[Skirmish]) -> None:
        if not play.position.carrier_of(self.team):
            return
        view = play.position.known([play.position.teams[self.team].side])
        places = DisembarkZone(view, self.team, self.hulls, 0, "B10", wrecked=True).proposal()
        _set_down(play, self.team, poses_of(places), wrecked=True)
        after_setting_foot(play, self.team)
        if play.position.steady(self.team):
            shift_morale(play, self.team, 1)
        if self.team in play.position.standing:
            roll_for_each_figure(play, self.team, "wreck")


def bailing_out(before: Skirmish, after: Skirmish, team: str) -> Frames[Skirmish]:
    """The escape of the passengers, if the team's losses have destroyed a transport."""
    unit = before.teams[team].unit
    if unit in after.survivors or not before.units[unit].transport:
        return ()
    hulls = tuple(hulls_of(before, unit))
    if not hulls:
        return [Losses(own, tuple(members(after, own)), "no-room") for own in after.passengers(unit)]
    return [BailingOut(own, hulls) for own in after.passengers(unit)]


class EmbarkRule(TeamAction):
    """The action of getting into a transport."""

    rule = "B19"
    order = Embark
    frames = (Embarking, BailingOut)

    def judge(self, view: Skirmish, actor: str, order: Embark) -> Frames[Skirmish]:
        return (judge_embarking(view, actor, order.target),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        friends = (team for team in view.teams_of(view.teams[actor].side) if team != actor)
        carriers = sorted((t for t in friends if view.unit_of(t).transport), key=partial(view.gap, actor))
        orders = {team: Embark(team, unit=actor) for team in carriers}
        if_none = Refusal("B19", "no-transport")
        return [self.offer(view, actor, orders, require=require_free_to_embark, if_none=if_none)]


class DisembarkRule(TeamAction):
    """The action of getting out of a transport."""

    rule = "B19"
    order = Disembark
    frames = (Disembarking,)

    def judge(self, view: Skirmish, actor: str, order: Disembark) -> Frames[Skirmish]:
        return (judge_disembarking(view, actor, order.at),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=disembark_zone_of)]
