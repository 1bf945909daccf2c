"""What scripts rely on. `released.toml` may only grow: a line that is changed or dropped breaks somebody."""

import ast
import json
import tomllib
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from tests.conformance.referee import random_game
from tests.conformance.subjects import SUBJECTS
from tests.files.samples import AMBUSH, CLASH
from tests.wording.source import called, nodes
from vtt.bots.choosing import NAMES
from vtt.catalogue import GAMES
from vtt.cli.root import commands, main
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.wording.language import LANGUAGES

RELEASED = tomllib.loads(Path(__file__).with_name("released.toml").read_text("utf-8"))

SCENARIOS = {"action-points": AMBUSH, "alternating": CLASH}

every_game = pytest.mark.parametrize("ruleset", RELEASED["games"])


def broken(released, now):
    """Each maps a name to its keys, with a `?` after those that are optional. New ones must be optional."""
    faults = [f"{name} is gone" for name in released.keys() - now.keys()]
    for name in released.keys() & now.keys():
        was, keys = set(released[name].split()), set(now[name])
        faults += [f"{name} has lost {key}" for key in was if not {key, f"{key}?"} & keys]
        faults += [f"{name} now needs {key}" for key in keys - was if not key.endswith("?")]
    return sorted(faults)


def paths(data, above=""):
    """The dotted keys of an answer, with `*` for an id or an item of a list."""
    if isinstance(data, list):
        return {path for item in data for path in paths(item, f"{above}*.")}
    if not isinstance(data, dict):
        return set()
    by_id = above in ("view.figures.", "view.units.", "view.teams.", "view.markers.")
    named = [(f"{above}{'*' if by_id else key}", inner) for key, inner in data.items()]
    return {path for key, inner in named for path in (key, *paths(inner, f"{key}."))}


def test_a_lost_key_and_a_new_duty_both_count_as_a_break():
    released = {"go": "to by? at?", "stop": ""}
    assert broken(released, {"go": ["to?", "by?", "at?", "how?"], "stop": [], "new": ["key"]}) == []
    assert broken(released, {"go": ["to", "by", "how"]}) == [
        "go has lost at?",
        "go has lost by?",
        "go now needs by",
        "go now needs how",
        "stop is gone",
    ]


def test_every_command_keeps_its_arguments_and_flags():
    now = {
        name: [flag + "?" * (not each.required) for each in command.params for flag in each.opts]
        for name, command in {"vtt": main, **commands()}.items()
    }
    assert broken(RELEASED["commands"], now) == []


def test_every_name_that_a_flag_takes_is_kept():
    now = {"bots": NAMES, "languages": LANGUAGES, "rulesets": GAMES, "scenarios": shipped_scenarios()}
    assert [
        name for kind, names in RELEASED["names"].items() for name in names if name not in now[kind]
    ] == []


@every_game
def test_every_order_keeps_its_keys(ruleset):
    now = {
        order.do: [
            key.name + "?" * ((key.default, key.default_factory) != (MISSING, MISSING))
            for key in fields(order)
        ]
        for order in GAMES[ruleset].ruleset().orders
    }
    assert broken(RELEASED["games"][ruleset]["orders"], now) == []
    assert set(RELEASED["games"][ruleset]["purposes"].split()) <= set(GAMES[ruleset].ruleset().purposes)


@every_game
def test_every_tool_still_answers_with_its_keys(vtt, ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = RELEASED["games"][ruleset]
    lines = vtt("engine", SCENARIOS[ruleset], "--seed", 1, given=game["script"].strip()).stdout.splitlines()
    answers = list(map(json.loads, lines))
    # Only the last request is meant to be refused.
    assert [answer["ok"] for answer in answers] == [True] * (len(answers) - 1) + [False]
    given = {path for answer in answers for path in paths(answer)}
    assert {*RELEASED["answers"].split(), *game["answers"].split()} - given == set()


@every_game
def test_every_event_is_still_told_with_its_keys(ruleset):
    told = set()
    for _, call in nodes(ast.Call, "engine", f"games/{ruleset.replace('-', '_')}/rules"):
        if called(call) == "tell" and isinstance(kind := call.args[0], ast.Constant):
            told |= {(kind.value, key) for key in ("kind", *(keyword.arg for keyword in call.keywords))}
    events = RELEASED["games"][ruleset]["events"]
    missing = {(kind, key) for kind, keys in events.items() for key in ("kind", *keys.split())} - told
    # Keys that the source passes as a mapping are looked for in play.
    subject = SUBJECTS[ruleset]
    turns = (turn for seed in subject.seeds for turn in random_game(subject, seed))
    while missing and (turn := next(turns, None)):
        missing -= {(event.kind, key) for event in turn.events for key in event.values}
    assert missing == set()
