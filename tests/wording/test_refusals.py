"""Each game has a sentence for every refusal that it can raise, and a value for every blank."""

import ast
import re
from string import Formatter

import pytest

from tests.wording.source import called, nodes
from vtt.catalogue import GAMES
from vtt.engine.events import Refusal
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.wording.names import Ids
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import REFUSALS, refusal_text

BOOKS = {name.replace("-", "_"): game.phrasebook() for name, game in GAMES.items()}


def assigned(node, function):
    """A local name as the expressions that it stands for."""
    if not isinstance(node, ast.Name):
        return [node]
    steps = (step for step in ast.walk(function) if isinstance(step, ast.Assign))
    return [value for step in steps for value in bound(node.id, step.targets[0], step.value)]


def bound(name, target, value):
    """What an assignment gives to the name, which may be one of a tuple."""
    if isinstance(target, ast.Tuple) and isinstance(value, ast.IfExp):
        return bound(name, target, value.body) + bound(name, target, value.orelse)
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        return [part for pair in zip(target.elts, value.elts, strict=False) for part in bound(name, *pair)]
    return [value] if getattr(target, "id", "") == name else []


def texts(node):
    if isinstance(node, ast.IfExp):
        return texts(node.body) | texts(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def spread(node, function):
    """The keys of a `**` argument."""
    keys = set()
    for table in assigned(node, function):
        if isinstance(table, ast.Dict):
            for key, value in zip(table.keys, table.values, strict=True):
                keys |= texts(key) if key else spread(value, function)
    return keys


def raised(game):
    """Each code that the game's modules or the shared ones raise, with the names of its values."""
    others = set(BOOKS) - {game}

    def own(kind):
        return [(path, node) for path, node in nodes(kind) if not others & set(path.parts)]

    every_call = own(ast.Call)
    refusing = {path for path, call in every_call if called(call) == "Refusal"}
    for function in (node for path, node in own(ast.FunctionDef) if path in refusing):
        for call in (n for n in ast.walk(function) if isinstance(n, ast.Call) and called(n) == "Refusal"):
            codes = {code for node in assigned(call.args[1], function) for code in texts(node)}
            if not codes and isinstance(call.args[1], ast.Name):
                # The code is a parameter: it is its default, or what a caller gives last.
                given = [
                    use.args[-1] for _, use in every_call if getattr(use.func, "id", "") == function.name
                ]
                codes = {code for node in (*function.args.defaults, *given) for code in texts(node)}
                assert codes, function.name
            keys = {key for k in call.keywords for key in ([k.arg] if k.arg else spread(k.value, function))}
            yield from (
                (code, keys | ({"suggestion"} if {"name", "choices"} <= keys else set())) for code in codes
            )


@pytest.fixture(scope="module", params=BOOKS)
def game(request):
    return {**REFUSALS, **BOOKS[request.param].refusals}, list(raised(request.param))


def test_every_code_has_a_sentence(game):
    sentences, refusals = game
    codes = {code for code, _ in refusals}
    assert len(codes) > 50
    assert {"incoherent", "must-regroup"} <= codes
    assert codes - sentences.keys() == set()


def test_every_blank_has_a_value(game):
    sentences, refusals = game
    unfilled = [
        (code, blank)
        for code, keys in refusals
        for _, blank, _, _ in Formatter().parse(sentences.get(code, ""))
        if blank and blank not in keys
    ]
    assert unfilled == []


def test_the_alternating_game_speaks_of_no_team():
    sentences = {**REFUSALS, **BOOKS["alternating"].refusals}
    assert [text for text in sentences.values() if re.search(r"\b(teams?|PA)\b", text)] == []


def test_values_are_words_for_players_and_ids_for_scripts():
    position = open_scenario(shipped_scenarios()["first-blood"])
    refusal = Refusal("A16", "no-such-arrival", unit="x", reserve="deep-strike")
    assert refusal_text(refusal, names_for(position)).endswith(": deep strike.")
    assert refusal_text(refusal, Ids(position)).endswith(": deep-strike.")
    refusal = Refusal("A22", "over-cap", points=312.5, cap=300.0)
    assert refusal_text(refusal, Ids(position)) == "That is 312.5 points at once, and the cap is 300."
