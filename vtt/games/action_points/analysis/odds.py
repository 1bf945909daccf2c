"""The odds of fire and of close combat, worked out exactly. No die is used."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vtt.games.action_points.rules.melee.close_combat import combat_test
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Salvo, Volley
from vtt.geometry.points import Floats


@dataclass(frozen=True)
class FireOdds:
    """Expected `hits` and `losses`, and the chance that the target `drops` a step of morale or is lost."""

    dice: int
    hits: float
    losses: float
    drops: float


def _successes(chances: Iterable[float]) -> Floats:
    """The chance of each number of successes."""
    spread: Floats = np.ones(1)
    for chance in chances:
        spread = np.convolve(spread, [1 - chance, chance]).astype(np.float64)
    return spread


def volley_losses(salvos: Iterable[Salvo]) -> tuple[Floats, float]:
    """The chance of each number of losses, and the chance that the target need not even test."""
    losses: Floats = np.ones(1)
    untouched = 1.0
    # Weak weapons first, as the engine shares out the losses.
    for test, victims, effect in sorted(salvos, key=lambda salvo: len(salvo.victims)):
        if victims:
            spread = np.convolve(losses, _successes([test.chance * effect.kills.chance] * test.dice))
            losses = np.bincount(np.minimum(np.arange(len(spread)), len(victims)), spread).astype(np.float64)
            untouched *= (1 - test.chance * effect.shakes.chance) ** test.dice
    return losses, untouched


def fire_odds(position: Skirmish, volley: Volley, target: str) -> FireOdds:
    losses, untouched = volley_losses(volley.salvos)
    size = len(position.standing[target])
    fails = [1 - morale_test(position, target, n).chance if n < size else 1 for n in range(len(losses))]
    return FireOdds(
        dice=sum(salvo.test.dice for salvo in volley.salvos),
        hits=sum(salvo.test.expected_passes for salvo in volley.salvos),
        losses=float(losses @ np.arange(len(losses))),
        drops=float(losses @ fails) - untouched * fails[0],
    )


def combat_odds(position: Skirmish, attacker: str, defender: str) -> float:
    """The chance that the attacker wins, if it arrives whole."""
    tests = [combat_test(position, team) for team in (attacker, defender)]
    dealt, taken = (_successes([test.chance] * test.dice) for test in tests)
    kills = np.minimum(np.arange(len(dealt)), tests[1].dice)
    deaths = np.minimum(np.arange(len(taken)), tests[0].dice)
    return float(np.outer(dealt, taken)[kills[:, None] > deaths].sum())
