"""The odds of fire and of close combat, worked out exactly. No die is used."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import prod

import numpy as np
from numpy.polynomial.polynomial import polypow

from vtt.engine.special.bearers import index_of
from vtt.engine.special.consequences import chance_of
from vtt.engine.special.lookup import attack_effects
from vtt.engine.special.occasions import after_charging, consequences
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import marked
from vtt.games.action_points.rules.melee.close_combat import combat_test, fighting, first_to_strike
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Salvo, Volley
from vtt.games.action_points.rules.special.deeds import attack_salvo
from vtt.games.action_points.rules.special.saves import saves_of, unsaved_chance
from vtt.geometry.points import Floats


@dataclass(frozen=True)
class FireOdds:
    """Expected `hits` and `losses`, and the chance that the target `drops` a step of morale or is lost."""

    dice: int
    hits: float
    losses: float
    drops: float


def _repeated(one: Sequence[float] | Floats, dice: int) -> Floats:
    """The chance of each total of so many dice, given that of each count for one."""
    return np.asarray(polypow(one, dice, None), dtype=np.float64)


def _thinned(spread: Sequence[float], chance: float) -> Floats:
    """The chance of each number of successes that go on to pass a further test of that chance."""
    thinned = np.zeros(len(spread))
    for count, share in enumerate(spread):
        kept = _repeated([1 - chance, chance], count)
        thinned[: len(kept)] += share * kept
    return thinned


def _capped(spread: Floats, most: int) -> Floats:
    return np.bincount(np.minimum(np.arange(len(spread)), most), spread).astype(np.float64)


def volley_losses(salvos: Iterable[Salvo]) -> tuple[Floats, float]:
    """The chance of each number of losses, and the chance that the target need not even test."""
    losses: Floats = np.ones(1)
    untouched = 1.0
    # Weak weapons first, as the engine shares out the losses.
    for test, victims, effect, _ in sorted(salvos, key=lambda salvo: len(salvo.victims)):
        if victims:
            hits = test.successes
            kills = _repeated(_thinned(hits, effect.kill_chance), test.dice)
            losses = _capped(np.convolve(losses, kills), len(victims))
            untouched *= float(_thinned(hits, effect.shakes.chance)[0]) ** test.dice
    return losses, untouched


def _subsets(weapons: Sequence[str]) -> list[tuple[str, ...]]:
    """Every choice of one or more of the weapons."""
    return [chosen for count in range(len(weapons)) for chosen in combinations(weapons, count + 1)]


def _turns_on_weapons(position: Skirmish, team: str, target: str) -> bool:
    """T14: whether a rule could make the target's morale test depend on which weapons hit it."""
    index = index_of(position)
    on_morale = not index.subjects.isdisjoint({("roll", "morale"), ("characteristic", "morale")})
    return on_morale or team in position.tokens or target in position.tokens


def _drops_if_only(volley: Volley, hitting: Sequence[str], fails: Sequence[float]) -> float:
    """T14: the chance that just those weapons hit, and that morale drops. By inclusion and exclusion."""
    total = 0.0
    for some in _subsets(hitting):
        losses, untouched = volley_losses(salvo for salvo in volley.salvos if salvo.test.weapon in some)
        others = (salvo.test for salvo in volley.salvos if salvo.test.weapon not in some)
        missed = prod(float(test.successes[0]) ** test.dice for test in others)
        drops = float(losses @ fails[: len(losses)]) - untouched * fails[0]
        total += (-1) ** (len(hitting) - len(some)) * missed * drops
    return total


