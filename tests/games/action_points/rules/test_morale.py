"""B13."""

import pytest

from tests.builders import SHAPES, block, column, dummy, piece, start, unit
from vtt.engine.orders import Shoot
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.turn.activation import Command


def test_the_steps_go_down_to_the_loss_of_the_team():
    dice = {"accuracy": [1], "effect": [3], "morale": [7]}
    game = start([unit("a", (10, 20), pa=4)], [unit("b", *column(30, 20, 2))], dice=dice)
    assert [game.do(Shoot("b")).one("state")["state"] for _ in range(3)] == [
        "pinned",
        "demoralised",
        "routed",
    ]
    assert game.do(Shoot("b")).one("lost")["figures"] == ["b.1", "b.2"]


@pytest.mark.parametrize("state", ["pinned", "demoralised", "routed"])
def test_a_team_that_is_not_steady_can_only_rally(state):
    red = [unit("b", (10, 30)), dummy("d", (10, 50))]
    game = start([unit("a", (18.5, 20), state=state)], red, [piece("hedge", (20, 0), (20, 60))])
    orders = [game.shift("a", -1), Cross("hedge"), Assault("b"), Shoot("b"), Spot("marker-1"), Camouflage()]
    assert {game.refusal(order) for order in orders} == {"B13 not-steady"}
    assert game.refusal(Rally()) is None


def test_each_try_costs_one_pa_and_a_pass_gains_one_step():
    game = start(
        [unit("a", (10, 20), state="routed", pa=5)], [unit("w", (40, 20))], dice={"morale": [6, 7, 6, 6]}
    )
    steps = []
    for _ in range(4):
        game.do(Rally())
        steps.append((game.state("a"), game.pa("a")))
    assert steps == [("demoralised", 4), ("demoralised", 3), ("pinned", 2), ("steady", 1)]
    assert (game.refusal(Rally()), game.refusal(Shoot("w"))) == ("B13 already-steady", None)


def test_a_mover_that_is_pinned_stops_and_may_rally_with_what_is_left():
    dice = {"morale": [1, 10, 1], "accuracy": [1], "effect": [3]}
    game = start([unit("a", (10, 20))], [unit("w", (75, 20))], dice=dice)
    game.advance("a", 30)
    game.react("w")
    game.do(Rally())
    assert (game.at("a.1"), game.state("a"), game.pa("a")) == (pytest.approx((15, 20), abs=0.01), "steady", 1)


@pytest.mark.parametrize(
    ("edge", "place"), [("left", (40, 40)), ("right", (60, 40)), ("top", (50, 30)), ("bottom", (50, 50))]
)
def test_a_team_still_routed_falls_back_one_pa_toward_its_edge_and_draws_no_fire(edge, place):
    game = start([unit("a", (50, 40), state="routed")], [unit("w", (80, 60))], blue_keys={"edge": edge})
    game.end()
    assert (game.at("a.1"), game.decision.kind) == (pytest.approx(place), "action")


def test_a_team_that_rallied_one_step_stays():
    game = start([unit("a", (50, 40), state="routed")], dice={"morale": [1]})
    game.do(Rally())
    game.end()
    assert game.at("a.1") == (50, 40)


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
@pytest.mark.parametrize(("gap", "lost"), [(0, True), (4, True), (10, True), (10.01, False)])
def test_a_routed_team_that_reaches_its_edge_is_lost_whole(profile, along, across, gap, lost):
    game = start([unit("a", (gap + along, 40), (gap + along + 6.5, 40), profile=profile, state="routed")])
    game.end()
    assert len(game.alive("a")) == (0 if lost else 2)


def test_a_rout_stops_at_what_it_cannot_cross():
    game = start([unit("a", (8, 40), state="routed")], terrain=[block("water", 0, 0, 4, 90)])
    game.end()
    assert game.at("a.1") == pytest.approx((5.25, 40), abs=0.01)


def test_a_rout_stops_where_it_finds_a_hidden_enemy():
    game = start([unit("a", (50, 40), state="routed")], [unit("b", (38, 40), camouflaged=True)])
    game.end()
    assert (game.at("a.1"), game.hidden("b")) == (pytest.approx((45.5, 40), abs=0.01), False)


def test_a_commanded_activation_ends_in_a_rout_too():
    game = start([unit("chief", (50, 50), leader={}), unit("a", (50, 40), state="routed")])
    game.do(Command("a", 1))
    game.end()
    assert game.at("a.1") == pytest.approx((40, 40))


@pytest.mark.parametrize(("y", "hidden"), [(47, False), (48, True)])
def test_a_hidden_team_that_routs_past_an_enemy_is_revealed(y, hidden):
    cover = [block("hill", 0, 0, 90, 90, cover="light")]
    game = start([unit("a", (50, 40), state="routed", camouflaged=True)], [unit("b", (45, y))], cover)
    game.end()
    assert (game.at("a.1"), game.hidden("a")) == (pytest.approx((40, 40)), hidden)
