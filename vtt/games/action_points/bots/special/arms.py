"""T14: a team's weapons as special rules leave them, against one target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vtt.engine.special.lookup import defence_effects, fire_prohibition
from vtt.engine.special.records import Applied, Situation, subject_of
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.bots.special.circumstances import (
    Circumstances,
    circumstances,
    clauses_of,
    memo_of,
)
from vtt.games.action_points.bots.weapon_estimates import Arms, WeaponEstimate, deadliness, weapon_estimates
from vtt.games.action_points.rules.forces import Profile, Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.shooting.volley import accuracy_test, can_hurt, short_range, shot_effects

# The hits of an estimate already count armour, so its weapon is given more than any.
_PIERCES_ALL = 1000
_FORBIDS_FIRE = (("forbid", "shoot"), ("forbid", "react"))


class _Sway(NamedTuple):
    """How a team's effects may sway a shot: at all, by which `keys` of conditions, and at which `limits`."""

    sways: bool
    keys: frozenset[str]
    limits: frozenset[float]


_NO_SWAY = _Sway(False, frozenset(), frozenset())


def arms_of(view: Skirmish, team: str, target: str = "", *, reaction: bool = False) -> Arms:
    """The team's weapons, perhaps in reaction. With no `target`, nothing that turns on one counts."""
    memo, own = memo_of(view), circumstances(view, team)
    other = circumstances(view, target) if target else None
    attack, defence = _sway(view, own, "attack"), _sway(view, other, "defence")
    if not defence.sways and not attack.sways:
        target, other = "", None
    reaction = reaction and ("attack" in attack.keys | defence.keys or _FORBIDS_FIRE[1] in own.subjects)

    def work() -> Arms:
        sway = _Sway(
            attack.sways or defence.sways, attack.keys | defence.keys, attack.limits | defence.limits
        )
        profiles = {name: view.figures[name].profile.id for name in view.standing[team]}
        kinds = {profile: name for name, profile in profiles.items()}
        kits = {profile: _kit(view, name, target, reaction, sway) for profile, name in kinds.items()}
        return tuple(kits[profile] for profile in profiles.values())

    return memo.kept((own, other, reaction), work)


def unknown_arms(view: Skirmish, weapons: Sequence[Weapon], figures: int, target: str) -> Arms:
    """The weapons that are imagined under a marker, against what the target has to defend it."""

    def work() -> Arms:
        effects, rules = defence_effects(view, Situation(target, attack="shooting")), view.rules
        if not effects:
            return (weapon_estimates(rules, tuple(weapons), figures),)
        return (
            tuple(
                _estimate(
                    view, rules, weapon, target, [short_range(rules, weapon)], lambda *_: effects, figures
                )
                for weapon in weapons
            ),
        )

    return memo_of(view).kept((circumstances(view, target), figures, *weapons), work)


def _sway(view: Skirmish, team: Circumstances | None, role: str) -> _Sway:
    """How the team's effects may sway a shot in which it has that role."""

    def work() -> _Sway:
        assert team
        effects = [
            effect
            for effect in team.effects
            if "on" not in effect and (subject := subject_of(effect))
            if (part := "attack" if subject in _FORBIDS_FIRE else view.vocabulary.role_of(subject))
            and (part == role) != bool(effect.get("against"))
        ]
        asked = [clause for effect in effects for clause in clauses_of(effect)]
        limits = (clause.wanted for clause in asked if clause.key in ("within", "beyond"))
        return _Sway(bool(effects), frozenset(clause.key for clause in asked), frozenset(limits))

    return memo_of(view).kept((team, role), work) if team else _NO_SWAY


def _kit(view: Skirmish, figure: str, target: str, reaction: bool, sway: _Sway) -> tuple[WeaponEstimate, ...]:
    """One figure's weapons. The rules are asked once for each range and cover that they can tell apart."""
    rules, weapons = view.rules_of(view.figures[figure].team), view.weapons_of(figure, reaction=reaction)
    if not sway.sways:
        return weapon_estimates(rules, tuple(weapons))

    def estimate(weapon: Weapon) -> WeaponEstimate:
        limits = {*sway.limits, *[weapon.range / 2] * ("half_range" in sway.keys)}
        asked: dict[tuple[int, bool], tuple[Applied, ...]] = {}

        def effects(length: float, cover: Cover) -> tuple[Applied, ...]:
            key = sum(length > limit for limit in limits), cover != "none" and "cover" in sway.keys
            if key not in asked:
                asked[key] = shot_effects(view, figure, weapon, target, length, cover, reaction=reaction)
            return asked[key]

        bands = sorted(limit for limit in {*limits, short_range(rules, weapon)} if limit < weapon.range)
        return _estimate(view, rules, weapon, target, bands, effects)

    return tuple(
        estimate(weapon)
        for weapon in weapons
        if not (target and fire_prohibition(view, view.firing(figure, weapon, target, reaction=reaction)))
    )


def _estimate(
    view: Skirmish,
    rules: Rules,
    weapon: Weapon,
    target: str,
    limits: Sequence[float],
    effects: Callable[[float, Cover], tuple[Applied, ...]],
    figures: int = 1,
) -> WeaponEstimate:
    memo, victims = memo_of(view), _profiles(view, target)
    house = memo.kept(rules, object)

    def hits(length: float, cover: Cover) -> float:
        own, long = effects(length, cover), length > short_range(rules, weapon)

        def work() -> tuple[float, bool, object]:
            passes = accuracy_test(rules, weapon, long, cover, figures, own).expected_passes
            hurts = not victims or any(can_hurt(weapon, victim, own) for victim in victims.values())
            # The effects are kept, since the key holds their ids.
            return passes * deadliness(rules, effect_roll(rules, own)), hurts, own

        ids = tuple((id(applied.effect), applied.profile) for applied in own)
        passes, hurts, _ = memo.kept((house, weapon, long, cover, figures, ids, *victims), work)
        return passes * hurts

    table = tuple(tuple(hits(length, cover) for cover in COVERS) for length in (*limits, weapon.range))
    stats = replace(weapon, penetration=_PIERCES_ALL) if target else weapon
    return WeaponEstimate(stats, tuple(limits), table, weapon.arc)


def _profiles(view: Skirmish, team: str) -> dict[tuple[str, int], Profile]:
    """The kinds of figure in a team, if one is named."""
    profiles = (view.figures[name].profile for name in view.standing.get(team, ()))
    return {(profile.id, profile.armour): profile for profile in profiles}
