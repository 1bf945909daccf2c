"""T13: storeys in the alternating game."""

from tests.builders import block, figure, piece
from tests.games.alternating.kit import spare, start, tank, unit
from vtt.engine.orders import Climb, Default, Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.shooting.volley import has_moved

RUIN = block("rubble", 5, 5, 20, 15, storeys=4)
A = unit("a", (10, 10))
ABOVE = unit("x", figure((14, 10), "civilian", level=1))


def to(x):
    return Move({"a.1": [(x, 10)]})


def active(blue=A, red=None, terrain=(RUIN,), **keys):
    return start([blue, spare("s")], red, terrain, **keys).activate("a")


def test_a_storey_is_paid_out_of_the_move_before_the_walk():
    game = active()
    assert game.refusal(Climb(3)) == "T13 too-high"
    game.do(Climb(1))
    assert has_moved(game.position, "a.1")
    assert (game.refusal(to(13.1)), game.refusal(to(13))) == ("A25 beyond-move", None)
    game.do(to(12))
    assert (game.position.deeds("a").links, game.refusal(Climb(2))) == (("move",), "T13 too-high")


def test_a_storey_is_paid_out_of_the_move_after_the_walk():
    game = active()
    game.do(to(13))
    assert (game.refusal(Climb(2)), game.refusal(Climb(1))) == ("T13 too-high", None)
    game.do(Climb(1))
    assert game.refusal(to(12)) == "A5 done-already"


def test_a_shot_ends_the_move_that_a_climb_began():
    game = active(red=[unit("x", (30, 10))])
    game.do(Climb(1))
    game.do(Shoot("x"))
    assert (game.refusal(to(11)), game.refusal(Climb(0))) == ("A5 done-already", "A5 done-already")


def test_a_flyer_pays_nothing_and_a_tank_stays_down():
    game = active(unit("a", (10, 10), profile="flyer"))
    game.do(Climb(3))
    assert game.refusal(to(16)) is None
    assert active(tank("a", (10, 10))).refusal(Climb(1)) == "T13 cannot-go-upstairs"


def test_a_unit_under_an_enemy_is_not_engaged_and_must_climb_to_charge():
    game = active(red=[ABOVE, spare("r")])
    assert game.refusal(Charge("x")) == "T13 another-storey"
    game.do(to(12.9))
    assert (game.position.engaged("a"), game.refusal(Climb(1))) == (False, "A25 too-near")
    game = active(red=[ABOVE, spare("r")])
    game.do(Climb(1))
    game.do(Charge("x"))
    game.do(Default())
    assert game.position.within("a", "x", 1)


def test_a_unit_on_alert_fires_at_one_that_climbs_into_its_sight():
    wall = piece("high-wall", (15, 0), (15, 40), height=2.5)
    game = start([unit("w", (30, 10)), spare("s")], [unit("x", (10, 10)), spare("r")], [RUIN, wall])
    game.activate("w").do(Alert())
    game.activate("x").do(Climb(1))
    assert game.asks == "blue reaction"
