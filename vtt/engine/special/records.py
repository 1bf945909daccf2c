"""T14: a special rule, what it leaves on the table, and the situation in which it is asked about."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from vtt.engine.setup import Text
from vtt.engine.terrain import TerrainKind

# An effect, a condition and an action are kept as a file writes them. `vocabulary` says what they may hold.
Effect = Mapping[str, Any]
Condition = Mapping[str, Any]
Until = Literal["next-roll", "activation-end", "next-activation", "turn-end", "next-turn-end", "game-end"]
Period = Literal["game", "turn", "activation"]
BearerKind = Literal["sides", "units", "profiles", "weapons", "kinds", "pieces"]

# The key that says what a standing effect is about. One with none of them only does deeds.
SUBJECTS = ("roll", "characteristic", "setting", "ignore", "allow", "forbid", "intercept")
# The keys that narrow a roll's effect to some of its dice.
FACE_KEYS = ("natural", "modified", "result")
# The id under which a referee's modifiers and re-rolls are logged, and that of a rule that is a secret.
BY_REFEREE, UNKNOWN_RULE = ":referee", ":hidden"
# The permission to fire and stay hidden.
FIRE_HIDDEN = "fire-hidden"
# Before a side's id, the key of the marks that its teams share.
SIDE_MARKS = ":side "
# Before the attacker's id, the mark of a team that was attacked.
ATTACKED_BY = "attacked by "
# The same for the whole turn, with a mark for each attacker.
ATTACKED_THIS_TURN_BY = "this turn attacked by "


@dataclass(frozen=True, kw_only=True)
class SpecialRule:
    """One special rule, with the ids of whatever bears it in `given_to`.

    A profile or a weapon there may be SIDE/ID, for that side's alone. If two armies define different rules
    under one id, the second is SIDE/ID too. `kinds` are those of a scenario's own that it places.
    """

    id: str
    name: Text = ""
    text: Text = ""
    everyone: bool = False
    given_to: Mapping[BearerKind, tuple[str, ...]] = field(default_factory=dict)
    action: Mapping[str, Any] | None = None
    effects: tuple[Effect, ...] = ()
    source: Literal["army", "scenario", "variant", "terrain"] = "variant"
    kinds: Mapping[str, TerrainKind] = field(default_factory=dict)

    @property
    def written_id(self) -> str:
        """Its id in its own file."""
        return self.id.rpartition("/")[2]

    @property
    def aims_at(self) -> str | None:
        """What its action is aimed at: a friend, an enemy, any unit, a spot, or nothing."""
        if self.action is None:
            return None
        if "target" in self.action:
            return str(self.action["target"])
        used = [effect for effect in self.effects if effect.get("on") == "use"]
        arounds = {effect.get("for", {}).get("around") for effect in used}
        if (
            "spot" in arounds
            or "scatter" in self.action
            or ("range" in self.action and any({"place", "clear"} & effect.keys() for effect in used))
        ):
            return "spot"
        chosen = "target" in arounds or any(effect.get("to") == "target" for effect in used)
        return "unit" if chosen or "range" in self.action else None


@dataclass(frozen=True)
class Token:
    """A named token on a team. One with an `effect` is that effect of the rule `name`, for a while.

    It lasts `until` then. `giver` is the team whose next activation that may be. One that stands for a
    piece of terrain moves it by `drift` each turn.
    """

    name: str
    until: Until = "game-end"
    giver: str = ""
    effect: Effect | None = None
    drift: float = 0.0


class Mark(NamedTuple):
    """A note of something that a team has done, kept to the end of a `period`."""

    what: str
    period: Period


class Applied(NamedTuple):
    """An effect of the special `rule` that holds.

    With a `profile`, it is for those figures alone. It is the `secret` of a side whose hidden team bears it.
    """

    rule: str
    effect: Effect
    profile: str = ""
    secret: str | None = None
    # The team that would take a loss in another's place.
    guard: str = ""
    # For an effect with `uses`: the team whose uses they are, and the name under which they are counted.
    holder: str = ""
    counted_as: str = ""


class Situation(NamedTuple):
    """What a rule's conditions are judged on, from the point of view of `team`.

    `other` is the other party: its target, or whoever attacks it. The fields from `weapon` to `sprinted` are
    about the `attacker`'s attack. One that is None is read from the position, so the odds and the bots can
    ask about an attack that is not being made.
    """

    team: str
    other: str = ""
    figure: str = ""
    other_figure: str = ""
    attacker: str = ""
    attack: Literal["", "shooting", "melee", "mortal"] = ""
    reaction: bool = False
    weapon: str = ""
    weapon_name: str = ""
    weapon_type: str = ""
    distance: float | None = None
    half_range: bool = False
    cover: bool | None = None
    moved: bool | None = None
    sprinted: bool | None = None
    # What a test is taken for, where one purpose serves several.
    test: str = ""
    # The kind and the id of the piece that the team is entering, or would cross.
    entered: tuple[str, ...] = ()

    def flipped(self) -> "Situation":
        """The same situation from the other party's point of view."""
        return Situation(self.other, self.team, self.other_figure, self.figure, *self[4:])