def fire_odds(position: Skirmish, volley: Volley, target: str) -> FireOdds:
    losses, untouched = volley_losses(volley.salvos)
    size = len(position.standing[target])
    team, figures = position.figures[volley.shots[0].figure].team, list(position.standing[target])

    def tested(lost: int) -> Skirmish:
        """The position in which the target tests, as far as special rules can tell it from this one."""
        if not position.has_special_rules:
            return position
        if not (fallen := figures[size - lost :]):
            return fired
        poses = {name: pose for name, pose in position.poses.items() if name not in fallen}
        return replace(fired, poses=poses, lost=(*position.lost, *fallen))

    attacks, fired = volley.attacks(position), position
    if position.has_special_rules:
        fired = position if volley.stays_hidden(position) else position.with_team(team, marker=None)
        fired = marked(marked(fired, target, "was_attacked"), team, "fired")
    after = [tested(n) for n in range(min(len(losses), size))]

    def fails(weapons: Collection[str]) -> list[float]:
        """The chance that morale drops after each number of losses, if those weapons hit."""
        own = [attack for attack in attacks if attack.weapon in weapons]
        tests = (morale_test(left, target, n, attacks=own) for n, left in enumerate(after))
        return [*(1 - test.chance for test in tests), *[1.0] * (len(losses) - len(after))]

    weapons = list(dict.fromkeys(attack.weapon for attack in attacks))
    usual = fails(weapons)
    drops = float(losses @ usual) - untouched * usual[0]
    if (
        len(weapons) > 1
        and _turns_on_weapons(position, team, target)
        and any(fails([w]) != usual for w in weapons)
    ):
        drops = sum(_drops_if_only(volley, hitting, fails(hitting)) for hitting in _subsets(weapons))
    return FireOdds(
        dice=sum(salvo.test.dice for salvo in volley.salvos),
        hits=sum(salvo.test.expected_passes for salvo in volley.salvos),
        losses=float(losses @ np.arange(len(losses))),
        drops=drops,
    )


def thrown_before(position: Skirmish, attacker: str, defender: str) -> list[Salvo]:
    """T14: the attacks that a charge is sure to make on its target before the combat, such as grenades."""
    frames = (
        consequences(position, "charge", [Situation(attacker, defender)]) if position.special_rules else ()
    )
    return [
        attack_salvo(position, outcome.effect["attack"], attacker, defender, outcome.times)
        for frame in frames
        for outcome in frame.outcomes
        if "attack" in outcome.effect
        and defender in outcome.teams
        and chance_of(position, outcome.effect) == 1
    ]


def combat_odds(position: Skirmish, attacker: str, defender: str) -> float:
    """The chance that the attacker wins, or clears the ground with what it throws, if it arrives whole."""
    losses, untouched = volley_losses(thrown_before(position, attacker, defender))
    position, figures = after_charging(position, attacker, [defender]), list(position.standing[defender])
    total = untouched * _melee_odds(position, attacker, defender) + float(losses[len(figures) :].sum())
    for count, share in enumerate(losses[: len(figures)].tolist()):
        if (tests := share - untouched * (count == 0)) > 0:
            fallen = figures[len(figures) - count :]
            poses = {name: pose for name, pose in position.poses.items() if name not in fallen}
            left = replace(position, poses=poses, lost=(*position.lost, *fallen))
            holds, shaken = (
                morale_test(left, defender, count).chance,
                left.with_team(defender, state="pinned"),
            )
            total += tests * holds * _melee_odds(left, attacker, defender)
            total += tests * (1 - holds) * _melee_odds(shaken, attacker, defender)
    return total


def _melee_odds(position: Skirmish, attacker: str, defender: str) -> float:
    first = first_to_strike(position, attacker, defender)

    def kills(team: str, enemy: str, fallen: int = 0) -> Floats:
        test = combat_test(position, team, enemy, fallen)
        saves = saves_of(position.rules, attack_effects(position, fighting(team, enemy)))
        return _capped(
            _repeated(_thinned(test.successes, unsaved_chance(saves)), test.dice),
            len(position.standing[enemy]),
        )

    if first == defender:
        return float(
            sum(
                share * kills(attacker, defender, n)[n + 1 :].sum()
                for n, share in enumerate(kills(defender, attacker))
            )
        )
    dealt = enumerate(kills(attacker, defender))
    return float(sum(share * kills(defender, attacker, n if first else 0)[:n].sum() for n, share in dealt))
