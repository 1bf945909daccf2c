"""T14: a team's numbers as special rules leave them before it has a target, and the rules in its combats."""

from dataclasses import replace

from vtt.engine.special.lookup import attack_effects, effects_on, number_of
from vtt.engine.special.occasions import after_charging
from vtt.engine.special.records import Applied, Situation
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.melee.close_combat import combat_test, fighting
from vtt.games.action_points.rules.position import Skirmish


def current_weapon(view: Skirmish, figure: str, weapon: Weapon) -> Weapon:
    """The weapon as that figure would fire it now."""
    situation = view.firing(figure, weapon)
    numbers = ("range", "rate", "accuracy", "penetration")
    return replace(
        weapon, **{name: number_of(view, name, situation, getattr(weapon, name)) for name in numbers}
    )


def current_protection(view: Skirmish, figure: str) -> tuple[int, int]:
    """The figure's armour, and its save: 0 if it has none."""
    situation, armour = (
        Situation(view.figures[figure].team, figure=figure),
        view.figures[figure].profile.armour,
    )
    return number_of(view, "armour", situation, armour), number_of(view, "save", situation, 0)


def combat_effects(view: Skirmish, attacker: str, defender: str) -> list[Applied]:
    """The effects on either team in the close combat that an assault would start."""
    if not view.has_special_rules:
        return []
    then = after_charging(view, attacker, [defender])
    return [
        applied
        for team, enemy in ((attacker, defender), (defender, attacker))
        for applied in (
            *combat_test(then, team, enemy).effects,
            *effects_on(then, "characteristic", "attacks", fighting(team, enemy)),
            *_about_saves(attack_effects(then, fighting(team, enemy))),
            *effects_on(then, "allow", "strike-first", Situation(team)),
        )
    ]


def _about_saves(effects: tuple[Applied, ...]) -> list[Applied]:
    """Those of an attack's effects that give, change or deny a save."""
    return [applied for applied in effects if applied.guard or "save" in applied.effect.values()]
