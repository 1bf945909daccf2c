"""A22, A23, T9: making two lists fit to play, before anything is deployed."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from vtt.engine.events import Refusal
from vtt.engine.setup import Text
from vtt.engine.special.conditions import has_keyword
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Situation
from vtt.games.alternating.rules.forces import Profile, Reserve, Unit, UnitType
from vtt.games.alternating.rules.position import Battle


def cap(position: Battle, side: str, *, joined: bool = False) -> float:
    """A22: the most that one activation may be worth."""
    percent = position.rules.joined_cap_percent if joined else position.rules.activation_cap_percent
    return position.setup.army_points[side] * percent / 100


def worth(position: Battle, units: Sequence[str]) -> float:
    """A22: their list cost, whatever their losses. Rounded, since thirds must add up to their whole."""
    return round(math.fsum(position.units[unit].points for unit in units), 6)


def oversize(position: Battle, unit: str) -> bool:
    """A22: whether the unit alone is over the cap."""
    return worth(position, [unit]) > cap(position, position.units[unit].side)


def is_squadron(position: Battle, unit: str) -> bool:
    """Whether the unit is of several vehicles or monsters."""
    return position.units[unit].type != "infantry" and len(position.survivors[unit]) > 1


def may_halve(position: Battle, unit: str) -> bool:
    return position.units[unit].splits and len(position.survivors[unit]) > 1


def halved(position: Battle, unit: str) -> Battle:
    """A23: the position with the unit split into UNIT:a and UNIT:b, each worth half."""
    figures = position.survivors[unit]
    first = math.ceil(len(figures) / 2)
    return _divided(position, unit, {"a": figures[:first], "b": figures[first:]})


def divided(position: Battle) -> Battle:
    """A23: the position with every split that the cap, or a special rule, calls for.

    A squadron becomes UNIT:1, UNIT:2 and so on.
    """
    position = _separated(position)
    for unit, figures in position.survivors.items():
        if not oversize(position, unit):
            continue
        if is_squadron(position, unit):
            position = _divided(position, unit, {name.rpartition(".")[2]: [name] for name in figures})
        elif may_halve(position, unit):
            position = halved(position, unit)
    return position


def _separated(position: Battle) -> Battle:
    """T14: the position with a unit of their own for figures that detach, or that operate alone."""
    for unit, figures in position.survivors.items() if position.has_special_rules else ():
        leaving = [
            name for name in figures if effects_on(position, "allow", "detach", Situation(unit, figure=name))
        ]
        parts: dict[str, list[str]] = {}
        for name in figures:
            alone = effects_on(position, "allow", "operate-alone", Situation(unit, figure=name))
            parts.setdefault(
                name.rpartition(".")[2] if alone else "b" if name in leaving else "a", []
            ).append(name)
        if len(parts) > 1:
            whole, position = position, _divided(position, unit, parts)
            for suffix in parts:
                position = _as_its_own_unit(position, whole, unit, f"{unit}:{suffix}")
    return position


def _as_its_own_unit(position: Battle, before: Battle, unit: str, part: str) -> Battle:
    """The position with the part worth its share of the wounds, and of the type that its keywords give."""
    whole, names = before.units[unit], position.survivors[part]
    own, every = ([before.figures[name].profile for name in some] for some in (names, before.survivors[unit]))

    def all_are(keyword: str, profiles: Sequence[Profile] = own) -> bool:
        return all(keyword in map(str.casefold, profile.keywords) for profile in profiles)

    kind: UnitType = next(filter(all_are, get_args(UnitType)), whole.type)
    follows = position.figures[before.survivors[unit][0]].unit != part and own[0].name != every[0].name
    marks_characters = any(all_are("character", [profile]) for profile in every)
    changed = replace(
        position.units[part],
        name=own[0].name if follows else position.units[part].name,
        points=whole.points * sum(p.wounds for p in own) / sum(p.wounds for p in every),
        origin=whole.origin,
        entry=None if follows else whole.entry,
        type=kind,
        character=all_are("character") if marks_characters else whole.character,
        commander=whole.commander and not follows,
        transport=whole.transport if kind == whole.type else None,
    )
    typed = {
        name: replace(position.figures[name], profile=replace(profile, vehicle=kind == "vehicle"))
        for name, profile in zip(names, own, strict=True)
    }
    return replace(position, units={**position.units, part: changed}, figures={**position.figures, **typed})


def _divided(position: Battle, unit: str, parts: Mapping[str, Sequence[str]]) -> Battle:
    """The position with the unit split into `parts`, which gives the figures for each suffix."""
    whole, units, figures = position.units[unit], dict[str, Unit](), dict(position.figures)
    status = {name: state for name, state in position.status.items() if name != unit}
    for name, other in position.units.items():
        if name != unit:
            units[name] = other
            continue
        for index, (suffix, members) in enumerate(parts.items()):
            part, letter = f"{unit}:{suffix}", chr(ord("A") + index) if index < 26 else suffix
            units[part] = replace(
                whole,
                id=part,
                name=_lettered(whole.name, letter),
                points=whole.points / len(parts),
                kill_points=(whole.kill_points + len(parts) - 1 - index) // len(parts),
                origin=whole.origin or unit,
                splits=False,
            )
            status[part] = position.status[unit]
            figures |= {member: replace(figures[member], unit=part, team=part) for member in members}
    after = replace(position, units=units, figures=figures, status=status)
    hulls = [f"{unit}:{suffix}" for suffix in parts]
    for passenger in position.passengers(unit):
        roomy = (hull for hull in hulls if seats_left(after, hull) >= seats_taken(after, passenger, hull))
        after = after.with_status(passenger, embarked_in=next(roomy, hulls[0]))
    return after


def _lettered(name: Text, letter: str) -> Text:
    if isinstance(name, str):
        return f"{name} {letter}"
    return {language: f"{words} {letter}" for language, words in name.items()}


def seats_taken(position: Battle, unit: str, transport: str) -> int:
    """A18: the seats that the unit takes in that transport."""
    seats = position.units[transport].transport
    if not (seats and seats.bulky):
        return len(position.survivors[unit])
    return sum(
        max(
            [
                1,
                *(
                    size
                    for keyword, size in seats.bulky.items()
                    if has_keyword(position, unit, keyword, name)
                ),
            ]
        )
        for name in position.survivors[unit]
    )


def seats_left(position: Battle, transport: str) -> int:
    seats = position.units[transport].transport
    aboard = sum(seats_taken(position, unit, transport) for unit in position.passengers(transport))
    return (seats.capacity if seats else 0) - aboard


def list_faults(position: Battle) -> list[Refusal]:
    """A22: what is illegal in the lists once they are divided, unit by unit, waived or not."""
    return list(_faults(divided(position)))


def _faults(position: Battle) -> Iterator[Refusal]:
    first, second = (position.setup.army_points[side] for side in position.setup.side)
    if first != second:
        yield Refusal("A22", "unequal-limits", first=first, second=second)
    if position.setup.own_lists:
        yield from _unequal_lists(position)
    for side, agreed in position.setup.army_points.items():
        units = position.units_of(side)
        if worth(position, units) > agreed:
            yield Refusal("A22", "list-over-limit", side=side, points=worth(position, units), cap=agreed)
        for unit in units:
            if oversize(position, unit):
                share = {"percent": position.rules.activation_cap_percent, "army": agreed}
                values = {"points": worth(position, [unit]), "cap": cap(position, side), **share}
                yield Refusal("A22", "unit-over-cap", unit=unit, **values)


def _unequal_lists(position: Battle) -> Iterator[Refusal]:
    first, second = (worth(position, position.units_of(side)) for side in position.setup.side)
    percent = position.rules.list_gap_percent
    if abs(first - second) * 100 > max(first, second) * percent:
        yield Refusal("A22", "unequal-lists", first=first, second=second, percent=percent)


def with_oversize_allowed(position: Battle, waive: bool = True) -> Battle:
    """A22: the position with `allow_oversize` set or cleared."""
    rules = replace(position.rules, allow_oversize=waive)
    return replace(position, setup=replace(position.setup, rules=rules))


def require_seats(position: Battle, unit: str, transport: str) -> None:
    """A18: refuses unless the unit is infantry, and fits in that friendly transport."""
    carrier = position.units[transport] if transport in position.survivors else None
    if carrier is None or carrier.transport is None or carrier.side != position.units[unit].side:
        raise Refusal("A18", "not-a-transport", name=transport)
    if position.units[unit].transport:
        raise Refusal("A18", "only-infantry-ride", unit=unit)
    if position.units[unit].type != "infantry":
        position.forbid(Refusal("A18", "only-infantry-ride", unit=unit))
    only = carrier.transport.only
    if only and not all(has_keyword(position, unit, only, name) for name in position.survivors[unit]):
        position.forbid(Refusal("A18", "may-not-ride", unit=unit, target=transport, name=only))
    size = seats_taken(position, unit, transport)
    seats = seats_left(position, transport) + size * (position.status[unit].embarked_in == transport)
    if size > seats:
        position.forbid(
            Refusal("A18", "no-seats", unit=unit, target=transport, size=size, seats=max(seats, 0))
        )


def with_starting_place(
    position: Battle, unit: str, reserve: Reserve | None = None, aboard: str | None = None
) -> Battle:
    """T9: the position with the unit in `reserve`, `aboard` a transport, or else to be deployed.

    Raises `Refusal`.
    """
    if any(name in position.poses for name in position.survivors[unit]):
        raise Refusal("T9", "already-placed", unit=unit)
    if position.units[unit].arrives and not reserve:
        raise Refusal("T15", "not-due", unit=unit, turn=position.units[unit].arrives)
    if reserve and reserve not in position.arrivals(unit):
        raise Refusal("A16", "no-such-arrival", unit=unit, reserve=reserve)
    if aboard:
        require_seats(position, unit, aboard)
    return position.with_status(unit, reserve=None if aboard else reserve, embarked_in=aboard)
