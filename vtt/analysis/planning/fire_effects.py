"""T14: the standing effects that bear on fire, and the distances at which they come and go."""

from collections.abc import Iterable

from vtt.engine.position import Position
from vtt.engine.special.records import Effect, conditions_in, subject_of

PROHIBITIONS = (("forbid", "shoot"), ("forbid", "react"))


def bears_on_fire(position: Position, effect: Effect, also: Iterable[tuple[str, str]] = ()) -> bool:
    """Whether it is a standing effect on an attack, on the right to fire, or on a subject in `also`."""
    if "on" in effect or (subject := subject_of(effect)) is None:
        return False
    others = (*PROHIBITIONS, ("characteristic", "range"), *also)
    return subject in others or subject[0] == "setting" or bool(position.vocabulary.role_of(subject))


def fire_effects(position: Position, also: Iterable[tuple[str, str]] = ()) -> list[Effect]:
    """The effects of the position's rules and tokens that bear on fire."""
    own = (effect for rule in position.special_rules for effect in rule.effects)
    laid = (token.effect for held in position.tokens.values() for token in held if token.effect)
    return [effect for effect in (*own, *laid) if bears_on_fire(position, effect, also)]


def distances_in(effects: Iterable[Effect]) -> list[float]:
    """The distances to the other party that the effects' conditions name, in order."""
    conditions = (condition for effect in effects for condition in conditions_in(effect))
    return sorted(
        {condition[key] for condition in conditions for key in ("within", "beyond") if key in condition}
    )


def forbidden_distances(position: Position) -> list[float]:
    """The distances at which the right to fire may come or go."""
    if forbidden_distances not in position.cache:
        effects = (effect for effect in fire_effects(position) if subject_of(effect) in PROHIBITIONS)
        position.cache[forbidden_distances] = distances_in(effects)
    found: list[float] = position.cache[forbidden_distances]
    return found
