"""A22, A23, T9: making two lists fit to play, before anything is deployed."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from vtt.engine.events import Refusal
from vtt.engine.setup import Text
from vtt.games.alternating.rules.forces import Reserve, Unit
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
    """A23: the position with every split that the cap calls for.

    A squadron becomes UNIT:1, UNIT:2 and so on.
    """
    for unit, figures in position.survivors.items():
        if not oversize(position, unit):
            continue
        if is_squadron(position, unit):
            position = _divided(position, unit, {name.rpartition(".")[2]: [name] for name in figures})
        elif may_halve(position, unit):
            position = halved(position, unit)
    return position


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
        roomy = (hull for hull in hulls if seats_left(after, hull) >= len(after.survivors[passenger]))
        after = after.with_status(passenger, embarked_in=next(roomy, hulls[0]))
    return after


def _lettered(name: Text, letter: str) -> Text:
    if isinstance(name, str):
        return f"{name} {letter}"
    return {language: f"{words} {letter}" for language, words in name.items()}


def seats_left(position: Battle, transport: str) -> int:
    seats = position.units[transport].transport
    aboard = sum(len(position.survivors[unit]) for unit in position.passengers(transport))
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
    size = len(position.survivors[unit])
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
    if reserve and reserve not in position.arrivals(unit):
        raise Refusal("A16", "no-such-arrival", unit=unit, reserve=reserve)
    if aboard:
        require_seats(position, unit, aboard)
    return position.with_status(unit, reserve=None if aboard else reserve, embarked_in=aboard)
