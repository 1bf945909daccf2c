"""B11: who can fire at a team, with what, and at which odds."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import Gun, bearing_on, in_range, ranges, sees, with_waivers
from vtt.engine.fire.cover import cover_levels
from vtt.engine.rolls import DieTest
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.rules.d10 import d10_test
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import EffectRoll, effect_roll
from vtt.games.action_points.rules.turn.leaders import shielding_team


class Shot(NamedTuple):
    """One figure's fire. `aim` is the nearest figure that its weapon bears on."""

    figure: str
    weapon: Weapon
    aim: str
    long: bool


class Salvo(NamedTuple):
    """The dice of a volley that need the same, and the figures that their hits can hurt."""

    test: DieTest
    victims: tuple[str, ...]
    effect: EffectRoll


@dataclass(frozen=True)
class Volley:
    """A team's fire at one target: each figure's shot, the target's cover, and the dice to roll."""

    shots: tuple[Shot, ...]
    cover: Cover
    salvos: tuple[Salvo, ...]

    @property
    def can_hurt(self) -> bool:
        return any(salvo.victims for salvo in self.salvos)

    @property
    def effective_hits(self) -> float:
        """The hits that can be expected from the weapons that can hurt the target."""
        return sum(salvo.test.expected_passes for salvo in self.salvos if salvo.victims)


def team_weapons(position: Skirmish, team: str) -> list[tuple[Gun, Weapon]]:
    """Every weapon that the team's figures carry, with its `Gun`. A dummy has none."""
    if position.unit_of(team).dummy:
        return []
    return [
        (Gun(eye, weapon.range, weapon.arc), weapon)
        for eye in position.eyes(team)
        for weapon in position.figures[eye.id].profile.weapons
    ]


def aim(position: Skirmish, team: str, target: str) -> Volley | None:
    """The team's volley at `target`, each figure with its best weapon; None if nobody can fire."""
    rules, arms, marks = position.rules, team_weapons(position, team), position.eyes(target)
    waived = position.waived_for(position.teams[team].unit)
    guns = [with_waivers(gun, waived) for gun, _ in arms]
    bears = bearing_on(rules, position.sight_blockers, guns, marks, waived)
    if not bears.any() or ("leader-shielded" not in waived and shielding_team(position, team, target)):
        return None
    lengths = np.where(bears, ranges(rules, [gun.eye for gun in guns], marks), np.inf)
    choices: dict[str, list[Shot]] = {}
    for (gun, weapon), row in zip(arms, lengths, strict=True):
        if np.isfinite(row.min()):
            long = bool(row.min() > short_range(rules, weapon) + rules.tolerance)
            choices.setdefault(gun.eye.id, []).append(
                Shot(gun.eye.id, weapon, marks[int(row.argmin())].id, long)
            )
    shooters = [eye for eye in position.eyes(team) if eye.id in choices]
    sight = sees(position.sight_blockers, shooters, marks, waived)
    # T7: the best cover that every figure seen has, against every shooter who sees it.
    levels = cover_levels(
        position.setup, [eye.footprint.at for eye in shooters], [m.footprint for m in marks]
    )
    cover = COVERS[levels[sight].min()]
    seen = [mark.id for mark, column in zip(marks, sight.T, strict=True) if column.any()]

    def salvo(weapon: Weapon, long: bool, figures: int = 1) -> Salvo:
        victims = tuple(name for name in seen if weapon.pierces(position.figures[name].profile.armour))
        return Salvo(accuracy_test(rules, weapon, long, cover, figures), victims, effect_roll(rules))

    def worth(shot: Shot) -> tuple[bool, float]:
        test, victims, _effect = salvo(shot.weapon, shot.long)
        return bool(victims), test.expected_passes

    shots = tuple(max(options, key=worth) for options in choices.values())
    weapons = {shot.weapon.id: shot.weapon for shot in shots}
    alike = Counter((shot.weapon.id, shot.long) for shot in shots)
    return Volley(shots, cover, tuple(salvo(weapons[name], long, n) for (name, long), n in alike.items()))


def short_range(rules: Rules, weapon: Weapon) -> float:
    """The distance beyond which the weapon is at long range."""
    return weapon.range * rules.long_range_from


def accuracy_test(rules: Rules, weapon: Weapon, long: bool, cover: Cover, figures: int) -> DieTest:
    """The test to hit, for so many figures that fire the weapon."""
    modifiers = {"long-range": rules.long_range * long, f"{cover}-cover": getattr(rules.fire_cover, cover, 0)}
    return d10_test(rules, weapon.accuracy, modifiers, weapon.rate * figures, weapon.id)


def no_shot_refusal(position: Skirmish, team: str, target: str) -> Refusal:
    """The reason that `aim` found nobody."""
    rules, marks = position.rules, position.eyes(target)
    waived = position.waived_for(position.teams[team].unit)
    guns = [with_waivers(gun, waived) for gun, _ in team_weapons(position, team)]
    place = position.centre(target)
    sight = sees(position.sight_blockers, [gun.eye for gun in guns], marks, waived)
    if not sight.any():
        return Refusal("B11", "no-sight", place, unit=team, target=target)
    if not (sight & in_range(rules, guns, marks)).any():
        lengths = np.where(sight, ranges(rules, [gun.eye for gun in guns], marks), np.inf).min(axis=1)
        best = int((lengths - [gun.range for gun in guns]).argmin())
        values = {"distance": float(lengths[best]), "limit": guns[best].range}
        return Refusal("B11", "out-of-range", place, target=target, **values)
    if not bearing_on(rules, position.sight_blockers, guns, marks, waived).any():
        return Refusal("B11", "outside-arc", place, unit=team, target=target)
    return Refusal(
        "B5", "leader-shielded", place, target=target, other=shielding_team(position, team, target)
    )
