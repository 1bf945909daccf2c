"""Every setting changes the game: each has a scene, and its outcome by the book and under a house rule."""

from dataclasses import replace

import pytest

from tests.builders import block, column, piece
from tests.games.alternating.kit import (
    DEADLY,
    carrier,
    needs,
    position,
    profile,
    riders,
    spare,
    start,
    tank,
    thrown,
    unit,
)
from vtt.engine.orders import Arrive, Climb, Default, Disembark, End, Move, React
from vtt.files.text.problems import BadInput
from vtt.files.text.records import plain
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Activate, Pass, Strike
from vtt.games.alternating.rules.psychic import Cast
from vtt.games.alternating.rules.settings import DEFAULT_RULES
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn import muster

A, X = unit("a", (10, 10)), unit("x", (16, 10))
MOB, CLOSE = unit("x", *column(16, 10, 8, 1.5)), unit("x", (11.5, 10))
PSYKER = unit("a", (10, 10), profile="psyker")
RIDE = [carrier("a", (10, 10)), riders("p", "a", 2)]
PAIR = [unit("a", (10, 10), entry="e", points=200), unit("b", (10, 15), entry="e", points=100)]
SMITE = {"psychic": [3], "mortal": [4], "deny": [1]}


def to(x, y=10):
    return Move({"a.1": [(x, y)]})


def scene(read, *orders, blue=(A,), red=(X,), terrain=(), first="a", **keys):
    """`read` is given the game after the orders."""

    def outcome(rules):
        try:
            game = start(blue, [*red, spare("r")], terrain, rules=rules, **keys)
        except BadInput:
            return "bad input"
        for order in [Activate([first]), *orders] if first else orders:
            game.do(order)
        return read(game)

    return outcome


def legal(order):
    return lambda game: game.refusal(order) is None


def dice(purpose):
    return lambda game: thrown(game.log, purpose)


def face(purpose):
    return lambda game: needs(game.log, purpose)[0]


def left(name):
    return lambda game: game.count(name)


def blows(game):
    return len(game.log.all("assault"))


def late(kind):
    return [unit("a", None, reserve=kind)]


def line(kind, x, top=0, bottom=30):
    return [piece(kind, (x, top), (x, bottom))]


def moment(game):
    """In inches along a move of 6, at a watcher whose range is met after 2.9."""
    return round(game.game.question.chances[0].moment * 6, 1)


# Each is (house value, scene, outcome by the book, outcome under the house rule).
def list_faults(rules):
    """How many there are in two players' own lists, of 100 and 80 points."""
    battle = position([A], [X | {"points": 80}], rules=rules)
    return len(muster.list_faults(replace(battle, setup=replace(battle.setup, own_lists=True))))


