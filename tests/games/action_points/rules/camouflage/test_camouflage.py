"""B14."""

import pytest

from tests.builders import SHAPES, block, bystander, column, dummy, piece, start, unit
from vtt.engine.orders import Move, Shoot
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally

shapes = pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
WOODS = [block("woods", 0, 0, 30, 40)]
MISSES = {"morale": [1], "accuracy": [10]}


def lurker(*places, profile="rifleman"):
    return unit("b", *places, profile=profile, camouflaged=True)


def test_hiding_costs_one_pa_pass_or_fail_and_leaves_a_marker_at_the_teams_centre():
    game = start([unit("a", (10, 10), (14, 13))], terrain=WOODS, dice={"experience": [6, 5]})
    game.do(Camouflage())
    game.do(Camouflage())
    assert (game.pa("a"), game.position.known(["red"]).markers["marker-1"].at) == (1, (12, 11.5))
    assert game.refusal(Camouflage()) == "B14 already-hidden"


@shapes
@pytest.mark.parametrize("kind", ["hedge", "low-wall", "bocage", "high-wall"])
def test_every_figure_must_be_in_a_cover_area_or_near_a_line_that_gives_cover(profile, along, across, kind):
    def refusal(gap):
        squad = unit("a", (28, 34), (29, 45 + across + gap), profile=profile)
        return start([squad], terrain=[*WOODS, piece(kind, (0, 45), (60, 45))]).refusal(Camouflage())

    assert refusal(2.5) == ("B14 not-in-cover" if kind == "high-wall" else None)
    assert refusal(2.51) == "B14 not-in-cover"


def test_a_team_does_not_hide_in_an_activation_in_which_it_fired():
    red = [unit("b", (50, 10), profile="civilian")]
    game = start([unit("a", (10, 10))], red, WOODS, dice=MISSES, cards="aba")
    game.do(Shoot("b"))
    assert game.refusal(Camouflage()) == "B14 fired-so-seen"
    game.end()
    game.end()
    assert game.refusal(Camouflage()) is None


@pytest.mark.parametrize(("x", "refusal"), [(17.5, "B14 enemy-too-near"), (17.51, None)])
def test_a_team_does_not_hide_with_an_enemy_within_five(x, refusal):
    assert start([unit("a", (10, 10))], [unit("b", (x, 10))], WOODS).refusal(Camouflage()) == refusal


def test_firing_ends_camouflage():
    game = start([lurker((10, 10))], [unit("x", (50, 10))], WOODS, dice=MISSES)
    assert game.do(Shoot("x")).seen_by("red").kinds == ["revealed", "fires", "roll"]
    assert not game.hidden("b")


@pytest.mark.parametrize(
    ("to", "terrain", "hidden"),
    [(29, [], True), (31, [], False), (31, [block("rock", 40, 0, 45, 60)], True)],
)
def test_ending_a_leg_out_of_cover_in_an_enemys_sight_ends_camouflage(to, terrain, hidden):
    game = start([lurker((27, 10), (23, 10))], [unit("x", (50, 10), profile="civilian")], WOODS + terrain)
    game.advance("b", to - 27)
    assert game.hidden("b") == hidden


def test_only_the_end_of_a_leg_counts_but_that_of_every_leg():
    def hidden_after(gap):
        woods = [*WOODS, block("woods", 30 + gap, 0, 80, 40, id="other")]
        game = start([lurker((29.5, 10))], [unit("x", (35, 60), profile="civilian")], woods)
        game.advance("b", gap + 1)
        return game.hidden("b")

    assert (hidden_after(7), hidden_after(12)) == (True, False)


def test_a_dummys_eyes_reveal_nobody():
    red = [dummy("d", (50, 10)), bystander(at=(5, 85))]
    game = start([lurker((27, 10))], red, [*WOODS, block("rock", 0, 60, 60, 65)])
    game.advance("b", 5)
    assert game.hidden("b")


@shapes
def test_an_enemy_that_comes_within_five_is_halted_there_and_reveals_the_team(profile, along, across):
    game = start([unit("a", (10, 20), profile=profile)], [lurker((32, 20), (36, 20), profile="civilian")])
    game.advance("a", 22)
    game.react()
    assert "halted" in game.react().kinds
    assert (game.at("a.1"), game.pa("a")) == (pytest.approx((25.75 - along, 20), abs=0.005), 1)
    assert (game.hidden("b"), game.decision.kind) == (False, "action")


@pytest.mark.parametrize(("y", "found"), [(27.5, True), (27.51, False)])
def test_passing_by_counts_too(y, found):
    game = start([unit("a", (10, y))], [lurker((15, 20))])
    game.advance("a", 10)
    game.react()
    assert (game.hidden("b"), game.at("a.1")[0] < 15.01) == (not found, found)


