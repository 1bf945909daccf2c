"""Refusals as sentences."""

from typing import Any

from vtt.engine.events import Refusal
from vtt.wording.alternating import refusals as alternating
from vtt.wording.language import N_, _
from vtt.wording.names import Ids
from vtt.wording.numbers import measured, stated, suggestion
from vtt.wording.terms import capital, term

REFUSALS = {
    # Requests that make no sense
    "unknown-purpose": N_("No die is rolled for “{name}”. {suggestion}"),
    "no-such-face": N_("A die for “{name}” has faces from 1 to {sides}, not {face}."),
    "unknown-card": N_("There is no card “{name}”. {suggestion}"),
    "unknown-side": N_("There is no side “{name}”. {suggestion}"),
    "unknown-terrain": N_("There is no terrain “{name}”. {suggestion}"),
    "unknown-figure": N_("There is no figure “{name}” on the table. {suggestion}"),
    "not-a-place": N_("{name} is not a place: give x, y and perhaps a facing, as finite numbers."),
    "nothing-to-undo": N_("There is no order to take back."),
    "nothing-to-redo": N_("There is no order to play again."),
    "die-is-cast": N_("Too late to take back: a die was rolled, a card drawn or a secret shown."),
    # T2, T3, T9-T12
    "through-enemy": N_("{figure} would run into an enemy: {other}."),
    "through-terrain": N_("{figure} cannot move through this: {terrain}."),
    "off-table": N_("{figure} would be off the table."),
    "on-a-base": N_("{figure} would stand on {other}."),
    "on-terrain": N_("{figure} cannot stand on this: {terrain}."),
    "incoherent": N_("Out of coherency: {figure} is {distance} from {other}, and the limit is {limit}."),
    "no-nearer": N_("The team is split and must close up: {figure} would still be {distance} from {other}."),
    "must-regroup": N_("The team is split and can regroup, so it must: {figure} is {distance} from {other}."),
    "not-placed": N_("{figure} has no place: a unit deploys whole."),
    "outside-zone": N_("{figure} is not wholly inside the deployment zone."),
    "not-to-deploy": N_("“{name}” is not a figure that {unit} has still to place."),
    "not-waiting": N_("“{name}” is not one of your units still to deploy."),
    "no-room-in-zone": N_("There is no room for {unit} in the deployment zone."),
    "no-room": N_("There is no room for the team on the other side: {terrain}."),
    "game-over": N_("The game is over."),
    "not-your-decision": N_("It is for {side} to decide."),
    "out-of-place": N_("“{order}” does not answer the pending decision: {decision}."),
    "not-active": N_("“{name}” cannot act: the active unit is {unit}."),
    "not-its-figure": N_("“{name}” is not a figure of {unit} on the table."),
    "casualty-count": N_("Choose different figures, {count} in all."),
    "not-a-casualty": N_("The losses must be taken among: {figures}."),
    # B3-B6
    "no-pa": N_("No PA left for {unit}."),
    "short-of-pa": N_("That costs {cost} PA, with only {pa} left."),
    "too-few-pa": N_("That takes at least {cost} PA."),
    "which-team": N_("Name one of the teams of {unit}: {choices}."),
    "not-a-leader": N_("Only a leader gives PA to other units."),
    "not-a-friend": N_("“{name}” is not a friendly unit on the table."),
    "nobody-to-command": N_("There is no unit left to command."),
    "commands-a-leader": N_("A leader cannot be commanded: {target}."),
    "already-commanded": N_("{target} cannot be commanded again this turn."),
    "beyond-radius": N_("{target}: {distance} away, and the command radius is {limit}."),
    "leader-shielded": N_("{target} is with his men, and a nearer enemy is in sight: {other}."),
    "nobody-moves": N_("No figure has a path."),
    "too-far": N_("{figure} would move {distance} for {cost} PA, with only {pa} left."),
    "way-too-dear": N_("That way costs {cost} PA, with only {pa} left."),
    # B7-B10
    "not-an-obstacle": N_("This is not an obstacle to cross: {terrain}."),
    "no-opening": N_("There is no door, window or breach here: {terrain}."),
    "nothing-to-enter": N_("There is no door, window or breach on this table."),
    "nothing-to-climb": N_("There is no hedge or wall to climb here."),
    "not-at-opening": N_("Not at a door, window or breach: {distance} away, and contact is {limit}."),
    "not-at-obstacle": N_("Not at the obstacle ({terrain}): {distance} away, and contact is {limit}."),
    "straggler": N_("{figure} is {distance} from the crossing, and all must be within {limit}."),
    "cannot-cross": N_("This vehicle cannot cross that: {terrain}."),
    "other-obstacle": N_("{figure} has something else in the way: {terrain}."),
    "not-beyond": N_("{figure} must land just beyond this and nothing else: {terrain}."),
    "too-far-beyond": N_("{figure} would land {distance} from where it crosses, and the limit is {limit}."),
    "ends-in-contact": N_("{figure} would touch {other}: only an assault may end in contact."),
    "no-contact": N_("An assault must end touching a base of {target}."),
    "cannot-reach": N_("{target}: {distance} away, and no way into contact was found with {pa} PA."),
    "vehicle-in-combat": N_("Vehicles neither attack nor are attacked in close combat."),
    # B11-B18
    "no-enemy": N_("No enemy is in view."),
    "not-an-enemy": N_("“{name}” is not an enemy team in view."),
    "unarmed": N_("This team has no weapon."),
    "no-sight": N_("No line of sight from {unit} to {target}."),
    "out-of-range": N_("{target}: {distance} away, and the range is {limit}."),
    "outside-arc": N_("{target}: outside the arc of fire."),
    "fired-so-stays": N_("The team has fired, so it may not move in this activation."),
    "moved-so-holds": N_("The team has moved, so it may not fire in this activation."),
    "not-steady": N_("The team is {state}, and can only rally."),
    "already-steady": N_("The team is steady, and has no need to rally."),
    "dummy-only-moves": N_("A dummy only moves."),
    "already-hidden": N_("The team is already camouflaged."),
    "fired-so-seen": N_("The team has fired in this activation, and cannot hide."),
    "not-in-cover": N_("{figure} is not in cover."),
    "enemy-too-near": N_("An enemy is {distance} away, and none may be within {limit}."),
    "no-marker": N_("There is no enemy marker to spot."),
    "not-a-marker": N_("“{name}” is not an enemy marker."),
    "not-a-watcher": N_("“{name}” is not among those who may react."),
    **alternating.REFUSALS,
}


def refusal_text(refusal: Refusal, names: Ids) -> str:
    values = {key: _worded(key, value, names) for key, value in refusal.values.items()}
    if "name" in values and "choices" in values:
        values["suggestion"] = suggestion(values["name"], refusal.values["choices"])
    sentence = _(REFUSALS[refusal.code], **values)
    return sentence if type(names) is Ids else capital(sentence)


def _worded(key: str, value: Any, names: Ids) -> object:
    match key:
        case "figure" | "other" | "unit" | "target":
            return names.of(value)
        case "figures" | "choices":
            return ", ".join(map(names.of, value))
        case "terrain":
            return names.terrain(value)
        case "side":
            return names.side(value)
        case "state" | "decision":
            return term(value)
        case "distance":
            return measured(names.position.setup, value)
        case "limit":
            return stated(names.position.setup, value)
    return value
