"""A20, A21: what a move must leave of the units that were activated together."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from vtt.engine.events import Refusal
from vtt.engine.steps import Play
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.rules.turn.groups import hosts, require_formation


def judge_group_move(before: Battle, after: Battle, movers: Collection[str]) -> tuple[str, ...]:
    """Returns the units that are left behind, and so do not count as activated. Raises `Refusal`."""
    activation = current_activation(before)
    if activation.dropping:
        return ()
    present = [unit for unit in activation.deeds if unit in before.standing]
    core = [unit for unit in present if unit not in activation.joined]
    if any(unit in movers for unit in core):
        require_formation(after, core)

    def idle(unit: str) -> bool:
        return unit not in movers and not before.deeds(unit).any

    def moved(unit: str) -> bool:
        return unit in movers or bool(before.deeds(unit).moved)

    left: list[str] = []
    for character in (unit for unit in present if unit in activation.joined):
        beside = hosts(before, character, core)
        company = beside or core
        # Both have moved and ended in coherency, so it is losses that have parted them.
        parted = not beside and before.deeds(character).moved and any(before.deeds(u).moved for u in core)
        if parted or hosts(after, character, core):
            continue
        if moved(character) and (host := next(filter(moved, company), None)):
            values = {"distance": after.gap(character, host), "limit": before.rules.coherency}
            before.forbid(
                Refusal(
                    "A20", "character-apart", after.centre(character), unit=character, other=host, **values
                )
            )
        if not beside:
            continue
        if idle(character):
            left.append(character)
        elif all(map(idle, core)):
            # So is any other character that stayed with the unit.
            left += filter(idle, present)
    return tuple(dict.fromkeys(left))


def release(play: Play[Battle], units: Sequence[str]) -> None:
    """A4, A20: takes the units out of the activation, as they were before they were chosen."""
    activation = current_activation(play.position)
    for unit in units:
        was = activation.before[unit]
        play.position = play.position.with_status(
            unit, activated=was.activated, alert=was.alert, waiting=was.waiting
        )
    deeds = {unit: done for unit, done in activation.deeds.items() if unit not in units}
    play.update(
        spells=(*play.position.spells, *(spell for spell in activation.lapsed if spell.caster in units)),
        activation=replace(activation, deeds=deeds),
        active=tuple(deeds),
    )


def spend_activation(play: Play[Battle], unit: str) -> None:
    """Uses up the unit's activation, which ends its alert (A13) and the powers that it has laid (A30)."""
    play.position = play.position.with_status(unit, activated=True, alert=False, waiting=False)
    play.update(spells=tuple(spell for spell in play.position.spells if spell.caster != unit))


def record_formation(play: Play[Battle]) -> None:
    """A23: records which active parts have broken formation, by ending too far from all the others."""
    position = play.position
    active = [unit for unit in current_activation(position).deeds if unit in position.survivors]
    for unit in active:
        origin = position.units[unit].origin
        friends = position.teams_of(position.units[unit].side) if origin else []
        parts = [other for other in friends if position.units[other].origin == origin]
        part = [other for other in parts if other in active]
        others = [other for other in parts if other not in active]
        near = any(position.within(a, b, position.rules.formation) for a in part for b in others)
        apart = tuple(part) if unit in part and others and not near else ()
        play.position = play.position.with_status(unit, apart=apart)
        if apart and not position.status[unit].apart:
            play.tell("breaks-formation", unit=unit)
