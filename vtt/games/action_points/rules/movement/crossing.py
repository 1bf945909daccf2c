"""B7-B9: crossing an obstacle or an opening."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.deployment.places import moved_off_hidden
from vtt.engine.events import Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.movement.coherency import incoherence
from vtt.engine.movement.paths import pose_at, poses_of, require_room
from vtt.engine.movement.storeys import require_downstairs
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Places
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.engine.terrain import Piece
from vtt.games.action_points.rules.camouflage.hiding import (
    put_down,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
)
from vtt.games.action_points.rules.d10 import experience_test, take_test
from vtt.games.action_points.rules.movement.gates import Gate, LandingPlaces, gates_of
from vtt.games.action_points.rules.movement.moving import require_no_contact, require_own
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_free_to_move, require_pa
from vtt.games.action_points.rules.shooting.opportunity import Provocation
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose

_NEAREST_PIECES = 4


@dataclass(frozen=True)
class Cross(Action):
    """The order to cross the piece `terrain`, landing `at` those places or as near as room allows."""

    do = "cross"
    terrain: str
    at: Places | None = None


def require_mobility(view: Skirmish, team: str, gate: Gate) -> None:
    """Refuses a team with a figure whose mobility cannot cross the gate."""
    if not all(map(gate.admits, view.mobilities(team))):
        view.forbid(Refusal(gate.rule, "cannot-cross", unit=team, terrain=gate.piece.id))


def gate_gap(view: Skirmish, team: str, gate: Gate) -> float:
    """The distance from the gate to the team's nearest figure."""
    return min(footprint.distance_to(gate.shape) for footprint in view.standing[team].values())


def contact_fault(view: Skirmish, team: str, gate: Gate) -> Refusal | None:
    """B7: why the team is not in contact with the gate; None if one figure is at it and all are near."""
    rules, figures = view.rules, view.standing[team]
    gaps = {name: footprint.distance_to(gate.shape) for name, footprint in figures.items()}
    first, last = min(gaps, key=gaps.__getitem__), max(gaps, key=gaps.__getitem__)
    if gaps[first] > rules.contact + rules.tolerance:
        code = "not-at-opening" if gate.opening else "not-at-obstacle"
        values = {"terrain": gate.piece.id, "distance": gaps[first], "limit": rules.contact}
        return Refusal(gate.rule, code, gate.nearest(figures[first].at), **values)
    if gaps[last] > rules.contact_all + rules.tolerance:
        values = {"figure": last, "distance": gaps[last], "limit": rules.contact_all}
        return view.unless_waived(Refusal(gate.rule, "straggler", figures[last].at, **values))
    return None


def gate_in_contact(view: Skirmish, team: str, piece: Piece) -> Gate:
    """The gate of the piece that the team would cross, an opening if possible. Raises `Refusal`."""
    gates = sorted(gates_of(piece), key=lambda gate: (gate.opening is None, gate_gap(view, team, gate)))
    if not gates:
        rule, code = ("B9", "no-opening") if piece.is_obstacle else ("B7", "not-an-obstacle")
        raise Refusal(rule, code, terrain=piece.id)
    for gate in gates:
        if contact_fault(view, team, gate) is None:
            return gate
    nearest = min(gates, key=lambda gate: round(gate_gap(view, team, gate), 6))
    raise contact_fault(view, team, nearest) or AssertionError(piece.id)


def judge_crossing(view: Skirmish, team: str, terrain: str, at: Places | None) -> "Crossing":
    if terrain not in view.setup.table.piece:
        raise Refusal(None, "unknown-terrain", name=terrain, choices=list(view.setup.table.piece))
    _require_able_to_cross(view, team)
    gate = gate_in_contact(view, team, view.setup.table.piece[terrain])
    require_mobility(view, team, gate)
    require_pa(view, team, gate.cost(view.rules_of(team)))
    landing = LandingPlaces(view, team, gate)
    places = landing.places({})
    if at:
        places = _chosen_places(view, team, gate, landing, at, places)
    if places is None:
        raise Refusal("T12", "no-room", view.centre(team), terrain=terrain)
    view.forbid(incoherence(view.rules, places))
    return Crossing(team, terrain, gate.rule, gate.cost(view.rules_of(team)), poses_of(places))