def test_a_mover_along_the_table_edge_is_halted_at_the_right_place():
    game = start([unit("a", (10, 1.248))], [lurker((25, 1.25))])
    game.advance("a", 10)
    game.react()
    assert (game.at("a.1")[0], game.hidden("b")) == (pytest.approx(17.5, abs=0.005), False)


def test_a_hull_that_turns_onto_a_hidden_base_turns_back_and_finds_it():
    keys = {"profiles": {"barge": {"base": {"rectangle": [200, 20]}}}}
    game = start([unit("a", (30, 30), profile="barge")], [lurker((30, 39))], **keys)
    game.do(Move({"a.1": [(30, 30, 90)]}))
    while game.decision.kind == "reaction":
        game.react()
    assert (game.position.poses["a.1"], game.hidden("b")) == ((30, 30, 0), False)


@pytest.mark.parametrize("length", [22.5, 25, 30])
def test_a_team_that_shows_itself_by_firing_is_not_walked_through_or_touched(length):
    game = start([unit("a", (10, 20))], [lurker((35, 20))], dice=MISSES)
    game.advance("a", length)
    game.react("b")
    while game.decision.kind == "reaction":
        game.react()
    assert game.at("a.1") == pytest.approx((32.4, 20), abs=0.05)


def test_a_team_that_shows_itself_by_firing_no_longer_halts_the_mover_and_gets_no_second_try():
    red = [lurker((18, 26)), unit("late", (79, 20))]
    game = start([unit("a", (10, 20))], red, dice=MISSES)
    game.advance("a", 10)
    assert game.decision.units == ("b",)
    game.react("b")
    assert game.decision.units == ("late",)
    game.reload()
    game.react()
    assert (game.at("a.1"), game.pa("a"), "halted" in game.log.kinds) == ((20, 20), 2, False)


def test_the_move_goes_on_if_the_figure_that_would_have_found_the_enemy_is_shot():
    dice = {"morale": [1], "accuracy": [1], "effect": [1]}
    game = start([unit("a", (10, 14), (10, 20))], [lurker((18, 26)), unit("w", (50, 20))], dice=dice)
    game.advance("a", 10)
    game.react("w")
    assert (game.alive("a"), game.at("a.1"), game.hidden("b")) == (["a.1"], (20, 14), True)


def test_a_hidden_mover_is_not_halted_by_a_visible_enemy_but_is_seen_after_that_leg():
    game = start([lurker((10, 20))], [unit("x", (15, 26))], [block("hill", 0, 0, 60, 40, cover="light")])
    game.advance("b", 10)
    assert (game.at("b.1"), game.hidden("b"), game.decision.kind) == ((20, 20), False, "action")


def test_two_hidden_teams_find_each_other():
    game = start([lurker((10, 20))], [unit("x", (20, 20), camouflaged=True)], WOODS)
    assert {values["unit"] for values in game.advance("b", 10).all("revealed")} == {"b", "x"}


def test_a_dummy_only_moves():
    blue = [dummy("d", (10, 10)), unit("a", (5, 80))]
    game = start(blue, [unit("x", (20, 20)), dummy("e", (25, 35))], WOODS)
    orders = [Shoot("x"), Shoot("marker-2"), Assault("x"), Spot("marker-2"), Camouflage(), Rally()]
    assert {game.refusal(order) for order in orders} == {"B14 dummy-only-moves"}
    game.advance("d", 5)
    assert game.position.markers["marker-1"].at == (15, 10)


@pytest.mark.parametrize(
    "enemy", [unit("x", (22, 10)), unit("x", (22, 10), camouflaged=True), unit("x", (40, 60))]
)
def test_a_dummy_that_is_revealed_is_removed_with_its_card_and_reveals_nobody(enemy):
    game = start([dummy("d", (10, 10)), unit("a", (5, 80))], [enemy], [block("crater", 0, 0, 16, 40)])
    assert game.advance("d", 8).one("revealed")["dummy"]
    assert (game.alive("d"), game.hidden("x")) == ([], enemy.get("camouflaged", False))
    while game.position.turn < 3:
        game.end()
    assert [card["unit"] for card in game.log.all("card")].count("d") == 1


def test_two_dummies_do_not_notice_each_other_but_do_not_share_a_place():
    game = start([dummy("d", (10, 10)), unit("a", (5, 80))], [dummy("e", (15, 10)), bystander()], WOODS)
    game.advance("d", 5)
    assert game.at("d.1") == pytest.approx((12.4, 10), abs=0.05)
    game.advance("d", -5)
    assert (game.at("d.1")[0] < 8, len(game.position.markers)) == (True, 2)


def test_a_scenario_that_starts_a_marker_near_an_enemy_reveals_it():
    assert not start([unit("a", *column(10, 10, 2))], [lurker((15, 10))]).hidden("b")
