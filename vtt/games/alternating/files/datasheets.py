"""The values of the alternating game as a datasheet writes them: "3+", "2D6", "x2", "-"."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from vtt.engine.amounts import LARGEST_AMOUNT, MOST_DICE, NONE, Amount
from vtt.engine.settings import LONGEST
from vtt.files.documents.forms import Length, Whole
from vtt.files.text.problems import quoted
from vtt.games.alternating.rules.forces import NEVER
from vtt.wording.language import _

_DASHES = ("-", "–", "—", "−")


class WeaponStrength(NamedTuple):
    """A weapon's Strength: `strength`, plus the figure's own `times` over."""

    strength: Amount = NONE
    times: int = 1


def _written(value: Any) -> str:
    """A value as text in lower case with no spaces; or "", if it is neither text nor a whole number."""
    short = type(value) is int and abs(value) < 10**6
    return "".join(str(value).split()).lower() if short or isinstance(value, str) else ""


def _skill(value: Any) -> int:
    text = _written(value)
    if text in _DASHES:
        return NEVER
    if not re.fullmatch(r"[1-7]\+?", text):
        raise ValueError(
            _('Give a score from 1 to 7, as 3 or "3+", or "-" for none; not {given}.', given=quoted(value))
        )
    return int(text[0])


def _amount(value: Any) -> Amount:
    text = _written(value)
    amount = NONE if text in _DASHES else Amount.read(text)
    if amount is None or ("d" in text and not amount.dice):
        raise ValueError(
            _('Give a whole number, or dice such as "D3", "2D6" or "D3+3"; not {given}.', given=quoted(value))
        )
    if amount.dice > MOST_DICE or amount.plus > LARGEST_AMOUNT:
        limits = {"dice": MOST_DICE, "most": LARGEST_AMOUNT, "given": quoted(value)}
        raise ValueError(
            _("This takes at most {dice} dice and a number up to {most}, not {given}.", **limits)
        )
    return amount


def _weapon_strength(value: Any) -> WeaponStrength:
    text = _written(value)
    if text == "user":
        return WeaponStrength()
    if re.fullmatch("[x×][1-9]", text):
        return WeaponStrength(times=int(text[1]))
    if Amount.read(text.removeprefix("+")) in (None, NONE) and text != "+0":
        raise ValueError(
            _(
                'Give a Strength as a number from 1, dice, "user", "+1" or "x2"; not {given}.',
                given=quoted(value),
            )
        )
    return WeaponStrength(_amount(text.removeprefix("+")), times=1 if text.startswith("+") else 0)


def _armour_penetration(value: int) -> int:
    if value > 0:
        raise ValueError(
            _(
                "AP is added to the saving roll, so it is 0 or negative. Did you mean -{ap}?",
                ap=min(value, 99),
            )
        )
    return value


def _dash_is_zero(value: Any) -> Any:
    return 0 if value in _DASHES else value


_Inches = Annotated[Length, Field(ge=0, le=LONGEST)]

Skill = Annotated[int, PlainValidator(_skill, json_schema_input_type=int | str)]
Quantity = Annotated[Amount, PlainValidator(_amount, json_schema_input_type=int | str)]
Strength = Annotated[WeaponStrength, PlainValidator(_weapon_strength, json_schema_input_type=int | str)]
ArmourPenetration = Annotated[
    Whole, Field(ge=-20), AfterValidator(_armour_penetration), BeforeValidator(_dash_is_zero)
]
Inches = Annotated[_Inches, BeforeValidator(_dash_is_zero, json_schema_input_type=_Inches | Literal["-"])]
