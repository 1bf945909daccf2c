"""T14: the few targets and spots at which the action of a rule is worth trying."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from vtt.engine.special.records import SpecialRule
from vtt.engine.special.using import Use, UseRule
from vtt.engine.terrain import KINDS
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.bots.weapon_estimates import best_hits
from vtt.games.action_points.rules.special.deeds import DEEDS
from vtt.geometry.points import Point, bearing, step

_MOST_TARGETS, _MOST_SPOTS = 4, 4
# Smoke is also tried so many PA's walk in front of an enemy, where it may be seen though he is not.
_BEFORE = 0.8
_USE = UseRule(DEEDS)


def aimed_orders(
    estimates: Estimates, team: str, rule: SpecialRule, options: MoveOptions | None
) -> list[Use]:
    """The orders to try. Some may be illegal. A team that cannot move has no `options`."""
    view = estimates.view
    if rule.aims_at is None:
        return [Use(rule.id, unit=team)]
    if rule.aims_at != "spot":
        return [Use(rule.id, target, unit=team) for target in _targets(estimates, team, rule)]
    spots: list[Point] = []
    table, reach = view.setup.table, (rule.action or {}).get("range", math.inf)
    indirect = "spotter" in (rule.action or {})
    for wish, slack in _far_wishes(estimates, rule) if indirect else _wishes(estimates, team, rule, options):
        start = min((base.at for base in view.standing[team].values()), key=lambda at: math.dist(at, wish))
        if math.dist(start, wish) <= reach + slack:
            x, y = step(start, bearing(start, wish), min(math.dist(start, wish), reach))
            spot = (round(min(max(x, 0), table.width), 2), round(min(max(y, 0), table.height), 2))
            # B20: what needs a spotter may be aimed at any enemy, and few of those are seen.
            unseen = indirect and _USE.check(view, team, Use(rule.id, at=spot, unit=team))
            spots += [spot] * (not unseen and all(math.dist(spot, other) > 1 for other in spots))
    return [Use(rule.id, at=spot, unit=team) for spot in spots[:_MOST_SPOTS]]


def _targets(estimates: Estimates, team: str, rule: SpecialRule) -> list[str]:
    """The teams in range that the action can be for. Those of a side that are shaken or near come first."""
    view, reach = estimates.view, (rule.action or {}).get("range", math.inf)
    sides = {"friend": [estimates.side], "enemy": [view.setup.opponent(estimates.side)]}
    found, here = [], view.centre(team)
    for side in sides.get(str(rule.aims_at), view.setup.side):
        teams = [other for other in view.teams_of(side) if not view.unit_of(other).dummy]
        teams.sort(key=lambda t: (side == estimates.side and view.steady(t), math.dist(view.centre(t), here)))
        found += [t for t in teams if reach == math.inf or view.gap(team, t) <= reach][:_MOST_TARGETS]
    return found


def _far_wishes(estimates: Estimates, rule: SpecialRule) -> Iterator[tuple[Point, float]]:
    """B20: where to drop something from afar: on the best armed enemies if it blinds, or else the dearest."""
    blinds = any("place" in effect for effect in rule.effects)
    for foe in sorted(
        estimates.foes,
        key=lambda foe: (
            -foe.real_chance * (sum(map(best_hits, foe.profile.weapons)) if blinds else foe.worth)
        ),
    ):
        yield foe.at, 0
        if blinds and estimates.friends:
            near = min((own.at for own in estimates.friends.values()), key=partial(math.dist, foe.at))
            yield step(foe.at, bearing(foe.at, near), _BEFORE * estimates.rules.speeds.foot.clear), 0


def _wishes(
    estimates: Estimates, team: str, rule: SpecialRule, options: MoveOptions | None
) -> Iterator[tuple[Point, float]]:
    """Places to aim at, each with how far short of it a spot may fall."""
    view, here = estimates.view, estimates.view.centre(team)
    foes = sorted((foe.at for foe in estimates.foes), key=lambda at: math.dist(at, here))
    friends = sorted((own.at for own in estimates.friends.values()), key=lambda at: math.dist(at, here))
    for effect in (effect for effect in rule.effects if effect.get("on") == "use"):
        if "place" in effect:
            kind, radius = effect["place"]["kind"], effect["place"]["radius"]
            traits = rule.kinds.get(kind) or KINDS[kind]
            if traits.sight != "none" and options:
                yield from _screens(options, radius)
            if traits.cover != "none":
                yield here, 0
            elif traits.sight == "none" and foes:
                yield step(foes[0], bearing(foes[0], here), 2 * radius), math.inf
        if "clear" in effect:
            pieces = [
                p.shape.representative_point() for p in view.setup.table.pieces if p.kind == effect["clear"]
            ]
            yield from (
                (at, 0) for at in sorted(((p.x, p.y) for p in pieces), key=lambda at: math.dist(at, here))[:2]
            )
        if group := effect.get("for"):
            anyone = "friends" not in group and "enemies" not in group
            places = [
                *foes[:3] * (anyone or "enemies" in group),
                *friends[:2] * (anyone or "friends" in group),
            ]
            yield from ((at, group.get("within", 0)) for at in places)
    if not any({"place", "clear", "for"} & effect.keys() for effect in rule.effects):
        yield here, 0


def _screens(options: MoveOptions, radius: float) -> Iterator[tuple[Point, float]]:
    """Places between the team's worst enemies and the way that it would go if there were none."""
    values, posts, graph = options.values, options.posts, options.sight_map.graph
    goal = int((options.worth_quiet + values.danger).argmax())
    threats = np.maximum(options.fire_on_way[:, goal], options.fire_on_post[:, 0]) * (values.tries > 0)
    threats = np.maximum(threats, values.fire_taken[:, goal])
    here, there = options.own.at, graph.at(int(posts.hubs[goal]))
    for rank in np.argsort(-threats, kind="stable")[:2].tolist():
        if threats[rank] <= 0:
            break
        foe = values.foes[rank]
        yield foe.at, radius
        way = [graph.at(spot) for spot in options.reach.guide.way_to(int(posts.hubs[goal]))]
        sight = options.sight_map.first_sight(foe.profile)
        watched = [at for at in (here, *way, there) if sight.seen[graph.nearest(at)]] or [there]
        middle = ((watched[0][0] + watched[-1][0]) / 2, (watched[0][1] + watched[-1][1]) / 2)
        yield (
            step(middle, bearing(middle, foe.at), min(radius + 3 * graph.radius, math.dist(middle, foe.at))),
            math.inf,
        )
        yield foe.at, math.inf
