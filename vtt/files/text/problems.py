"""What is wrong with a file or a request: the place and the cause, in the player's language."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from vtt.files.text.spellings import Ambiguous
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal, suggestion
from vtt.wording.system_errors import os_error_text

Keys = Sequence[str | int]

UNREADABLE = N_("The file cannot be read: {reason}.")
UNWRITABLE = N_("The file cannot be written: {reason}.")

_SHOWN, _MOST_WORDED = 20, 1000
_UNKNOWN_KEY = N_("Unknown key “{name}”.")
_UNKNOWN_KEY_ERRORS = ("extra_forbidden", "unexpected_keyword_argument")
_CAUSES = {
    "missing": N_("This key is required."),
    "missing_argument": N_("This key is required."),
    "finite_number": N_("A finite number is needed here, not {given}."),
    "greater_than": N_("This must be more than {gt}, not {given}."),
    "greater_than_equal": N_("This must be at least {ge}, not {given}."),
    "less_than_equal": N_("This must be at most {le}, not {given}."),
    "too_short": N_("This list needs at least {min_length} items, not {actual_length}."),
    "too_long": N_("This list takes at most {max_length} items."),
    "string_too_short": N_("This cannot be empty."),
    "string_too_long": N_("This text takes at most {max_length} characters."),
}
_EXPECTED = {
    "float": N_("A number is needed here, not {given}."),
    "int": N_("A whole number is needed here, not {given}."),
    "bool": N_("This must be true or false, not {given}."),
    "string": N_("Text in quotes is needed here, not {given}."),
    **dict.fromkeys(("list", "tuple", "sequence", "is"), N_("A list in [ ] is needed here, not {given}.")),
    **dict.fromkeys(("dict", "model", "dataclass"), N_("A table of keys is needed here, not {given}.")),
}


class Problem(NamedTuple):
    """One fault: its `place`, such as a key path, and its `cause`. `line` is 0 if it is not known."""

    place: str
    cause: str
    line: int = 0

    def __str__(self) -> str:
        """The place and the cause on one line, whatever the input that it quotes."""
        place = _("{place} (line {line})", place=self.place, line=self.line) if self.line else self.place
        text = _("{place}: {cause}", place=place, cause=self.cause) if place else self.cause
        return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], text)


class BadInput(Exception):
    """A file or a request is refused, for these `problems`. `source` names the file, if there is one."""

    def __init__(self, problems: Sequence[Problem], source: str = "") -> None:
        super().__init__(problems, source)
        self.problems = list(problems)
        self.source = source

    def __str__(self) -> str:
        lines = [str(Problem(self.source, str(problem))) for problem in self.problems[:_SHOWN]]
        if len(self.problems) > _SHOWN:
            lines.append(_("Further problems: {count}.", count=len(self.problems) - _SHOWN))
        return "\n".join(lines)


def bad_input(place: str, cause: str) -> BadInput:
    """The error for a single problem."""
    return BadInput([Problem(place, cause)])


def file_error(source: str, what: str, error: OSError) -> BadInput:
    """The error for a file that the system could not read or write. `what` is a message with a `{reason}`."""
    return BadInput([Problem("", _(what, reason=os_error_text(error)))], source)


def key_path(keys: Keys) -> str:
    """Keys as a player reads them, such as `sides[1].units[2].id`.

    Items of a list count from 1, as figures do.
    """
    steps = (f"[{key + 1}]" if isinstance(key, int) else f".{key[:80]}" for key in keys)
    return "".join(steps).removeprefix(".")


def unknown(what: str, name: object, choices: Sequence[str]) -> str:
    """The message for an unknown name, with a suggestion from `choices`.

    `what` is a message with a `{name}`.
    """
    return f"{_(what, name=str(name)[:60])} {suggestion(name, choices)}"


def problems_of(error: ValidationError, form: type, under: Keys = (), skip: int = 0) -> list[Problem]:
    """The faults that pydantic found, in the player's words.

    `skip` drops the first keys of each place, which belong to a wrapper and not to the input.
    """
    errors = error.errors(include_url=False)[:_MOST_WORDED]
    causes = [(details["loc"], _cause(details, form, details["loc"][skip:])) for details in errors]
    slips = _misspelt_required(errors)
    found = [
        Problem(
            key_path([*under, *keys[skip:]]),
            unknown(_UNKNOWN_KEY, keys[-1], [str(slips[keys][-1])]) if keys in slips else cause,
        )
        for keys, cause in causes
        if keys not in slips.values()
    ]
    return list(dict.fromkeys(found))


def is_typo_for(written: object, meant: object) -> bool:
    """Whether `written` looks like a misspelling of `meant`."""
    return bool(get_close_matches(str(written).strip().lower()[:100], [str(meant)], cutoff=0.75))


def _misspelt_required(errors: Sequence[ErrorDetails]) -> dict[Keys, Keys]:
    """The place of each unknown key that stands for a missing one, with the place of that one."""
    missing: dict[Keys, list[str]] = {}
    for details in errors:
        if details["type"].startswith("missing") and details["loc"]:
            missing.setdefault(details["loc"][:-1], []).append(str(details["loc"][-1]))
    slips: dict[Keys, Keys] = {}
    for *table, key in (details["loc"] for details in errors if details["type"] in _UNKNOWN_KEY_ERRORS):
        for meant in get_close_matches(str(key).lower()[:100], missing.get(tuple(table), []), n=1):
            slips[*table, key] = (*table, meant)
    return slips


def _cause(details: ErrorDetails, form: type, keys: Keys) -> str:
    kind, context = details["type"], details.get("ctx", {})
    if kind in _UNKNOWN_KEY_ERRORS:
        return unknown(_UNKNOWN_KEY, keys[-1], list(_fields_at(form, keys[:-1])))
    if isinstance(details["input"], Ambiguous):
        return details["input"].cause
    if kind == "literal_error":
        choices = [part.strip(" '") for part in context["expected"].replace(" or ", ",").split(",")]
        return unknown(N_("Unknown value “{name}”."), details["input"], choices)
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing" and keys and isinstance(keys[-1], int):
        return _("This item is missing.")
    limits = {key: decimal(v, "0.####") if isinstance(v, float) else v for key, v in context.items()}
    message = _CAUSES.get(kind) or _EXPECTED.get(kind.partition("_")[0], N_("This cannot be {given}."))
    return _(message, **limits, given=quoted(details["input"]))


def quoted(value: Any) -> str:
    """A value as a message quotes it: shortened, or only named if it is a list or a table."""
    if isinstance(value, list | dict):
        return _("a list") if isinstance(value, list) else _("a table")
    if value is None:
        return "null"
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else f"{text[:40]}…"


def _fields_at(form: type, keys: Keys) -> dict[str, Any]:
    """The fields, with their types, of the form that is nested at `keys`."""
    fields, steps = _fields(form), iter(keys)
    for key in steps:
        annotation = fields.get(str(key))
        if get_origin(annotation) is dict:
            # The next key is a name of the player's own, even if it spells a field.
            next(steps, None)
        if inner := next(_forms_in(annotation), None):
            fields = _fields(inner)
    return fields


def _fields(form: Any) -> dict[str, Any]:
    if issubclass(form, BaseModel):
        return {name: field.annotation for name, field in form.model_fields.items()}
    return {field.name: get_type_hints(form)[field.name] for field in dataclasses.fields(form)}


def _forms_in(annotation: Any) -> Iterator[type]:
    for argument in get_args(annotation):
        yield from _forms_in(argument)
    plain = isinstance(annotation, type) and not get_args(annotation)
    if plain and (issubclass(annotation, BaseModel) or dataclasses.is_dataclass(annotation)):
        yield annotation
