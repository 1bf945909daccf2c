"""T14: the plain conditions that an effect is made of, and the part that it may play in a shot."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from vtt.engine.special.records import Condition, Effect, subject_of
from vtt.engine.special.vocabulary import Role
from vtt.games.action_points.rules.special.vocabulary import VOCABULARY

# The occasions that come round by themselves.
ROUTINE = ("activation-start", "activation-end", "turn-start", "turn-end")
# The conditions that turn on where a team stands, other than `near`.
OF_THE_GROUND = ("cover", "terrain", "at_objective", "in_enemy_zone")
# The conditions that a team's kinds of figure settle; and with them, those that the question asked does.
OF_THE_FIGURES = ("keyword", "side", "experience", "armour")
SETTLED = {"attack", "weapon", "half_range", "within", "beyond", "test", "die", *OF_THE_FIGURES}
# The conditions that hold between two teams, and cannot be asked of one alone.
OF_A_PAIR = ("facing", "attacked_by_another")
_OF_THE_SHOOTER = {
    *(("forbid", "shoot"), ("forbid", "react"), ("characteristic", "range")),
    *(("setting", "long_range"), ("setting", "long_range_from")),
}


class Clause(NamedTuple):
    """One key of a condition, with the value that it asks for, and a `name` for the two.

    It is `of_other` if it may be asked of another team than the one that has the effect, and `of_own` if
    it may be asked of that one.
    """

    key: str
    wanted: Any
    of_other: bool
    name: str
    of_own: bool = True


def clauses_of(effect: Effect) -> list[Clause]:
    """The conditions that are judged while an effect holds, or whenever its routine occasion comes."""
    keys = ("if", "unless", "while") if is_routine(effect) else ("while",)
    return [clause for key in keys if key in effect for clause in _clauses(effect[key])]


def is_routine(effect: Effect) -> bool:
    """Whether the effect stands, or waits for an occasion that is sure to come."""
    return effect.get("on", ROUTINE[0]) in ROUTINE


def part_in_a_shot(effect: Effect) -> Role:
    """The role that a team must have in a shot, for this effect of its own to sway it."""
    if "on" in effect or not (subject := subject_of(effect)):
        return ""
    role = "attack" if subject in _OF_THE_SHOOTER else VOCABULARY.role_of(subject)
    return role if not (role and effect.get("against")) else "defence" if role == "attack" else "attack"


def _clauses(part: Condition, parties: tuple[str, ...] = ()) -> Iterator[Clause]:
    """`parties` are the keys `target` and `bearer` that the condition is inside."""
    for key, wanted in part.items():
        if key in ("any", "all"):
            yield from (clause for each in wanted for clause in _clauses(each, parties))
        elif key in ("not", "bearer", "target"):
            yield from _clauses(wanted, parties if key == "not" else (*parties, key))
        elif key == "higher":
            yield Clause("hill", True, True, "hill")
        else:
            yield Clause(key, wanted, bool(parties), f"{key} {wanted}", parties != ("target",))
