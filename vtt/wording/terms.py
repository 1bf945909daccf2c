"""The players' words for the engine's codes."""

from vtt.wording.language import N_, _

_TERMS = {
    "steady": N_("steady"),
    "pinned": N_("pinned"),
    "demoralised": N_("demoralised"),
    "routed": N_("routed"),
    "green": N_("green"),
    "trained": N_("trained"),
    "veteran": N_("veteran"),
    "none-cover": N_("no cover"),
    "light-cover": N_("light cover"),
    "dense-cover": N_("dense cover"),
    "long-range": N_("long range"),
    "losses": N_("losses"),
    "leader": N_("leader"),
    "not-steady": N_("not steady"),
    "distance": N_("distance"),
    "extra-pa": N_("extra PA"),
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


def term(code: str) -> str:
    """A code of the player's own, such as a terrain kind, stands for itself."""
    return _(_TERMS[code]) if code in _TERMS else code


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
