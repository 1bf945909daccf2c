"""What the conformance suite needs to know of a ruleset. A new ruleset is one more entry in `SUBJECTS`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from tests.conformance.heights import random_climbs, with_random_heights
from tests.engine.special.random_rules import random_uses, with_random_rules
from tests.games.action_points.random_player import random_orders
from tests.games.action_points.random_tables import random_position
from tests.games.alternating import laws, random_player, random_tables
from vtt.engine.game import Ruleset
from vtt.games.action_points.rules.camouflage.hiding import real_enemies
from vtt.games.action_points.rules.forces import Leader
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.turn.activation import ACTIONS as ACTION_POINTS_ACTIONS
from vtt.games.alternating.rules.actions import ACTIONS as ALTERNATING_ACTIONS
from vtt.games.alternating.rules.ruleset import ALTERNATING
from vtt.geometry.points import Pose


class Subject(NamedTuple):
    ruleset: Ruleset
    # (rng) -> an opening position
    opening: Callable
    # (rng, position, decision) -> orders to try, the last of them legal
    orders: Callable
    # (position) -> asserts the ruleset's own invariants, at each main decision
    at_rest: Callable
    # (view, decision) -> (order, refusal or None) for all that the window would show
    offered: Callable
    # (position, side) -> the position, with all that is secret from the side changed
    swapped: Callable = lambda position, _side: position
    # (position, side) -> the same, changing only what has no effect until it is revealed
    disguised: Callable = lambda position, _side: position
    # (turns) -> asserts what must hold of the order of play, over a whole game
    in_order: Callable = lambda _turns: None
    # Chosen so that a few short games meet every order and every frame.
    seeds: Sequence[int] = range(8)


def _offered(actions, view, decision):
    for team in decision.units if decision.kind == "action" else ():
        for offer in actions.offers(view, team).values():
            yield from ((order, None) for order in offer.orders.values())
            yield from ((None, refusal) for refusal in (offer.refusal, *offer.refused.values()) if refusal)


def _secret_units(position, side):
    """The opponent's units that are wholly under markers, and not acting."""
    for name, figures in position.survivors.items():
        teams = {position.figures[figure].team for figure in figures}
        waiting = position.units[name].side != side and name not in position.active
        if waiting and teams <= set(position.under.values()):
            yield position.units[name], position.teams_in(name)


def _disguised(position, side):
    for unit, teams in list(_secret_units(position, side)):
        other = replace(unit, name="other", experience="green", morale=1, pa=6, kill_points=9)
        unarmed = {
            name: replace(figure, profile=replace(figure.profile, name="other", weapons=(), armour=9))
            for name, figure in position.figures.items()
            if figure.team in teams
        }
        position = replace(
            position, units={**position.units, unit.id: other}, figures={**position.figures, **unarmed}
        )
        for team in teams if unit.leader is None else ():
            position = position.with_team(team, state="pinned", tries=5)
    return position


def _swapped(position, side):
    position = _disguised(position, side)
    for unit, teams in list(_secret_units(position, side)):
        other = replace(unit, dummy=not unit.dummy, leader=None if unit.leader else Leader(aptitude=3))
        for team in teams:
            first, *rest = position.standing[team]
            poses = {name: pose for name, pose in position.poses.items() if name not in rest}
            poses[first] = Pose(*position.centre(team), 17)
            figure = position.figures[first]
            hull = replace(figure, profile=replace(figure.profile, vehicle=not figure.profile.vehicle))
            figures = {**position.figures, first: hull}
            level = max(map(position.level, position.standing[team]))
            position = replace(position, poses=poses, lost=(*position.lost, *rest), figures=figures)
            position = position.at_levels({first: level})
        position = replace(position, units={**position.units, unit.id: other})
    return position


def _at_rest(position):
    for team in position.standing:
        assert 0 <= position.teams[team].pa <= position.teams[team].granted
        assert position.hidden(team) or not position.unit_of(team).dummy
    for team in position.under.values():
        enemies = real_enemies(position, team).values()
        assert not position.near(team, enemies, position.rules.camouflage_clearance), team


SUBJECTS = {
    "action-points": Subject(
        ACTION_POINTS,
        random_position,
        random_orders,
        _at_rest,
        partial(_offered, ACTION_POINTS_ACTIONS),
        _swapped,
        _disguised,
        seeds=(0, 2, 8, 10, 24, 28, 29, 34),
    ),
    "alternating": Subject(
        ALTERNATING,
        random_tables.random_position,
        random_player.random_orders,
        laws.at_rest,
        partial(_offered, ALTERNATING_ACTIONS),
        in_order=laws.in_order,
        seeds=(11, 30, 20, 38, 72, 91, 94, 109),
    ),
}


def _with_rules(subject):
    def orders(rng, position, decision):
        return chain(
            random_uses(subject.ruleset, rng, position, decision), subject.orders(rng, position, decision)
        )

    return subject._replace(opening=lambda rng: with_random_rules(rng, subject.opening(rng)), orders=orders)


WITH_RULES = {name: _with_rules(subject) for name, subject in SUBJECTS.items()}
# From this seed on, a random game has random special rules.
FIRST_WITH_RULES = 1000


def _with_heights(subject):
    def orders(rng, position, decision):
        return chain(random_climbs(rng, decision), subject.orders(rng, position, decision))

    return subject._replace(opening=lambda rng: with_random_heights(rng, subject.opening(rng)), orders=orders)


WITH_HEIGHTS = {name: _with_heights(subject) for name, subject in SUBJECTS.items()}
# From this seed on, it has heights instead.
FIRST_WITH_HEIGHTS = 2000


def subject_for(ruleset, seed):
    if seed >= FIRST_WITH_HEIGHTS:
        return WITH_HEIGHTS[ruleset]
    return (WITH_RULES if seed >= FIRST_WITH_RULES else SUBJECTS)[ruleset]


def seeds_to_try(ruleset):
    """The usual seeds, two with heights, and then others, by turns with special rules and without."""
    others = chain.from_iterable((FIRST_WITH_RULES + seed, seed) for seed in range(100))
    return list(
        dict.fromkeys([*SUBJECTS[ruleset].seeds, FIRST_WITH_HEIGHTS, FIRST_WITH_HEIGHTS + 1, *others])
    )
