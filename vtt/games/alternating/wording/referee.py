"""The referee's words for this game's dice, values and rules."""

from vtt.wording.language import N_

ROLLS = {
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
