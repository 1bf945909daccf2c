"""This game's part of the one-page guide, and the tips of its teaching game."""

from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.wording.language import N_

TOPICS = (
    (
        "activate",
        N_("Activations"),
        N_(
            "The sides take turns to activate one unit, or one group within the points cap. Deep strikers "
            "and outflankers must go first. Passing is final for the turn."
        ),
    ),
    (
        "move",
        N_("Chains of actions"),
        N_(
            "Move, then shoot, charge or sprint; or shoot, then move. A unit that fires only assault weapons "
            "and pistols may also charge or sprint."
        ),
    ),
    (
        "strike",
        N_("Melee"),
        N_(
            "When a unit charges or strikes, every unit in the melee fights. Each has two assaults a turn; "
            "after that it is overwhelmed, and takes blows without answering."
        ),
    ),
    (
        "alert",
        N_("Alert and flight"),
        N_(
            "A unit on alert fires once in the enemy's go, on the ground hatched in its colour. A unit that "
            "is charged may hold, fire, or give up its activation to flee."
        ),
    ),
)

_TIPS = {
    "activation": N_(
        "The sides take turns to activate a unit. Drag one of yours to move it at once. Or click it first: "
        "a twin unit or a character close by may join it, within the points cap."
    ),
    "move": N_(
        "Drag a figure and its unit follows, as far as its Move allows. Then it may shoot, charge or "
        "sprint: the panel on the right says what may still follow."
    ),
    "acted": N_(
        "Choose the next action below, or press End. Point at a greyed button to learn what it needs."
    ),
    "spent": N_("This unit has done all that it can. Press End, and it is the other side's go."),
    "shoot": N_(
        "Click a target to see the losses to expect. Only assault weapons and pistols leave a unit free to "
        "charge after it shoots."
    ),
    "charge": N_(
        "The target answers first, and then you roll for the distance. A charge that arrives strikes first."
    ),
    "strike": N_(
        "An engaged unit strikes or flees. When it strikes, everyone in the melee fights, but no unit more "
        "than twice in a turn."
    ),
    "reaction": N_(
        "A unit on alert may fire once in the enemy's go. A unit that is charged may fire, hitting only on "
        "6s, or flee if it has not yet been activated."
    ),
    "proposal": N_(
        "The table proposes this move: confirm it, or drag the ghosts. Tick the box on the card, or use "
        "Auto on the left, to be asked less."
    ),
    "casualties": N_("The owner chooses who takes the wounds. A figure that is already wounded goes first."),
}


def advice(table: AlternatingTabletop) -> str | None:
    """The tip that fits the pending decision, untranslated."""
    decision = table.seat.decision
    if decision is None:
        return None
    if decision.kind in ("charge-move", "pile-in", "consolidation", "flight"):
        return _TIPS["proposal"]
    if decision.kind != "action":
        return _TIPS.get(decision.kind)
    if not any(map(table.can_act, decision.units)):
        return _TIPS["spent"]
    return _TIPS.get(table.mode if table.mode in _TIPS and table.able(table.mode) else "acted")
