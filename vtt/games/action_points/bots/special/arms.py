"""T14: a team's weapons as special rules leave them, against one target."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vtt.engine.special.lookup import defence_effects, fire_prohibition
from vtt.engine.special.records import Applied, Situation
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.bots.special.circumstances import between, circumstances
from vtt.games.action_points.bots.special.memo import memo_of
from vtt.games.action_points.bots.special.sway import Part, Sway, answers, gists_of, part_of, sway_of
from vtt.games.action_points.bots.weapon_estimates import Arms, WeaponEstimate, deadliness, weapon_estimates
from vtt.games.action_points.rules.forces import Profile, Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.shooting.volley import accuracy_test, can_hurt, short_range

# The hits of an estimate already count armour, so its weapon is given more than any.
_PIERCES_ALL = 1000


class _Fire(NamedTuple):
    """A team's fire at a `target`, with the sway of each, and the answers to what each asks of the other."""

    target: str
    reaction: bool
    attack: Sway
    defence: Sway
    of_target: tuple[bool, ...]
    of_shooter: tuple[bool, ...]


def arms_of(view: Skirmish, team: str, target: str = "", *, reaction: bool = False) -> Arms:
    """The team's weapons, perhaps in reaction. With no `target`, nothing that turns on one counts."""
    own, other = circumstances(view, team), circumstances(view, target) if target else None
    pair = between(view, team, target) if other and (own.of_a_pair or other.of_a_pair) else ()
    return memo_of(view).lasting.kept(
        (arms_of, own, other, reaction, pair), lambda: _arms(view, team, target, reaction)
    )


def _arms(view: Skirmish, team: str, target: str, reaction: bool) -> Arms:
    attack, defence = sway_of(view, team, "attack"), sway_of(view, target, "defence") if target else Sway()
    if not (attack.sways or defence.sways):
        target, defence = "", Sway()
    reaction = reaction and ("attack" in attack.keys or "attack" in defence.keys)
    fire = _Fire(
        target,
        reaction,
        attack,
        defence,
        answers(view, attack, team, target),
        answers(view, defence, target, team),
    )
    profiles = circumstances(view, team).bearing.profiles

    def kits() -> dict[str, tuple[WeaponEstimate, ...]]:
        kinds = dict(zip(profiles, view.standing[team], strict=True))
        return {profile: _kit(view, name, fire) for profile, name in kinds.items()}

    key = attack.tag, defence.tag, fire.of_target, fire.of_shooter, reaction
    return tuple(map(memo_of(view).lasting.kept(key, kits).__getitem__, profiles))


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


def _kit(view: Skirmish, figure: str, fire: _Fire) -> tuple[WeaponEstimate, ...]:
    """One figure's weapons."""
    shelf, own, target = memo_of(view).lasting, view.figures[figure], fire.target
    rules, weapons = shelf.kept(
        (_kit, fire.attack.tag, own.profile.id, fire.reaction),
        lambda: (view.rules_of(own.team), tuple(view.weapons_of(figure, reaction=fire.reaction))),
    )
    if not (fire.attack.sways or fire.defence.sways):
        return weapon_estimates(rules, weapons)
    forbids, victims = target and (fire.attack.forbids or fire.defence.forbids), _profiles(view, target)

    def estimate(weapon: Weapon) -> WeaponEstimate:
        attack, defence = _parts(view, figure, weapon, fire)
        key = attack.tag, defence.tag, weapon, rules.long_range, rules.long_range_from, *victims
        return shelf.kept(key, lambda: _joined(view, rules, weapon, target, attack, defence))

    return tuple(
        estimate(weapon)
        for weapon in weapons
        if not (
            forbids and fire_prohibition(view, view.firing(figure, weapon, target, reaction=fire.reaction))
        )
    )


def _parts(view: Skirmish, figure: str, weapon: Weapon, fire: _Fire) -> tuple[Part, Part]:
    """The shooter's part in a shot, and the target's. Each is kept under only what it can turn on."""
    shelf, kind = memo_of(view).lasting, view.figures[figure].profile.id

    def part(sway: Sway, *key: Hashable) -> Part:
        def work() -> Part:
            shot = view.firing(figure, weapon, fire.target, reaction=fire.reaction)
            return part_of(view, sway, weapon, shot, defending=sway is fire.defence)

        reaction = fire.reaction and "attack" in sway.keys
        return shelf.kept((Part, sway.tag, reaction, *key), work) if sway.sways else Part()

    # A keyword is asked of the figure that fires.
    by_figure = (fire.attack.tag, kind) if "keyword" in fire.defence.keys else None
    by_weapon = None if fire.defence.keys.isdisjoint(("weapon", "half_range")) else weapon
    return (
        part(fire.attack, bool(fire.target), fire.of_target, kind, weapon.id),
        part(fire.defence, fire.of_shooter, by_figure, by_weapon),
    )


def _joined(
    view: Skirmish, rules: Rules, weapon: Weapon, target: str, attack: Part, defence: Part
) -> WeaponEstimate:
    def effects(length: float, cover: Cover) -> tuple[Applied, ...]:
        own, other = attack.at(length, cover != "none"), defence.at(length, cover != "none")
        # In the order of `attack_effects`.
        return own.attack + other.attack + other.defence + own.defence

    limits = {*attack.limits, *defence.limits, short_range(rules, weapon)}
    return _estimate(view, rules, weapon, target, sorted(n for n in limits if n < weapon.range), effects)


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

    def row(length: float) -> tuple[float, ...]:
        long, in_the_open = length > short_range(rules, weapon), effects(length, "none")
        own = effects(length, COVERS[-1])
        covered = hits(long, own)
        return covered if own == in_the_open else (hits(long, in_the_open)[0], *covered[1:])

    def hits(long: bool, own: tuple[Applied, ...]) -> tuple[float, ...]:
        """The hits under those effects, against each cover."""

        def passes() -> list[float]:
            return [accuracy_test(rules, weapon, long, c, figures, own).expected_passes for c in COVERS]

        def weight() -> float:
            hurts = not victims or any(can_hurt(weapon, victim, own) for victim in victims.values())
            return hurts * deadliness(rules, effect_roll(rules, own))

        gists = gists_of(shelf, own)
        on_hitting = tuple([each.tag for each, _ in gists if each.on_hitting])
        on_hurting = tuple([(each.tag, profile) for each, profile in gists if each.on_hurting])
        worth = shelf.kept((hit, on_hurting), weight)
        return tuple([each * worth for each in shelf.kept((fired, on_hitting, long), passes)])

    table = tuple(map(row, (*limits, weapon.range)))
    stats = replace(weapon, penetration=_PIERCES_ALL) if target else weapon
    return WeaponEstimate(stats, tuple(limits), table, weapon.arc)


def _profiles(view: Skirmish, team: str) -> dict[tuple[str, int], Profile]:
    """The kinds of figure in a team, if one is named."""
    profiles = (view.figures[name].profile for name in view.standing.get(team, ()))
    return {(profile.id, profile.armour): profile for profile in profiles}
