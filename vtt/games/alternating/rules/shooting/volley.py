"""A26: which figure fires which weapon."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from vtt.engine.amounts import NONE
from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import ranges
from vtt.engine.rolls import cause_of
from vtt.engine.special.lookup import (
    attack_effects,
    effects_on,
    fire_prohibition,
    ignores,
    number_of,
    number_under,
)
from vtt.engine.special.records import BY_REFEREE, Applied, Effect, Situation, conditions_in
from vtt.games.alternating.rules.damage.expected import expected_wounds, own_risk
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.forces import NEVER, Mode
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.settings import Rules
from vtt.games.alternating.rules.shooting.firing_points import at_firing_points
from vtt.games.alternating.rules.shooting.sighting import (
    can_be_screened,
    nearest_visible,
    screening,
    sighting,
)
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

# Its own action; a reaction on alert (A13); or the answer to a charge (A14).
Stance = Literal["action", "alert", "overwatch"]


class Shot(NamedTuple):
    """One figure's weapon at one target.

    `slot` is the weapon's place in the figure's list, which may hold two of a kind.
    """

    figure: str
    slot: int
    mode: Mode
    target: str

    @property
    def hand(self) -> str:
        """Which set of weapons it is in.

        A figure fires only one: its pistols, a grenade, a weapon that fires alone, or all the others.
        """
        if self.mode.alone:
            return self.mode.id
        return self.mode.type if self.mode.type in ("pistol", "grenade") else "others"


def carried_weapons(position: Battle, figure: str) -> list[tuple[int, Mode]]:
    """The figure's ranged modes as they are on its sheet, with their slots."""
    profile = position.profile(figure)
    weapons = enumerate(profile.weapons if profile.bs < NEVER else ())
    return [(slot, mode) for slot, weapon in weapons for mode in weapon.modes if mode.type != "melee"]


def ranged_weapons(position: Battle, unit: str, stance: Stance = "action") -> Iterator[tuple[str, int, Mode]]:
    """Each figure's modes that may fire in that stance, as special rules leave them, and their slots."""
    for figure in position.survivors[unit]:
        arms = carried_weapons(position, figure)
        if position.has_special_rules and arms:
            if (key := (Mode, unit, position.figures[figure].profile.id, stance)) not in position.cache:
                modes = ((slot, _under_rules(position, figure, mode, stance)) for slot, mode in arms)
                position.cache[key] = [(slot, mode) for slot, mode in modes if mode]
            arms = [arm for arm in position.cache[key] if position.has_ammunition(figure, *arm)]
        yield from ((figure, slot, mode) for slot, mode in arms)


def shooting(
    position: Battle, figure: str, mode: Mode, target: str, stance: Stance, **facts: Any
) -> Situation:
    """T14: the situation of a figure that fires in that stance."""
    return position.wielding(figure, mode, target, reaction=stance != "action", test=stance, **facts)


def _under_rules(position: Battle, figure: str, mode: Mode, stance: Stance) -> Mode | None:
    """T14: the mode with its range and permissions under special rules; None if it may not fire."""
    situation = shooting(position, figure, mode, "", stance)
    if fire_prohibition(position, situation):
        return None
    reach = number_of(position, "range", situation, mode.range)
    handy = bool(effects_on(position, "allow", "assault-chains", situation))
    blind = stance == "action" and ignores(position, "sight", situation)
    alone = bool(effects_on(position, "forbid", "other-weapons", situation))
    if not (handy or blind or alone) and reach == mode.range:
        return mode
    return replace(mode, range=reach, handy=handy, blind=blind, alone=alone)


def forbidden_fire(
    position: Battle, unit: str, target: str = "", stance: Stance = "action", weapon: str | None = None
) -> Refusal | None:
    """T14: the refusal of a special rule, if rules forbid all the unit's weapons, or that one, to fire."""
    refusals = []
    for figure in position.survivors[unit] if position.has_special_rules else ():
        for _, mode in carried_weapons(position, figure):
            if weapon in (None, mode.id, mode.id.partition(":")[0]):
                refusals.append(fire_prohibition(position, shooting(position, figure, mode, target, stance)))
                if not refusals[-1]:
                    return None
    return next(iter(refusals), None)


