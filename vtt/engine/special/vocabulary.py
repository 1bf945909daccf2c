"""T14: what a special rule may say.

The file forms, their schemas and the editor's menus all come from here.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from vtt.engine.rolls import Die
from vtt.engine.special.records import FACE_KEYS, FIRE_HIDDEN, Effect, Period, Until, subject_of

MOST_RULES, MOST_EFFECTS, MOST_TOKENS, MOST_PLACED = 400, 20, 50, 60
# Of conditions inside conditions; and of rules that set each other off.
DEEPEST_CONDITION, DEEPEST_CHAIN = 3, 3
MOST_USES_IN_AN_ACTIVATION = 10

# In an attack: whether something is the attacker's to roll or to have, or the defender's.
Role = Literal["", "attack", "defence"]


@dataclass(frozen=True)
class Value:
    """The values that one key of a rule may take.

    An `amount` is a whole number or dice. A `span` is a whole number, or a table of `least` and `most`.
    A `name` is one of the player's own, for the kind of thing that it `names`. `who` is true, or a keyword.
    `conditions` is a list of conditions. The `required` keys of a `table` are among its `fields`.
    """

    kind: Literal[
        "switch", "whole", "number", "length", "amount", "span", "choice", "name", "who",
        "table", "condition", "conditions",
    ]  # fmt: skip
    least: float = 0
    most: float = 100
    choices: tuple[str, ...] = ()
    names: Literal["", "token", "keyword", "counter", "weapon", "kind", "side", "power"] = ""
    fields: Mapping[str, "Value"] = field(default_factory=dict)
    required: tuple[str, ...] = ()


def choice(*choices: str) -> Value:
    return Value("choice", choices=choices)


def whole(least: int, most: int) -> Value:
    return Value("whole", least, most)


def table(*required: str, **fields: Value) -> Value:
    return Value("table", fields=fields, required=required)


SWITCH, AMOUNT, SPAN, LENGTH = Value("switch"), Value("amount"), Value("span"), Value("length", 0, 1000)
CONDITION = Value("condition")
TOKEN, COUNTER = Value("name", names="token"), Value("name", names="counter")
_WHO = Value("who", names="keyword")
_GROUP = {"friends": _WHO, "enemies": _WHO, "within": LENGTH, "wholly": SWITCH, "sight": SWITCH}
_PERIOD = choice(*get_args(Period))

# The conditions that need another party, or an attack.
OF_AN_ATTACK = ("attack", "weapon", "weapon_type", "half_range", "stance", "weapon_ap", "weapon_damage")
OF_ANOTHER_PARTY = ("target", "within", "beyond", "higher", "facing", "attacked_by_another", "nearest")
_OF_A_WEAPON = (
    ("forbid", "shoot"),
    ("forbid", "react"),
    ("forbid", "other-weapons"),
    ("ignore", "sight"),
    ("ignore", "screening"),
    ("allow", "assault-chains"),
    ("allow", "all-modes"),
    ("allow", FIRE_HIDDEN),
)
# Tests that may be taken in a reaction or a melee, with no weapon.
_IN_A_TEST = tuple((key, name) for key in ("roll", "characteristic") for name in ("morale", "experience"))
CONDITIONS: Mapping[str, Value] = {
    "attack": choice("shooting", "melee", "reaction"),
    "weapon": Value("name", names="weapon"),
    "half_range": SWITCH,
    "target": CONDITION,
    "within": LENGTH,
    "beyond": LENGTH,
    "higher": SWITCH,
    "facing": choice("front", "side", "rear"),
    "attacked_by_another": SWITCH,
    "keyword": Value("name", names="keyword"),
    "side": Value("name", names="side"),
    "figures": SPAN,
    "lost": SPAN,
    "half_strength": SWITCH,
    **dict.fromkeys(("moved", "fired", "charged", "was_charged", "was_attacked", "cover"), SWITCH),
    "terrain": Value("name", names="kind"),
    "at_objective": SWITCH,
    "in_enemy_zone": SWITCH,
    "near": table("within", **_GROUP),
    "turn": SPAN,
    "token": TOKEN,
    "tokens": table("name", name=TOKEN, least=whole(0, MOST_TOKENS), most=whole(0, MOST_TOKENS)),
    "counter": table("name", name=COUNTER, least=whole(0, 999), most=whole(0, 999)),
    "die": SPAN,
    "bearer": CONDITION,
    "any": Value("conditions"),
    "all": Value("conditions"),
    "not": CONDITION,
}
OCCASIONS = (
    *("use", "game-start", "turn-start", "turn-end", "activation-start", "activation-end"),
    *("move", "enter", "shoot", "attacked", "charge", "charged", "loss", "destroyed", "kill"),
)
# Those at which there is an enemy, who is the `target`.
OPPOSED = (
    *("shoot", "attacked", "charge", "charged", "loss", "destroyed", "kill"),
    *("morale-drop", "combat-won", "cast", "strike"),
)
# The deeds that are done for a side or to the table, whichever team they come from.
FOR_THE_SIDE = ("counter", "points", "place", "clear")
_DEEDS: Mapping[str, Value] = {
    "give": TOKEN,
    "remove": TOKEN,
    "counter": table("name", "add", name=COUNTER, add=whole(-99, 99)),
    "points": whole(-99, 99),
    "place": table(
        "kind",
        "radius",
        kind=Value("name", names="kind"),
        radius=Value("length", 0.1, 100),
        drift=Value("length", 0, 100),
    ),
    "clear": Value("name", names="kind"),
    "slay": AMOUNT,
    "revive": AMOUNT,
    "ready": SWITCH,
    "fire": SWITCH,
}
_LIMITS = {"least": Value("number", 0, 1000), "most": Value("number", 0, 1000)}
_MULTIPLY = Value("number", 0, 10)


class RollKind(NamedTuple):
    """A purpose as special rules see it: a `test` on each die, a `total` against a score, or an `amount`.

    `on_faces` are the keys that only some of its dice can have. One that is `opposed` has another party.
    One that is taken `after_fire` knows the attack that caused it. A failure may count as passed if
    it is `forgivable`.
    """

    shape: Literal["test", "total", "amount"]
    die: Die
    role: Role = ""
    on_faces: tuple[str, ...] = ()
    opposed: bool = False
    after_fire: bool = False
    forgivable: bool = False


class Characteristic(NamedTuple):
    """A number of a figure, a team or a weapon, and the limits that no rule takes it past.

    One `of_weapon` is asked with no target. One that may be `dice` can be set to dice. One that `keeps_best`
    is a score to reach, which a rule never sets higher than it was.
    """

    least: float
    most: float
    role: Role = ""
    of_weapon: bool = False
    length: bool = False
    dice: bool = False
    keeps_best: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    """One game's part of the language. What is named here is added to what all games have.

    `die` is rolled for a condition. The `settings` are those that a rule may change for its bearer. Of the
    `permissions`, those that all have by default are `forbiddable`. The `harms` are the deeds that hurt.
    """

    die: Die
    rolls: Mapping[str, RollKind]
    characteristics: Mapping[str, Characteristic]
    settings: tuple[str, ...]
    # The settings in which 0 stands for no limit, and so is not reached by adding.
    unlimited_at_zero: tuple[str, ...] = ()
    ignorable: Mapping[str, Role]
    permissions: tuple[str, ...]
    forbiddable: tuple[str, ...]
    own_occasions: tuple[str, ...] = ()
    own_conditions: Mapping[str, Value]
    own_deeds: Mapping[str, Value]
    harms: tuple[str, ...]
    on_faces: Mapping[str, Value]
    costs: Mapping[str, Value]
    # What an action may say besides its costs.
    of_an_action: Mapping[str, Value] = field(default_factory=dict)
    # What an `intercept` may say besides its score.
    of_a_guard: Mapping[str, Value] = field(default_factory=dict)

    @cached_property
    def conditions(self) -> Mapping[str, Value]:
        return {**CONDITIONS, **self.own_conditions}

    @cached_property
    def deeds(self) -> Mapping[str, Value]:
        return {**_DEEDS, **self.own_deeds}

    @cached_property
    def action_keys(self) -> Mapping[str, Value]:
        """What a rule's `action` may hold."""
        return {
            **self.costs,
            **self.of_an_action,
            "counter": COUNTER,
            "spend": whole(1, 99),
            "uses": whole(1, 99),
            "per": _PERIOD,
            "shared": SWITCH,
            "target": choice("friend", "enemy", "unit", "spot"),
            "range": LENGTH,
            "least_range": LENGTH,
            "sight": SWITCH,
            "spotter": CONDITION,
            "scatter": table("score", score=whole(1, self.die.sides), unseen=whole(0, self.die.sides)),
            "if": CONDITION,
            "unless": CONDITION,
        }

    @cached_property
    def effect_keys(self) -> Mapping[str, Value]:
        """All that an effect may hold. `keys_for` says which of them fit together."""
        return {
            "on": choice(*OCCASIONS, *self.own_occasions),
            "roll": choice(*self.rolls),
            "characteristic": choice(*self.characteristics),
            "setting": choice(*self.settings),
            "ignore": choice(*self.ignorable),
            "allow": choice(*self.permissions),
            "forbid": choice(*self.forbiddable),
            "intercept": whole(1, self.die.sides),
            **self.of_a_guard,
            "against": SWITCH,
            "natural": SPAN,
            "modified": SPAN,
            "result": choice("passed", "failed"),
            "dice": whole(1, 100),
            "passes": SWITCH,
            "modifier": whole(-20, 20),
            "reroll": choice("ones", "failed", "passed", "one", "any"),
            "best_of_two": SWITCH,
            "automatic": SWITCH,
            "score": whole(0, 20),
            "add": Value("number", -1000, 1000),
            "set": Value("amount", -20, 1000),
            "multiply": _MULTIPLY,
            **_LIMITS,
            **self.on_faces,
            **self.deeds,
            "count": whole(1, MOST_TOKENS),
            "if": CONDITION,
            "unless": CONDITION,
            "while": CONDITION,
            "to": choice("bearer", "unit", "target"),
            "for": table(**_GROUP, around=choice("bearer", "target", "spot"), others=SWITCH),
            "template": SWITCH,
            "each": SWITCH,
            "for_each": choice("lost", "figure", "member"),
            "until": choice(*get_args(Until)),
            "uses": whole(1, 99),
            "per": _PERIOD,
        }

    def role_of(self, subject: tuple[str, str]) -> Role:
        """Whose a subject is in an attack, if it belongs to one."""
        key, name = subject
        if key == "roll":
            return self.rolls[name].role
        if key == "characteristic":
            return self.characteristics[name].role
        return self.ignorable[name] if key == "ignore" else "defence" if key == "intercept" else ""

    def is_opposed(self, subject: tuple[str, str]) -> bool:
        """Whether there can be another party when the subject is asked about."""
        key, name = subject
        aimed = key == "forbid" and name in (
            "shoot",
            "react",
            "charge",
            "assault",
            "strike",
            "cast",
            "command",
            "embark",
        )
        of_a_shot = subject in (("ignore", "screening"), ("allow", FIRE_HIDDEN))
        return (
            bool(self.role_of(subject)) or aimed or of_a_shot or (key == "roll" and self.rolls[name].opposed)
        )

    def follows_fire(self, subject: tuple[str, str] | None) -> bool:
        """Whether the subject is a test that may be taken after an attack, and then knows that attack."""
        return subject is not None and subject[0] == "roll" and self.rolls[subject[1]].after_fire

    def conditions_for(self, effect: Effect) -> dict[str, Value]:
        """The conditions that can hold where an effect is judged. Some need an attack, or another party."""
        subject, occasion = subject_of(effect), effect.get("on")
        if occasion or subject is None:
            armed, opposed = occasion in ("shoot", "attacked", "strike"), occasion in (*OPPOSED, "use")
        else:
            own = self.characteristics.get(subject[1]) if subject[0] == "characteristic" else None
            armed = bool(self.role_of(subject) or (own and own.of_weapon) or subject in _OF_A_WEAPON)
            armed |= self.follows_fire(subject)
            opposed = self.is_opposed(subject)
        unfit = {
            *(() if armed else OF_AN_ATTACK),
            *(() if opposed else OF_ANOTHER_PARTY),
            *(() if occasion else ["die"]),
            *(() if occasion == "cast" else ["power"]),
        }
        if subject in _IN_A_TEST and not occasion:
            unfit.discard("attack")
        return {key: value for key, value in self.conditions.items() if key not in unfit}

    def keys_for(self, effect: Effect) -> dict[str, Value]:
        """The keys that fit an effect, given its `on`, its subject, and whether it picks out some faces."""
        subject, keys = subject_of(effect), ["if", "unless", "to", "for"]
        if "on" in effect:
            keys += [
                "on",
                "template",
                "each",
                "for_each",
                "until",
                "uses",
                "per",
                "count",
                *self.deeds,
                *["while"] * bool(subject),
            ]
        if subject:
            keys += [subject[0], *["against"] * (self.is_opposed(subject) and subject[0] != "intercept")]
        if subject and subject[0] in ("characteristic", "setting"):
            keys += ["add", "set", "multiply", *_LIMITS]
        if "intercept" in effect:
            keys += self.of_a_guard
        if subject and subject[0] == "roll":
            keys += [*self._keys_for_roll(effect), "uses", "per"]
        fitting = {key: self.effect_keys[key] for key in self.effect_keys if key in keys}
        if "reroll" in fitting:
            single = self.rolls[effect["roll"]].shape == "test"
            fitting["reroll"] = choice("ones", "failed", *(["passed"] if single else ["one", "any"]))
        if "result" in fitting and self.rolls[effect["roll"]].shape != "test":
            fitting["result"] = choice("failed")
        return fitting

    def _keys_for_roll(self, effect: Effect) -> list[str]:
        roll = self.rolls[effect["roll"]]
        usual = ["modifier", "reroll", "best_of_two", "automatic"]
        passes = ["passes"] * (roll.forgivable and effect.get("result") == "failed")
        if roll.shape != "test":
            return (
                ["result", "natural", *passes]
                if passes
                else [*["result"] * roll.forgivable, *usual, "multiply", *_LIMITS]
            )
        if not any(key in effect for key in FACE_KEYS):
            return [*FACE_KEYS, *usual, "score"]
        # What a lasting effect's own deeds are done for is its occasion, not a face.
        deeds = (
            []
            if "on" in effect or (passes and "passes" in effect)
            else ["dice", "count", "until", *self.deeds]
        )
        return [*FACE_KEYS, *roll.on_faces, *passes, *deeds]