BRACED = {"braced": {"everyone": True, "effects": [{"roll": "hit", "modifier": 1, "if": {"moved": False}}]}}
CASES = {
    "list_gap_percent": (20, list_faults, 1, 0),
    "tolerance": (0.1, scene(legal(to(10, 16.05))), False, True),
    "coherency": (4, scene(legal(to(7)), blue=[unit("a", (10, 10), (10, 12))]), False, True),
    "sight": ("centre", scene(legal(Shoot("x")), terrain=line("high-wall", 13, 0, 10.2)), True, False),
    "bocage_reach": (3, scene(legal(Shoot("x")), terrain=line("bocage", 13)), False, True),
    "cover_reach": (3, scene(face("save"), Shoot("x"), terrain=line("hedge", 13), dice=DEADLY), 4, 3),
    "sight_step": (
        0.05,
        scene(
            moment,
            Pass(),
            Activate(["x"]),
            Alert(),
            Pass(),
            Activate(["a"]),
            to(16),
            first=None,
            red=[unit("x", (37.9, 10))],
        ),
        3.0,
        2.9,
    ),
    "objective_reach": (
        1,
        scene(
            lambda game: game.position.score["blue"], Pass(), Pass(), first=None, objectives=[{"at": [8, 10]}]
        ),
        1,
        0,
    ),
    "sprint_and_shoot": (
        -2,
        scene(face("hit"), Sprint(), Shoot("x"), blue=[unit("a", (10, 10), profile="raider")]),
        4,
        5,
    ),
    "assaults_per_turn": (1, scene(blows, End(), Activate(["x"]), End(), red=[CLOSE]), 4, 2),
    "ripostes_per_turn": (0, scene(blows, End(), red=[CLOSE]), 2, 1),
    "overwatch_hits_on": (5, scene(face("hit"), Charge("x"), React(["x"])), 6, 5),
    "flee_dice": (3, scene(dice("flee"), Flee(), red=[CLOSE]), 2, 3),
    "flee_distance_dice": (2, scene(dice("flee-distance"), Charge("x"), Flee(), dice={"flee": [1]}), 1, 2),
    "arrival_clearance": (5, scene(legal(Arrive({"a.1": (9, 10)})), blue=late("deep-strike")), False, True),
    "outflank_depth": (9, scene(legal(Arrive({"a.1": (30, 8)})), blue=late("outflank")), False, True),
    "disembark_speed": (
        3,
        scene(legal(Disembark()), to(10, 14), End(), Pass(), Activate(["p"]), blue=RIDE),
        True,
        False,
    ),
    "hatch_reach": (
        6,
        scene(legal(Disembark({"p.1": (10, 15), "p.2": (10, 17)})), blue=RIDE, first="p"),
        False,
        True,
    ),
    "wreck_loses_on": (
        2,
        scene(
            left("p"),
            Pass(),
            Activate(["x"]),
            Shoot("a"),
            first=None,
            blue=RIDE,
            red=[unit("x", (30, 10), profile="gunner")],
            dice=DEADLY | {"wreck": [2, 3]},
        ),
        2,
        1,
    ),
    "formation": (3, scene(legal(Activate(["a", "b"])), blue=PAIR, first=None), True, False),
    "activation_cap_percent": (15, scene(legal(Activate(["a", "b"])), blue=PAIR, first=None), True, False),
    "joined_cap_percent": (
        20,
        scene(
            legal(Activate(["a", "b"])),
            blue=[unit("a", (10, 10), points=250), unit("b", (10, 12), character=True)],
            first=None,
        ),
        True,
        False,
    ),
    "allow_oversize": (True, scene(legal(to(9)), blue=[unit("a", (10, 10), points=400)]), "bad input", True),
    "sprint_dice": (2, scene(dice("sprint"), Sprint()), 1, 2),
    "difficult_cost": (2, scene(legal(to(6)), terrain=[block("rough", 0, 0, 12, 20)]), True, False),
    "low_obstacle_cost": (3, scene(legal(to(6)), terrain=line("hedge", 8)), True, False),
    "engagement": (2, scene(legal(to(13.5))), True, False),
    "character_wounds": (
        6,
        scene(legal(Shoot("y")), red=[X, tank("y", (10, 25), character=True)]),
        False,
        True,
    ),
    "heavy_on_the_move": (
        0,
        scene(face("hit"), to(9), Shoot("x"), blue=[unit("a", (10, 10), profile="gunner")]),
        4,
        3,
    ),
    "rapid_fire_within": (0.1, scene(dice("hit"), Shoot("x")), 2, 1),
    "grenades_per_unit": (
        2,
        scene(
            dice("hit"),
            Shoot("x"),
            blue=[unit("a", (10, 10), (10, 11), profile="bomber")],
            profiles={"bomber": profile("grenade")},
        ),
        3,
        6,
    ),
    "cover_save": (2, scene(face("save"), Shoot("x"), terrain=line("hedge", 15), dice=DEADLY), 3, 2),
    "charge_range": (4, scene(legal(Charge("x"))), True, False),
    "charge_dice": (3, scene(dice("charge"), Charge("x"), Default()), 2, 3),
    "pile_in": (0.2, scene(legal(to(10.4)), Strike(), red=[CLOSE], ask_all=True), True, False),
    "consolidation": (
        1,
        scene(legal(to(12)), Strike(), Default(), red=[CLOSE], dice=DEADLY, ask_all=True),
        True,
        False,
    ),
    "denial_range": (
        4,
        scene(
            dice("deny"),
            Cast("smite"),
            blue=[PSYKER],
            red=[unit("x", (16, 10), profile="psyker")],
            dice=SMITE,
        ),
        2,
        0,
    ),
    "smite_charge": (7, scene(left("x"), Cast("smite"), blue=[PSYKER], red=[MOB], dice=SMITE), 6, 8),
    "smite_range": (4, scene(legal(Cast("smite")), blue=[PSYKER]), True, False),
    "smite_surge": (6, scene(left("x"), Cast("smite"), blue=[PSYKER], red=[MOB], dice=SMITE), 6, 4),
    "standing_still_gives_up_move": (
        False,
        scene(legal(to(12)), Shoot("x"), special_rules=BRACED),
        False,
        True,
    ),
    "storey_height": (
        7,
        scene(legal(Climb(1)), terrain=[block("rubble", 5, 5, 13, 15, storeys=2)]),
        True,
        False,
    ),
    "morale_dice": (2, scene(dice("morale"), Shoot("x"), End(), Pass(), red=[MOB], dice=DEADLY), 1, 2),
}


def test_every_setting_has_a_scene():
    assert set(CASES) == set(plain(DEFAULT_RULES))


@pytest.mark.parametrize("name", CASES)
def test_the_setting_has_its_effect(name):
    value, outcome, by_the_book, house = CASES[name]
    assert (outcome({}), outcome({name: value})) == (by_the_book, house)