def possible_shots(position: Battle, unit: str, target: str, stance: Stance = "action") -> list[Shot]:
    """All the unit's shots that have sight, range and arc to the target."""
    arms = list(ranged_weapons(position, unit, stance))
    source = position.status[unit].embarked_in or unit
    near = bool(arms) and position.within(source, target, max(mode.range for _, _, mode in arms))
    if not (near or "out-of-range" in position.waived_for(unit)):
        return []
    seen = sighting(position, unit, target)
    shots = [Shot(figure, slot, mode, target) for figure, slot, mode in arms if seen.mark(figure, mode)]
    return _allowed(position, unit, shots, stance) if shots and position.has_special_rules else shots


def _allowed(position: Battle, unit: str, shots: Sequence[Shot], stance: Stance) -> list[Shot]:
    """T14: the shots at one target that no rule forbids.

    At a screened character, only those that ignore it.
    """
    target, verdicts = shots[0].target, dict[tuple[str, str], bool]()
    screened = (
        stance != "overwatch"
        and can_be_screened(position, target)
        and "character-screened" not in position.waived_for(unit)
    )
    screened = screened and target not in nearest_visible(position, unit)

    def is_allowed(shot: Shot) -> bool:
        if (key := (position.figures[shot.figure].profile.id, shot.mode.id)) not in verdicts:
            situation = shooting(position, shot.figure, shot.mode, target, stance)
            verdicts[key] = not fire_prohibition(position, situation) and (
                not screened or ignores(position, "screening", situation)
            )
        return verdicts[key]

    return list(filter(is_allowed, shots))


def why_not(position: Battle, unit: str, target: str, arms: Sequence[tuple[str, int, Mode]]) -> Refusal:
    """The reason that none of `arms` bears on the target."""
    place, source = position.centre(target), position.status[unit].embarked_in or unit
    longest = max(mode.range for _, _, mode in arms)
    # So far off, sight is beside the point, and would be slow to judge for every enemy on a large table.
    if not position.within(source, target, 2 * longest) and "out-of-range" not in position.waived_for(unit):
        length = float(ranges(position.rules, position.eyes(source), position.eyes(target)).min())
        return Refusal("A26", "out-of-range", place, target=target, distance=length, limit=longest)
    seen = sighting(position, unit, target)
    short, length, reach = min((seen.distance(f) - m.range, seen.distance(f), m.range) for f, _, m in arms)
    if length == float("inf"):
        return Refusal("A26", "no-sight", place, unit=unit, target=target)
    if short > position.rules.tolerance and "out-of-range" not in position.waived_for(unit):
        return Refusal("A26", "out-of-range", place, target=target, distance=length, limit=reach)
    for figure, _, mode in (arm for arm in arms if seen.mark(arm[0], arm[2])):
        barred = fire_prohibition(position, shooting(position, figure, mode, target, "action"))
        if refusal := barred or screening(position, unit, target):
            return refusal
    return Refusal("T5", "outside-arc", place, unit=unit, target=target)


def has_moved(position: Battle, figure: str) -> bool:
    """Whether the figure counts as having moved: it does if it got out, or its transport moved (A18)."""
    unit = position.figures[figure].unit
    status = position.status[unit]
    carrier = position.status[status.embarked_in] if status.embarked_in else None
    carried = carrier is not None and bool(carrier.travelled or carrier.arrived)
    return figure in position.deeds(unit).moved or status.disembarked or status.arrived or carried


