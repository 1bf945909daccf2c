"""The players' words for states, experience and modifiers."""

from vtt.wording import terms
from vtt.wording.language import N_

TERMS = {
    "steady": N_("steady"),
    "pinned": N_("pinned"),
    "demoralised": N_("demoralised"),
    "routed": N_("routed"),
    "green": N_("green"),
    "trained": N_("trained"),
    "veteran": N_("veteran"),
    "long-range": N_("long range"),
    "losses": N_("losses"),
    "leader": N_("leader"),
    "not-steady": N_("not steady"),
    "distance": N_("distance"),
    "unseen": N_("seen by a spotter"),
    "extra-pa": N_("extra PA"),
}


def term(code: str) -> str:
    """The players' word for a code, from this game's terms or else the shared ones."""
    return terms.term(code, TERMS)
