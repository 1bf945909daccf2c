"""Refusals as sentences. A game's phrasebook adds its own, and may reword these."""

from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.position import Position
from vtt.wording.language import N_, _
from vtt.wording.names import Ids
from vtt.wording.numbers import decimal, measured_length, stated_length, suggestion
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.special_rules.names import rule_name
from vtt.wording.special_rules.sentences import action_text, effect_text
from vtt.wording.terms import capitalised, term

REFUSALS = {
    # Requests that make no sense
    "unknown-purpose": N_("No die is rolled for “{name}”. {suggestion}"),
    "no-such-face": N_("A die for “{name}” has faces from 1 to {sides}, not {face}."),
    "unknown-card": N_("There is no card “{name}”. {suggestion}"),
    "which-unit": N_("Say which unit acts: {choices}."),
    "unknown-side": N_("There is no side “{name}”. {suggestion}"),
    "unknown-terrain": N_("There is no terrain “{name}”. {suggestion}"),
    "unknown-figure": N_("There is no figure “{name}” on the table. {suggestion}"),
    "not-a-place": N_("{name} is not a place: give x, y and perhaps a facing, as finite numbers."),
    "nothing-to-undo": N_("There is no order to take back."),
    "nothing-to-redo": N_("There is no order to play again."),
    "die-is-cast": N_("Too late to take back: a die was rolled, a card drawn or a secret shown."),
    # The referee's
    "order-under-way": N_("An order is half played. Answer its prompt first, and then change the table."),
    "not-in-play": N_("“{name}” is not a figure in play."),
    "needs-a-place": N_("The figure needs a place on the table."),
    "game-full": N_("A game takes at most {most} figures."),
    "no-such-value": N_("It cannot be set to that."),
    "not-on-table": N_("That spot is off the table."),
    "terrain-on-figure": N_("{figure} could no longer stand there. Move that figure first."),
    "too-much-terrain": N_("At most {most} pieces can be put down in mid-game. Take one away first."),
    "card-spent": N_("That card has left the pile, and this is the last turn."),
    "cannot-overrule": N_("The game could not go on without this rule, so it cannot be overruled."),
    # T13
    "come-down-first": N_("{figure} is upstairs, and must come down to do that."),
    "cannot-go-upstairs": N_("{unit}: only figures on foot can go upstairs."),
    "no-floor": N_("{unit}: no figure stands wholly in a building or a ruin that has storeys."),
    "no-such-storey": N_("There is no storey {level} here. They go from 0, the ground, to {top}."),
    "on-that-storey": N_("{unit}: already on that storey."),
    "storeys-apart": N_("{figure} would be more than one storey from the others."),
    "another-storey": N_("{target}: on another storey. Go up or down to it first."),
    "too-high": N_("{figure} needs {distance} of Move for that storey, and has {limit} left."),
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
    "no-room-there": N_("There is no room for {unit} there."),
    "no-room-in-zone": N_("There is no room for {unit} in the deployment zone."),
    "no-room": N_("There is no room for the team on the other side: {terrain}."),
    "game-over": N_("The game is over."),
    "not-your-decision": N_("It is for {side} to decide."),
    "out-of-place": N_("“{order}” does not answer the pending decision: {decision}."),
    "not-active": N_("“{name}” cannot act: the active unit is {unit}."),
    "not-its-figure": N_("“{name}” is not a figure of {unit} on the table."),
    "casualty-count": N_("Choose different figures, {count} in all."),
    "not-a-casualty": N_("The losses must be taken among: {figures}."),
    # Moving, aiming and reacting, in any game
    "not-a-friend": N_("“{name}” is not a friendly unit on the table."),
    "nobody-moves": N_("No figure has a path."),
    "no-enemy": N_("No enemy is in view."),
    "not-an-enemy": N_("“{name}” is not an enemy team in view."),
    "unarmed": N_("This team has no weapon."),
    "no-sight": N_("No line of sight from {unit} to {target}."),
    "out-of-range": N_("{target}: {distance} away, and the range is {limit}."),
    "outside-arc": N_("{target}: outside the arc of fire."),
    "not-a-watcher": N_("“{name}” is not among those who may react."),
    # T15, and transports in any game
    "must-arrive": N_("{unit} must first arrive from reserve."),
    "not-in-reserve": N_("{unit}: not in reserve."),
    "no-room-to-arrive": N_("There is no room for {unit} to arrive."),
    "far-from-own-edge": N_("{figure} must be wholly within {limit} of its own table edge."),
    "not-a-transport": N_("“{name}” is not a friendly transport."),
    "no-transport": N_("There is no friendly transport on the table to board."),
    "only-infantry-ride": N_("{unit} cannot embark: only infantry ride in a transport."),
    "no-seats": N_("No room for {unit} in {target}. Seats needed: {size}. Seats left: {seats}."),
    "far-from-hull": N_("{figure} must be within {limit} of the transport, not {distance}."),
    "in-the-way": N_("{figure} would stand where a move under way is to end."),
    "is-embarked": N_("{unit}: aboard a transport, and so must disembark first."),
    "not-embarked": N_("{unit}: not aboard a transport."),
    "no-room-to-disembark": N_("There is no room for {unit} around its transport."),
    "too-near": N_("{figure} must stay over {limit} from the enemy, and would be {distance} from {other}."),
    "not-due": N_("{unit} cannot arrive before turn {turn}."),
    "no-exit": N_("This side has no exit in this mission."),
    "far-from-exit": N_("{unit}: {distance} from the exit, and no figure can get there with this move."),
    # T14
    "forbidden": N_("{unit}: forbidden by the special rule “{special}”."),
    "no-such-action": N_("{unit}: no special rule “{name}” gives it an action. {suggestion}"),
    "conditions-unmet": N_("{unit}: the conditions of “{special}” are not met."),
    "no-uses-left": N_("“{special}” cannot be used again {period}."),
    "counter-short": N_("“{special}” costs {cost} “{counter}”, with only {left} left."),
    "needs-a-target": N_("“{special}” needs a target on the table, of the side that it is for."),
    "needs-a-spot": N_("“{special}” needs a spot to be aimed at."),
    "spot-off-table": N_("“{special}” cannot be aimed off the table."),
    "beyond-its-range": N_("That is {distance} away, and the range of “{special}” is {limit}."),
    "within-least-range": N_("That is {distance} away, and “{special}” cannot be aimed nearer than {limit}."),
    "needs-a-spotter": N_("Neither it nor anyone who can spot for “{special}” sees that."),
    "needs-sight": N_("“{special}” needs a line of sight to what it is aimed at."),
}
_PERIODS = {
    "game": N_("in this game"),
    "turn": N_("in this turn"),
    "activation": N_("in this activation"),
}


