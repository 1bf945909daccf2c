"""B10: the order to attack in close combat, and the engine's own way into contact."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vtt.engine.events import Refusal
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Paths
from vtt.engine.special.lookup import allows, require_allowed
from vtt.engine.steps import Frames
from vtt.games.action_points.rules.melee.close_combat import Beaten, CloseCombat
from vtt.games.action_points.rules.movement.moving import March, judge_move
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import (
    TeamAction,
    pa_budget,
    require_free_to_move,
    require_pa,
    require_real,
)
from vtt.games.action_points.rules.shooting.order import enemy_team, nearest_enemies
from vtt.geometry.bases import Footprint, distance, within
from vtt.geometry.points import Pose, bearing, shifted, step

_PAIRS = 10
_LEADS = 4
_APPROACHES = (0, 45, -45, 90, -90, 135, -135, 180)


@dataclass(frozen=True)
class Assault(Action):
    """The order to move into close combat, by `paths` or else by the engine's own way."""

    do = "assault"
    target: str
    paths: Paths | None = None


def require_free_to_assault(view: Skirmish, team: str) -> None:
    require_real(view, team)
    require_free_to_move(view, team)
    require_allowed(view, team, "assault")
    if view.mobilities(team) != {"foot"} and not allows(view, team, "assault-vehicles"):
        view.forbid(Refusal("B10", "vehicle-in-combat"))
    require_pa(view, team, view.rules.least_move_cost)


def judge_assault(view: Skirmish, team: str, target: str, paths: Paths | None) -> March:
    require_free_to_assault(view, team)
    target = enemy_team(view, team, target, "B10")
    require_allowed(view, team, "assault", target)
    if view.mobilities(target) != {"foot"} and not allows(view, team, "assault-vehicles"):
        view.forbid(Refusal("B10", "vehicle-in-combat"))
    if not any(view.level_with(name, view.standing[target]) for name in view.standing[team]):
        raise Refusal("T13", "another-storey", view.centre(target), target=target)
    if paths is not None:
        return judge_move(view, team, paths, target)
    for found in _charges(view, team, target):
        try:
            return judge_move(view, team, found, target)
        except Refusal:
            continue
    values = {"target": target, "distance": view.gap(team, target), "pa": view.teams[team].pa}
    refusal = Refusal("B10", "cannot-reach", view.centre(target), **values)
    raise view.unless_waived(refusal) or refusal


def _charges(view: Skirmish, team: str, target: str) -> Iterator[Paths]:
    """Paths into contact, cheapest first: one figure touches, and the others follow as well as they can."""
    pa = pa_budget(view, team)
    if view.near(team, view.standing[target].values(), 0):
        yield {}
    fastest = min(view.movement_terrain(name).ground.best_rate for name in view.standing[team])
    if view.gap(team, target) * fastest > pa:
        return
    finder = Pathfinder(view, team, pa)
    leads = sorted(_contacts(view, finder, target, pa), key=lambda lead: lead[0])[:_LEADS]
    for budget in range(1, pa + 1):
        for cost, name, path in leads:
            if cost > budget + 1e-6:
                continue
            start, end = finder.figures[name], Footprint(finder.figures[name].base, path[-1])
            rest = sorted(set(finder.figures) - {name}, key=lambda n: (distance(finder.figures[n], start), n))
            wishes = {other: shifted(finder.figures[other].at, start.at, end.at) for other in rest}
            if (followers := finder.gather(wishes, budget, [end])) is not None:
                yield {name: path, **followers}


def _contacts(
    view: Skirmish, finder: Pathfinder, target: str, pa: int
) -> Iterator[tuple[float, str, list[Pose]]]:
    """Ways for one figure to touch an enemy's base, each as its cost, the figure and its path."""
    pairs = [
        (name, enemy)
        for name in finder.figures
        for enemy in view.level_with(name, view.standing[target]).values()
    ]
    for name, enemy in sorted(pairs, key=lambda pair: distance(finder.figures[pair[0]], pair[1]))[:_PAIRS]:
        figure, solids = finder.figures[name], finder.solids(name)
        if distance(figure, enemy) * view.movement_terrain(name).ground.best_rate > pa:
            continue
        run_up = min((figure.base.radius + enemy.base.radius) * 1.1, math.dist(figure.at, enemy.at))
        spots = np.array(
            [step(enemy.at, bearing(enemy.at, figure.at) + turn, run_up) for turn in _APPROACHES]
        )
        router = finder.router(name, figure.base.inner_radius)
        for x, y in spots[router.within(figure.at, spots, pa)].tolist():
            outside = figure.moved_to((x, y))
            contact = figure.moved_to(solids.last_clear(outside, enemy.at)) if solids.fits(outside) else None
            if contact and within(contact, enemy, view.rules.tolerance) and finder.stands(name, contact):
                approach = finder.path(name, figure.pose, outside.at, pa)
                if approach is not None:
                    path = [*approach, contact.pose]
                    yield finder.cost(name, path), name, path
                    break


class AssaultRule(TeamAction):
    """The action of moving into contact and fighting hand to hand."""

    rule = "B10"
    order = Assault
    frames = (
        CloseCombat,
        Beaten,
    )

    def judge(self, view: Skirmish, actor: str, order: Assault) -> Frames[Skirmish]:
        return (judge_assault(view, actor, order.target, order.paths),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        orders = {target: Assault(target, unit=actor) for target in nearest_enemies(view, actor)}
        if_none = Refusal("B10", "no-enemy")
        return [self.offer(view, actor, orders, require=require_free_to_assault, if_none=if_none)]