class Deed(NamedTuple):
    """One deed of a `rule` that a game is asked to do: the `key` of an effect, with its `value`, on a `team`.

    It is done so many `times`. `source` is the team that it comes from, and `weapon` the one that set it off.
    Under a template, `figures` are those of the team that it covers.
    """

    rule: str
    key: str
    value: Any
    team: str
    source: str
    times: int = 1
    weapon: str = ""
    figures: tuple[str, ...] = ()


def subject_of(effect: Effect) -> tuple[str, str] | None:
    """What a standing effect is about, as in ("roll", "hit"). None for one that only does deeds."""
    for key in SUBJECTS:
        if key in effect:
            return key, "" if key == "intercept" else effect[key]
    return None


def conditions_in(part: Mapping[str, Any]) -> Iterator[Condition]:
    """Every condition of an effect, an action or a condition, however deep."""
    for key in ("if", "unless", "while", "not", "target", "bearer", "spotter", "any", "all"):
        inner = part.get(key, ())
        for condition in [inner] if isinstance(inner, Mapping) else () if isinstance(inner, str) else inner:
            yield condition
            yield from conditions_in(condition)


def mentions(effect: Effect, keys: Iterable[str]) -> bool:
    """Whether one of the effect's conditions has one of those keys."""
    return any(not condition.keys().isdisjoint(keys) for condition in conditions_in(effect))


def about(effects: Iterable[Applied], key: str, name: str) -> tuple[Applied, ...]:
    """Those of the effects that have this subject."""
    return tuple([applied for applied in effects if applied.effect.get(key) == name]) if effects else ()


def rules_of(effects: Iterable[Applied]) -> list[str]:
    """The ids of the rules that the effects belong to, each once."""
    return list(dict.fromkeys(applied.rule for applied in effects))


def naming(effects: Iterable[Applied]) -> dict[str, Any]:
    """The value by which an event names the rules of these effects. Nothing, if there are none."""
    rules = rules_of(effects)
    return {"special_rules": rules} if rules else {}


def for_profile(effects: Iterable[Applied], profile: str) -> tuple[Applied, ...]:
    """Those of a defender's effects that hold for a figure of that profile."""
    return tuple([applied for applied in effects if applied.profile in ("", profile)])


def in_the_open(effects: Iterable[Applied]) -> tuple[Applied, ...]:
    """Those of the effects that are nobody's secret."""
    return tuple(applied for applied in effects if not applied.secret)


def by_rule(rule: str) -> dict[str, Any]:
    """The value by which an event names one rule."""
    return {"special_rules": [rule]}


def searchable(name: Text) -> str:
    """A name in all its languages, as one string in which a condition looks for words."""
    return name if isinstance(name, str) else " / ".join(name.values())


def in_span(value: float, span: int | float | Mapping[str, float]) -> bool:
    """Whether the value is that number, or between the `least` and the `most` of that table."""
    if not isinstance(span, Mapping):
        return value == span
    return span.get("least", value) <= value <= span.get("most", value)


def given_also(rule: SpecialRule, kind: BearerKind, *names: str) -> SpecialRule:
    """The rule with more bearers."""
    return replace(
        rule, given_to={**rule.given_to, kind: tuple(dict.fromkeys([*rule.given_to.get(kind, ()), *names]))}
    )
