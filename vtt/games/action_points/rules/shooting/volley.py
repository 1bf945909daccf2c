"""B11: who can fire at a team, with what, and at which odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import Gun, bearing_on, in_arc, in_range, ranges, sees, with_waivers
from vtt.engine.fire.cover import cover_levels
from vtt.engine.rolls import DieTest, once_under
from vtt.engine.special.lookup import (
    attack_effects,
    effects_on,
    fire_prohibition,
    ignores,
    may_bear_on,
    number_under,
)
from vtt.engine.special.records import FIRE_HIDDEN, Applied, Situation, about, for_profile
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.rules.d10 import d10_test
from vtt.games.action_points.rules.forces import Profile, Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import EffectRoll, effect_roll
from vtt.games.action_points.rules.shooting.weapon_choice import Chosen, in_use
from vtt.games.action_points.rules.special.vocabulary import VOCABULARY
from vtt.games.action_points.rules.turn.leaders import shielding_team
from vtt.geometry.points import Flags
from vtt.geometry.sight.lines import Eye

# T14: the subjects that decide whether a weapon may fire at a target.
_ON_BEARING = (("ignore", "sight"), ("forbid", "shoot"), ("forbid", "react"))
_ON_PIERCING = ("penetration", "armour")


class Shot(NamedTuple):
    """One figure's fire. `aim` is the nearest figure that its weapon bears on."""

    figure: str
    weapon: Weapon
    aim: str
    long: bool
    # T14: those on its attack.
    effects: tuple[Applied, ...] = ()
    length: float = 0


class Salvo(NamedTuple):
    """The dice of a volley that need the same, and the figures that their hits can hurt."""

    test: DieTest
    victims: tuple[str, ...]
    effect: EffectRoll
    effects: tuple[Applied, ...] = ()


@dataclass(frozen=True)
class Volley:
    """A team's fire at one target: each figure's shot, the target's cover, and the dice to roll."""

    shots: tuple[Shot, ...]
    cover: Cover
    salvos: tuple[Salvo, ...]
    reaction: bool = False

    def attacks(self, position: Skirmish) -> tuple[Situation, ...]:
        """T14: the situation of each shot. There are none in a game with no special rules."""
        return tuple(
            position.firing(
                shot.figure,
                shot.weapon,
                position.figures[shot.aim].team,
                reaction=self.reaction,
                distance=shot.length,
                half_range=shot.length <= shot.weapon.range / 2 + position.rules.tolerance,
            )
            for shot in (self.shots if position.has_special_rules else ())
        )

    def stays_hidden(self, position: Skirmish) -> bool:
        """B14, T14: whether the firer is under a marker, and may stay there after each of these shots."""
        attacks = (
            self.attacks(position) if position.hidden(position.figures[self.shots[0].figure].team) else ()
        )
        return bool(attacks) and all(effects_on(position, "allow", FIRE_HIDDEN, each) for each in attacks)

    @property
    def can_hurt(self) -> bool:
        return any(salvo.victims for salvo in self.salvos)


def team_weapons(position: Skirmish, team: str, *, reaction: bool = False) -> list[tuple[Gun, Weapon]]:
    """Every weapon that the team's figures may fire, perhaps in reaction, with its `Gun`.

    A dummy has none.
    """
    if position.unit_of(team).dummy:
        return []
    return [
        (Gun(eye, weapon.range, weapon.arc), weapon)
        for eye in position.eyes(team)
        for weapon in position.weapons_of(eye.id, reaction=reaction)
    ]


class _Bearing(NamedTuple):
    """Which of a team's `arms` bear on which `marks`, and the figures that fire `blind`.

    The `rules` and what is `waived` are the team's.
    """

    arms: list[tuple[Gun, Weapon]]
    bears: Flags
    blind: list[str]
    rules: Rules
    marks: Sequence[Eye]
    waived: tuple[str, ...]


def _bearing(position: Skirmish, team: str, target: str, reaction: bool, chosen: Chosen) -> _Bearing | None:
    """None if nobody can fire."""
    arms = team_weapons(position, team, reaction=reaction)
    waived = position.waived_for(position.teams[team].unit)
    guns = [with_waivers(gun, waived) for gun, _ in arms]
    rules, marks = position.rules_of(team), position.eyes(target)
    bears = bearing_on(rules, position.sight_blockers, guns, marks, waived)
    blind = (
        _under_special_rules(position, team, arms, target, reaction, bears)
        if position.has_special_rules
        else []
    )
    if chosen or any(weapon.uses for _, weapon in arms):
        bears &= in_use(position, [(gun.eye.id, w) for gun, w in arms], bears, target, chosen, reaction)[
            :, None
        ]
    if not bears.any() or ("leader-shielded" not in waived and shielding_team(position, team, target)):
        return None
    return _Bearing(arms, bears, blind, rules, marks, waived)


