"""A15: fleeing from a charge or from a melee."""

import pytest

from tests.builders import block, piece
from tests.games.alternating.kit import DEADLY, spare, start, strikers, unit
from vtt.engine.orders import Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.orders import Pass, Strike
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot

A = unit("a", (10, 10))


def evade(x, faces=(3, 4), distance=4, terrain=(), blue=A, **keys):
    dice = {"flee": list(faces), "flee-distance": [distance], "charge": [1]}
    game = start([blue, spare("b")], [x, spare("r")], terrain, dice=dice, **keys).activate("a")
    game.do(Charge("x"))
    return game, game.do(Flee())


@pytest.mark.parametrize(("faces", "x"), [((3, 4), 20), ((4, 4), 16)])
def test_a15_from_a_charge_it_needs_its_leadership_and_uses_its_activation_either_way(faces, x):
    game, report = evade(unit("x", (16, 10)), faces)
    assert game.at("x.1") == pytest.approx((x, 10))
    assert [roll["purpose"] for roll in report.rolls()][-1] == "charge"
    game.end()
    assert game.barred("x") == "A3 activated-already"


def test_a15_it_goes_up_to_a_d6_and_ends_farther_or_has_failed():
    game, _ = evade(unit("x", (16, 10)), ask_all=True)
    assert game.refusal(game.shift("x", 4.01)) == "A15 beyond-move"
    assert game.refusal(game.shift("x", -1)) == "A15 no-farther"
    assert "stands" in game.do(Move({})).kinds


@pytest.mark.parametrize(("first", "refusal"), [("x", "A15 too-late-to-flee"), (None, "A15 inert")])
def test_a15_not_once_activated_or_inert(first, refusal):
    game = start([A], [unit("x", (16, 10))], dice={"initiative": [1, 6]})
    game.play(first) if first else game.do(Pass())
    game.activate("a").do(Charge("x"))
    assert game.refusal(Flee()) == refusal


@pytest.mark.parametrize(
    ("places", "terrain"),
    [
        ([(16, 4), (16, 16), (16, 10), (16, 7), (16, 13)], []),
        ([(16, 10 + n) for n in range(6)], []),
        ([(16, 6), (16, 14)], []),
        ([(16, 10), (16, 12)], [piece("high-wall", (16.5, 0), (16.5, 40))]),
    ],
    ids=["listed out of order", "base to base", "split by losses", "backs to a wall"],
)
def test_a15_the_engine_finds_a_flight_of_one_inch(places, terrain):
    _, report = evade(unit("x", *places), distance=1, terrain=terrain)
    assert report.one("advances")["gait"] == "flight"


def break_off(faces, red=None, terrain=(), **keys):
    game = start([A], red or [unit("x", (11, 10))], terrain, dice={"flee": faces}, **keys).activate("a")
    return game, game.do(Flee())


def test_a15_from_a_melee_a_pass_is_a_move_and_nothing_else():
    game, report = break_off([3, 4])
    assert game.at("a.1") == pytest.approx((4, 10))
    for order in (Shoot("x"), game.shift("a", 1), Charge("x"), Alert(), Strike()):
        assert game.refusal(order).startswith("A9")
    assert strikers(report) == strikers(game.end()) == []


def test_a15_on_a_failure_it_strikes():
    game, report = break_off([4, 4])
    assert strikers(report) == ["a", "x"]
    assert game.refusal(Flee()) == "A5 done-already"


def test_a15_it_ends_over_an_inch_from_all_enemies_and_staying_put_is_a_failure():
    game, _ = break_off([1], ask_all=True)
    assert game.refusal(game.shift("a", -1)) == "A15 too-near"
    assert game.refusal(game.shift("a", -6.01)) == "A15 beyond-move"
    assert game.refusal(game.shift("a", -1.01)) is None
    assert strikers(game.do(Move({}))) == ["a", "x"]


def test_a15_lack_of_room_is_a_failure():
    _, report = break_off([1], terrain=[block("building", 9, 9, 12, 11)])
    assert strikers(report) == ["a", "x"]


def test_a15_the_engine_finds_the_one_way_out():
    red = [unit("x", (11, 10), (9, 10), (10, 11))]
    game, _ = break_off([1], red, [piece("high-wall", (0, 8), (30, 8))])
    assert not game.position.engaged("a")


def test_a15_a_free_unit_has_nothing_to_flee():
    assert start([A]).activate("a").refusal(Flee()) == "A15 nothing-to-flee"


def test_a13_a15_flight_draws_alert_fire_and_a_charge_at_the_fallen_fails():
    blue = [A, unit("w", (20, 20))]
    game = start(blue, [unit("x", (16, 10)), spare("r"), spare("r2", 30)], dice=DEADLY | {"flee": [1]})
    game.play("w", Alert())
    game.play("r")
    game.activate("a").do(Charge("x"))
    game.do(Flee())
    assert game.asks == "blue reaction"
    assert "charge-fails" in game.react("w").kinds
    assert game.asks == "blue action"
