"""A unit's profiles and weapons as damage, powers and special rules leave them, before it has a target."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.engine.amounts import Amount
from vtt.engine.special.lookup import attack_effects, defence_effects, effects_on, number_of, number_under
from vtt.engine.special.records import Applied, Situation, about
from vtt.games.alternating.rules.forces import BARE_HANDS, Mode, Profile
from vtt.games.alternating.rules.position import Battle

_NOT_ADDED = ("set", "multiply", "least", "most")
_CHAINS = (
    *("assault-chains", "sprint-and-charge", "shoot-twice"),
    *("move-after-shooting", "act-after-flight", "shoot-in-melee"),
)


def current_profile(view: Battle, figure: str) -> Profile:
    """A living figure's profile. What one of its weapons adds is left to that weapon."""
    profile, unit = view.profile(figure), view.figures[figure].unit
    unarmed, own = view.wielding(figure, BARE_HANDS), Situation(unit, figure=figure)
    melee, shot = (
        attack_effects(view, s) for s in (unarmed, unarmed._replace(attack="shooting", weapon_type=""))
    )
    defence = defence_effects(view, own)

    def under(name: str, effects: Sequence[Applied]) -> int:
        usual: int = getattr(profile, name)
        return number_under(view.vocabulary, name, effects, usual)

    return replace(
        profile,
        move=view.move_of(figure),
        fly=view.flies(figure),
        ws=under("ws", melee),
        bs=under("bs", shot),
        strength=amount_under(
            _modified(profile.strength, view.modifier(unit, "strength")), melee, "user_strength"
        ),
        toughness=max(under("toughness", defence) + view.modifier(unit, "toughness"), 1),
        attacks=amount_under(_modified(profile.attacks, view.modifier(unit, "attacks")), melee, "attacks", 0),
        leadership=number_of(
            view, "leadership", Situation(unit), profile.leadership + view.modifier(unit, "leadership")
        ),
        save=under("save", defence),
        invulnerable=under("invulnerable", defence),
        ignore_wounds=under("ignore_wounds", defence),
    )


def current_mode(view: Battle, figure: str, mode: Mode) -> Mode:
    """The weapon as that figure would use it now."""
    situation = view.wielding(figure, mode)
    if not view.has_special_rules:
        return mode
    effects = attack_effects(view, situation)
    # One that builds on its user's Strength shows only what is added to it.
    added = [applied for applied in effects if not mode.times or applied.effect.keys().isdisjoint(_NOT_ADDED)]
    return replace(
        mode,
        range=mode.range and number_of(view, "range", situation, mode.range),
        shots=mode.shots if mode.type == "melee" else amount_under(mode.shots, effects, "shots", 0),
        strength=amount_under(mode.strength, added, "strength", -100 if mode.times else 1),
        ap=number_under(view.vocabulary, "ap", effects, mode.ap),
        damage=amount_under(mode.damage, effects, "damage"),
    )


def amount_under(amount: Amount, effects: Sequence[Applied], name: str, floor: int = 1) -> Amount:
    """An amount under the effects on that characteristic. Dice show only what is set or added."""
    if not (own := about(effects, "characteristic", name)):
        return amount
    dice = amount.under(own, floor)
    if not dice.dice:
        return Amount(dice.result(()))
    added = round(sum(applied.effect.get("add", 0) for applied in own))
    return Amount(dice.plus + added, dice.dice, 3 if dice.sides == 3 else 6)


def _modified(amount: Amount, by: int) -> Amount:
    """The amount with a modifier added. It does not take a fixed amount below 1."""
    plus = amount.plus + by
    return replace(amount, plus=plus if amount.dice or not by else max(plus, 1))


def chain_effects(view: Battle, unit: str) -> list[Applied]:
    """T14: the effects that allow the unit chains which others may not follow."""
    return [applied for name in _CHAINS for applied in effects_on(view, "allow", name, Situation(unit))]
