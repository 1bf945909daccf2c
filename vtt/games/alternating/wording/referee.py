"""The referee's words for this game's dice, values and rules."""

from dataclasses import replace

from vtt.engine.amounts import Amount
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.position import Battle
from vtt.wording.language import N_
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import Phrasebook

ROLLS = {
    **Phrasebook.rolls,
    "initiative": N_("Initiative"),
    "hit": N_("Hit roll"),
    "wound": N_("Wound roll"),
    "save": N_("Saving throw"),
    "shots": N_("Number of shots"),
    "damage": N_("Damage roll"),
    "sprint": N_("Sprint roll"),
    "charge": N_("Charge roll"),
    "flee": N_("Test to flee"),
    "flee-distance": N_("Distance fled"),
    "psychic": N_("Psychic test"),
    "deny": N_("Denial roll"),
    "mortal": N_("Mortal wounds"),
    "morale": N_("Morale test"),
    "wreck": N_("Leaving a wreck"),
    "attacks": N_("Number of attacks"),
    "strength": N_("Random Strength"),
    "ignore": N_("Ignoring a wound"),
    "special": N_("Special rule's test"),
    "amount": N_("Special rule's amount"),
    "guard": N_("Taking a wound for another"),
}
DIALS = {
    "wounds": N_("Wounds left"),
    "activated": N_("Activated this turn"),
    "alert": N_("On alert"),
    "assaults": N_("Assaults this turn"),
    "losses": N_("Losses, for morale"),
}
SUBJECTS = {
    "distance": N_("The length of a move"),
    "enemies": N_("Keeping away from enemies"),
    "chain": N_("The chain of actions"),
    "activated": N_("One activation a turn"),
    "cap": N_("The points cap"),
}
CHARACTERISTICS = {
    "move": N_("Movement"),
    "ws": N_("Weapon Skill"),
    "bs": N_("Ballistic Skill"),
    "strength": N_("Strength"),
    "toughness": N_("Toughness"),
    "wounds": N_("Wounds"),
    "attacks": N_("Attacks"),
    "leadership": N_("Leadership"),
    "save": N_("Armour save"),
    "invulnerable": N_("Invulnerable save"),
    "ignore_wounds": N_("Ignoring a wound"),
}
SHORT_ROLLS = {
    "hit": N_("Hitting"),
    "wound": N_("Wounding"),
    "save": N_("Saves"),
    "damage": N_("Damage"),
    "charge": N_("Charge roll"),
    "sprint": N_("Sprint roll"),
    "flee": N_("Flight"),
    "flee-distance": N_("Distance"),
    "psychic": N_("Psychic test"),
    "deny": N_("Denial roll"),
}


def characteristic_reading(position: Battle, figure: str, name: str, value: float) -> str:
    """A value of one of the figure's characteristics, as a sheet writes it."""
    if name == "move":
        return stated_length(position.setup, value)
    if name in ("ws", "bs", "save", "invulnerable", "ignore_wounds"):
        return f"{value:g}+" if value < NEVER else "–"
    own = getattr(position.figures[figure].profile, name) if figure in position.figures else None
    return str(replace(own, plus=int(value))) if isinstance(own, Amount) else f"{value:g}"
