"""The states of a unit, each as an icon and in words."""

from typing import NamedTuple

from vtt.games.alternating.rules.melee.fight import overwhelmed
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import unready
from vtt.games.alternating.wording.terms import word
from vtt.wording.language import _
from vtt.wording.names import Names

RESERVE_ICONS = {"edge": "reserve", "deep-strike": "deep-strike", "outflank": "outflank"}


class State(NamedTuple):
    """`brief` is for a chip, where `words` would not fit."""

    icon: str
    brief: str
    words: str


def states_of(view: Battle, names: Names, unit: str) -> list[State]:
    """The last is where it stands in the turn; any before it say more."""
    if unit not in view.survivors:
        return [State("cross", _("Lost"), _("Destroyed"))]
    status, states = view.status[unit], []
    if overwhelmed(view, unit):
        states.append(State("overwhelmed", _("Overwhelmed"), _("Engaged and overwhelmed")))
    elif view.engaged(unit):
        states.append(State("engaged", _("Engaged"), _("Engaged")))
    if status.alert:
        states.append(State("alert", _("Alert"), _("On alert")))
    if status.embarked_in:
        aboard = _("Embarked in {transport}", transport=names.of(status.embarked_in))
        states.append(State("embark", _("Aboard"), aboard))
    if status.reserve:
        held = _("In reserve: {arrival}", arrival=word(status.reserve))
        states.append(State(RESERVE_ICONS[status.reserve], _("Reserve"), held))
    return [*states, _in_the_turn(view, unit)]


def _in_the_turn(view: Battle, unit: str) -> State:
    status = view.status[unit]
    if not (unit in view.standing or status.reserve or status.embarked_in):
        return State("deploy", _("To deploy"), _("To deploy"))
    if unit in view.active:
        return State("activate", _("Active"), _("Active now"))
    if status.activated:
        return State("check", _("Done"), _("Activated"))
    refusal = unready(view, unit)
    if refusal is None and status.waiting:
        return State("coordinate", _("Waiting"), _("Waiting on a coordination order"))
    if refusal is None:
        return State("ready", _("Ready"), _("Ready"))
    if refusal.code == "inert":
        return State("pass", _("Inert"), _("Inert: its side has passed"))
    if refusal.code == "window-closed":
        return State("warning", _("Too late"), _("Too late to arrive this turn"))
    return State("reserve", _("Reserve"), _("Its transport is still in reserve"))
