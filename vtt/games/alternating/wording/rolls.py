"""A roll as its dice, what they came to, and how the score was worked out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vtt.engine.amounts import D6
from vtt.games.alternating.rules.forces import BARE_HANDS, NEVER
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import TERMS, mode_name, signed
from vtt.wording.language import _, ngettext
from vtt.wording.lines import Throw
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.special_rules.log import discarded_in, extra_hits_text, under_rules
from vtt.wording.special_rules.names import cause_name

Values = Mapping[str, Any]


def throw_of(position: Battle, values: Values, names: Names) -> Throw:
    """The dice of a roll event, with their verdict and its working."""
    throw = _test_throw(position, values) if "needs" in values else _sum_throw(position, values, names)
    worked = [cause for cause, amount in values.get("modifiers", {}).items() if amount]
    return under_rules(position, values, replace(throw, weapon=_weapon(position, values)), worked)


def _test_throw(position: Battle, values: Values) -> Throw:
    gone = values.get("discarded", ())
    # Highest first, so that the dice that passed lie together.
    dice = sorted((at in gone, -face) for at, face in enumerate(values["dice"]))
    faces, discarded = tuple(-face for _gone, face in dice), tuple(out for out, _face in dice)
    effective = tuple(-face >= values["needs"] and not out for out, face in dice)
    verdict = _passes(values, sum(effective), len(dice) - len(gone))
    verdict = extra_hits_text(verdict, values["passes"] - sum(effective))
    return Throw(faces, effective, D6, verdict, _working(position, values), discarded if gone else ())


def _sum_throw(position: Battle, values: Values, names: Names) -> Throw:
    faces, discarded = tuple(values["dice"]), discarded_in(values)
    if test := _total_test(values):
        passed, verdict, working = test
        return Throw(faces, (passed,) * len(faces), D6, verdict, working, discarded)
    halved = _("each die is halved, rounded up") if "D3" in values.get("amount", "") else ""
    working = " · ".join(filter(None, [_weapon(position, values), values.get("amount"), halved]))
    return Throw(faces, (True,) * len(faces), D6, _total(position, values, names), working, discarded)


def _passes(values: Values, count: int, dice: int) -> str:
    """The verdict of dice that each pass or fail, as in "3+: 4 hits of 6"."""
    blanks = {"needs": values["needs"], "dice": dice}
    match values["purpose"]:
        case "hit":
            return ngettext(
                "{needs}+: {count} hit of {dice}", "{needs}+: {count} hits of {dice}", count, **blanks
            )
        case "wound":
            return ngettext(
                "{needs}+: {count} wound of {dice}", "{needs}+: {count} wounds of {dice}", count, **blanks
            )
        case "save":
            return ngettext(
                "{needs}+: {count} save of {dice}", "{needs}+: {count} saves of {dice}", count, **blanks
            )
        case "ignore":
            return _("{needs}+: {count} of {dice} wounds ignored", count=count, **blanks)
        case "guard":
            return _("{needs}+: the guard takes {count} of {dice}", count=count, **blanks)
    return _("{needs}+: {count} of {dice} unhurt", count=count, **blanks)


def _working(position: Battle, values: Values) -> str:
    """How the score needed to hit, wound or save was worked out."""
    modifiers = _modifiers(position, values.get("modifiers", {}))
    match values["purpose"]:
        case "hit":
            skill = ", ".join([_("hits on {skill}+", skill=values["skill"]), *modifiers])
            return " · ".join(filter(None, [_weapon(position, values), skill]))
        case "wound":
            return ", ".join([_("Strength {strength} against Toughness {toughness}", **values), *modifiers])
        case "save":
            return ", ".join([_save(position, values), *modifiers])
    return ", ".join(modifiers)


def _modifiers(position: Battle, modifiers: Mapping[str, int]) -> list[str]:
    """Each modifier with its cause, signed as it bears on the die."""
    return [f"{signed(by)}\xa0{cause_name(position, cause, TERMS)}" for cause, by in modifiers.items() if by]


def _save(position: Battle, values: Values) -> str:
    if values["invulnerable"]:
        return _("Invulnerable save")
    piercing = [_("AP\xa0{ap}", ap=signed(values["ap"]))] if values["ap"] else []
    modifiers = _modifiers(position, {"cover": values["cover"], "power": values["by_power"]})
    armour = _("Save {save}+", save=values["save"]) if values["save"] < NEVER else _("No armour")
    return ", ".join([armour, *piercing, *modifiers])


def _total_test(values: Values) -> tuple[bool, str, str] | None:
    """For a total against a limit: whether it passed, the verdict and the working. Else None."""
    total = values["total"]
    match values["purpose"]:
        case "morale":
            total += values["losses"]
            passed = total <= values["leadership"]
            working = _("{total} + {losses} lost this turn, against Leadership {leadership}", **values)
        case "flee":
            passed = total <= values["at_most"]
            working = _("Needs at most Leadership {at_most}", **values)
        case "psychic":
            passed = total >= values["at_least"]
            working = _("Needs the power's charge: {at_least}+", **values)
        case "deny":
            passed = total >= values["at_least"]
            working = _("Needs to beat the caster: {at_least}+", **values)
        case _:
            return None
    verdict = _("{total}: passed", total=total) if passed else _("{total}: failed", total=total)
    return passed, verdict, working


def _total(position: Battle, values: Values, names: Names) -> str:
    """The verdict of dice that give an amount, as in "4 shots"."""
    total = values["total"]
    match values["purpose"]:
        case "initiative":
            return _("{side}: {total} for the initiative", side=names.side(values["unit"]), total=total)
        case "sprint" | "charge" | "flee-distance":
            return _("up to {length}", length=stated_length(position.setup, total))
        case "shots":
            return ngettext("{count} shot", "{count} shots", total)
        case "attacks":
            return ngettext("{count} attack", "{count} attacks", total)
        case "mortal":
            return ngettext("{count} mortal wound", "{count} mortal wounds", total)
        case "strength":
            return _("{total} for Strength", total=total)
        case "damage":
            return _("{total} damage", total=total)
    return str(total)


def _weapon(position: Battle, values: Values) -> str:
    """The name of the weapon of the unit that rolled. The other army may have another under the same id.

    Empty for a roll with no weapon, as in the attack of a special rule.
    """
    if not values.get("weapon"):
        return ""
    figures = (figure for figure in position.figures.values() if figure.unit == values["unit"])
    modes = (mode for figure in figures for weapon in figure.profile.weapons for mode in weapon.modes)
    return mode_name(next((mode for mode in modes if mode.id == values["weapon"]), BARE_HANDS))
