"""T14: a team's weapons as special rules leave them, against one target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vtt.engine.special.lookup import defence_effects, fire_prohibition
from vtt.engine.special.records import Applied, Effect, Situation
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.bots.special.circumstances import circumstances
from vtt.games.action_points.bots.special.clauses import clauses_of, part_in_a_shot
from vtt.games.action_points.bots.special.memo import Shelf, memo_of
from vtt.games.action_points.bots.weapon_estimates import Arms, WeaponEstimate, deadliness, weapon_estimates
from vtt.games.action_points.rules.forces import Profile, Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.shooting.volley import accuracy_test, can_hurt, short_range, shot_effects

# The hits of an estimate already count armour, so its weapon is given more than any.
_PIERCES_ALL = 1000


class _Sway(NamedTuple):
    """How a team's effects may sway a shot: at all, by which `keys` of conditions, and at which `limits`.

    Its `tag` leaves out those of the team's circumstances that no shot turns on.
    """

    sways: bool
    keys: frozenset[str]
    limits: frozenset[float]
    tag: object = None


_NO_SWAY = _Sway(False, frozenset(), frozenset())


def arms_of(view: Skirmish, team: str, target: str = "", *, reaction: bool = False) -> Arms:
    """The team's weapons, perhaps in reaction. With no `target`, nothing that turns on one counts."""
    attack, defence = _sway(view, team, "attack"), _sway(view, target, "defence") if target else _NO_SWAY
    if not (attack.sways or defence.sways):
        target, defence = "", _NO_SWAY
    reaction = reaction and ("attack" in attack.keys or "attack" in defence.keys)

    shelf, profiles = memo_of(view).lasting, circumstances(view, team).bearing.profiles

    def kits() -> dict[str, tuple[WeaponEstimate, ...]]:
        sway = _Sway(
            attack.sways or defence.sways, attack.keys | defence.keys, attack.limits | defence.limits
        )
        kinds = dict(zip(profiles, view.standing[team], strict=True))
        return {profile: _kit(view, name, target, reaction, sway) for profile, name in kinds.items()}

    return tuple(map(shelf.kept((attack.tag, defence.tag, reaction), kits).__getitem__, profiles))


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

    return memo_of(view).lasting.kept((circumstances(view, target), figures, *weapons), work)


def _sway(view: Skirmish, team: str, role: str) -> _Sway:
    """How the team's effects may sway a shot in which it has that role."""
    memo, own = memo_of(view), circumstances(view, team)

    def work() -> _Sway:
        borne, received = (
            [e for e in some if part_in_a_shot(e) == role] for some in (own.bearing.effects, own.received)
        )
        asked = [clause for effect in (*borne, *received) for clause in clauses_of(effect)]
        # A shot at a team says for itself whether that is in cover.
        heeded = {c.name for c in (*asked, *memo.asked_of_others) if (c.key, role) != ("cover", "defence")}
        key = (role, own.bearing.tag, own.met & heeded, own.sources, *map(id, received))
        keys = {clause.key for clause in asked}
        keys |= {"attack" for effect in (*borne, *received) if effect.get("forbid") == "react"}
        limits = frozenset(clause.wanted for clause in asked if clause.key in ("within", "beyond"))
        return _Sway(bool(borne or received), frozenset(keys), limits, memo.lasting.tag(key, received))

    return memo.kept((own, role), work)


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
    shelf, victims = memo_of(view).lasting, _profiles(view, target)
    fired, hit = (rules.long_range, weapon.accuracy, weapon.rate, figures), (weapon.penetration, *victims)
    # By the id of some effects: a key to the hits under them, and what each hit is worth.
    parts: dict[int, tuple[object, float]] = {}

    def hits(length: float, cover: Cover) -> float:
        own, long = effects(length, cover), length > short_range(rules, weapon)

        def passes() -> float:
            return accuracy_test(rules, weapon, long, cover, figures, own).expected_passes

        def weight() -> float:
            hurts = not victims or any(can_hurt(weapon, victim, own) for victim in victims.values())
            return hurts * deadliness(rules, effect_roll(rules, own))

        if id(own) not in parts:
            gists = [(_gist(shelf, applied.effect), applied.profile) for applied in own]
            on_hitting = tuple([each.tag for each, _ in gists if each.on_hitting])
            on_hurting = tuple([(each.tag, profile) for each, profile in gists if each.on_hurting])
            parts[id(own)] = shelf.tag((fired, on_hitting)), shelf.kept((hit, on_hurting), weight)
        hitting, worth = parts[id(own)]
        return shelf.kept((hitting, long, cover), passes) * worth

    table = tuple(tuple(hits(length, cover) for cover in COVERS) for length in (*limits, weapon.range))
    stats = replace(weapon, penetration=_PIERCES_ALL) if target else weapon
    return WeaponEstimate(stats, tuple(limits), table, weapon.arc)


class _Gist(NamedTuple):
    """What an effect that holds does to a shot. Those that do the same have the same `tag`."""

    tag: object
    on_hitting: bool
    on_hurting: bool
    effect: Effect


def _gist(shelf: Shelf, effect: Effect) -> _Gist:
    def work() -> _Gist:
        does = {
            key: value for key, value in effect.items() if key not in ("if", "unless", "for", "to", "against")
        }
        on_hitting = (effect.get("roll") or effect.get("characteristic")) in ("accuracy", "rate")
        return _Gist(shelf.tag(str(does)), on_hitting or "ignore" in effect, not on_hitting, effect)

    return shelf.kept(id(effect), work)


def _profiles(view: Skirmish, team: str) -> dict[tuple[str, int], Profile]:
    """The kinds of figure in a team, if one is named."""
    profiles = (view.figures[name].profile for name in view.standing.get(team, ()))
    return {(profile.id, profile.armour): profile for profile in profiles}
