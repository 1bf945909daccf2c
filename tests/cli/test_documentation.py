"""The examples and the tables of docs/scenarios.md and docs/protocol.md."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

from tests.cli.requests import REQUESTS
from vtt.cli.root import commands
from vtt.engine.terrain import KINDS
from vtt.files.documents import forms
from vtt.games.action_points.files import forms as skirmish_forms
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.alternating.rules.ruleset import ALTERNATING

DOCS = Path(__file__).parents[2] / "docs"
SCENARIOS, PROTOCOL = ((DOCS / f"{page}.md").read_text("utf-8") for page in ("scenarios", "protocol"))


def block(page, syntax):
    return re.search(f"```{syntax}\n(.*?)```", page, re.DOTALL)[1]


def row(page, start):
    return next((line for line in page.splitlines() if line.startswith(f"| `{start}")), "")


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toll.toml").write_text(block(SCENARIOS, "toml"), "utf-8")
    return Path("toll.toml")


def test_the_transcript_is_what_the_example_scenario_answers(vtt, example):
    lines = block(PROTOCOL, "text").splitlines()
    requests, shown = [line.removeprefix("> ") for line in lines[::2]], list(map(json.loads, lines[1::2]))
    answers = map(json.loads, vtt("engine", example, given="\n".join(requests)).stdout.splitlines())
    assert [{key: answer[key] for key in keys} for answer, keys in zip(answers, shown, strict=True)] == shown


def test_the_error_shown_is_the_one_given(vtt, example):
    example.write_text(block(SCENARIOS, "toml").replace('"soldier", at', '"solder", at'), "utf-8")
    assert vtt("check", example).stderr == block(SCENARIOS, "text")


def test_every_scenario_key_is_listed():
    things = [*vars(forms).values(), *vars(skirmish_forms).values()]
    keys = {
        key for t in things if isinstance(t, type) and issubclass(t, forms.Form) for key in t.model_fields
    }
    assert {"briefing", "penetration"} <= keys
    assert {key for key in keys if f"`{key}`" not in SCENARIOS} == set()


def test_the_table_of_kinds_is_true():
    for name, kind in KINDS.items():
        assert (
            f"| `{name}` | {kind.shape} | `{kind.movement}` | `{kind.sight}` | `{kind.cover}` |" in SCENARIOS
        )


def test_every_command_is_listed_with_its_options():
    for name, command in commands().items():
        line = row(PROTOCOL, f"vtt {name} ")
        assert line, name
        assert [p.opts for p in command.params if p.opts[0].startswith("-") and p.opts[0] not in line] == []


def test_every_request_is_listed_with_its_keys():
    orders = PROTOCOL.partition("## Orders")[2]
    keys = {request["do"]: set(request) for request in REQUESTS}
    keys |= {order.do: {field.name for field in dataclasses.fields(order)} for order in ACTION_POINTS.orders}
    for do, names in keys.items():
        listed = set(re.findall(r"`(\w+)\??`", row(orders, f"{do}`")))
        assert {do, *names} - {"do", "side", "unit"} <= listed


def test_every_order_and_purpose_of_the_alternating_game_is_listed():
    orders = PROTOCOL.partition("## Orders")[2]
    for order in ALTERNATING.orders:
        listed = set(re.findall(r"`(\w+)\??`", row(orders, f"{order.do}`")))
        assert {order.do, *(field.name for field in dataclasses.fields(order))} - {"unit"} <= listed
    assert [name for name in ALTERNATING.purposes if f"`{name}`" not in row(PROTOCOL, "alternating`")] == []
