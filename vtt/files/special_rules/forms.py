"""The form of a special rule, made from a game's vocabulary."""

import math
import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, PlainValidator, create_model

from vtt.engine.amounts import LARGEST_AMOUNT, MOST_DICE, Amount
from vtt.engine.special.records import BearerKind
from vtt.engine.special.vocabulary import DEEPEST_CONDITION, MOST_EFFECTS, MOST_RULES, Value, Vocabulary
from vtt.files.documents.forms import Form, Id, Length, Number, Switch, Whole, Words
from vtt.files.text.problems import quoted
from vtt.files.text.spellings import Measure
from vtt.wording.language import _

_MOST_ALTERNATIVES = 20
# The keys whose number is a roll to reach.
_SCORES = ("score", "intercept", "skill")


class SpanForm(Form):
    """The numbers from `least` to `most`. Either may be left out."""

    least: Whole | None = None
    most: Whole | None = None


def _amount(limits: Value, given: Any) -> int | float | str:
    """A number, or dice as text. Only a `set`, which may be negative, takes a fraction or a switch."""
    text, is_set = "".join(str(given).split()).replace("−", "-"), limits.least < 0
    if isinstance(given, str) and re.fullmatch(r"[-+]?\d{1,5}([.,]\d{1,5})?\+{0,3}", text):
        given = float(text.rstrip("+").replace(",", "."))
    if isinstance(given, int | float) and math.isfinite(given) and (is_set or given == int(given)):
        if limits.least <= given <= limits.most:
            return int(given) if given == int(given) else given
        raise ValueError(
            _(
                "This must be from {least} to {most}, not {given}.",
                least=limits.least,
                most=limits.most,
                given=quoted(given),
            )
        )
    amount = Amount.read(text) if isinstance(given, str) else None
    if amount is None or not 0 < amount.dice <= MOST_DICE or amount.plus > LARGEST_AMOUNT:
        raise ValueError(
            _('Give a whole number, or dice such as "D3", "2D6" or "D3+3"; not {given}.', given=quoted(given))
        )
    return str(amount)


def _span(given: Any) -> int | dict[str, int]:
    if isinstance(given, str) and (found := re.fullmatch(r"(\d{1,4})(\+|-\d{1,4})?", given.replace(" ", ""))):
        first, rest = int(found[1]), found[2]
        given = first if not rest else {"least": first} | ({} if rest == "+" else {"most": int(rest[1:])})
    bounds = given if isinstance(given, dict) else {"least": given}
    if (
        not bounds
        or bounds.keys() - {"least", "most"}
        or any(type(b) is not int or not 0 <= b <= 9999 for b in bounds.values())
    ):
        raise ValueError(
            _("Give a whole number, or a table of “least” and “most”; not {given}.", given=quoted(given))
        )
    span: int | dict[str, int] = given
    return span


def _who(given: Any) -> bool | str:
    if isinstance(given, bool) or (isinstance(given, str) and 0 < len(given) <= 80):
        return {"true": True, "false": False}.get(str(given).lower(), given)
    raise ValueError(_("Give a keyword in quotes, or true for all; not {given}.", given=quoted(given)))


def _keys_in_their_places(vocabulary: Vocabulary, effect: Any) -> Any:
    """Says where a key of an effect belongs, if it is one that the nearest spelling would get wrong."""
    for key in effect if isinstance(effect, dict) else ():
        if key in vocabulary.effect_keys:
            continue
        if key in ("when", "trigger"):
            raise ValueError(
                _("There is no “{name}”. Say when with “on”, and on what condition with “if”.", name=key)
            )
        if key in vocabulary.effect_keys["for"].fields:
            raise ValueError(_("“{name}” says whom it is for: put it in the table “for”.", name=key))
        if key in vocabulary.conditions:
            raise ValueError(_("“{name}” is a condition: put it in the table “if”.", name=key))
    return effect


def _too_deep(_given: Any) -> None:
    raise ValueError(_("Conditions go at most {most} deep.", most=DEEPEST_CONDITION))


