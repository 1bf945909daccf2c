"""A game's own words for what its special rules may say.

A predicate follows a singular subject, such as "it" or "the target". In French that subject is feminine.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from vtt.engine.setup import Setup
from vtt.wording.language import N_

# A clause about `{who}` that holds, and the same when it does not.
Clauses = tuple[str, str]


class SpecialWords:
    """One game's words for its vocabulary. This base has those that all games share."""

    # What a rule is borne by and done to.
    team: ClassVar[str] = N_("unit")
    # The labels of its own keys, by the table that they stand in.
    labels: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    # The labels of its own choices, by their key.
    choices: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    # In the plural, and masculine in French.
    rolls: ClassVar[Mapping[str, str]] = {}
    # The names of characteristics, and of the numbers that conditions compare.
    characteristics: ClassVar[Mapping[str, str]] = {}
    settings: ClassVar[Mapping[str, str]] = {}
    # The characteristics that are written like "3+".
    scores: ClassVar[tuple[str, ...]] = ()
    # The predicates that say better what it means to set a characteristic to `{value}`.
    when_set: ClassVar[Mapping[str, str]] = {}
    # The predicates for a setting that is a switch: turned on, and off.
    switches: ClassVar[Mapping[str, Clauses]] = {}
    ignorable: ClassVar[Mapping[str, str]] = {
        "cover": N_("the target’s cover"),
        "penalties": N_("all penalties to hit"),
        "sight": N_("the need for a line of sight"),
        "difficult-ground": N_("the cost of difficult ground"),
    }
    permissions: ClassVar[Mapping[str, str]] = {
        "strike-first": N_("strikes first"),
        "secure-objectives": N_("holds objectives against greater numbers"),
    }
    prohibitions: ClassVar[Mapping[str, str]] = {
        "move": N_("cannot move"),
        "shoot": N_("cannot fire"),
        "use": N_("cannot take special actions"),
        "secure-objectives": N_("cannot hold objectives"),
    }
    occasions: ClassVar[Mapping[str, str]] = {
        "use": N_("when it takes this action"),
        "game-start": N_("at the start of the game"),
        "turn-start": N_("at the start of each turn"),
        "turn-end": N_("at the end of each turn"),
        "activation-start": N_("at the start of its activation"),
        "activation-end": N_("at the end of its activation"),
        "move": N_("when it moves"),
        "enter": N_("when it enters a piece of terrain"),
        "shoot": N_("when it fires"),
        "attacked": N_("when it is attacked"),
        "charge": N_("when it charges"),
        "charged": N_("when it is charged"),
        "loss": N_("each time it loses a figure"),
        "destroyed": N_("when it is destroyed"),
        "kill": N_("when it destroys an enemy"),
    }
    # The conditions that are switches, by their key; and those that are choices, as KEY=CHOICE.
    conditions: ClassVar[Mapping[str, Clauses]] = {
        "attack=shooting": (N_("this is shooting"), N_("this is not shooting")),
        "attack=melee": (N_("this is melee"), N_("this is not melee")),
        "attack=reaction": (N_("this is a reaction"), N_("this is not a reaction")),
        "half_range": (N_("the shot is within half range"), N_("the shot is not within half range")),
        "higher": (N_("{who} has the higher ground"), N_("{who} does not have the higher ground")),
        "facing=front": (
            N_("{who} has {other} to its front"),
            N_("{who} does not have {other} to its front"),
        ),
        "facing=side": (N_("{who} has {other} to its side"), N_("{who} does not have {other} to its side")),
        "facing=rear": (N_("{who} has {other} to its rear"), N_("{who} does not have {other} to its rear")),
        "attacked_by_another": (
            N_("{who} has been attacked by someone else this turn"),
            N_("{who} has not been attacked by anyone else this turn"),
        ),
        "half_strength": (N_("{who} is at half strength or less"), N_("{who} is above half strength")),
        "moved": (N_("{who} has moved this turn"), N_("{who} has not moved this turn")),
        "fired": (N_("{who} has fired this turn"), N_("{who} has not fired this turn")),
        "charged": (N_("{who} has just charged"), N_("{who} has not just charged")),
        "was_charged": (N_("{who} has just been charged"), N_("{who} has not just been charged")),
        "was_attacked": (
            N_("{who} has been attacked this turn"),
            N_("{who} has not been attacked this turn"),
        ),
        "activated": (N_("{who} has been activated this turn"), N_("{who} has not been activated this turn")),
        "cover": (N_("{who} is in cover"), N_("{who} is not in cover")),
        "at_objective": (N_("{who} is at an objective"), N_("{who} is not at an objective")),
        "in_enemy_zone": (
            N_("{who} is in its enemy’s deployment zone"),
            N_("{who} is not in its enemy’s deployment zone"),
        ),
    }

    # The clauses for the conditions on an `{amount}` that is not a characteristic of `{who}`.
    amounts: ClassVar[Mapping[str, str]] = {}

    def whole_change(self, effect: Mapping[str, Any]) -> str:
        """The predicate for a change of a characteristic, where the game has better words. Else empty."""
        return ""

    def deed(self, setup: Setup, key: str, value: Any) -> str:
        """The predicate for one of the game's own deeds, or for what a die adds. Empty if it does nothing."""
        return ""

    def cost(self, action: Mapping[str, Any]) -> str:
        """What an action costs in the game's own terms. Empty if that is nothing."""
        return ""