class ShotConditions(NamedTuple):
    """What a shot's dice depend on, besides the shooter, its weapon and the target."""

    stance: Stance = "action"
    moved: bool = False
    sprinted: bool = False
    close: bool = False
    cover: bool = False
    # For special rules. If it is not given, it is taken as half the range when `close`, and else as all of
    # it.
    distance: float | None = None


def close_range(rules: Rules, mode: Mode) -> float:
    """The distance within which a rapid-fire weapon doubles its shots."""
    return mode.range * rules.rapid_fire_within


def aimed_salvo(position: Battle, figure: str, mode: Mode, target: str, conditions: ShotConditions) -> Salvo:
    """One figure's fire with one weapon, wherever the two units stand."""
    effects = shot_effects(position, figure, mode, target, conditions)
    return salvo_under(position, figure, mode, target, conditions, effects)


def salvo_under(
    position: Battle,
    figure: str,
    mode: Mode,
    target: str,
    conditions: ShotConditions,
    effects: tuple[Applied, ...],
) -> Salvo:
    """`aimed_salvo`, under effects that have been looked up already. A14: overwatch has no modifier."""
    unit, profile = position.figures[figure].unit, position.profile(figure)
    rules = position.rules_of(unit)
    ignored = [applied.effect.get("ignore") for applied in effects]
    modifiers = {"weapon": mode.to_hit, "power": position.modifier(unit, "hit")}
    if conditions.stance == "action" and conditions.moved and mode.type == "heavy":
        modifiers["heavy"] = rules.heavy_on_the_move
    if conditions.stance == "action" and conditions.sprinted:
        modifiers["sprint"] = rules.sprint_and_shoot
    overwatch = conditions.stance == "overwatch"
    return Salvo(
        unit=unit,
        target=target,
        mode=mode,
        count=number_under(VOCABULARY, "volleys", effects, 1),
        attacks=mode.shots,
        own=profile.strength if mode.times else NONE,
        skill=rules.overwatch_hits_on if overwatch else number_under(VOCABULARY, "bs", effects, profile.bs),
        modifiers={}
        if overwatch
        else {cause: by for cause, by in modifiers.items() if by and cause not in ignored},
        doubled=(conditions.close or "rapid-fire-range" in ignored) and mode.type == "rapid-fire",
        cover=conditions.cover and "cover" not in ignored,
        effects=effects,
    )


def shot_effects(
    position: Battle, figure: str, mode: Mode, target: str, conditions: ShotConditions
) -> tuple[Applied, ...]:
    """T14: the effects on a shot.

    A14: in overwatch, a modifier to hit holds only if it speaks of reactions, or is given by hand.
    """
    if not position.has_special_rules:
        return ()
    stance, moved, sprinted, close, cover, length = conditions
    length = mode.range / (2 if close else 1) if length is None else length
    facts = {
        "distance": length,
        "half_range": length <= mode.range / 2 + position.rules.tolerance,
        "cover": cover,
    }
    situation = shooting(
        position, figure, mode, target, stance, moved=moved or None, sprinted=sprinted or None, **facts
    )
    effects = attack_effects(position, situation)
    if stance != "overwatch":
        return effects

    def unmodified(effect: Effect) -> Effect:
        meant = any(c.get("attack") == "reaction" or "stance" in c for c in conditions_in(effect))
        return (
            effect
            if meant or effect.get("roll") != "hit"
            else {k: v for k, v in effect.items() if k != "modifier"}
        )

    kept = (a if a.rule == BY_REFEREE else a._replace(effect=unmodified(a.effect)) for a in effects)
    return tuple(applied for applied in kept if applied in effects or "reroll" in applied.effect)


def salvo_of(position: Battle, shot: Shot, stance: Stance, cover: bool = False) -> Salvo:
    """The salvo of one shot, from where its figure stands and after what its unit has done."""
    unit, mode = position.figures[shot.figure].unit, shot.mode
    rules = position.rules_of(unit)
    _, length = sighting(position, unit, shot.target).mark(shot.figure, mode) or ("", mode.range)
    conditions = ShotConditions(
        stance,
        moved=has_moved(position, shot.figure),
        sprinted="sprint" in position.deeds(unit).links,
        close=length <= close_range(rules, mode) + rules.tolerance,
        cover=cover,
        distance=length,
    )
    return aimed_salvo(position, shot.figure, mode, shot.target, conditions)


