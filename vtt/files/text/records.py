"""Reading the engine's own dataclasses from plain data, with no second set of models."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

from vtt.files.text.problems import BadInput, Keys, Problem, key_path, problems_of
from vtt.files.text.spellings import Ambiguous

T = TypeVar("T")


@cache
def _adapter(form: Any) -> TypeAdapter[Any]:
    # A dataclass takes a configuration only from a type around it.
    around: Any = GenericAlias(tuple, (form,))
    return TypeAdapter(around, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def parsed(form: type[T], data: object, under: Keys = ()) -> T:
    """Plain data as a value of the type `form`.

    No value is coerced: `true` is not 1, and "3" is not 3. Raises `BadInput`, whose places start with
    `under`.
    """
    try:
        value: T = _adapter(cast(Any, form)).validate_json(json.dumps([data], default=str), strict=True)[0]
    except ValidationError as error:
        ambiguities, problems = dict(_ambiguities(data, under)), problems_of(error, form, under, skip=1)
        raise BadInput([Problem(p.place, ambiguities.get(p.place, p.cause)) for p in problems]) from error
    return value


def _ambiguities(data: object, keys: Keys) -> Iterator[tuple[str, str]]:
    """The place and the cause of each ambiguous value in the data. They do not survive as JSON."""
    if isinstance(data, Ambiguous):
        yield key_path(keys), data.cause
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _ambiguities(value, [*keys, key])


def plain(value: object) -> dict[str, Any]:
    """A dataclass as JSON data."""
    data: dict[str, Any] = plain_as(type(value), value)
    return data


def plain_as(form: Any, value: object, *, terse: bool = False) -> Any:
    """A value of the type `form`, as JSON data. `terse` leaves out what has its default."""
    return _adapter(form).dump_python((value,), mode="json", exclude_defaults=terse)[0]


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with the `changes` laid over it.

    Tables are merged key by key, so that one entry of a table can be changed alone.
    """
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlaid(base[key], value) if both_tables else value
    return merged
