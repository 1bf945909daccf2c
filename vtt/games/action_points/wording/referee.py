"""The referee's words for this game's profiles, and the cards' for its rolls."""

from vtt.wording.language import N_

CHARACTERISTICS = {
    "grade": N_("Experience"),
    "morale": N_("Morale"),
    "armour": N_("Armour"),
    "pa": N_("Action points"),
    "range": N_("Range"),
    "rate": N_("Rate of fire"),
    "accuracy": N_("Accuracy"),
    "penetration": N_("Penetration"),
}
SHORT_ROLLS = {
    "accuracy": N_("Accuracy"),
    "effect": N_("Effect"),
    "morale": N_("Morale"),
    "experience": N_("Experience"),
    "spot": N_("Spotting"),
    "save": N_("Saves"),
}
