"""One situation at a time: does the tactical bot do what a sensible player would?"""

import math
from random import Random

import pytest

from tests.games.alternating.kit import carrier, profile, riders, spare, start, tank, unit
from vtt.bots.choosing import bot_for
from vtt.engine.missions.victory import holder
from vtt.engine.orders import Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.orders import Activate, ReactAt
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.coordination import Coordinate

BRUTE = {"brute": profile(attacks=4, strength=6, wounds=3, save=3)}


def choice(game, seed=0):
    return bot_for(game.position, "tactical").choose(game.position, game.game.question, Random(seed))


def activation(game, *units):
    """The bot's orders for those units. Nobody reacts."""
    orders = []
    game.activate(*units)
    while game.position.activation:
        if game.asks == "red reaction":
            game.react()
        else:
            orders.append(choice(game).order)
            game.do(orders[-1])
    return orders


def kinds(orders):
    return [order.do for order in orders]


def row(x, y, count=3):
    return [(x, y + 1.5 * n) for n in range(count)]


def test_it_sprints_to_take_an_objective():
    game = start([unit("a", *row(10, 10), profile="civilian")], objectives=[{"at": [21, 11]}])
    assert kinds(activation(game, "a")) == ["move", "sprint", "move", "end"]
    assert holder(game.position, game.position.setup.objectives[0]) == "blue"


def test_it_holds_an_objective_on_alert():
    game = start([unit("a", *row(10, 10))], objectives=[{"at": [10, 11]}])
    assert kinds(activation(game, "a")) == ["alert"]


def test_it_files_through_a_door_to_an_objective():
    door = {"kind": "door", "points": [[14, 13.2], [14, 14.8]]}
    house = {"kind": "building", "points": [[14, 6], [24, 6], [24, 16], [14, 16]], "openings": [door]}
    game = start([unit("a", *row(12, 9), profile="civilian")], terrain=[house], objectives=[{"at": [19, 11]}])
    activation(game, "a")
    assert all(base.at[0] > 14 for base in game.position.standing["a"].values())


def test_it_shoots_what_its_weapon_hurts_most():
    game = start(
        [unit("a", *row(10, 10), profile="gunner")],
        [unit("b", *row(30, 5, 8), points=60), tank("t", (40, 20))],
    )
    shots = [order for order in activation(game, "a") if isinstance(order, Shoot)]
    assert {aim.target for aim in shots[0].fire} == {"t"}


def test_it_takes_cover_from_guns():
    crater = {"kind": "crater", "points": [[8, 13], [12, 13], [12, 17], [8, 17]]}
    game = start(
        [unit("a", (10, 10), profile="civilian")],
        [unit("b", *row(25, 10))],
        terrain=[crater],
        turns=2,
        objectives=[{"at": [10, 12.5]}],
    )
    activation(game, "a")
    x, y = game.position.centre("a")
    assert 8 <= x <= 12
    assert 13 <= y <= 17


@pytest.mark.parametrize(("alert", "goes"), [(False, True), (True, False)])
def test_it_keeps_off_watched_ground(alert, goes):
    wall = {"kind": "high-wall", "points": [[14, 0], [14, 12]]}
    blue = [spare("s"), unit("a", (12, 8), profile="civilian", points=200)]
    red = [unit("b", *row(30, 14, 4), profile="gunner", points=200), spare("r")]
    game = start(blue, red, [wall], objectives=[{"at": [12, 19], "points": 3}], turns=1)
    game.play("s")
    game.play("b", Alert() if alert else Move({}))
    activation(game, "a")
    assert (game.position.centre("a")[1] > 12) == goes


def test_it_turns_a_gun_that_has_an_arc():
    weapons = {"cannon": {"type": "heavy", "range": 36, "strength": 8, "arc": 90}}
    game = start([unit("a", (10, 10), profile="gunner")], [unit("b", *row(10, 30))], weapons=weapons)
    assert "shoot" in kinds(activation(game, "a"))


@pytest.mark.parametrize(("ripostes", "charges"), [(2, False), (0, True)])
def test_it_charges_a_stronger_unit_only_if_that_cannot_answer(ripostes, charges):
    game = start(
        [unit("a", *row(10, 10), profile="civilian")],
        [unit("b", *row(14, 10), profile="brute")],
        profiles=BRUTE,
        rules={"ripostes_per_turn": ripostes},
    )
    assert ("charge" in kinds(activation(game, "a"))) == charges


@pytest.mark.parametrize(("hits_on", "answer"), [(6, Flee), (2, ReactAt)])
def test_it_flees_a_charge_unless_its_fire_is_good(hits_on, answer):
    game = start(
        [unit("a", *row(10, 10), profile="brute", points=200)],
        [unit("b", *row(17, 10), profile="gunner")],
        profiles=BRUTE,
        rules={"overwatch_hits_on": hits_on},
    )
    game.activate("a").do(Charge("b"))
    assert isinstance(choice(game).order, answer)


def test_assault_troops_shoot_and_then_charge():
    profiles = {"raider": profile("carbine", attacks=4)}
    game = start([unit("a", *row(10, 10), profile="raider")], [unit("b", *row(20, 10))], profiles=profiles)
    assert kinds(activation(game, "a"))[:3] == ["move", "shoot", "charge"]


def test_a_deep_striker_goes_first_and_lands_on_the_objective():
    blue = [unit("a", *row(5, 5)), unit("d", None, None, reserve="deep-strike")]
    game = start(blue, objectives=[{"at": [35, 15], "points": 10}], turns=2)
    assert choice(game).order == Activate(["d"])
    activation(game, "d")
    assert math.dist(game.position.centre("d"), (35, 15)) < 4


def test_passengers_ride_until_an_objective_is_near():
    for x, order in ((50, "pass"), (18, "activate")):
        game = start([carrier("c", (10, 10)), riders("p", "c", 3)], objectives=[{"at": [x, 10]}])
        game.play("c")
        game.play("r")
        assert choice(game).order.do == order
    assert kinds(activation(game, "p"))[0] == "disembark"


def test_it_boards_a_transport_for_a_long_way():
    game = start([carrier("c", (10, 10)), unit("a", (10, 12.5), (11.5, 12.5))], objectives=[{"at": [50, 10]}])
    assert kinds(activation(game, "a")) == ["embark"]


def test_a_character_moves_with_its_troops():
    blue = [
        unit("a", *row(10, 10), profile="civilian"),
        unit("c", (8, 10), profile="civilian", character=True),
    ]
    game = start(blue, objectives=[{"at": [40, 10]}])
    assert set(choice(game).order.units) == {"a", "c"}
    assert isinstance(activation(game, "a", "c")[0], Move)
    assert game.gap("a", "c") <= 2
    assert game.position.centre("c")[0] > 12


@pytest.mark.parametrize(("percent", "coordinates"), [(20, True), (40, False)])
def test_it_coordinates_only_to_go_above_the_cap(percent, coordinates):
    blue = [tank(name, (10, y), entry="tanks", points=200) for name, y in (("a", 10), ("b", 14))]
    red = [tank("t", (40, 12)), spare("r")]
    game = start(blue, red, rules={"activation_cap_percent": percent, "joined_cap_percent": percent})
    game.do(choice(game).order)
    assert (choice(game).order == Coordinate()) == coordinates
    assert len(game.position.active) == (1 if coordinates else 2)
