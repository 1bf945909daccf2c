"""A16, A17, A19: reserves and drop pods."""

import pytest

from tests.builders import block
from tests.games.alternating.kit import INCH, carrier, needs, profile, riders, spare, start, unit
from vtt.engine.orders import Arrive, Disembark
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot

X = unit("x", (30, 20))


def late(kind, name="a", count=1, **keys):
    return unit(name, *[None] * count, reserve=kind, **keys)


@pytest.mark.parametrize(
    ("kind", "at", "refusal"),
    [
        ("edge", (5.5, 10), None),
        ("edge", (5.51, 10), "A16 far-from-own-edge"),
        ("edge", (58, 10), "A16 far-from-own-edge"),
        ("edge", (0.4, 10), "A16 far-from-own-edge"),
        ("deep-strike", (40.01, 20), None),
        ("deep-strike", (40, 20), "A16 too-near"),
        ("deep-strike", (45, 5), "T12 on-terrain"),
        ("outflank", (30, 5.5), None),
        ("outflank", (30, 34.5), None),
        ("outflank", (30, 5.51), "A16 far-from-side-edge"),
        ("outflank", (2, 20), "A16 far-from-side-edge"),
        ("outflank", (49, 39), "A16 too-near"),
    ],
)
def test_a16_where_a_unit_may_arrive(kind, at, refusal):
    game = start([late(kind)], [X, spare("r")], [block("rock", 44, 4, 46, 6)]).activate("a")
    assert game.refusal(Arrive({"a.1": at})) == refusal


def test_a16_arriving_comes_first_and_is_its_move():
    game = start([late("edge", profile="gunner")], [X]).activate("a")
    assert game.refusal(Shoot("x")) == game.refusal(Alert()) == "A16 must-arrive"
    game.do(Arrive({"a.1": (3, 20)}))
    assert game.refusal(game.shift("a", 1)) == "A5 done-already"
    assert game.refusal(Arrive()) == "A16 not-in-reserve"
    assert game.refusal(Sprint()) is None
    assert needs(game.do(Shoot("x")), "hit") == [4]


@pytest.mark.parametrize("kind", ["edge", "deep-strike", "outflank"])
@pytest.mark.parametrize(("count", "kit"), [(20, "trooper"), (1, "tank"), (1, "slow")])
def test_a16_the_engine_finds_a_place(kind, count, kit):
    slow = profile(base={"rectangle": [7 * INCH, 2 * INCH]}, move=3)
    game = start([late(kind, count=count, profile=kit)], [X], profiles={"slow": slow}).activate("a")
    game.do(Arrive())
    assert len(game.alive("a")) == count


def test_a16_t12_with_no_room_it_stays_in_reserve_at_no_cost():
    game = start([late("edge")], [X], [block("water", 0, 0, 8, 40)]).activate("a")
    assert game.refusal(Arrive()) == "T12 no-room-to-arrive"
    game.end()
    assert game.asks == "blue activation"


def test_a16_a_unit_that_never_arrives_counts_as_destroyed_with_its_passengers():
    game = start([carrier("t", None, reserve="edge"), riders("p", "t"), spare("b")], turns=1, kill_points=1)
    game.finish_turn()
    assert (game.position.score["red"], game.position.result.winner) == (2, "red")


def window(**keys):
    blue = [late("deep-strike", "d"), late("outflank", "o"), late("edge", "e"), unit("a", (24, 20))]
    return start(blue, [X, spare("r"), late("deep-strike", "z")], **keys)


@pytest.mark.parametrize(("first", "order"), [("a", Alert()), ("e", Arrive())])
def test_a17_any_other_activation_closes_that_sides_window_for_the_turn(first, order):
    game = window()
    game.play(first, order)
    assert game.barred("z") is None
    game.play("r")
    assert game.barred("d") == game.barred("o") == "A17 window-closed"
    game.finish_turn()
    assert game.barred("d") is None


def test_a17_special_arrivals_flight_and_a_choice_taken_back_leave_it_open():
    game = window(dice={"flee": [6], "charge": [1]})
    game.activate("a").end()
    game.play("d", Arrive())
    game.activate("x").do(Charge("a"))
    game.do(Flee())
    game.end()
    assert game.barred("o") is None


def dropping(terrain=(), count=2):
    pod = carrier("pod", None, reserve="deep-strike", must_disembark=True, points=200, capacity=12)
    return start([pod, riders("p", "pod", count, points=300), spare("b")], [X], terrain)


@pytest.mark.parametrize("named", [["pod"], ["p"], ["pod", "p"]])
def test_a19_a_pod_and_its_passengers_are_one_activation_whatever_their_sum(named):
    assert dropping().activate(*named).position.active == ("pod", "p")


def test_a19_they_must_get_out_over_nine_inches_away_and_that_is_their_move():
    game = dropping().activate("pod")
    assert game.refusal(Disembark()) == "A16 must-arrive"
    game.do(Arrive({"pod.1": (17, 20)}))
    assert game.refusal(Shoot("x", unit="pod")) == "A19 must-disembark"
    assert game.refusal(Disembark({"p.1": (20, 20), "p.2": (19, 22)})) == "A19 too-near"
    game.do(Disembark({"p.1": (19.99, 20), "p.2": (19, 22)}))
    assert game.refusal(game.shift("p", -1)) == "A5 done-already"
    assert game.refusal(Shoot("x", unit="p")) is None
    game.end()
    game.finish_turn()
    assert game.barred("pod", "p") == "A21 not-akin"


def test_a19_ending_the_activation_empties_the_pod():
    game = dropping(count=12)
    game.play("pod", Arrive({"pod.1": (18.4, 20)}))
    assert (len(game.alive("p")), game.gap("p", "x") > 9) == (12, True)


def test_a19_t12_those_with_no_room_are_lost():
    lake = [
        block("water", *box)
        for box in ((0, 0, 25, 18.9), (0, 21.1, 25, 30), (0, 18, 7.9, 22), (12.1, 18, 25, 22))
    ]
    game = dropping(lake)
    game.play("pod", Arrive({"pod.1": (10, 20)}))
    assert (game.count("p"), game.asks) == (0, "red activation")
