"""The committed schema is that of real saves, and no change to it strands an older one."""

import json
from dataclasses import field, make_dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import pytest
from annotated_types import Ge, Le, MultipleOf
from jsonschema import Draft202012Validator

from tests.builders import state_data
from tests.conformance.subjects import SUBJECTS
from tests.files.saves.compatibility import breaks
from tests.files.saves.games import Table
from tests.files.saves.samples import samples
from tests.files.saves.schema import CURE, current_schema, described, objections, path_of, regenerate
from vtt.catalogue import GAMES
from vtt.engine.events import Event
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.forms import FORMAT
from vtt.files.saves.migrations import Migration
from vtt.files.saves.text import END

current = cache(current_schema)


def committed(number=FORMAT):
    return json.loads(path_of(number).read_text("utf-8"))


def validate(schema, data, part=None):
    Draft202012Validator({**schema["$defs"][part], "$defs": schema["$defs"]} if part else schema).validate(
        data
    )


def validate_file(path, schema=None):
    save, *additions = map(json.loads, path.read_text("utf-8").removesuffix(END).splitlines())
    schema = schema or committed(save["format"])
    validate(schema, save)
    for addition in additions:
        validate(schema, addition, "addition")


def test_no_change_strands_an_older_save():
    assert not objections(current()), CURE
    assert all(path_of(number).exists() for number in range(1, FORMAT))


def test_the_committed_schema_is_current():
    same = committed() == current()
    assert same, "run: python -m tests.files.saves.schema"


def test_the_samples_are_valid_in_their_own_format():
    for path in samples():
        validate_file(path)


@pytest.mark.parametrize("ruleset", SUBJECTS)
def test_a_new_save_is_valid_and_a_wrong_one_is_not(ruleset):
    table = Table(ruleset, 11)
    autosave = Autosave(table.saved_game)
    table.session.attach_saver(autosave)
    for _ in range(12):
        table.play(2).meddle()
    validate_file(autosave.path, current())
    validate(current(), state_data(table.session.game), f"{ruleset}-state")
    wrong = json.loads(table.saved_game.text(""))
    wrong["start"]["stack"].append({"Unheard": {}})
    assert not Draft202012Validator(current()).is_valid(wrong)


def record(name="Record", **fields):
    """A field is a type, or a type and its default."""
    specs = [
        (key, spec[0], field(default=spec[1])) if type(spec) is tuple else (key, spec)
        for key, spec in fields.items()
    ]
    return make_dataclass(name, specs, frozen=True, kw_only=True)


def schema(form):
    (part,), definitions = described("test", [record("Root", value=form)])
    return {**part, "$defs": definitions}


def pair(**fields):
    return NamedTuple("Pair", list(fields.items()))


SAFE = {
    "a field with a default": (record(a=int), record(a=int, b=(str, ""))),
    "a default for a field": (record(a=int), record(a=(int, 0))),
    "a class renamed": (record("Old", a=int), record("New", a=int)),
    "an enum value added": (Literal["a"], Literal["a", "b"]),
    "an enum opened": (Literal["a", "b"], str),
    "a wider number": (Annotated[int, Ge(1), Le(5)], Annotated[float, Ge(0)]),
    "made optional": (record(a=int), record(a=int) | None),
    "a pair made a list": (tuple[int, int], tuple[int, ...]),
    "a record that holds itself": (Event, Event),
}
BREAKING = {
    "a field removed": (record(a=int, b=(int, 0)), record(a=int)),
    "a field called title removed": (record(a=int, title=(str, "")), record(a=int)),
    "a field renamed": (record(a=(int, 0)), record(b=(int, 0))),
    "a required field added": (record(a=int), record(a=int, b=int)),
    "a field made required": (record(a=(int, 0)), record(a=int)),
    "a default changed": (record(a=(int, 0)), record(a=(int, 1))),
    "an enum value removed": (Literal["a", "b", "c"], Literal["a", "b"]),
    "text made an enum": (str, Literal["a", "b"]),
    "a key removed": (dict[Literal["a", "b"], int], dict[Literal["a"], int]),
    "a number made whole": (float, int),
    "anything made a number": (Any, int),
    "a floor added": (int, Annotated[int, Ge(0)]),
    "a ceiling lowered": (Annotated[int, Le(6)], Annotated[int, Le(5)]),
    "a limit of another kind": (int, Annotated[int, MultipleOf(2)]),
    "no longer optional": (int | None, int),
    "deep inside": (dict[str, list[record(a=str) | None]], dict[str, list[record(a=int) | None]]),
    "a tuple lengthened": (tuple[int, int], tuple[int, int, int]),
    "a tuple shortened": (tuple[int, int], tuple[int]),
    "a named tuple reordered": (pair(x=int, y=int), pair(y=int, x=int)),
}


@pytest.mark.parametrize("change", [*SAFE, *BREAKING])
def test_the_comparison(change):
    old, new = map(schema, {**SAFE, **BREAKING}[change])
    assert bool(breaks(old, new)) == (change in BREAKING)
    assert not breaks(old, old)


def test_a_frame_or_a_ruleset_cannot_go(monkeypatch):
    old, ruleset = current(), GAMES["alternating"].ruleset()
    monkeypatch.setattr(GAMES["alternating"], "ruleset", lambda: replace(ruleset, frames=ruleset.frames[1:]))
    fewer = current_schema()
    assert breaks(old, fewer) == [f"alternating-state.stack[].{ruleset.frames[0].tag}: removed"]
    assert breaks(fewer, old) == []
    monkeypatch.delitem(GAMES, "alternating")
    assert "alternating-state: removed" in breaks(old, current_schema())


def test_the_tool_refuses_a_breaking_change_until_the_format_is_raised_with_a_migration(tmp_path):
    regenerate(schema(Literal["a"]), tmp_path, 1, {})
    regenerate(schema(Literal["a", "b"]), tmp_path, 1, {})
    first, narrower = path_of(1, tmp_path).read_bytes(), schema(Literal["a"])
    with pytest.raises(SystemExit, match="'b' removed"):
        regenerate(narrower, tmp_path, 1, {})
    with pytest.raises(SystemExit, match="no migration from format 1"):
        regenerate(narrower, tmp_path, 2, {})
    assert not path_of(2, tmp_path).exists()
    regenerate(narrower, tmp_path, 2, {1: Migration()})
    assert (path_of(1, tmp_path).read_bytes(), path_of(2, tmp_path).exists()) == (first, True)
