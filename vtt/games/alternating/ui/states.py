"""The states of a unit, each as an icon and in words."""

from typing import NamedTuple

from vtt.games.alternating.rules.melee.fight import overwhelmed
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import why_not_ready
from vtt.games.alternating.wording.terms import word
from vtt.wording.language import _
from vtt.wording.names import Names

RESERVE_ICONS = {"edge": "reserve", "deep-strike": "deep-strike", "outflank": "outflank"}


class UnitState(NamedTuple):
    """One state of a unit."""

    icon: str
    words: str


def states_of(view: Battle, names: Names, unit: str) -> list[UnitState]:
    """A unit's states. The last is where it stands in the turn."""
    if view.has_exited(unit):
        return [UnitState("exit", _("Has left by the exit"))]
    if view.is_withdrawn(unit):
        return [UnitState("whistle", _("Taken off the table by the referee"))]
    if unit not in view.survivors:
        return [UnitState("cross", _("Destroyed"))]
    status, states = view.status[unit], []
    if overwhelmed(view, unit):
        states.append(UnitState("overwhelmed", _("Engaged and overwhelmed")))
    elif view.engaged(unit):
        states.append(UnitState("engaged", _("Engaged")))
    if status.alert:
        states.append(UnitState("alert", _("On alert")))
    if status.embarked_in:
        aboard = _("Embarked in {transport}", transport=names.of(status.embarked_in))
        states.append(UnitState("embark", aboard))
    if status.reserve:
        held = _("In reserve: {arrival}", arrival=word(status.reserve))
        states.append(UnitState(RESERVE_ICONS[status.reserve], held))
    return [*states, _in_the_turn(view, unit)]


def _in_the_turn(view: Battle, unit: str) -> UnitState:
    status = view.status[unit]
    if not (unit in view.standing or status.reserve or status.embarked_in):
        return UnitState("deploy", _("To deploy"))
    if unit in view.active:
        return UnitState("activate", _("Active now"))
    if status.activated:
        return UnitState("check", _("Activated"))
    refusal = why_not_ready(view, unit)
    if refusal is None and status.waiting:
        return UnitState("coordinate", _("Waiting on a coordination order"))
    if refusal is None:
        return UnitState("ready", _("Ready"))
    if refusal.code == "inert":
        return UnitState("pass", _("Inert: its side has passed"))
    if refusal.code == "not-due":
        return UnitState("reserve", _("Arrives from turn {turn}", turn=view.units[unit].arrives))
    if refusal.code == "window-closed":
        return UnitState("warning", _("Too late to arrive this turn"))
    return UnitState("reserve", _("Its transport is still in reserve"))
