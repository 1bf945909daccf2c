"""A roll as its dice, what they came to, and how the score was worked out."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.amounts import D6
from vtt.games.alternating.rules.forces import NEVER, Mode
from vtt.games.alternating.rules.melee.blows import BARE_HANDS
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import TERMS, mode_name, signed
from vtt.wording.language import _, ngettext
from vtt.wording.lines import Throw
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.terms import term

Values = Mapping[str, Any]


def throw_of(position: Battle, values: Values, names: Names) -> Throw:
    """The dice of a roll event, with their verdict and its working."""
    faces = tuple(values["dice"])
    if "needs" in values:
        # Highest first, so that the dice that passed lie together.
        faces = tuple(sorted(faces, reverse=True))
        effective = tuple(face >= values["needs"] for face in faces)
        return Throw(faces, effective, D6, _passes(values), _working(position, values))
    if test := _total_test(values):
        passed, verdict, working = test
        return Throw(faces, (passed,) * len(faces), D6, verdict, working)
    weapon = mode_name(_mode(position, values)) if "weapon" in values else ""
    halved = _("each die is halved, rounded up") if "D3" in values.get("amount", "") else ""
    working = " · ".join(filter(None, [weapon, values.get("amount"), halved]))
    return Throw(faces, (True,) * len(faces), D6, _total(position, values, names), working)


def _passes(values: Values) -> str:
    """The verdict of dice that each pass or fail, as in "3+: 4 hits of 6"."""
    count, dice = values["passes"], len(values["dice"])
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
    return _("{needs}+: {count} of {dice} unhurt", count=count, **blanks)


def _working(position: Battle, values: Values) -> str:
    """How the score needed to hit, wound or save was worked out."""
    match values["purpose"]:
        case "hit":
            mode = _mode(position, values)
            skill = _("hits on {skill}+", skill=values["skill"])
            return f"{mode_name(mode)} · {', '.join([skill, *_modifiers(values['modifiers'])])}"
        case "wound":
            against = _("Strength {strength} against Toughness {toughness}", **values)
            return ", ".join([against, *_modifiers(values.get("modifiers", {}))])
        case "save":
            return _save(values)
    return ""


def _modifiers(modifiers: Mapping[str, int]) -> list[str]:
    """Each modifier with its cause, signed as it bears on the die."""
    return [f"{signed(amount)}\xa0{term(cause, TERMS)}" for cause, amount in modifiers.items() if amount]


def _save(values: Values) -> str:
    if values["invulnerable"]:
        return _("Invulnerable save")
    piercing = [_("AP\xa0{ap}", ap=signed(values["ap"]))] if values["ap"] else []
    modifiers = _modifiers({"cover": values["cover"], "power": values["by_power"]})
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


def _mode(position: Battle, values: Values) -> Mode:
    """The weapon of the unit that rolled. The other army may have another under the same id."""
    figures = (figure for figure in position.figures.values() if figure.unit == values["unit"])
    modes = (mode for figure in figures for weapon in figure.profile.weapons for mode in weapon.modes)
    return next((mode for mode in modes if mode.id == values["weapon"]), BARE_HANDS)
