"""Respelling a hand-written document as its form spells it. The form's own types say how."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, PlainValidator
from pydantic_core import PydanticUndefined

from vtt.catalogue import GAMES
from vtt.engine.terrain import MILLIMETRES
from vtt.files.text.spellings import Ambiguous, Measure, Names, number, parse_switch, trimmed
from vtt.wording.language import _
from vtt.wording.rulebook.settings import settings_of

Normaliser = Callable[[Any], Any]

_MEASURES = {"length": Measure.LENGTH, "percent": Measure.PERCENT, "share": Measure.SHARE}
_ROLLS_TO_REACH = ("overwatch_hits_on", "smite_charge", "smite_surge", "always_fails")


def normalised(document: Mapping[str, Any], form: type, ruleset: str) -> dict[str, Any]:
    """The document with its keys, choices and numbers spelt as `form` spells them.

    It refuses nothing: what it cannot make out stays, for the form to report.
    """
    normal: dict[str, Any] = _form(form, ruleset, None)({k: v for k, v in document.items() if k != "$schema"})
    if isinstance(normal.get("ruleset"), str):
        normal["ruleset"] = ruleset
    if "rules" in normal:
        normal["rules"] = _rules(ruleset)(normal["rules"])
    return normal


@cache
def _rules(ruleset: str) -> Normaliser:
    """The normaliser of a game's `rules` table."""
    hints, fields = get_type_hints(type(GAMES[ruleset].ruleset().standard_rules)), {}
    for setting in settings_of(ruleset):
        measure = Measure.TARGET if setting.name in _ROLLS_TO_REACH else _MEASURES.get(setting.fields[0].unit)
        fields[setting.name] = _normaliser(hints[setting.name], ruleset, measure)
    return _table(fields)


@cache
def _form(form: type, ruleset: str, measure: Measure | None) -> Normaliser:
    """The normaliser of a table that fills a form or a dataclass."""
    if issubclass(form, BaseModel):
        hints = {name: field.rebuild_annotation() for name, field in form.model_fields.items()}
    else:
        hints = get_type_hints(form, include_extras=True)
    return _table({name: _normaliser(hint, ruleset, measure) for name, hint in hints.items()})


def _normaliser(hint: Any, ruleset: str, measure: Measure | None) -> Normaliser:
    """The function that normalises a value of the type `hint`."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(parts[0], parts[1:], ruleset, measure)
    if origin is Literal:
        return _text(Names(part for part in parts if isinstance(part, str)).meant)
    if origin in (Union, UnionType):
        by_shape = {_shape(p): _normaliser(p, ruleset, measure) for p in reversed(parts) if p is not NoneType}
        return lambda value: by_shape.get(type(value), by_shape.get(str, _unchanged))(value)
    if origin is dict:
        return _unchanged if parts[1] is Any else _table({}, _normaliser(parts[1], ruleset, measure))
    if origin is tuple and ... not in parts:
        return _row([_normaliser(part, ruleset, measure) for part in parts])
    if origin in (list, tuple):
        item = _normaliser(parts[0], ruleset, measure)
        return lambda value: list(map(item, value)) if isinstance(value, list) else value
    if _shape(hint) is dict:
        return _form(hint, ruleset, measure)
    if hint in (int, float):
        return _text(lambda text: number(text, measure, MILLIMETRES[GAMES[ruleset].ruleset().unit]))
    return _text(parse_switch if hint is bool else _unchanged)


def _annotated(hint: Any, notes: Sequence[Any], ruleset: str, measure: Measure | None) -> Normaliser:
    for note in notes:
        if isinstance(note, Measure):
            measure = note
        elif isinstance(note, PlainValidator):
            # It reads its own notation, in which "+1" is not 1.
            return _wordings
        elif isinstance(note, BeforeValidator) and note.json_schema_input_type is not PydanticUndefined:
            hint = note.json_schema_input_type
    return _normaliser(hint, ruleset, measure)


def _shape(hint: Any) -> type:
    """What a document holds for it: a table, a list, or else `str` for any single value."""
    origin = get_origin(hint) or hint
    if origin is Annotated:
        return _shape(get_args(hint)[0])
    if origin is dict or is_dataclass(origin) or (isinstance(origin, type) and issubclass(origin, BaseModel)):
        return dict
    return list if origin in (list, tuple) else str


def _unchanged(value: Any) -> Any:
    return value


def _text(read: Callable[[str], Any]) -> Normaliser:
    """A normaliser that passes text to `read`, and leaves any other value alone."""
    return lambda value: read(trimmed(value)) if isinstance(value, str) else value


def _wordings(value: Any) -> Any:
    """Text, or a table of it by language, with its spaces trimmed and its codes in lower case."""
    if not isinstance(value, dict):
        return _text(_unchanged)(value)
    by_language = {trimmed(code).lower(): _text(_unchanged)(words) for code, words in value.items()}
    return by_language if len(by_language) == len(value) else Ambiguous(_("A language is given twice here."))


def _table(fields: Mapping[str, Normaliser], other: Normaliser = _unchanged) -> Normaliser:
    """The normaliser of a table with these `fields`. `other` is for the value of any other key."""
    names = Names(fields)

    def normal(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        table: dict[str, Any] = {}
        for written, item in value.items():
            key = str(names.meant(trimmed(written)))
            if key in table:
                table[key] = Ambiguous(_("The key “{name}” is given twice in one table.", name=key[:80]))
            else:
                table[key] = fields.get(key, other)(item)
        return table

    return normal


def _row(items: Sequence[Normaliser]) -> Normaliser:
    """The normaliser of a list of fixed length, such as a point."""

    def normal(value: Any) -> Any:
        if not isinstance(value, list):
            return value
        if len(value) <= len(items):
            return [item(part) for item, part in zip(items, value, strict=False)]
        if len(value) <= 2 * len(items) and all(type(part) is int for part in value):
            cause = _(
                "This list takes at most {most} items, and each comma starts a new one. "
                "For a decimal, write 2.5 and not 2,5.",
                most=len(items),
            )
            return Ambiguous(cause)
        return value

    return normal
