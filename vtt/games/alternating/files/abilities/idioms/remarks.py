"""Sentences that need no rule here, or that only speak of other rules."""

import re

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
    UnreadError,
)
from vtt.wording.language import N_

IDIOMS = Idioms()


@IDIOMS.add(
    # What the engine does anyway.
    r"~(?:extra|additional|bonus) (?:attacks|hits?|hit rolls) (?:cannot|do not) ~generate~",
    r"~(?:choose|select) (?:1|one) of the (?:\w+ )?profiles(?: below| to make attacks with)?(?:\"? ?-~)?"
    r"(?<!both)",
    r"if (?:an enemy (?:unit|model)|the enemy|both players|your opponent)~(?:similar abilit"
    r"|(?:also )?ha(?:s|ve) (?:units|models))~",
    r"~any additional hit rolls use the same~",
    r"save roll can be attempted~as normal|if 2 units are equally close~|note that it cannot pivot again~",
    r"this ability does not affect weapons that automatically hit~"
    r"|when firing a weapon with randomly determined~",
    r"(?:this )?does not stack~|~is not cumulative with itself|this ability can only be used the first "
    r"time~fights~",
    r"roll to determine the strength of this weapon~",
    r"~measure~(?:hull|hull or base)~|distances? and ranges? are ~measured~hull~",
    r"~has a warp charge value of \d+",
    # Lists, and what is chosen before the game.
    r"if (?:your army is battle.forged|every unit from your army)~ gain an? [\w ]+?"
    r"(?:, while every unit~same \w+)?"
    r"\. the [\w ]+ gained (?:depends|is depend\w+) (?:up)?on~(?:\. [^.]*)*",
    r"~without taking up~slots?~|~(?:does|do) not take up~slots?~|~can be included in~detachment without~",
    r"~knows (?:1|an) additional psychic power~|~ (?:models?|units?)(?: with~)? only"
    r"|(?:models?|units?) with~only",
    r"(?:smite(?: and|,| ?[+&])? ?)?(?:\d|1)"
    r"(?: (?:psychic )?powers?(?: from (?:(?!when|\bif\b)[\w',/ ]){1,120})?"
    r"| ?- ?\w+| \w+(?: \w+)?)?",
    r"you cannot take this~|~must be selected as your warlord~|you can include a maximum of~detachment~",
    r"when a combat attrition test is taken~automatically passed",
    r"~stratagems can only be used on~",
    r"~can (?:only )?(?:never )?have a warlord trait|~cannot have a warlord trait",
    # What this game does not have.
    r"(?:in addition, )?[\w ]+ (?:can|cannot) intervenes~|~(?:makes a|when performing a) heroic intervention"
    r"(?: move)?,? ?(?:its models can move|while)~",
    r"(?:this \w+|it|they) can move up to \d+\" when performing a heroic intervention~"
    r"|all other rules for heroic interventions~",
    r"~combat attrition tests?(?: (?:is |are )?taken)?(?: for~)?, ignore any or all modifiers"
    r"|~cannot perform (?:any )?actions~",
)
def _nothing(_reading: Reading, _found: Match, _context: Context) -> None:
    """Such a sentence needs no rule."""


@IDIOMS.add(r"(?:this|these) (?:unit|model|weapon)s? ha(?:s|ve) the following abilities: (?P<names>~)")
def _bundle(reading: Reading, found: Match, _context: Context) -> None:
    reading.includes += re.split(r", (?:and )?| and (?=[^,]*$)", found["names"])


@IDIOMS.add(
    r"~units?~(?:do not|never|cannot) (?:gain|benefit from) (?:an?|any) \w+ (?P<kind>trait|kultur|tactic"
    r"|code|creed|tenet)"
)
def _without_a_trait(reading: Reading, found: Match, context: Context) -> None:
    if context.source != "unit":
        raise UnreadError
    reading.keys["without"] = found["kind"]


@IDIOMS.add(r"(?:this (?:model|unit)|the bearer) (?:gains|has) the (?P<keywords>~) keywords?")
def _has_keywords(_reading: Reading, found: Match, context: Context) -> None:
    if not all(each in context.keywords for each in re.split(r", | and ", found["keywords"])):
        raise UnreadError


@IDIOMS.add(
    r"~can attempt to manifest \d psychic powers? in ~psychic phase,? and attempt to deny \d~\. \w+ knows~"
)
def _is_a_psyker(_reading: Reading, _found: Match, context: Context) -> None:
    if "psyker" not in context.keywords:
        raise UnreadError


@IDIOMS.add(r"this weapon does not inflict any damage")
def _harmless(reading: Reading, _found: Match, _context: Context) -> None:
    """A weapon with no Strength and no Damage has a rule for that already."""
    reading.notes.append(N_("Its hits do no damage."))


@IDIOMS.add(r"~ replaces (?P<what>(?:the|each|an?|its) ~)(?: and has~)?")
def _replaces(reading: Reading, found: Match, _context: Context) -> None:
    reading.keys["replaces"] = found["what"]