def refusal_text(refusal: Refusal, names: Ids) -> str:
    """Why an order is refused, as a sentence. `names` decides between ids and players' names."""
    values = {key: _worded(key, value, names) for key, value in refusal.values.items()}
    if "name" in values and "choices" in values:
        values["suggestion"] = suggestion(values["name"], refusal.values["choices"])
    own = phrasebook_of(names.position).refusals
    sentence = _(own.get(refusal.code) or REFUSALS[refusal.code], **values)
    sentence = " ".join(filter(None, [sentence, _quoted_rule(refusal, names.position)]))
    return sentence if type(names) is Ids else capitalised(sentence)


def _quoted_rule(refusal: Refusal, position: Position) -> str:
    """The part of a special rule that a refusal comes from, in words. Empty if it would add nothing."""
    values = refusal.values
    rule = next((rule for rule in position.special_rules if rule.id == values.get("special")), None)
    if rule and refusal.code == "conditions-unmet":
        return action_text(position, rule)
    if rule and refusal.code == "forbidden":
        effects = (effect for effect in rule.effects if effect.get("forbid") == values["forbidden"])
        return " ".join(effect_text(position, rule, effect) for effect in effects)
    return ""


def _worded(key: str, value: Any, names: Ids) -> object:
    """One of a refusal's values as it fills its blank: a name, a term, a length or a number."""
    match key:
        case "figure" | "other" | "unit" | "target":
            return names.of(value)
        case "figures" | "choices":
            return ", ".join(map(names.of, value))
        case "special":
            return value if type(names) is Ids else rule_name(names.position, value)
        case "period":
            return _(_PERIODS[value])
        case "terrain":
            return names.terrain(value)
        case "side":
            return names.side(value)
        case "state":
            return term(value, phrasebook_of(names.position).terms)
        case "decision" | "action" | "reserve":
            return value if type(names) is Ids else term(value, phrasebook_of(names.position).terms)
        case "chain":
            return ", ".join(str(_worded("action", link, names)) for link in value)
        case "points" | "cap" | "percent" | "army" | "first" | "second":
            return decimal(value, "0.##")
        case "distance":
            return measured_length(names.position.setup, value)
        case "limit":
            # Rounded up, it could read the same as the distance that fails it.
            return stated_length(names.position.setup, value, finely=True)
    return value
