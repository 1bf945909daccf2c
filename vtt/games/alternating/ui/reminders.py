"""A32: the row of a card that recalls what is left to the players, at the moment that its text speaks of."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from textwrap import shorten
from typing import Literal

from vtt.drawing.canvas.palette import PINNED
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.tools.activating import ActivateTool
from vtt.games.alternating.ui.tools.casting import CastTool, DenyTool
from vtt.games.alternating.ui.tools.charging import ChargeTool
from vtt.games.alternating.ui.tools.confirming import FleeTool, SprintTool
from vtt.games.alternating.ui.tools.moving import UnitMoveTool
from vtt.games.alternating.ui.tools.reacting import ReactionFireTool
from vtt.games.alternating.ui.tools.shooting import ShootTool
from vtt.games.alternating.ui.tools.striking import StrikeTool
from vtt.games.alternating.ui.tools.targeting import EmbarkTool
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_plate
from vtt.ui.play.tools.placing import Placing
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _, localised

Moment = Literal[
    "deploy", "activate", "move", "shoot", "shot-at", "charge", "charged", "strike", "struck", "cast"
]

_HARMED = (
    r"against (?:this|it)|targets? this|is attacked|los(?:es?|t) .{0,12}wound|\bsav(?:e|ing)|reduced to 0"
    r"|this (?:model|unit) (?:suffers|is (?:destroyed|slain))|sauvegarde|détruit|perd"
)
_ATTACKS = r"(?:hit|wound|damage) rolls?|\battacks?\b|jets? de (?:touche|blessure)|attaque"
# A text that speaks of none of these moments is recalled when its unit is activated.
_WORDS: Mapping[Moment, str] = {
    "deploy": r"deploy|\bset .{0,12}up\b|before the (?:battle|first turn)|déploi",
    "activate": r"(?:start|beginning) of|command phase|once per|\border|moral|début d",
    "move": r"movement phase|\bmoves?\b|advance|fall back|embark|mouvement",
    "shoot": r"shoot|\bfir(?:es?|ed|ing)\b|ranged|\btir",
    "shot-at": _HARMED,
    "charge": r"\bcharg",
    "charged": r"overwatch|is charged|fall back|contre-charge",
    "strike": r"\bfight|melee|close combat|mêlée|corps à corps",
    "struck": _HARMED,
    "cast": r"psychi|manifest|\bdeny|perils|smite|abjur",
}
_LONGEST, _MOST_EXPLAINED = 360, 4


@lru_cache(1024)
def moments_of(text: str) -> frozenset[Moment]:
    """The moments of play that a text speaks of."""
    if re.match(r"(?i)[^.,]*\bfires? overwatch", text):
        return frozenset(["charged"])
    found = {moment for moment, words in _WORDS.items() if re.search(words, text, re.IGNORECASE)}
    if re.search(_ATTACKS, text, re.IGNORECASE) and found.isdisjoint(("shoot", "strike")):
        found |= {"shoot", "strike"}
    return frozenset(found or ["activate"])


def reminders(view: Battle, unit: str, moment: Moment) -> dict[str, str]:
    """What is not enforced of the unit's abilities and matters at that moment, by the name of each."""
    profiles = (view.figures[name].profile for name in view.survivors.get(unit, ()))
    arms = {(localised(w.name), mode.type) for each in profiles for w in each.weapons for mode in w.modes}
    found = {}
    for ability in (each for each in view.units[unit].abilities if each.enforced != "whole"):
        name, text = localised(ability.name), " / ".join(ability.left) or localised(ability.text)
        used = {"strike" if kind == "melee" else "shoot" for arm, kind in arms if name.startswith(arm)}
        if moment in (used or moments_of(text)):
            found[name] = text
    return found


def _occasions(tool: Tool) -> list[tuple[Collection[str], Moment]]:
    """The units that a tool's card is about, each group with the moment that it is for them."""
    match tool:
        case ActivateTool():
            return [(tool.chosen, "activate"), (tool.chosen, "move")]
        case ShootTool():
            return [([tool.team], "shoot"), (tool.aimed_at(), "shot-at")]
        case ChargeTool():
            return [
                ([tool.team], "charge"),
                ([tool.team], "strike"),
                (tool.targets, "charged"),
                (tool.targets, "struck"),
                (tool.targets, "strike"),
            ]
        case StrikeTool():
            return [([tool.team], "strike"), (tool.orders, "struck"), (tool.orders, "strike")]
        case ReactionFireTool():
            watchers = [chance.team for chance in tool.chances]
            return [(watchers, "shoot"), (watchers, "charged"), (tool.targets, "shot-at")]
        case CastTool():
            return [([tool.team], "cast")]
        case DenyTool():
            return [([unit for unit in tool.highlighted() if unit in tool.view.units], "cast")]
        case UnitMoveTool() | SprintTool() | FleeTool() | EmbarkTool():
            return [(tool.view.active, "move")]
        case Placing():
            return [([tool.unit], "deploy")]
    return []


def add_reminders(card: Card, tool: Tool, view: Battle) -> None:
    """Adds the names of the abilities to apply now. Pointing at them gives their text."""
    found = {
        name: text
        for units, moment in _occasions(tool)
        for unit in units
        for name, text in reminders(view, unit, moment).items()
    }
    if found:
        lines = [
            _("{rule}: {effect}", rule=name, effect=shorten(text, _LONGEST, placeholder="…"))
            for name, text in found.items()
        ]
        tip = Tip("\n".join([*lines[:_MOST_EXPLAINED], *["…"] * (len(lines) > _MOST_EXPLAINED)]), "A32")
        words = _("For you to apply: {names}", names=shorten(" · ".join(found), 110, placeholder="…"))
        add_plate(card, "card-reminders", words, "warning", PINNED, lambda: tip)