def _type_of(vocabulary: Vocabulary, key: str, value: Value, depth: int) -> Any:
    """The type of one key's value. `depth` is how many conditions it lies within."""
    bounds = Field(ge=value.least, le=value.most)
    match value.kind:
        case "table":
            # A condition and a deed may have the same key, and a schema needs a name for each.
            name = f"{key.title()}{'Condition' if depth else ''}Form"
            return _table(vocabulary, name, value.fields, depth, value.required)
        case "condition" | "conditions":
            condition = _condition(vocabulary, depth + 1)
            many = Annotated[list[condition], Field(min_length=1, max_length=_MOST_ALTERNATIVES)]  # type: ignore[valid-type]
            return condition if value.kind == "condition" else many
        case "whole" if key in _SCORES and not vocabulary.die.roll_under:
            return Annotated[Whole, bounds, Measure.TARGET]
        case "choice":
            return Literal[*value.choices]
        case "amount":
            return Annotated[
                Any, PlainValidator(partial(_amount, value), json_schema_input_type=float | str | bool)
            ]
    return {
        "switch": Switch,
        "whole": Annotated[Whole, bounds],
        "number": Annotated[Number, bounds],
        "length": Annotated[Length, bounds],
        "name": Id,
        "span": Annotated[Any, PlainValidator(_span, json_schema_input_type=int | str | SpanForm)],
        "who": Annotated[Any, PlainValidator(_who, json_schema_input_type=bool | str)],
    }[value.kind]


def _table(
    vocabulary: Vocabulary, name: str, keys: Mapping[str, Value], depth: int, required: tuple[str, ...] = ()
) -> type[Form]:
    fields: dict[str, Any] = {}
    for key, value in keys.items():
        form = _type_of(vocabulary, key, value, depth)
        fields[key] = (form, ...) if key in required else (form, None)
    # Tables that hold no condition are alike at every depth, and a schema should have them once.
    return _FLAT.setdefault((vocabulary, name, *keys), create_model(name, __base__=Form, **fields))


_FLAT: dict[tuple[object, ...], type[Form]] = {}


@cache
def _condition(vocabulary: Vocabulary, depth: int) -> Any:
    """The type of a condition at that depth. Text alone is a keyword."""
    if depth > DEEPEST_CONDITION:
        return Annotated[Any, PlainValidator(_too_deep, json_schema_input_type=None)]
    form = _table(vocabulary, f"Condition{depth}Form", vocabulary.conditions, depth)
    keyword = BeforeValidator(
        lambda given: {"keyword": given} if isinstance(given, str) else given,
        json_schema_input_type=str | form,
    )
    return Annotated[form, keyword]


@cache
def rules_table(vocabulary: Vocabulary) -> Any:
    """The type of a file's table `special_rules`, in one game."""
    placed = BeforeValidator(partial(_keys_in_their_places, vocabulary))
    effect: Any = Annotated[_table(vocabulary, "EffectForm", vocabulary.effect_keys, 0), placed]
    bearers: dict[str, Any] = dict.fromkeys(
        get_args(BearerKind),
        (Annotated[list[Annotated[str, Field(max_length=170)]], Field(max_length=5000)], []),
    )
    effects: Any = Annotated[list[effect], Field(min_length=1, max_length=MOST_EFFECTS)]
    form = create_model(
        "SpecialRuleForm",
        __base__=Form,
        name=(Words, ""),
        text=(Words, ""),
        everyone=(Switch, False),
        given_to=(create_model("GivenToForm", __base__=Form, **bearers), None),
        action=(_table(vocabulary, "ActionForm", vocabulary.action_keys, 0), None),
        effects=(effects, ...),
    )
    return Annotated[dict[str, form], Field(max_length=MOST_RULES)]  # type: ignore[valid-type]


def entry_of(form: Form) -> dict[str, Any]:
    """A rule's form as plain data, with only the keys that were given."""
    entry: dict[str, Any] = _plain(form)
    return entry


def _plain(value: Any) -> Any:
    if isinstance(value, Form):
        return {
            key: _plain(getattr(value, key))
            for key in type(value).model_fields
            if key in value.model_fields_set
        }
    if isinstance(value, list):
        return list(map(_plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
