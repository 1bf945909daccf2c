"""B6."""

import pytest

from tests.builders import block, figure, opening, piece, start, unit
from vtt.engine.orders import Move

SPEEDS = {"rifleman": (12, 10, 5), "tank": (20, 15, 8), "truck": (30, 12)}


@pytest.mark.parametrize(
    ("profile", "ground", "speed"),
    [
        (profile, ground, speed)
        for profile, speeds in SPEEDS.items()
        for ground, speed in zip(("road", "yard", "rough"), speeds, strict=False)
    ],
)
def test_centimetres_per_pa(profile, ground, speed):
    def game():
        return start([unit("a", (10, 10), profile=profile)], terrain=[block(ground, 0, 0, 120, 30)])

    lengths = (0.1, speed, speed + 0.01, 2 * speed, 3 * speed)
    assert [game().advance("a", length).one("marches")["pa"] for length in lengths] == [1, 1, 2, 2, 3]
    assert game().refusal(game().shift("a", 3 * speed + 0.01)) == "B6 too-far"


def test_difficult_ground_is_impassable_on_wheels_except_by_road():
    game = start([unit("a", (10, 10), profile="truck")], terrain=[block("rough", 20, 0, 40, 30)])
    assert game.refusal(game.shift("a", 5)) is None
    assert game.refusal(game.shift("a", 5.01)) == "T2 through-terrain"
    terrain = [block("rough", 20, 0, 40, 30), block("road", 0, 7, 120, 13)]
    assert start([unit("a", (10, 10), profile="truck")], terrain=terrain).refusal(game.shift("a", 60)) is None


@pytest.mark.parametrize(
    ("ground", "length", "pa"), [("rough", 7.5, 1), ("rough", 7.51, 2), ("road", 11, 1), ("road", 11.01, 2)]
)
def test_mixed_ground_pays_in_proportion(ground, length, pa):
    game = start([unit("a", (10, 10))], terrain=[block(ground, 15, 0, 60, 30)])
    game.advance("a", length)
    assert game.pa("a") == 3 - pa


def test_the_move_costs_its_dearest_figures_price():
    game = start([unit("a", (10, 18), (10, 22))], terrain=[block("rough", 0, 20, 60, 40)])
    game.do(Move({"a.1": [(20, 18)], "a.2": [(16, 22)]}))
    assert game.pa("a") == 1


def test_each_figure_is_priced_by_its_own_mobility():
    game = start([unit("a", figure((10, 10), "tank"), (10, 15))])
    game.do(Move({"a.1": [(25, 10)], "a.2": [(20, 15)]}))
    assert game.pa("a") == 2


def test_a_turn_on_the_spot_costs_one_pa_and_no_path_is_no_move():
    game = start([unit("a", (10, 10))])
    assert game.refusal(Move({})) == game.refusal(Move({"a.1": []})) == "B6 nobody-moves"
    game.do(Move({"a.1": [(10, 10, 90)]}))
    assert (game.pa("a"), game.position.poses["a.1"]) == (2, (10, 10, 90))


def test_each_leg_is_one_pa_paid_when_it_starts():
    game = start([unit("a", (10, 10))], [unit("w", (30, 50))], [block("rough", 20, 0, 25, 30)])
    game.advance("a", 20)
    legs = []
    while game.decision.kind == "reaction":
        legs.append((round(game.at("a.1")[0], 6), game.pa("a")))
        game.react()
    assert (legs, game.at("a.1")) == ([(10, 2), (20, 1), (25, 0)], (30, 10))


@pytest.mark.parametrize("kind", ["hedge", "high-wall"])
def test_a_move_does_not_even_go_through_an_opening(kind):
    wall = piece(kind, (15, 0), (15, 30), openings=[opening((15, 5), (15, 15))])
    game = start([unit("a", (10, 10))], terrain=[wall])
    assert game.refusal(game.shift("a", 10)) == "T2 through-terrain"
