"""T14: the action-points game's words for its special rules."""

from collections.abc import Mapping
from typing import Any, ClassVar

from vtt.engine.setup import Setup
from vtt.games.action_points.wording.terms import TERMS
from vtt.wording.language import N_, _, ngettext
from vtt.wording.special_rules.phrases import all_of, number, plural
from vtt.wording.special_rules.words import Clauses, SpecialWords


class ActionPointsWords(SpecialWords):
    """The words for teams, PA, morale and tests on a D10."""

    team = N_("team")
    labels: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "": {
            "attack": N_("Suffer an attack"),
            "morale": N_("Change morale"),
            "morale_test": N_("Take a morale test"),
            "pa": N_("Gain or lose PA"),
            "camouflage": N_("Hide, or be revealed"),
            "fall_back": N_("Fall back"),
        },
        "if": {
            "charged": N_("Has just assaulted"),
            "was_charged": N_("Has just been assaulted"),
            "state": N_("State of morale"),
            "experience": N_("Experience"),
            "armour": N_("Armour"),
            "pa": N_("PA left"),
            "hidden": N_("Is camouflaged"),
            "test": N_("What the test is for"),
        },
        "action": {"pa": N_("Cost in PA"), "fires": N_("Counts as firing")},
        "attack": {"rate": N_("Shots"), "accuracy": N_("Accuracy"), "penetration": N_("Penetration")},
    }
    choices: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "state": TERMS,
        "experience": TERMS,
        "test": {
            "opportunity": N_("Opportunity fire"),
            "shaken": N_("Holding under fire"),
            "rally": N_("Rallying"),
            "climb": N_("Climbing"),
            "hide": N_("Hiding"),
            "combat": N_("Close combat"),
        },
    }
    rolls: ClassVar[Mapping[str, str]] = {
        "accuracy": N_("accuracy tests"),
        "effect": N_("rolls for effect"),
        "morale": N_("morale tests"),
        "experience": N_("experience tests"),
        "spot": N_("spotting tests"),
        "save": N_("saving throws"),
        "pa": N_("rolls for PA"),
    }
    characteristics: ClassVar[Mapping[str, str]] = {
        "pa": N_("PA"),
        "speed": N_("Move per PA"),
        "morale": N_("Morale"),
        "experience": N_("Experience"),
        "range": N_("Range"),
        "rate": N_("Rate of fire"),
        "accuracy": N_("Accuracy"),
        "penetration": N_("Penetration"),
        "attacks": N_("Dice per figure in close combat"),
        "armour": N_("Armour"),
        "save": N_("Save against losses"),
        "command_radius": N_("Command radius"),
        "infiltration": N_("Infiltration distance"),
    }
    when_set: ClassVar[Mapping[str, str]] = {
        "pa": N_("gets {value} PA when activated"),
        "save": N_("avoids each loss on a roll of {value} or less"),
        "infiltration": N_("may deploy up to {value} beyond its zone"),
    }
    settings: ClassVar[Mapping[str, str]] = {
        "fire_cost": N_("PA cost of firing"),
        "rally_cost": N_("PA cost of rallying"),
        "spot_cost": N_("PA cost of spotting"),
        "camouflage_cost": N_("PA cost of hiding"),
        "cross_cost": N_("PA cost of crossing a low obstacle"),
        "climb_cost": N_("PA cost of climbing"),
        "opening_cost": N_("PA cost of using an opening"),
        "embark_cost": N_("PA cost of getting in or out"),
        "opportunity_fires_per_turn": N_("opportunity fires per turn"),
        "fire_forbids_move": N_("having to choose between firing and moving"),
        "long_range": N_("penalty at long range"),
        "long_range_from": N_("start of long range"),
        "morale_per_loss": N_("morale penalty for each loss"),
        "fire_morale_steps": N_("steps of morale lost under fire"),
        "rally_morale_steps": N_("steps of morale regained by a rally"),
        "combat_morale_steps": N_("steps of morale lost when beaten"),
        "combat_fall_back": N_("moves of retreat when beaten"),
        "unsteady_in_combat": N_("penalty for fighting when not steady"),
        "commands_per_turn": N_("commands per turn"),
        "spot_per_band": N_("spotting penalty for each band of distance"),
    }
    switches: ClassVar[Mapping[str, Clauses]] = {
        "fire_forbids_move": (
            N_("cannot both fire and move in one activation"),
            N_("may both fire and move in one activation"),
        )
    }
    ignorable: ClassVar[Mapping[str, str]] = {
        **SpecialWords.ignorable,
        "long-range": N_("the penalty for long range"),
        "armour": N_("the target’s armour"),
        "save": N_("the target’s save"),
        "rank-and-file": N_("the rank and file, and picks off leaders and specialists"),
        "screening": N_("the screening of leaders"),
    }
    permissions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.permissions,
        "act-unsteady": N_("may act when not steady"),
        "assault-vehicles": N_("may assault a vehicle, or as a vehicle"),
        "hide-anywhere": N_("may hide without cover"),
        "hide-after-firing": N_("may hide after firing"),
        "fire-hidden": N_("stays camouflaged when it fires"),
    }
    prohibitions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.prohibitions,
        "react": N_("cannot take opportunity fire"),
        "cross": N_("cannot cross obstacles"),
        "assault": N_("cannot assault"),
        "spot": N_("cannot spot"),
        "camouflage": N_("cannot hide"),
        "rally": N_("cannot rally"),
        "command": N_("cannot command"),
        "embark": N_("cannot embark"),
        "disembark": N_("cannot disembark"),
    }
    occasions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.occasions,
        "charge": N_("when it assaults"),
        "charged": N_("when it is assaulted"),
        "card": N_("when this rule’s event card is drawn"),
        "morale-drop": N_("when its morale drops"),
        "rally": N_("when it rallies"),
        "revealed": N_("when it is revealed"),
        "combat-won": N_("when it wins a close combat"),
    }
    conditions: ClassVar[Mapping[str, Clauses]] = {
        **SpecialWords.conditions,
        "charged": (N_("{who} has just assaulted"), N_("{who} has not just assaulted")),
        "was_charged": (N_("{who} has just been assaulted"), N_("{who} has not just been assaulted")),
        "hidden": (N_("{who} is camouflaged"), N_("{who} is not camouflaged")),
        "state": (N_("{who} is {choice}"), N_("{who} is not {choice}")),
        "experience": (N_("{who} is rated {choice}"), N_("{who} is not rated {choice}")),
        "test": (N_("the test is for “{choice}”"), N_("the test is not for “{choice}”")),
    }

    def deed(self, setup: Setup, key: str, value: Any) -> str:
        match key:
            case "attack":
                return _attack(value)
            case "morale" if value > 0:
                return ngettext("regains {count} step of morale", "regains {count} steps of morale", value)
            case "morale" if value < 0:
                return ngettext("loses {count} step of morale", "loses {count} steps of morale", -value)
            case "morale_test" if value:
                return _("takes a morale test")
            case "pa" if value:
                return _("gains {pa} PA", pa=value) if value > 0 else _("loses {pa} PA", pa=-value)
            case "camouflage":
                return _("goes under camouflage") if value else _("loses its camouflage")
            case "fall_back":
                return ngettext("falls back {count} move", "falls back {count} moves", value)
        return ""

    def cost(self, action: Mapping[str, Any]) -> str:
        price = _("costs {pa} PA", pa=action["pa"]) if action.get("pa") else ""
        return all_of([price, _("counts as firing") if action.get("fires") else ""])


def _attack(attack: Mapping[str, Any]) -> str:
    rate = attack.get("rate")
    blanks = {"number": number(rate), "penetration": attack.get("penetration", 0)}
    if "accuracy" not in attack:
        return ngettext(
            "suffers {number} automatic hit (penetration {penetration})",
            "suffers {number} automatic hits (penetration {penetration})",
            plural(rate),
            **blanks,
        )
    return ngettext(
        "suffers {number} shot (accuracy {accuracy}, penetration {penetration})",
        "suffers {number} shots (accuracy {accuracy}, penetration {penetration})",
        plural(rate),
        accuracy=attack["accuracy"],
        **blanks,
    )
