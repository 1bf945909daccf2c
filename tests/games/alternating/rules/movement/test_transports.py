"""A18: transports and their passengers."""

import pytest

from tests.builders import block, column, figure
from tests.games.alternating.kit import (
    DEADLY,
    INCH,
    carrier,
    needs,
    profile,
    riders,
    spare,
    start,
    thrown,
    unit,
)
from vtt.engine.orders import Arrive, Disembark, Embark, Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.psychic import Cast
from vtt.games.alternating.rules.shooting.order import Shoot

X = unit("x", (30, 10), profile="gunner")


def aboard(count=1, kind="trooper", red=(X,), terrain=(), dice=None, **keys):
    blue = [carrier("t", (10, 10), **keys), riders("p", "t", count, profile=kind), spare("b")]
    return start(blue, [*red, spare("r")], terrain, dice=dice)


def test_a18_a_transport_and_its_passengers_are_separate_activations():
    game = aboard()
    assert game.barred("t", "p") == "A18 acts-alone"
    game.play("p", Disembark())
    game.play("r")
    assert game.activate("t").refusal(game.shift("t", 12)) is None


@pytest.mark.parametrize(
    ("move", "sprint", "refusal"),
    [(6, 0, None), (6.01, 0, "A18 transport-too-fast"), (4, 3, "A18 transport-too-fast")],
)
def test_a18_nobody_gets_out_after_more_than_six_inches_but_they_may_shoot(move, sprint, refusal):
    game = aboard(firing_points=1).activate("t")
    game.advance("t", move)
    if sprint:
        game.do(Sprint())
        game.advance("t", sprint)
    game.end()
    game.play("r")
    assert game.activate("p").refusal(Disembark()) == refusal
    assert game.refusal(Shoot("x")) is None


def test_a18_they_get_out_within_three_inches_of_the_hull_and_over_one_from_enemies():
    game = aboard(red=[unit("x", (10, 15))]).activate("p")
    assert game.refusal(Disembark({"p.1": (15.5, 10)})) is None
    assert game.refusal(Disembark({"p.1": (15.51, 10)})) == "A18 far-from-hull"
    assert game.refusal(Disembark({"p.1": (10, 13)})) == "A18 too-near"
    assert game.refusal(Disembark({"p.1": (10, 10)})) == "T12 on-a-base"


def test_a18_they_then_act_normally_count_as_moved_and_cannot_get_back_in():
    game = aboard(kind="gunner").activate("p")
    assert game.refusal(Sprint()) == game.refusal(Charge("x")) == "A18 is-embarked"
    game.do(Disembark({"p.1": (13, 10)}))
    assert game.refusal(Embark("t")) == "A18 just-disembarked"
    assert needs(game.do(Shoot("x")), "hit") == [4]
    assert game.refusal(game.shift("p", 6)) is None


def test_a18_firing_points_are_measured_from_the_hull_and_rule_out_getting_out():
    assert aboard().activate("p").refusal(Shoot("x")) == "A18 firing-points"
    game = aboard(5, red=[unit("x", (36.5, 10))], firing_points=2).activate("p")
    assert game.refusal(Shoot(fire=[Aim("rifle", "x", ["p.1", "p.2", "p.3"])])) == "A18 firing-points"
    assert game.refusal(Shoot(fire=[Aim("rifle", "x")])) is None
    assert thrown(game.do(Shoot("x")), "hit") == 2
    assert game.refusal(Disembark()) == "A18 disembarks-first"


def test_a18_a_caster_holds_its_firing_point_for_the_turn():
    squad = unit("p", figure(None, "gunner"), figure(None, "psyker"), embarked_in="t")
    blue = [carrier("t", (10, 10), firing_points=1), squad, riders("q", "t")]
    game = start(blue, [X, spare("r")], dice={"psychic": [1, 2]})
    assert [roll["weapon"] for roll in game.play("p", Cast("smite"), Shoot("x")).rolls("hit")] == ["rifle"]
    game.play("r")
    assert game.activate("q").refusal(Shoot("x")) == "A18 firing-points"


def test_a18_passengers_cannot_be_shot_at():
    game = aboard(dice={"initiative": [1, 6]}).activate("x")
    assert game.refusal(Shoot("p")) == "A26 not-a-foe"


