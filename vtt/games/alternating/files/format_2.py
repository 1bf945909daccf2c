"""The migration of a save from format 1 to format 2. Only the alternating game changes.

In format 1 an activation had one list of targets for all its units (A7, A21), and the event of a saving throw
did not say which save was rolled (A27). Both are worked out from the journal.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from vtt.files.saves.patches import patched

Data = dict[str, Any]

_ACTIVATION = ["position", "activation"]
# The only parts of the state that are followed from moment to moment.
_FOLLOWED = (_ACTIVATION, ["position", "figures"], ["stack"])
_NO_SAVE = 7


class _Shot(NamedTuple):
    unit: str
    target: str
    weapon: str


def to_format_2(document: Data) -> Data:
    """The document of a format 1 save, as format 2 holds it."""
    start = document["start"]
    states, shots = {0: start}, {0: tuple[_Shot, ...]()}
    activations = {0: _own_chains(start, ())}
    journal = []
    for entry in document["journal"]:
        own, parent = entry["number"], entry["parent"]
        followed = [change for change in entry["changes"] if change[0][:2] in _FOLLOWED]
        states[own] = state = patched(states[parent], followed)
        events = entry.get("events", [])
        shots[own] = _shots_after(shots[parent], events)
        activations[own] = _own_chains(state, shots[own])
        changes = [change for change in entry["changes"] if change[0][:2] != _ACTIVATION]
        if activations[own] != activations[parent]:
            changes.append([_ACTIVATION, activations[own]])
        events = [_with_save(event, state["position"]["figures"]) for event in events]
        journal.append({**entry, "changes": changes, "events": events})
    position = {**start["position"], "activation": activations[0]}
    return {**document, "start": {**start, "position": position}, "journal": journal}


def _shots_after(earlier: tuple[_Shot, ...], events: list[Data]) -> tuple[_Shot, ...]:
    """What has been fired, as a unit's own action, since the activation began."""
    shots, target = list(earlier), None
    for event in events:
        kind, values = event["kind"], event["values"]
        if kind == "activated":
            shots = []
        elif kind in ("fires", "strikes"):
            target = values["target"] if values["cause"] == "fire" else None
        elif kind == "roll" and "weapon" in values and target:
            shots.append(_Shot(values["unit"], target, values["weapon"]))
    return tuple(dict.fromkeys(shots))


def _declared(stack: list[Data]) -> Iterator[_Shot]:
    """The fire that is declared and not yet rolled, since an earlier target's losses are being chosen."""
    for attack in (frame["Attack"] for frame in stack if "Attack" in frame):
        if attack["cause"] == "fire":
            yield from (_Shot(attack["unit"], attack["target"], s["mode"]["id"]) for s in attack["salvos"])


def _own_chains(state: Data, rolled: tuple[_Shot, ...]) -> Data | None:
    """The state's activation, with each unit's fire among its own deeds."""
    activation = state["position"].get("activation")
    if activation is None:
        return None
    shots, deeds = [*rolled, *_declared(state["stack"])], {}
    for unit, done in activation["deeds"].items():
        own = [shot for shot in shots if shot.unit == unit]
        slow = _slow_weapons(state["position"]["figures"], unit) if own else set()
        deeds[unit] = {
            **done,
            # A roll stayed on record after a shot had given that sprint up.
            "sprint": done["sprint"] if done["links"][-1:] == ["sprint"] else None,
            "shot_at": list(dict.fromkeys(shot.target for shot in own)),
            "slow_fire": any(shot.weapon in slow for shot in own),
        }
    kept = {key: value for key, value in activation.items() if key not in ("shot_at", "slow_fire")}
    return {**kept, "deeds": deeds}


def _profiles(figures: Data, unit: str) -> list[Data]:
    return [figure["profile"] for figure in figures.values() if figure["unit"] == unit]


def _slow_weapons(figures: Data, unit: str) -> set[str]:
    weapons = [weapon for profile in _profiles(figures, unit) for weapon in profile["weapons"]]
    modes = [mode for weapon in weapons for mode in weapon["modes"]]
    return {mode["id"] for mode in modes if mode["type"] not in ("assault", "pistol")}


def _with_save(event: Data, figures: Data) -> Data:
    """A saving throw gains the save behind it: the one of its unit's that leads to the score needed."""
    values = event["values"]
    if event["kind"] != "roll" or values["purpose"] != "save":
        return event
    profiles, needs = _profiles(figures, values["unit"]), values["needs"]
    modifier = values["ap"] + values["cover"]
    armours = [profile["save"] for profile in profiles if max(profile["save"] - modifier, 2) == needs]
    if armours:
        save = {"save": armours[0], "invulnerable": False, "by_power": 0}
    elif any(profile["invulnerable"] == needs for profile in profiles):
        save = {"save": needs, "invulnerable": True, "by_power": 0, "ap": 0, "cover": 0}
    else:
        armour = profiles[0]["save"] if profiles else _NO_SAVE
        save = {"save": armour, "invulnerable": False, "by_power": armour - modifier - needs}
    return {**event, "values": {**values, **save}}
