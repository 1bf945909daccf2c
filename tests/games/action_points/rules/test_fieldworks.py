"""B22, and what comes with wire, bunkers and minefields."""

import pytest

from tests.builders import block, opening, piece, position, start, unit
from vtt.engine.events import uncovers
from vtt.engine.orders import Shoot
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.session.house_rules.amending import amended
from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.ground import ground_text
from vtt.wording.phrasebook import names_for

SCOUT = unit("a", (20, 40))
SAFE = {"accuracy": [10] * 9}


def mines(**keys):
    return [block("minefield", 24, 30, 34, 50, **keys)]


def ids(view):
    return [piece.id for piece in view.setup.table.pieces]


def test_a_minefield_attacks_whoever_enters_it():
    report = start([SCOUT], terrain=mines(), dice=SAFE).advance("a", 9)
    assert len(report.rolls("accuracy")[0]["dice"]) == 3


def test_only_its_side_knows_of_a_hidden_one_until_it_is_entered():
    game = start([SCOUT], terrain=mines(side="red", hidden=True), dice=SAFE)
    game.reload()
    assert [ids(game.position.known(sides)) for sides in (["blue"], [], ["red"])] == [[], [], ["minefield"]]
    report = game.advance("a", 9)
    assert report.rolls("accuracy")
    assert any(map(uncovers, report))
    assert ids(game.position.known(["blue"])) == ["minefield"]


def test_a_dummy_looks_real_does_nothing_and_goes_when_an_enemy_enters_it():
    game, real = start([SCOUT], terrain=mines(side="red", dummy=True)), position([SCOUT], terrain=mines())
    assert game.position.known(["blue"]).setup.table == real.setup.table
    report = game.advance("a", 9)
    assert (report.rolls("accuracy"), ids(game.position)) == ([], [])


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        (mines(hidden=True), "who laid it"),
        (mines(side="rde", hidden=True), "Unknown side “rde”"),
        (mines(side="red", hidden=True, dummy=True), "cannot be hidden"),
        ([block("woods", 24, 30, 34, 50, side="red", hidden=True)], "Only ground that leaves"),
    ],
)
def test_a_secret_that_cannot_be_kept_is_refused(terrain, cause):
    with pytest.raises(BadInput, match=cause):
        position([SCOUT], terrain=terrain)


def test_wire_costs_a_pa_more_than_a_hedge():
    left = []
    for kind in ("hedge", "wire"):
        game = start([SCOUT], terrain=[piece(kind, (21.3, 30), (21.3, 50))])
        game.do(Cross(kind))
        left.append(game.pa("a"))
    assert left == [2, 1]


def test_a_bunker_gives_a_save_against_fire():
    bunker = block("bunker", 40, 35, 50, 45, openings=[opening((40, 38), (40, 42), "window")])
    dice = {"accuracy": [1], "effect": [1], "save": [5], "morale": [1]}
    game = start([SCOUT], [unit("in", (42, 40), profile="civilian")], [bunker], dice=dice)
    assert game.do(Shoot("in")).rolls("save")
    assert game.alive("in")


@pytest.mark.parametrize(
    ("keys", "side", "words"),
    [
        ({}, "blue", "When a team enters"),
        ({"side": "red", "dummy": True}, "blue", "When a team enters"),
        ({"side": "red", "dummy": True}, "red", "a dummy"),
    ],
)
def test_pointing_at_mines_says_what_that_side_knows_of_them(keys, side, words):
    view = position([SCOUT], terrain=mines(**keys)).known([side])
    assert ground_text(names_for(view), (30, 40), 0.2).startswith(f"Minefield · {words}")


def test_the_rule_of_a_kind_is_a_secret_while_all_its_pieces_are():
    whole = position([SCOUT], terrain=mines(side="red", hidden=True))
    assert [len(whole.known([side]).special_rules) for side in ("blue", "red")] == [0, 1]


@pytest.mark.parametrize("traits", [{"sight": "blocks"}, {"movement": "road"}, {"cover": "light"}])
def test_a_house_rule_cannot_make_hidden_ground_show(traits):
    before = position([SCOUT], terrain=mines(side="red", hidden=True))
    with pytest.raises(ImpossibleRules, match="on a table with secret ground"):
        amended(before, HouseRules.of(before).with_traits("minefield", **traits))
    seen = position([SCOUT], terrain=mines())
    assert amended(seen, HouseRules.of(seen).with_traits("minefield", **traits)) != seen
