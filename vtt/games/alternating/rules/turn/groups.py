"""A3, A17, A19-A24: which units may be activated, alone or together."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vtt.engine.events import Refusal
from vtt.engine.missions.arrivals import too_early
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.muster import cap, worth

SPECIAL_ARRIVALS = ("deep-strike", "outflank")


class Group(NamedTuple):
    """Units that are activated together.

    `joined` are the characters among the `units`. One that is `dropping` is a pod and its passengers.
    """

    units: tuple[str, ...]
    joined: tuple[str, ...] = ()
    dropping: bool = False


def pod_of(position: Battle, unit: str) -> str | None:
    """A19: the transport in reserve, itself or its carrier, whose passengers arrive with it."""
    pod = position.status[unit].embarked_in or unit
    transport = position.units[pod].transport
    return pod if position.status[pod].reserve and transport and transport.must_disembark else None


def why_not_ready(position: Battle, unit: str) -> Refusal | None:
    """Why the unit cannot be activated, alone or in any group; None if it can."""
    status, side = position.status[unit], position.units[unit].side
    if status.activated and (spent := position.unless_waived(Refusal("A3", "activated-already", unit=unit))):
        return spent
    if side in position.passed:
        return Refusal("A4", "inert", unit=unit)
    pod = pod_of(position, unit)
    if status.embarked_in and position.status[status.embarked_in].reserve and not pod:
        return Refusal("A18", "carried-in-reserve", unit=unit, target=status.embarked_in)
    if early := too_early(position, pod or unit):
        return position.unless_waived(early)
    if position.status[pod or unit].reserve in SPECIAL_ARRIVALS and side in position.begun:
        return position.unless_waived(Refusal("A17", "window-closed", unit=unit))
    return None


def ready(position: Battle, side: str) -> list[str]:
    """The side's units that may be activated."""
    return [unit for unit in position.units_of(side) if why_not_ready(position, unit) is None]


def waiting(position: Battle, side: str) -> list[str]:
    """A24: the part that has declared a coordination order."""
    return [unit for unit in position.units_of(side) if position.status[unit].waiting]


def same_kind(position: Battle, units: Sequence[str]) -> bool:
    """A21, A23: whether the units are of one origin, or of one entry in one detachment."""
    listed = [position.units[unit] for unit in units]
    origins = {unit.origin for unit in listed}
    entries = {unit.entry and (unit.entry, unit.detachment) for unit in listed}
    return len(units) < 2 or any(len(kinds) == 1 and all(kinds) for kinds in (origins, entries))


def linked(start: Sequence[str], among: Sequence[str], joins: Callable[[str, str], bool]) -> list[str]:
    """`start`, and those of `among` that a chain of joined pairs leads to."""
    found = list(start)
    for unit in found:
        found += [other for other in among if other not in found and joins(unit, other)]
    return found


def require_formation(position: Battle, units: Sequence[str]) -> None:
    """A21, A23: forbids units that do not form one linked group."""
    limit = position.rules.formation
    together = linked(units[:1], units, lambda a, b: position.within(a, b, limit))
    if strays := [unit for unit in units if unit not in together]:
        gap, unit, other = min((position.gap(a, b), a, b) for a in strays for b in together)
        one_origin = (
            position.units[unit].origin and position.units[unit].origin == position.units[other].origin
        )
        values = {"unit": unit, "other": other, "distance": gap, "limit": limit}
        position.forbid(
            Refusal("A23" if one_origin else "A21", "out-of-formation", position.centre(unit), **values)
        )


def judge_group(position: Battle, side: str, names: Sequence[str]) -> Group:
    """The group that the named units make. Raises `Refusal` if they may not go together."""
    units = tuple(dict.fromkeys(names))
    if not units:
        raise Refusal("A3", "nobody-chosen")
    for unit in units:
        if unit not in position.units_of(side):
            raise Refusal("T11", "not-your-unit", name=unit, choices=ready(position, side))
        if refusal := why_not_ready(position, unit):
            raise refusal
    part = waiting(position, side)
    if missing := [unit for unit in part if unit not in units]:
        raise Refusal("A24", "part-waits", unit=missing[0])
    pod = pod_of(position, units[0])
    if pod and all(pod_of(position, unit) == pod for unit in units):
        group = Group((pod, *position.passengers(pod)), dropping=True)
        for unit in group.units:
            _require_within_caps(position, side, [unit], [])
        return group
    core = [unit for unit in units if not position.units[unit].character]
    core = core or [unit for unit in units if same_kind(position, [*dict.fromkeys([units[0], unit])])]
    joined = [unit for unit in units if unit not in core]
    if len(units) > 1:
        _require_together(position, core, joined)
    # A24: what joins the waiting part must itself be within the cap.
    _require_within_caps(position, side, [unit for unit in core if unit not in part], joined, bool(part))
    return Group(units, tuple(joined))


def _require_together(position: Battle, core: Sequence[str], joined: Sequence[str]) -> None:
    units = [*core, *joined]
    for unit in units:
        if position.held_back(unit):
            raise Refusal("A18" if position.status[unit].embarked_in else "A16", "acts-alone", unit=unit)
    if not same_kind(position, core):
        stranger = next((unit for unit in core[1:] if not same_kind(position, [core[0], unit])), core[-1])
        position.forbid(Refusal("A21", "not-akin", unit=stranger, other=core[0]))
    if len({position.engaged(unit) for unit in units}) > 1:
        raise Refusal("A12", "engaged-and-free", unit=next(filter(position.engaged, units)))
    for unit in core:
        if position.status[unit].apart and not set(core) <= set(position.status[unit].apart):
            position.forbid(Refusal("A23", "broke-formation", unit=unit))
    require_formation(position, core)
    for character in joined:
        if not hosts(position, character, core):
            gap, host = min((position.gap(character, unit), unit) for unit in core)
            values = {"unit": character, "other": host, "distance": gap, "limit": position.rules.coherency}
            position.forbid(Refusal("A20", "character-apart", position.centre(character), **values))


def hosts(position: Battle, character: str, units: Sequence[str]) -> list[str]:
    """A20: those of `units` that it is in coherency with."""
    return [unit for unit in units if position.within(character, unit, position.rules.coherency)]


def _require_within_caps(
    position: Battle, side: str, core: Sequence[str], joined: Sequence[str], partnered: bool = False
) -> None:
    """A22: forbids a group that is worth more than one activation may be."""
    if position.rules.allow_oversize and len(core) + len(joined) == 1 and not partnered:
        return
    for units, with_characters in ((core, False), ([*core, *joined], True)):
        points, most = worth(position, units), cap(position, side, joined=with_characters)
        if points > most and (joined or not with_characters):
            position.forbid(
                Refusal("A22", "over-joined-cap" if with_characters else "over-cap", points=points, cap=most)
            )