def can_fire(
    position: Skirmish, team: str, target: str, *, reaction: bool = False, chosen: Chosen = None
) -> bool:
    """Whether `aim` would find a volley, without working out its dice."""
    return _bearing(position, team, target, reaction, chosen) is not None


def aim(
    position: Skirmish, team: str, target: str, *, reaction: bool = False, chosen: Chosen = None
) -> Volley | None:
    """The team's volley at `target`, each figure with its `chosen` or best weapon; None if none can fire."""
    if (bearing := _bearing(position, team, target, reaction, chosen)) is None:
        return None
    arms, bears, blind, rules, marks, waived = bearing
    lengths = np.where(bears, ranges(rules, [gun.eye for gun, _ in arms], marks), np.inf)
    able = [
        (gun.eye.id, weapon, row)
        for (gun, weapon), row in zip(arms, lengths, strict=True)
        if np.isfinite(row.min())
    ]
    shooters = [eye for eye in position.eyes(team) if any(eye.id == figure for figure, _, _ in able)]
    sight = sees(position.sight_blockers, shooters, marks, waived) | [[eye.id in blind] for eye in shooters]
    # T7: the best cover that every figure seen has, against every shooter who sees it.
    levels = cover_levels(
        position.setup, [eye.footprint.at for eye in shooters], [m.footprint for m in marks]
    )
    cover = COVERS[levels[sight].min()]
    seen = {
        mark.id: position.figures[mark.id].profile
        for mark, column in zip(marks, sight.T, strict=True)
        if column.any()
    }
    profiles = {profile.id: profile for profile in seen.values()}
    choices: dict[str, list[Shot]] = {}
    for figure, weapon, row in able:
        length = float(row.min())
        effects = shot_effects(position, figure, weapon, target, length, cover, reaction=reaction)
        long = length > short_range(rules, weapon) + rules.tolerance
        choices.setdefault(figure, []).append(
            Shot(figure, weapon, marks[int(row.argmin())].id, long, effects, length)
        )

    def salvo(shot: Shot, figures: int = 1) -> Salvo:
        def work() -> tuple[DieTest, set[str], EffectRoll]:
            test = accuracy_test(rules, shot.weapon, shot.long, cover, figures, shot.effects)
            hurt = {kind for kind, own in profiles.items() if can_hurt(shot.weapon, own, shot.effects)}
            return test, hurt, effect_roll(rules, shot.effects)

        armours = ((kind, own.armour) for kind, own in profiles.items())
        key = id(rules), shot.weapon, shot.long, cover, figures, *armours
        test, hurt, effect = once_under(shot.effects, key, work, rules) if shot.effects else work()
        victims = tuple([name for name, profile in seen.items() if profile.id in hurt])
        if about(shot.effects, "ignore", "rank-and-file"):
            victims = _picked_off(position, target, victims)
        return Salvo(test, victims, effect, shot.effects)

    def worth(shot: Shot) -> tuple[bool, float, float]:
        test, victims, effect, _ = salvo(shot)
        return bool(victims), round(test.expected_passes * effect.kill_chance, 9), test.expected_passes

    # Figures that are armed alike mostly have the same choice to make.
    menus = [[(shot.weapon, shot.long, shot.effects) for shot in options] for options in choices.values()]
    picks: list[int] = []
    for menu, options in zip(menus, choices.values(), strict=True):
        if (first := menus.index(menu)) < len(picks):
            picks.append(picks[first])
        else:
            picks.append(options.index(max(options, key=worth)) if len(options) > 1 else 0)
    shots = tuple(options[pick] for options, pick in zip(choices.values(), picks, strict=True))
    kinds = [(shot.weapon.id, shot.long, shot.effects) for shot in shots]
    firsts = (index for index, kind in enumerate(kinds) if kinds.index(kind) == index)
    return Volley(
        shots, cover, tuple(salvo(shots[index], kinds.count(kinds[index])) for index in firsts), reaction
    )


def _picked_off(position: Skirmish, target: str, victims: tuple[str, ...]) -> tuple[str, ...]:
    """T14: those of the victims whose profile is the rarest in their team, as a leader's or a gunner's is."""
    counts = Counter(position.figures[name].profile.id for name in position.standing[target])
    rarity = {name: counts[position.figures[name].profile.id] for name in victims}
    return tuple(name for name in victims if rarity[name] == min(rarity.values()))


