"""Short words for the keys and the choices of special rules, as menus show them."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.special.records import Effect
from vtt.wording.language import N_, _
from vtt.wording.phrasebook import names_for, phrasebook_of
from vtt.wording.special_rules.names import as_words, keyword_name
from vtt.wording.special_rules.phrases import UNTIL, number, worst_face
from vtt.wording.terms import capitalised, term, yes_or_no

_OF_AN_EFFECT = {
    "on": N_("When"),
    "roll": N_("A roll"),
    "characteristic": N_("A characteristic"),
    "setting": N_("A house rule"),
    "ignore": N_("Ignore something"),
    "allow": N_("Allow something"),
    "forbid": N_("Forbid something"),
    "intercept": N_("Take a hit for a friend"),
    "against": N_("For the enemy, against it"),
    "natural": N_("Natural face"),
    "modified": N_("Face after modifiers"),
    "result": N_("Passed or failed"),
    "dice": N_("Least number of such dice"),
    "passes": N_("Counts as passed"),
    "modifier": N_("Bonus or penalty"),
    "reroll": N_("Re-roll"),
    "best_of_two": N_("Best of two dice"),
    "automatic": N_("Automatic success"),
    "score": N_("Fixed score"),
    "add": N_("Add"),
    "set": N_("Set to"),
    "multiply": N_("Multiply by"),
    "least": N_("At least"),
    "most": N_("At most"),
    "extra_hits": N_("Extra hits"),
    "extra_attacks": N_("Extra attacks"),
    "give": N_("Give a token"),
    "remove": N_("Remove a token"),
    "counter": N_("Change a counter"),
    "points": N_("Score points"),
    "place": N_("Place terrain"),
    "clear": N_("Remove terrain"),
    "slay": N_("Lose figures"),
    "revive": N_("Bring figures back"),
    "ready": N_("Be activated again"),
    "fire": N_("Fire out of turn"),
    "count": N_("How many tokens"),
    "if": N_("If"),
    "unless": N_("Unless"),
    "while": N_("Only while"),
    "to": N_("Done to"),
    "for": N_("For a group"),
    "template": N_("Once for each figure under it"),
    "each": N_("Separately for each"),
    "for_each": N_("A die for each"),
    "until": N_("How long"),
    "uses": N_("Number of uses"),
    "per": N_("Counted by"),
}
_OF_A_CONDITION = {
    "attack": N_("Kind of attack"),
    "weapon": N_("Weapon"),
    "half_range": N_("Within half range"),
    "target": N_("The other party"),
    "within": N_("The other party is within"),
    "beyond": N_("The other party is beyond"),
    "higher": N_("Has the higher ground"),
    "facing": N_("Where the other party stands"),
    "attacked_by_another": N_("Has been attacked by another"),
    "keyword": N_("Has a keyword"),
    "side": N_("Side"),
    "figures": N_("Figures left"),
    "lost": N_("Figures lost"),
    "half_strength": N_("At half strength or less"),
    "moved": N_("Has moved"),
    "fired": N_("Has fired"),
    "charged": N_("Has just charged"),
    "was_charged": N_("Has just been charged"),
    "was_attacked": N_("Has been attacked"),
    "activated": N_("Has been activated"),
    "cover": N_("Is in cover"),
    "terrain": N_("Is in terrain"),
    "at_objective": N_("Is at an objective"),
    "in_enemy_zone": N_("Is in the enemy’s zone"),
    "near": N_("Is near someone"),
    "turn": N_("Turn"),
    "token": N_("Has a token"),
    "tokens": N_("How many tokens"),
    "counter": N_("Its side’s counter"),
    "die": N_("A roll of a die"),
    "bearer": N_("The bearer"),
    "any": N_("Any of these"),
    "all": N_("All of these"),
    "not": N_("Not this"),
}
_OF_A_GROUP = {
    "friends": N_("Friends"),
    "enemies": N_("Enemies"),
    "within": N_("Within"),
    "wholly": N_("Wholly within"),
    "sight": N_("Needs a line of sight"),
    "around": N_("Measured from"),
    "others": N_("Only the others"),
}
_KEYS: Mapping[str, Mapping[str, str]] = {
    "": _OF_AN_EFFECT,
    "if": _OF_A_CONDITION,
    "for": _OF_A_GROUP,
    "near": _OF_A_GROUP,
    "action": {
        "counter": N_("Paid from a counter"),
        "spend": N_("How much of the counter"),
        "shared": N_("Uses shared by the side"),
        "target": N_("Aimed at"),
        "range": N_("Range"),
        "sight": N_("Needs a line of sight"),
        "least_range": N_("Least range"),
        "spotter": N_("A friend may spot for it"),
        "scatter": N_("May scatter"),
        "if": N_("Only if"),
    },
    "scatter": {"score": N_("Score to land on the spot"), "unseen": N_("Penalty for an unseen spot")},
    "tokens": {"name": N_("Token")},
    "counter": {"name": N_("Counter")},
    "place": {"kind": N_("Kind"), "radius": N_("Radius"), "drift": N_("Drift each turn")},
    "given_to": {
        "sides": N_("Sides"),
        "units": N_("Units"),
        "profiles": N_("Profiles"),
        "weapons": N_("Weapons"),
        "kinds": N_("Kinds of terrain"),
        "pieces": N_("Pieces"),
    },
}
# The keys whose tables hold conditions.
_CONDITIONAL = ("unless", "while", "target", "bearer", "spotter", "any", "all", "not")
_PARTIES = {
    "bearer": N_("The bearer"),
    "unit": N_("Its whole unit"),
    "target": N_("The other party"),
    "spot": N_("The chosen spot"),
}
_CHOICES: Mapping[str, Mapping[str, str]] = {
    "attack": {"shooting": N_("Shooting"), "melee": N_("Melee"), "reaction": N_("reaction")},
    "facing": {"front": N_("To its front"), "side": N_("To its side"), "rear": N_("To its rear")},
    "result": {"passed": N_("passed"), "failed": N_("failed")},
    "reroll": {
        "failed": N_("Failures"),
        "passed": N_("Successes"),
        "one": N_("The worst die of a failure"),
        "any": N_("Any dice of a failure"),
    },
    "for_each": {
        "lost": N_("Lost figure"),
        "figure": N_("Surviving figure"),
        "member": N_("Member of the group"),
    },
    "to": _PARTIES,
    "around": _PARTIES,
    "target": {
        "friend": N_("A friend"),
        "enemy": N_("An enemy"),
        "unit": N_("A friend or an enemy"),
        "spot": N_("A spot on the table"),
    },
    "until": UNTIL,
    "per": {"game": N_("The whole game"), "turn": N_("Turn"), "activation": N_("Activation")},
}


def key_label(position: Position, key: str, within: str = "") -> str:
    """The label of a key of an effect; or of one `within` "if", "for", "action" or the key of a table."""
    within, own = "if" if within in _CONDITIONAL else within, phrasebook_of(position).special.labels
    tables = own.get(within, {}), _KEYS.get(within, {}), _OF_AN_EFFECT
    return next((_(table[key]) for table in tables if key in table), as_words(key))


def choice_label(position: Position, key: str, value: Any, effect: Effect | None = None) -> str:
    """The label of one value of a key. The `effect` that it is for tells which die is re-rolled."""
    return capitalised(choice_words(position, key, value, effect))


def choice_words(position: Position, key: str, value: Any, effect: Effect | None = None) -> str:
    """One value of a key, as it stands within a sentence."""
    if isinstance(value, bool):
        return _("All of them") if value and key in ("friends", "enemies") else yes_or_no(value)
    if not isinstance(value, str):
        return number(value)
    words, vocabulary = phrasebook_of(position).special, position.vocabulary
    match key:
        case "reroll" if value == "ones":
            roll = vocabulary.rolls.get((effect or {}).get("roll", ""))
            return _("Rolls of {face}", face=worst_face(roll.die if roll else vocabulary.die))
        case "kind" | "clear" | "terrain":
            return term(value)
        case "keyword" | "friends" | "enemies":
            return keyword_name(value)
        case "side" if value in position.setup.side:
            return names_for(position).side(value)
    subjects = {
        "on": words.occasions,
        "roll": words.rolls,
        "characteristic": words.characteristics,
        "setting": words.settings,
        "ignore": words.ignorable,
        "allow": words.permissions,
        "forbid": words.prohibitions,
    }
    tables = (choices.get(key, {}) for choices in (subjects, words.choices, _CHOICES))
    return next((_(table[value]) for table in tables if value in table), value)
