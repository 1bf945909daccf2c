"""T14: what it is worth to a team to be in reach of an aura, or to have others in reach of its own."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import reduce

import numpy as np

from vtt.engine.special.records import Effect, Token
from vtt.games.action_points.bots.posts import Posts
from vtt.games.action_points.bots.special.arms import arms_of, unknown_arms
from vtt.games.action_points.bots.special.circumstances import auras_on, circumstances, open_to, roster
from vtt.games.action_points.bots.special.clauses import clauses_of
from vtt.games.action_points.bots.special.deed_values import PA_SHARE
from vtt.games.action_points.bots.special.memo import Aura, memo_of
from vtt.games.action_points.bots.special.traits import traits_of
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.bots.weapon_estimates import Arms
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Flags, Floats

# As shares of a team's worth, for one turn: a hit by each of its figures, all its nerve, a blow by each
# figure, its grip on an objective, and a guard.
_HIT, _NERVE, _BLOW, _GRIP, _GUARD = 0.15, 0.15, 0.04, 0.03, 0.03
# What a team is imagined to be fired at with.
_RIFLE = Weapon(id="", name="", range=100, rate=1, accuracy=5)
# What an aura that turns on its target or on its source counts for, against one that does not.
_SOMETIMES = 0.5
# The keys of an effect that add up when two rules give it.
_STACKING = {"modifier", "add", "multiply", "extra_hits", "extra_attacks"}

# Teams, each with how near it must be.
_Links = tuple[tuple[str, float], ...]


def aura_worths(estimates: Estimates, team: str, graph: SpotGraph, posts: Posts) -> Floats:
    """What the auras that the team would enter, leave, bring or take away are worth on each post."""
    view, memo = estimates.view, memo_of(estimates.view)
    worths, gaps = np.zeros(len(posts.pa)), dict[str, Floats]()
    xs, ys = graph.spots[:, 0][posts.places.T], graph.spots[:, 1][posts.places.T]

    def near(other: str, reach: float) -> Flags:
        if other not in gaps:
            bases = np.array([(*base.at, base.base.inner_radius) for base in view.standing[other].values()])
            x, y, radius = bases.T[:, :, None, None]
            gaps[other] = (np.hypot(xs - x, ys - y) - radius).min(axis=(0, 1))
        return gaps[other] <= reach + graph.radius

    # What is gained by being near one of some teams, and how much of all that is had already.
    by_links, already = defaultdict[_Links, float](float), 0.0
    for other in view.standing if memo.auras else ():
        if view.unit_of(other).dummy or not (movable := _movable(view, team, other)):
            continue
        held, sign = auras_on(view, other), 1 if view.teams[other].side == estimates.side else -1
        for numbers, links in movable:
            sources = [source for number in numbers for source in held.get(number, ())]
            if other != team and any(source != team for source in sources):
                continue
            if share := _share(view, other, memo.auras[numbers[0]]):
                worth = sign * share * estimates.team(other).worth
                by_links[links] += worth
                already += worth * bool(sources)
    for links, worth in by_links.items():
        worths += worth * reduce(np.logical_or, (near(partner, reach) for partner, reach in links))
    worths -= already
    return worths * (posts.pa > 0) * (1 + min(estimates.turns_left, 2)) / 2


def _movable(view: Skirmish, mover: str, team: str) -> list[tuple[list[int], _Links]]:
    """The auras on the team that turn on where the mover stands. Those that do not stack go together.

    Each is given by its numbers, and by the teams that the mover must be near, with how near.
    """

    def work() -> list[tuple[list[int], _Links]]:
        found = []
        for numbers, givers in _within_reach(view, team):
            if links := [(s if team == mover else team, reach) for s, reach in givers if mover in (s, team)]:
                found.append((numbers, tuple(links)))
        return found

    return memo_of(view).kept((_movable, mover, team, roster(view)), work)


def _within_reach(view: Skirmish, team: str) -> list[tuple[list[int], list[tuple[str, float]]]]:
    """The auras that the team has only when near enough, as their numbers, and each source with its reach."""
    memo = memo_of(view)

    def name_of(number: int) -> str:
        effect = {key: value for key, value in memo.auras[number].effect.items() if key != "for"}
        return str(effect) if _STACKING.isdisjoint(effect) else str(number)

    def work() -> list[tuple[list[int], list[tuple[str, float]]]]:
        names = memo.kept(_within_reach, lambda: list(map(name_of, range(len(memo.auras)))))
        alike: dict[str, list[tuple[int, str, float]]] = {}
        for number, source, reach in open_to(view, team):
            alike.setdefault(names[number], []).append((number, source, reach))
        return [
            (list(dict.fromkeys(each[0] for each in own)), list(dict.fromkeys(each[1:] for each in own)))
            for own in alike.values()
            if not any(source == team or reach == math.inf for _, source, reach in own)
        ]

    return memo.kept((_within_reach, team, roster(view)), work)


def _share(view: Skirmish, team: str, aura: Aura) -> float:
    """The share of its worth that the aura adds to the team in a turn, if it has no other effect."""
    own, shelf = circumstances(view, team), memo_of(view).lasting

    def work() -> tuple[float, Effect]:
        if "intercept" in aura.effect:
            return _GUARD, aura.effect
        unsure = any(clause.of_other for clause in clauses_of(aura.effect))
        effect = {k: v for k, v in aura.effect.items() if k not in ("for", "to", *("if", "unless") * unsure)}
        tokens = tuple(token for token in view.tokens.get(team, ()) if not token.effect)
        without, under = (
            _quality(replace(view, special_rules=(), tokens={team: held}), team)
            for held in (tokens, (*tokens, Token(aura.rule, effect=effect)))
        )
        return (under - without) * (_SOMETIMES if unsure else 1), aura.effect

    met = own.met.intersection(clause.name for clause in clauses_of(aura.effect))
    return shelf.kept(
        (_share, own.bearing.tag, own.bearing.profiles, view.teams[team].state, met, id(aura.effect)), work
    )[0]


def _quality(view: Skirmish, team: str) -> float:
    """What the team can do in a turn less what it can suffer, wherever it is, as a share of its worth."""
    traits, size = traits_of(view, team), len(view.standing[team])
    volleys = traits.pa / traits.rules.fire_cost / 2
    reactions = traits.reacting.chance * min(traits.rules.opportunity_fires_per_turn or 2, 2) / 2
    hits = volleys * _hits(arms_of(view, team)) + reactions * _hits(arms_of(view, team, reaction=True))
    suffered = _hits(unknown_arms(view, [_RIFLE], 1, team))
    mobility = PA_SHARE * traits.pa * traits.pace * ("move" not in traits.forbidden) / 2
    steadiness = _NERVE * traits.morale.chance + _BLOW * traits.combat.expected_passes / size
    return _HIT * (hits / size - 2 * suffered) + mobility + steadiness + _GRIP * min(traits.grip, 2)


def _hits(arms: Arms) -> float:
    """The hits of one volley, on average over ranges and covers. A longer range counts for a little."""
    return sum(
        max(
            (float(np.mean(weapon.hits)) * (weapon.range / _RIFLE.range) ** 0.3 for weapon in weapons),
            default=0,
        )
        for weapons in arms
    )