@pytest.mark.parametrize(
    ("x", "capacity", "refusal"), [(15.5, 2, None), (15.51, 2, "A18 far-from-hull"), (15, 1, "A18 no-seats")]
)
def test_a18_a_unit_embarks_with_every_figure_within_three_inches(x, capacity, refusal):
    game = start([carrier("t", (10, 10), capacity=capacity), unit("a", (18, 10), (20, 10))]).activate("a")
    game.do(Move({"a.1": [(13, 10)], "a.2": [(x, 10)]}))
    assert game.refusal(Embark("t")) == refusal
    if not refusal:
        game.do(Embark("t"))
        assert (game.asks, game.alive("a"), game.count("a")) == ("red activation", [], 2)


def test_a18_only_infantry_embark_after_a_move_in_a_friendly_transport():
    blue = [carrier("t", (10, 10)), unit("a", (13, 10)), unit("m", (7, 10), type="monster")]
    game = start(blue, [carrier("x", (16, 14))]).activate("m")
    assert game.refusal(Embark("t")) == "A18 only-infantry-ride"
    game.end()
    assert game.activate("a").refusal(Embark("x")) == "A18 not-a-transport"
    game.advance("a", 0.5)
    game.do(Shoot("x"))
    assert game.refusal(Embark("t")) == "A18 embarks-after-a-move"


def wrecked(count, **keys):
    game = aboard(count, dice=DEADLY | {"initiative": [1, 6], "wreck": [1, 2, 6, 1, 3]}, **keys)
    return game, game.play("x", Shoot("t"))


def test_a18_out_of_a_wreck_each_is_lost_on_a_one_and_the_rest_may_act():
    game, report = wrecked(5)
    assert (thrown(report, "wreck"), len(game.alive("p")), game.barred("p")) == (5, 3, None)
    assert game.finish_turn().rolls("morale")[0]["losses"] == 2


def test_a18_thirty_passengers_find_room():
    assert thrown(wrecked(30, capacity=30)[1], "wreck") == 30


def test_a18_t12_they_get_out_beyond_a_wall_rather_than_not_at_all():
    game = aboard(3, terrain=[block("building", 7.9, 8.9, 12.1, 11.1)]).activate("p")
    game.do(Disembark())
    assert len(game.alive("p")) == 3


def test_a18_t12_with_no_room_getting_out_is_refused():
    lake = [
        block("water", *box)
        for box in ((0, 0, 25, 8.9), (0, 11.1, 25, 30), (0, 8, 7.9, 12), (12.1, 8, 25, 12))
    ]
    assert aboard(terrain=lake).activate("p").refusal(Disembark()) == "T12 no-room-to-disembark"


def test_a18_passengers_wait_in_reserve_and_then_for_the_next_turn():
    game = start([carrier("t", None, reserve="edge"), riders("p", "t")])
    assert game.barred("p") == "A18 carried-in-reserve"
    game.play("t", Arrive())
    game.play("r")
    assert game.activate("p").refusal(Disembark()) == "A18 transport-just-arrived"
    game.end()
    game.finish_turn()
    assert game.activate("p").refusal(Disembark()) is None


def test_a31_morale_is_tested_aboard():
    blue = [carrier("t", (10, 10)), unit("a", *column(14, 8, 4, 1.2), profile="coward")]
    dice = DEADLY | {"initiative": [1, 6], "morale": [6]}
    game = start(blue, [X], dice=dice, profiles={"coward": profile(leadership=5)})
    game.play("x", Shoot("a"))
    game.play("a", Embark("t"))
    game.finish_turn()
    assert game.count("a") == 1


def test_a31_passengers_get_out_when_morale_takes_the_last_hull_of_a_squadron():
    hull = profile(base={"rectangle": [4 * INCH, 2 * INCH]}, leadership=2)
    blue = [carrier("t", (10, 10), (10, 13), profile="hull"), riders("p", "t", 3)]
    game = start(blue, [X], dice=DEADLY | {"initiative": [1, 6], "morale": [6]}, profiles={"hull": hull})
    game.play("x", Shoot("t"))
    game.finish_turn()
    assert (game.count("t"), len(game.alive("p"))) == (0, 3)