def _chosen_places(
    view: Skirmish,
    team: str,
    gate: Gate,
    landing: LandingPlaces,
    at: Places,
    nearest: Mapping[str, Footprint] | None,
) -> dict[str, Footprint] | None:
    """The landing places that the player chose, which may not be much farther out than room forces."""
    require_own(view, team, at)
    forced = [
        math.dist(nearest[name].at, foot) if nearest else landing.figures[name].base.radius
        for name, foot in landing.feet.items()
    ]
    limit = max(forced) + view.rules.crossing_slack
    chosen = {}
    for name in filter(at.__contains__, landing.feet):
        figure = landing.figures[name]
        chosen[name] = spot = Footprint(figure.base, pose_at(at[name], figure.pose.facing))
        length = math.dist(spot.at, landing.feet[name])
        if not landing.beyond(name, spot):
            raise Refusal(gate.rule, "not-beyond", spot.at, figure=name, terrain=gate.piece.id)
        if length > limit + view.rules.tolerance:
            view.forbid(
                Refusal(gate.rule, "too-far-beyond", spot.at, figure=name, distance=length, limit=limit)
            )
    places = landing.places(chosen)
    if places:
        require_room(view, places)
        require_no_contact(view, team, places)
    return places


@dataclass(frozen=True)
class Crossing(Step[Skirmish]):
    """Pays for a crossing, tests for a climb, and puts the figures at `poses`."""

    tag = "Crossing"
    team: str
    terrain: str
    rule: str
    cost: int
    poses: Mapping[str, Pose]

    def run(self, play: Play[Skirmish]) -> None:
        position, team = play.position, self.team
        pay(play, team, self.cost, moved=True)
        if self.rule == "B8" and not take_test(
            play, team, "experience", "climb", experience_test(position, team, {}, 1, "climb")
        ):
            return
        wanted = {name: Footprint(position.footprints[name].base, pose) for name, pose in self.poses.items()}
        places = moved_off_hidden(position, wanted)
        play.tell("crosses", position.secret(team), unit=team, terrain=self.terrain, rule=self.rule)
        put_down(play, team, places)
        if crushed := [name for name in wanted if name not in places]:
            lose(play, team, crushed, "no-room")
        # B18: the PA that costs a team its camouflage draws no fire.
        if not position.hidden(team):
            play.then(Provocation(team, "cross"))
        happen(play, "move", *[Situation(team)] * (team in play.position.standing))
        reveal_those_near_enemies(play)
        reveal_if_in_the_open(play, team)


class CrossRule(TeamAction):
    """The action of crossing. It is offered twice: to go through an opening, and to climb."""

    rule = "B7"
    order = Cross
    offer_names = ("enter", "climb")
    frames = (Crossing,)

    def judge(self, view: Skirmish, actor: str, order: Cross) -> Frames[Skirmish]:
        return (judge_crossing(view, actor, order.terrain, order.at),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        def offer(name: str, pieces: list[str], if_none: Refusal) -> Offer:
            orders = {piece: Cross(piece, unit=actor) for piece in pieces}
            return self.offer(view, actor, orders, require=_require_able_to_cross, if_none=if_none, name=name)

        openings, obstacles = _nearest_pieces(view, actor)
        return [
            offer("enter", openings, Refusal("B9", "nothing-to-enter")),
            offer("climb", obstacles, Refusal("B7", "nothing-to-climb")),
        ]


def _require_able_to_cross(view: Skirmish, team: str) -> None:
    require_free_to_move(view, team)
    require_pa(view, team, 1)
    require_downstairs(view, team)


def _nearest_pieces(view: Skirmish, team: str) -> tuple[list[str], list[str]]:
    """The nearest pieces that the team would cross by an opening, and the nearest that it would climb."""
    openings: dict[str, None] = {}
    obstacles: dict[str, None] = {}
    gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
    for gate in sorted(gates, key=lambda gate: gate_gap(view, team, gate)):
        chosen = openings if gate.opening else obstacles
        if len(chosen) < _NEAREST_PIECES:
            try:
                used = gate_in_contact(view, team, gate.piece)
            except Refusal:
                used = gate
            if bool(used.opening) == bool(gate.opening):
                chosen[gate.piece.id] = None
    return list(openings), list(obstacles)
