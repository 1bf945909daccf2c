"""The players' words for the engine's codes."""

from collections.abc import Mapping

from vtt.wording.language import N_, _

_TERMS = {
    "none-cover": N_("no cover"),
    "light-cover": N_("light cover"),
    "dense-cover": N_("dense cover"),
    "road": N_("road"),
    "rough": N_("rough ground"),
    "water": N_("water"),
    "crater": N_("crater"),
    "rubble": N_("rubble"),
    "woods": N_("woods"),
    "hill": N_("hill"),
    "rock": N_("rock"),
    "wheat": N_("wheat"),
    "plough": N_("ploughed field"),
    "yard": N_("yard"),
    "hedge": N_("hedge"),
    "low-wall": N_("low wall"),
    "bocage": N_("bocage"),
    "ruin-wall": N_("ruined wall"),
    "high-wall": N_("high wall"),
    "building": N_("building"),
    "smoke": N_("smoke"),
    "wire": N_("barbed wire"),
    "trench": N_("trench"),
    "foxhole": N_("foxhole"),
    "bunker": N_("bunker"),
    "minefield": N_("minefield"),
    "orchard": N_("orchard"),
    "ford": N_("ford"),
    "stones": N_("stones"),
    "door": N_("door"),
    "window": N_("window"),
    "breach": N_("breach"),
    "deployment": N_("deployment"),
    "action": N_("action"),
    "reaction": N_("reaction"),
    "casualties": N_("choice of casualties"),
}


def term(code: str, own: Mapping[str, str] | None = None) -> str:
    """The players' word for a code of the engine.

    A game's `own` terms come first. A code of the player's, such as a terrain kind, stands for itself.
    """
    message = (own or {}).get(code) or _TERMS.get(code)
    return _(message) if message else code


def yes_or_no(value: int) -> str:
    return _("yes") if value else _("no")


def capitalised(words: str) -> str:
    """The words with their first letter in upper case, and the rest untouched."""
    return words[:1].upper() + words[1:]


def uncapitalised(label: str) -> str:
    """A label with its first letter in lower case, to stand within a sentence."""
    return label[:1].lower() + label[1:]
