"""T14: the alternating game's words for its special rules."""

from collections.abc import Mapping
from typing import Any, ClassVar

from vtt.engine.setup import Setup
from vtt.games.alternating.rules.special.vocabulary import ANYWHERE
from vtt.games.alternating.wording.terms import TERMS, signed
from vtt.wording.language import N_, _, ngettext
from vtt.wording.special_rules.phrases import number, plural
from vtt.wording.special_rules.words import Clauses, SpecialWords

_GIVEN_UP = {
    "move": N_("takes the place of its move"),
    "shoot": N_("takes the place of its shooting"),
    "charge": N_("takes the place of its charge"),
    "activation": N_("takes its whole activation"),
}


class AlternatingWords(SpecialWords):
    """The words for datasheets, the rolls of an attack, and the steps of an activation."""

    labels: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "": {
            "mortal_wounds": N_("Mortal wounds"),
            "attack": N_("Suffer an attack"),
            "heal": N_("Regain wounds"),
            "alert": N_("Go on or off alert"),
            "wounds_automatically": N_("Wounds automatically"),
            "extra_ap": N_("Extra AP"),
            "extra_damage": N_("Extra damage"),
            "set_ap": N_("Another AP"),
            "set_damage": N_("Another Damage"),
            "instead": N_("The attack ends there"),
            "takes": N_("What it takes"),
        },
        "if": {
            "stance": N_("Kind of fire"),
            "weapon_type": N_("Type of weapon"),
            "sprinted": N_("Has sprinted"),
            "engaged": N_("Is engaged"),
            "alert": N_("Is on alert"),
            "arrived": N_("Has just arrived from reserve"),
            "wounded": N_("Has a wounded figure"),
            "slow": N_("Has moved less than half its Move"),
            "fled": N_("Has just fled"),
            "loaded": N_("Has passengers"),
            "travelled": N_("Distance moved"),
            "nearest": N_("The other party is the nearest enemy"),
            "weapon_ap": N_("Weapon’s AP, without its minus"),
            "weapon_damage": N_("Weapon’s greatest Damage"),
            "power": N_("Power"),
            "save": N_("Armour save"),
            "invulnerable": N_("Invulnerable save"),
            "toughness": N_("Toughness"),
            "wounds": N_("Wounds"),
            "leadership": N_("Leadership"),
        },
        "action": {"gives_up": N_("What it gives up")},
        "attack": {
            "shots": N_("Shots"),
            "strength": N_("Strength"),
            "skill": N_("Hits on"),
            "ap": N_("Armour penetration"),
            "damage": N_("Damage"),
        },
    }
    choices: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "attack": {"mortal": N_("Mortal wounds")},
        "stance": {
            "action": N_("Own-turn fire"),
            "alert": N_("Fire on alert"),
            "overwatch": N_("Overwatch"),
        },
        "weapon_type": TERMS,
        "takes": {
            "wound": N_("Each wound lost, as a mortal wound"),
            "attack": N_("A whole attack before any save, as one mortal wound"),
            "unsaved": N_("A whole unsaved attack, by losing a figure"),
        },
        "gives_up": {
            "move": N_("Its move"),
            "shoot": N_("Its shooting"),
            "charge": N_("Its charge"),
            "activation": N_("Its whole activation"),
        },
    }
    rolls: ClassVar[Mapping[str, str]] = {
        "hit": N_("hit rolls"),
        "wound": N_("wound rolls"),
        "save": N_("saving throws"),
        "ignore": N_("rolls to ignore wounds"),
        "shots": N_("rolls for the number of shots"),
        "attacks": N_("rolls for the number of attacks"),
        "damage": N_("damage rolls"),
        "charge": N_("charge rolls"),
        "morale": N_("morale tests"),
        "flee": N_("tests to flee"),
        "psychic": N_("psychic tests"),
        "deny": N_("denial rolls"),
        "sprint": N_("sprint rolls"),
        "flee-distance": N_("rolls for the distance fled"),
        "initiative": N_("initiative rolls"),
        "wreck": N_("rolls to leave a wreck"),
    }
    characteristics: ClassVar[Mapping[str, str]] = {
        "move": N_("Movement"),
        "ws": N_("Weapon Skill"),
        "bs": N_("Ballistic Skill"),
        "strength": N_("Attack Strength"),
        "user_strength": N_("Strength"),
        "toughness": N_("Toughness"),
        "wounds": N_("Wounds"),
        "attacks": N_("Attacks"),
        "leadership": N_("Leadership"),
        "save": N_("Armour save"),
        "invulnerable": N_("Invulnerable save"),
        "ignore_wounds": N_("Roll to ignore wounds"),
        "range": N_("Range"),
        "shots": N_("Number of shots"),
        "ap": N_("Armour penetration"),
        "damage": N_("Damage"),
        "bonus_attacks": N_("Bonus attacks with the weapon"),
        "attack_limit": N_("Limit on attacks with the weapon"),
        "hit_rolls": N_("Hit rolls for each attack"),
        "volleys": N_("Times that a weapon fires"),
        "ammunition": N_("Ammunition"),
        "brittle_save": N_("Invulnerable save until it fails"),
        "infiltration": N_("Infiltration distance"),
        "clear_of_enemies": N_("Distance from enemies when infiltrating"),
        "clear_of_zone": N_("Distance from the enemy’s zone when infiltrating"),
        "keep_out": N_("Distance kept by enemy reserves"),
        "sprint": N_("Fixed sprint"),
        "least_move": N_("Minimum move"),
        "pivot": N_("Turn before a straight move"),
        "mob_range": N_("Range of Leadership from numbers"),
        "support_range": N_("Range of supporting overwatch"),
        "casts": N_("Powers cast"),
        "denials": N_("Denials"),
        "denial_dice": N_("Dice to deny"),
        "power_range": N_("Range of powers"),
        "smite_wounds": N_("Mortal wounds from Smite"),
        "surge_wounds": N_("Mortal wounds from a surging Smite"),
        "surge_from": N_("Roll on which Smite surges"),
    }
    scores = ("ws", "bs", "save", "invulnerable", "ignore_wounds", "brittle_save")
    when_set: ClassVar[Mapping[str, str]] = {
        "save": N_("has a {value} armour save"),
        "invulnerable": N_("has a {value} invulnerable save"),
        "ignore_wounds": N_("ignores each wound on a roll of {value}"),
        "attack_limit": N_("makes at most {value} of its attacks with the weapon"),
        "hit_rolls": N_("makes {value} hit rolls for each attack"),
        "volleys": N_("fires the weapon {value} times over"),
        "ammunition": N_("has ammunition for {value} shot or volley of each such weapon"),
        "brittle_save": N_("has a {value} invulnerable save, with no re-roll, until it first fails"),
        "clear_of_enemies": N_("infiltrates more than {value} from enemies"),
        "clear_of_zone": N_("infiltrates more than {value} from the enemy’s zone"),
        "keep_out": N_("keeps enemy reserves from arriving within {value}"),
        "sprint": N_("sprints {value} with no roll"),
        "least_move": N_("must move at least {value} each turn"),
        "pivot": N_("turns up to {value}° before it moves, and then goes straight"),
        "mob_range": N_(
            "may use as Leadership its number of figures, or that of a like friend within {value}"
        ),
        "support_range": N_("may fire overwatch, once a turn, for a like friend within {value}"),
        "infiltration": N_("may deploy up to {value} beyond its zone"),
    }
    settings: ClassVar[Mapping[str, str]] = {
        "overwatch_hits_on": N_("score to hit in overwatch"),
        "heavy_on_the_move": N_("hit modifier for heavy weapons after a move"),
        "sprint_and_shoot": N_("hit modifier after a sprint"),
        "rapid_fire_within": N_("share of range for rapid fire"),
        "grenades_per_unit": N_("number of grenades thrown"),
        "cover_save": N_("bonus to saves from cover"),
        "charge_range": N_("charge range"),
        "charge_dice": N_("number of dice to charge"),
        "sprint_dice": N_("number of dice to sprint"),
        "pile_in": N_("pile-in distance"),
        "consolidation": N_("consolidation distance"),
        "assaults_per_turn": N_("assaults per turn"),
        "ripostes_per_turn": N_("ripostes per turn"),
        "flee_dice": N_("number of dice in a test to flee"),
        "flee_distance_dice": N_("number of dice for the distance fled"),
        "morale_dice": N_("number of dice in a morale test"),
        "arrival_clearance": N_("distance from enemies on arrival"),
        "denial_range": N_("range of denial"),
        "smite_range": N_("range for Smite"),
        "smite_charge": N_("warp charge for Smite"),
    }
    ignorable: ClassVar[Mapping[str, str]] = {
        **SpecialWords.ignorable,
        "heavy": N_("the penalty for moving with heavy weapons"),
        "sprint": N_("the penalty for shooting after a sprint"),
        "armour": N_("armour saves"),
        "invulnerable": N_("invulnerable saves"),
        "ignore-wounds": N_("the target’s rolls to ignore wounds"),
        "screening": N_("the screening of characters"),
        "rapid-fire-range": N_("the limit of range for rapid fire"),
        "perils": N_("perils of the warp"),
    }
    permissions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.permissions,
        "assault-chains": N_("may chain its actions as with assault weapons"),
        "sprint-and-charge": N_("may charge after a sprint"),
        "shoot-twice": N_("may shoot twice"),
        "move-after-shooting": N_("may move again after shooting"),
        "act-after-flight": N_("may act after fleeing"),
        "shoot-in-melee": N_("may shoot while engaged"),
        "shoot-into-melee": N_("may shoot at engaged enemies"),
        "deep-strike": N_("may arrive by deep strike"),
        "outflank": N_("may outflank"),
        "fly": N_("can fly"),
        "all-modes": N_("may fire several modes of the weapon at once, at −1 to hit"),
        "support-any-friend": N_("may fire supporting overwatch for a friend of any kind"),
        "operate-alone": N_("is divided into units of one figure"),
        "detach": N_("starts the game as a separate unit"),
        "command-reroll": N_("may re-roll one die for 1 CP, once an activation for its side"),
    }
    prohibitions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.prohibitions,
        "sprint": N_("cannot sprint"),
        "react": N_("cannot fire on alert or in overwatch"),
        "alert": N_("cannot go on alert"),
        "charge": N_("cannot charge"),
        "strike": N_("cannot strike"),
        "flee": N_("cannot flee"),
        "cast": N_("cannot cast powers"),
        "deny": N_("cannot deny powers"),
        "embark": N_("cannot embark"),
        "disembark": N_("cannot disembark"),
        "arrive": N_("cannot arrive from reserve"),
        "coordinate": N_("cannot give a coordination order"),
        "strike-first": N_("strikes last"),
        "other-weapons": N_("cannot fire other weapons along with this one"),
    }
    occasions: ClassVar[Mapping[str, str]] = {
        **SpecialWords.occasions,
        "arrive": N_("when it arrives from reserve"),
        "cast": N_("when it casts a power that takes effect"),
        "strike": N_("when it has struck in melee"),
    }
    conditions: ClassVar[Mapping[str, Clauses]] = {
        **SpecialWords.conditions,
        "attack=mortal": (N_("this is a mortal wound"), N_("this is not a mortal wound")),
        "stance=action": (N_("this is own-turn fire"), N_("this is not own-turn fire")),
        "stance=alert": (N_("this is fire on alert"), N_("this is not fire on alert")),
        "stance=overwatch": (N_("this is overwatch"), N_("this is not overwatch")),
        "weapon_type": (N_("the weapon’s type is {choice}"), N_("the weapon’s type is not {choice}")),
        "sprinted": (N_("{who} has sprinted this turn"), N_("{who} has not sprinted this turn")),
        "engaged": (N_("{who} is engaged"), N_("{who} is not engaged")),
        "alert": (N_("{who} is on alert"), N_("{who} is not on alert")),
        "arrived": (
            N_("{who} has arrived from reserve this turn"),
            N_("{who} has not arrived from reserve this turn"),
        ),
        "slow": (N_("{who} has moved less than half its Move"), N_("{who} has moved half its Move or more")),
        "loaded": (N_("{who} has passengers"), N_("{who} has no passengers")),
        "fled": (N_("{who} has just fled"), N_("{who} has not just fled")),
        "nearest": (
            N_("{other} is the nearest enemy in sight"),
            N_("{other} is not the nearest enemy in sight"),
        ),
        "power": (N_("the power is “{choice}”"), N_("the power is not “{choice}”")),
        "wounded": (N_("{who} has a wounded figure"), N_("{who} has no wounded figure")),
    }

    amounts: ClassVar[Mapping[str, str]] = {
        "weapon_ap": N_("the weapon’s AP, without its minus, is {amount}"),
        "weapon_damage": N_("the weapon’s greatest Damage is {amount}"),
        "travelled": N_("{who} has moved {amount} inches this turn, rounded up"),
    }

    def whole_change(self, effect: Mapping[str, Any]) -> str:
        changes = [(key, effect[key]) for key in ("set", "add", "multiply", "least", "most") if key in effect]
        match effect.get("characteristic"), changes:
            case "infiltration", [("set", int(reach))] if reach >= ANYWHERE:
                return _("may deploy anywhere outside the enemy’s zone")
            case "attack_limit", [("set", 0)]:
                return _("cannot spend its own Attacks on the weapon")
            case "bonus_attacks", [("add", int(count))] if count > 0:
                return ngettext(
                    "makes {count} extra attack with the weapon",
                    "makes {count} extra attacks with the weapon",
                    count,
                )
            case "ap", [("add", int(by))] if by < 0:
                return _("improves its AP by {value}", value=-by)
        return ""

    def deed(self, setup: Setup, key: str, value: Any) -> str:
        match key:
            case "mortal_wounds":
                return ngettext(
                    "suffers {number} mortal wound",
                    "suffers {number} mortal wounds",
                    plural(value),
                    number=number(value),
                )
            case "attack":
                return _attack(value)
            case "heal":
                return ngettext(
                    "regains {number} lost wound",
                    "regains {number} lost wounds",
                    plural(value),
                    number=number(value),
                )
            case "alert":
                return _("goes on alert") if value else _("is no longer on alert")
            case "wounds_automatically" if value:
                return _("wounds automatically")
            case "extra_ap" if value:
                return _("gets a further {amount} AP on that attack", amount=signed(value))
            case "extra_damage":
                return _("gets {amount} Damage on that attack", amount=signed(value))
            case "set_ap":
                return _("makes that attack with AP {amount}", amount=number(value))
            case "set_damage":
                return _("makes that attack with Damage {amount}", amount=number(value))
            case "instead" if value:
                return _("takes that attack no further")
        return ""

    def cost(self, action: Mapping[str, Any]) -> str:
        return _(_GIVEN_UP[action["gives_up"]]) if action.get("gives_up") in _GIVEN_UP else ""


def _attack(attack: Mapping[str, Any]) -> str:
    shots = attack.get("shots")
    values = {
        "strength": attack.get("strength"),
        "ap": attack.get("ap", 0),
        "damage": attack.get("damage", 1),
    }
    profile = _("S {strength} · AP {ap} · D {damage}", **{key: number(v) for key, v in values.items()})
    blanks = {"number": number(shots), "profile": profile}
    if "skill" not in attack:
        return ngettext(
            "suffers {number} automatic hit ({profile})",
            "suffers {number} automatic hits ({profile})",
            plural(shots),
            **blanks,
        )
    return ngettext(
        "suffers {number} attack that hits on {skill}+ ({profile})",
        "suffers {number} attacks that hit on {skill}+ ({profile})",
        plural(shots),
        skill=attack["skill"],
        **blanks,
    )
