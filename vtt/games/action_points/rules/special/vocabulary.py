"""T14: the rolls, characteristics, orders and deeds that the action-points game gives to special rules."""

from typing import get_args

from vtt.engine.rolls import Die
from vtt.engine.special.vocabulary import (
    SPAN,
    SWITCH,
    Characteristic,
    RollKind,
    Vocabulary,
    choice,
    table,
    whole,
)
from vtt.games.action_points.rules.forces import STATES, Experience

_D10 = Die(10, roll_under=True)
_EXTRAS = {"extra_hits": whole(1, 10), "extra_attacks": whole(1, 10)}

VOCABULARY = Vocabulary(
    die=_D10,
    rolls={
        "accuracy": RollKind("test", _D10, "attack", tuple(_EXTRAS)),
        "effect": RollKind("test", _D10, "attack"),
        "morale": RollKind("test", _D10, opposed=True, after_fire=True, forgivable=True),
        "experience": RollKind("test", _D10, on_faces=tuple(_EXTRAS), opposed=True),
        "spot": RollKind("test", _D10, opposed=True, forgivable=True),
        "save": RollKind("test", _D10, "defence"),
        "pa": RollKind("amount", Die(6)),
    },
    characteristics={
        "pa": Characteristic(0, 20),
        "speed": Characteristic(0.5, 200, length=True),
        "morale": Characteristic(0, 10),
        "experience": Characteristic(0, 10),
        "range": Characteristic(0.1, 10_000, of_weapon=True, length=True),
        "rate": Characteristic(0, 100, "attack"),
        "accuracy": Characteristic(0, 10, "attack"),
        "penetration": Characteristic(0, 100, "attack"),
        "attacks": Characteristic(0, 10, "attack"),
        "armour": Characteristic(0, 100, "defence"),
        "save": Characteristic(0, 9, "defence"),
        "command_radius": Characteristic(0, 10_000, length=True),
        "infiltration": Characteristic(0, 2000, length=True),
    },
    settings=(
        *(
            "fire_cost",
            "rally_cost",
            "spot_cost",
            "camouflage_cost",
            "cross_cost",
            "climb_cost",
            "opening_cost",
            "embark_cost",
        ),
        *("opportunity_fires_per_turn", "fire_forbids_move", "long_range", "long_range_from"),
        *("morale_per_loss", "fire_morale_steps", "rally_morale_steps", "combat_morale_steps"),
        *("combat_fall_back", "unsteady_in_combat", "commands_per_turn", "spot_per_band"),
    ),
    unlimited_at_zero=("opportunity_fires_per_turn",),
    ignorable={
        **dict.fromkeys(("cover", "long-range", "penalties", "armour", "save", "rank-and-file"), "attack"),
        **dict.fromkeys(("sight", "screening", "difficult-ground"), ""),
    },
    permissions=(
        "strike-first",
        "secure-objectives",
        "act-unsteady",
        "assault-vehicles",
        "hide-anywhere",
        "hide-after-firing",
        "fire-hidden",
    ),
    forbiddable=(
        "move",
        "shoot",
        "react",
        "cross",
        "assault",
        "spot",
        "camouflage",
        "rally",
        "command",
        "embark",
        "disembark",
        "use",
        "secure-objectives",
    ),
    own_occasions=("card", "morale-drop", "rally", "revealed", "combat-won"),
    own_conditions={
        "state": choice(*STATES),
        "experience": choice(*get_args(Experience)),
        "armour": SPAN,
        "pa": SPAN,
        "hidden": SWITCH,
        "activated": SWITCH,
        "test": choice("opportunity", "shaken", "rally", "climb", "hide", "combat"),
    },
    own_deeds={
        "attack": table("rate", rate=whole(1, 100), accuracy=whole(1, 10), penetration=whole(0, 100)),
        "morale": whole(-4, 4),
        "morale_test": SWITCH,
        "pa": whole(-6, 6),
        "camouflage": SWITCH,
        "fall_back": whole(1, 6),
    },
    harms=("attack", "fire", "morale_test"),
    on_faces=_EXTRAS,
    costs={"pa": whole(0, 20)},
    of_an_action={"fires": SWITCH},
)