def salvos_of(position: Battle, shots: Sequence[Shot], stance: Stance) -> tuple[Salvo, ...]:
    """One unit's shots as salvos, with each target's cover."""
    covers = {}
    for target in dict.fromkeys(shot.target for shot in shots):
        shooters = {shot.figure for shot in shots if shot.target == target}
        unit = position.figures[shots[0].figure].unit
        covers[target] = sighting(position, unit, target).in_cover(shooters)
    uses = Counter(shot[:2] for shot in shots)

    def aimed(shot: Shot) -> Salvo:
        salvo = salvo_of(position, shot, stance, covers[shot.target])
        if uses[shot[:2]] == 1 or stance == "overwatch" or not (rules := all_modes(position, shot)):
            return salvo
        return replace(salvo, modifiers={**salvo.modifiers, cause_of(rules[0].rule): -1})

    return merged(map(aimed, shots))


def all_modes(position: Battle, shot: Shot) -> tuple[Applied, ...]:
    """T14: the effects that let the weapon fire several of its modes at once, at -1 to hit."""
    return effects_on(position, "allow", "all-modes", position.wielding(shot.figure, shot.mode))


def best_shots(
    position: Battle, shots: Sequence[Shot], stance: Stance, most: int | None = None
) -> list[Shot]:
    """The legal choice among `shots` that hurts most, by at `most` so many figures."""
    worth: dict[Shot, float] = {}
    known: list[tuple[Salvo, float]] = []
    for shot in shots:
        salvo = salvo_of(position, shot, stance)
        value = next((value for other, value in known if other == salvo), None)
        if value is None:
            known.append(
                (salvo, value := expected_wounds(position, salvo) - own_risk(position, shot.figure, salvo))
            )
        worth[shot] = value

    def total(chosen: Sequence[Shot]) -> float:
        return round(sum(worth[shot] for shot in chosen), 9)

    hands: dict[str, dict[str, dict[int, Shot]]] = {}
    for shot in sorted(shots, key=lambda shot: -worth[shot]):
        slot = 0 if shot.hand == "grenade" else shot.slot
        hands.setdefault(shot.figure, {}).setdefault(shot.hand, {}).setdefault(slot, shot)
    chosen, throws = {}, {}
    for figure in dict.fromkeys(shot.figure for shot in shots):
        own = {hand: list(fired.values()) for hand, fired in hands[figure].items()}
        throws[figure] = own.pop("grenade", [])
        chosen[figure] = max(filter(None, (own.pop("others", []), *own.values())), key=total, default=[])
    rest = [shot for fired in chosen.values() for shot in fired]
    # A6: a grenade is not worth the charge that it would rule out.
    if stance != "action" or not rest or not all(shot.mode.is_assault_or_pistol for shot in rest):
        gains = {f: total(throws[f]) - total(chosen[f]) for f in chosen if throws[f]}
        most_thrown = (
            position.rules_of(position.figures[shots[0].figure].unit).grenades_per_unit if gains else 0
        )
        for figure in sorted(gains, key=lambda f: -gains[f])[:most_thrown]:
            if gains[figure] > 0 or not chosen[figure]:
                chosen[figure] = throws[figure]
    # A18: one that has cast from a firing point holds it.
    held = at_firing_points(position, position.figures[shots[0].figure].unit) if shots else set()
    keen = sorted((f for f in chosen if chosen[f] and f not in held), key=lambda f: -total(chosen[f]))
    firing = held.union(keen if most is None else keen[: max(most - len(held), 0)])
    return [shot for figure in chosen if figure in firing for shot in chosen[figure]]
