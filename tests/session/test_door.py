"""Every change to a game is a command given to `HotSeat.submit`. Other code only reads a session."""

import ast
import re
from dataclasses import fields
from functools import cache

import pytest

from tests.files.saves.games import Table, kept
from tests.wording.source import SOURCE, nodes
from vtt.catalogue import GAMES
from vtt.games.action_points.session.commands import Peek
from vtt.session.commands import Command

# The packages that are handed a game being played. Opening a save builds one, in `files`.
READERS = {"ui", "cli", "report", "drawing"}
HOLDER = re.compile(r"(^|_)(seat|session|journal|branch)$")
MUTATORS = {
    *("execute", "go_back", "add", "append", "extend", "insert", "remove", "discard", "pop", "popitem"),
    *("clear", "update", "setdefault", "sort", "reverse"),
}


@cache
def state_names():
    """The attributes of every game's seat, and of its session, journal and branches, bar common words."""
    seats = [Table(game, 11).seat for game in GAMES]
    holders = [h for s in seats for h in (s, s.session, s.session.journal, s.session.journal.branch)]
    return {name for holder in holders for name in vars(holder)} - {"name", "count"}


def path_of(node):
    """The names on the way to a value: table, seat and notes for `table.seat.notes[3]`."""
    match node:
        case ast.Attribute(value, name):
            return [*path_of(value), name]
        case ast.Subscript(value):
            return path_of(value)
        case ast.Name(name):
            return [name]
    return []


def in_session(node):
    return any(map(HOLDER.search, path_of(node)))


def is_state(owner, name):
    """By its own name too, so that it is found whatever its owner is called."""
    return in_session(owner) or (name in state_names() and path_of(owner) != ["self"])


def reaches_in(node):
    match node:
        case ast.Attribute(owner, name, ast.Store() | ast.Del()):
            return is_state(owner, name)
        case ast.Attribute(owner, name):
            return in_session(owner) and (name in MUTATORS or name.startswith("_"))
        case ast.Subscript(owner, _, ast.Store() | ast.Del()):
            return in_session(owner)
        case ast.Call(ast.Name("setattr"), [owner, name, *_]) | ast.Call(
            _, [ast.Name("setattr"), owner, name, *_]
        ):
            return is_state(owner, getattr(name, "value", None))
    return False


def test_no_screen_or_protocol_changes_a_game_but_by_a_command():
    found = [
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for kind in (ast.Attribute, ast.Subscript, ast.Call)
        for path, node in nodes(kind)
        if READERS & set(path.relative_to(SOURCE).parts) and reaches_in(node)
    ]
    assert not found, "\n".join(["Give a command to `seat.submit` instead:", *found])


@pytest.mark.parametrize(
    "line",
    [
        "table.seat.paused = True",
        "other.undo_dice = 'new'",
        "self._session.team_orders |= orders",
        "seat.session.team_orders[team] = 'hold'",
        "del journal.notes[3]",
        "partial(setattr, seat, 'open_table', False)",
        "setattr(other, 'solo', True)",
        "partial(seat.session.execute, Undo())",
        "playhead.journal.branches.append(other)",
        "story.branch.go_back(moment)",
        "story.branch.name = 'Left flank'",
        "seat._put_secrets_away()",
    ],
)
def test_each_way_of_reaching_in_is_found(line):
    assert any(map(reaches_in, ast.walk(ast.parse(line))))


def test_a_command_is_frozen_and_holds_no_function():
    assert Peek in Command.__subclasses__()
    for command in Command.__subclasses__():
        assert vars(command)["__dataclass_params__"].frozen
        assert not any("Callable" in str(field.type) for field in fields(command))


def test_a_command_of_another_game_is_an_error_and_changes_nothing():
    table = Table("alternating", 11)
    before = kept(table.seat)
    with pytest.raises(TypeError, match="Peek"):
        table.seat.submit(Peek(table.sides[0]))
    assert kept(table.seat) == before
