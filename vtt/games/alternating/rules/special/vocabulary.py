"""T14: the rolls, characteristics, orders and deeds that the alternating game gives to special rules."""

from typing import get_args

from vtt.engine.amounts import D6
from vtt.engine.rolls import Die
from vtt.engine.special.vocabulary import (
    AMOUNT,
    SPAN,
    SWITCH,
    Characteristic,
    RollKind,
    Value,
    Vocabulary,
    choice,
    table,
    whole,
)
from vtt.games.alternating.rules.forces import NEVER, WeaponType

# An `infiltration` that reaches all of any table.
ANYWHERE = 1000
_HIGH, _LOW = Die(D6), Die(D6, roll_under=True)
_ON_A_HIT = ("extra_hits", "extra_attacks", "wounds_automatically", "mortal_wounds", "instead")
_ON_A_WOUND = ("extra_ap", "set_ap", "extra_damage", "set_damage", "mortal_wounds", "instead")
_DISTANCE = Characteristic(0, 200, length=True)
_SAVE = Characteristic(2, NEVER, "defence", keeps_best=True)

VOCABULARY = Vocabulary(
    die=_HIGH,
    rolls={
        "hit": RollKind("test", _HIGH, "attack", _ON_A_HIT, forgivable=True),
        "wound": RollKind("test", _HIGH, "attack", _ON_A_WOUND, forgivable=True),
        **dict.fromkeys(("save", "ignore"), RollKind("test", _HIGH, "defence")),
        **dict.fromkeys(("shots", "attacks", "damage"), RollKind("amount", _HIGH, "attack")),
        "charge": RollKind("total", _HIGH, opposed=True),
        **dict.fromkeys(("morale", "flee"), RollKind("total", _LOW, forgivable=True)),
        "psychic": RollKind("total", _HIGH, forgivable=True),
        "deny": RollKind("total", _HIGH, opposed=True, forgivable=True),
        **dict.fromkeys(("sprint", "flee-distance", "initiative"), RollKind("amount", _HIGH)),
        "wreck": RollKind("test", _HIGH),
    },
    characteristics={
        "move": Characteristic(0, 200, length=True),
        **dict.fromkeys(("ws", "bs"), Characteristic(2, NEVER, "attack")),
        **dict.fromkeys(("strength", "user_strength"), Characteristic(1, 100, "attack")),
        "toughness": Characteristic(1, 100, "defence"),
        "attacks": Characteristic(0, 100, "attack", dice=True),
        "leadership": Characteristic(0, 100),
        "save": Characteristic(1, NEVER, "defence"),
        "invulnerable": _SAVE,
        "ignore_wounds": _SAVE,
        "range": Characteristic(0.1, 10_000, of_weapon=True, length=True),
        "shots": Characteristic(0, 100, "attack", dice=True),
        "ap": Characteristic(-20, 0, "attack"),
        "damage": Characteristic(1, 100, "attack", dice=True),
        "bonus_attacks": Characteristic(0, 20, "attack"),
        "attack_limit": Characteristic(0, 100, "attack"),
        "hit_rolls": Characteristic(1, 10, "attack", dice=True),
        "volleys": Characteristic(1, 4, "attack"),
        "ammunition": Characteristic(0, 99, of_weapon=True),
        "brittle_save": _SAVE,
        "infiltration": Characteristic(0, 2000, length=True),
        **dict.fromkeys(("clear_of_enemies", "clear_of_zone", "keep_out"), _DISTANCE),
        **dict.fromkeys(("sprint", "least_move", "mob_range", "support_range"), _DISTANCE),
        "pivot": Characteristic(0, 180),
        **dict.fromkeys(("casts", "denials"), Characteristic(0, 20)),
        "denial_dice": Characteristic(1, 6),
        "power_range": Characteristic(0, 1000, length=True),
        **dict.fromkeys(("smite_wounds", "surge_wounds"), Characteristic(0, 100, dice=True)),
        "surge_from": Characteristic(2, 30),
    },
    settings=(
        *(
            "overwatch_hits_on",
            "heavy_on_the_move",
            "sprint_and_shoot",
            "rapid_fire_within",
            "grenades_per_unit",
        ),
        *("cover_save", "charge_range", "charge_dice", "sprint_dice", "pile_in", "consolidation"),
        *("assaults_per_turn", "ripostes_per_turn", "flee_dice", "flee_distance_dice", "morale_dice"),
        *("arrival_clearance", "denial_range", "smite_range", "smite_charge"),
    ),
    ignorable={
        **dict.fromkeys(
            ("cover", "heavy", "sprint", "penalties", "armour", "invulnerable", "ignore-wounds"), "attack"
        ),
        "rapid-fire-range": "attack",
        **dict.fromkeys(("sight", "screening", "difficult-ground", "perils"), ""),
    },
    permissions=(
        *("assault-chains", "sprint-and-charge", "shoot-twice", "move-after-shooting", "act-after-flight"),
        *(
            "shoot-in-melee",
            "shoot-into-melee",
            "strike-first",
            "secure-objectives",
            "deep-strike",
            "outflank",
            "fly",
        ),
        *("all-modes", "operate-alone", "detach", "command-reroll", "support-any-friend"),
    ),
    forbiddable=(
        *("move", "sprint", "shoot", "react", "alert", "charge", "strike", "flee", "cast", "deny"),
        *("embark", "disembark", "arrive", "coordinate", "use", "strike-first", "secure-objectives"),
        "other-weapons",
    ),
    own_occasions=("arrive", "cast", "strike"),
    own_conditions={
        "attack": choice("shooting", "melee", "reaction", "mortal"),
        "stance": choice("action", "alert", "overwatch"),
        "weapon_type": choice(*get_args(WeaponType)),
        **dict.fromkeys(("sprinted", "engaged", "alert", "activated", "arrived", "wounded"), SWITCH),
        **dict.fromkeys(("slow", "fled", "nearest", "loaded"), SWITCH),
        **dict.fromkeys(("save", "invulnerable", "toughness", "wounds", "leadership"), SPAN),
        **dict.fromkeys(("weapon_ap", "weapon_damage", "travelled"), SPAN),
        "power": Value("name", names="power"),
    },
    own_deeds={
        "mortal_wounds": AMOUNT,
        "attack": table(
            "shots",
            "strength",
            shots=AMOUNT,
            strength=whole(1, 100),
            skill=whole(2, 6),
            ap=whole(-20, 0),
            damage=AMOUNT,
        ),
        "heal": AMOUNT,
        "alert": SWITCH,
    },
    harms=("mortal_wounds", "attack", "fire"),
    on_faces={
        "extra_hits": whole(1, 10),
        "extra_attacks": whole(1, 10),
        "wounds_automatically": SWITCH,
        "extra_ap": whole(-20, 0),
        "set_ap": whole(-20, 0),
        "extra_damage": whole(1, 20),
        "set_damage": AMOUNT,
        "mortal_wounds": AMOUNT,
        "instead": SWITCH,
    },
    of_a_guard={"takes": choice("wound", "attack", "unsaved")},
    costs={"gives_up": choice("move", "shoot", "charge", "activation")},
)