def _under_special_rules(
    position: Skirmish,
    team: str,
    arms: Sequence[tuple[Gun, Weapon]],
    target: str,
    reaction: bool,
    bears: Flags,
) -> list[str]:
    """T14: corrects `bears` for weapons that may not fire at the target, or need no sight of it.

    Returns the figures that fire blind, which none does in reaction.
    """
    if not may_bear_on(position, _ON_BEARING, team, target):
        return []
    rules, marks, blind = position.rules, position.eyes(target), []
    for row, (gun, weapon) in zip(bears, arms, strict=True):
        situation = position.firing(gun.eye.id, weapon, target, reaction=reaction)
        if not (reaction or row.any()) and ignores(position, "sight", situation):
            row |= (in_range(rules, [gun], marks) & in_arc(rules, [gun], marks))[0]
            blind.append(gun.eye.id)
        if row.any() and fire_prohibition(position, situation):
            row[:] = False
    return blind


def shot_effects(
    position: Skirmish, figure: str, weapon: Weapon, target: str, length: float, cover: Cover, **facts: Any
) -> tuple[Applied, ...]:
    """T14: the effects on a figure's shot at a target that is so far away, in that cover."""
    if not position.has_special_rules:
        return ()
    half = length <= weapon.range / 2 + position.rules.tolerance
    facts = {"distance": length, "half_range": half, "cover": cover != "none", **facts}
    return attack_effects(position, position.firing(figure, weapon, target, **facts))


def can_hurt(weapon: Weapon, victim: Profile, effects: Sequence[Applied] = ()) -> bool:
    """B11: whether the weapon's hits can hurt such a figure."""
    if not any(
        applied.effect.get("characteristic", applied.effect.get("ignore")) in _ON_PIERCING
        for applied in effects
    ):
        return weapon.pierces(victim.armour)
    own = for_profile(effects, victim.id)
    penetration = number_under(VOCABULARY, "penetration", own, weapon.penetration)
    return bool(about(own, "ignore", "armour")) or penetration >= number_under(
        VOCABULARY, "armour", own, victim.armour
    )


def short_range(rules: Rules, weapon: Weapon) -> float:
    """The distance beyond which the weapon is at long range."""
    return weapon.range * rules.long_range_from


def accuracy_test(
    rules: Rules, weapon: Weapon, long: bool, cover: Cover, figures: int, effects: Sequence[Applied] = ()
) -> DieTest:
    """The test to hit, for so many figures that fire the weapon, given the effects on their attack."""
    modifiers = {"long-range": rules.long_range * long, f"{cover}-cover": getattr(rules.fire_cover, cover, 0)}
    if not effects:
        return d10_test(rules, weapon.accuracy, modifiers, weapon.rate * figures, weapon.id)
    ignored = {applied.effect.get("ignore") for applied in effects}
    modifiers = {
        cause: by for cause, by in modifiers.items() if not {cause, cause.rpartition("-")[2]} & ignored
    }
    accuracy, rate = (
        number_under(VOCABULARY, name, effects, getattr(weapon, name)) for name in ("accuracy", "rate")
    )
    own = (*about(effects, "roll", "accuracy"), *about(effects, "characteristic", "accuracy"))
    test = d10_test(rules, accuracy, modifiers, rate * figures, weapon.id).under(own)
    return test.without_penalties() if "penalties" in ignored else test


def forbidden_fire(
    position: Skirmish, team: str, target: str = "", *, reaction: bool = False
) -> Refusal | None:
    """T14: the refusal, if special rules forbid all the team's weapons to fire, or to fire at that."""
    if not may_bear_on(position, _ON_BEARING, team, target):
        return None
    carried = ((name, w) for name in position.standing[team] for w in position.figures[name].profile.weapons)
    situations = (position.firing(name, weapon, target, reaction=reaction) for name, weapon in carried)
    refusals = [fire_prohibition(position, situation) for situation in situations]
    return refusals[0] if refusals and all(refusals) else None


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
    if other := shielding_team(position, team, target):
        return Refusal("B5", "leader-shielded", place, target=target, other=other)
    # The weapons that bear on it are forbidden to fire at it.
    situations = (position.firing(gun.eye.id, weapon, target) for gun, weapon in team_weapons(position, team))
    forbidden = filter(None, (fire_prohibition(position, situation) for situation in situations))
    return next(forbidden, Refusal("B21", "chosen-weapons-idle", place, target=target))
