"""How the tactical bot plays a mission, and uses transports, mortars and mines."""

from tests.builders import block, bystander, column, lorry, riders, shelf, unit
from tests.games.action_points.bots.test_tactics import MISSES, activation, kinds, order, small
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.team_values import Estimates

EAST = {"exit": {"edge": "right", "points": 2}}
FAR = [bystander(at=(2, 48))]


def test_it_makes_for_the_exit_and_leaves_by_it():
    game = small([unit("a", *column(10, 20, 3), profile="civilian")], FAR, blue_keys=EAST)
    activation(game)
    assert game.position.centre("a")[0] > 30
    assert kinds(small([unit("a", *column(60, 20, 3))], FAR, blue_keys=EAST))[0] == "exit"


def test_it_moves_to_bar_the_enemy_s_exit():
    runner = unit("runner", (4, 6), profile="civilian")
    game = small([unit("a", (76, 47), profile="civilian")], [runner], red_keys=EAST)
    activation(game)
    assert game.at("a.1")[1] < 35


def test_a_reinforcement_comes_on():
    assert kinds(small([unit("a", None, arrives=1), unit("b", (5, 5))], FAR))[0] == "arrive"


def test_passengers_ride_to_the_exit_but_get_out_at_an_objective():
    blue = [riders("a", "lorry"), lorry("lorry", (20, 25))]
    assert kinds(small(blue, FAR, blue_keys=EAST)) == []
    assert kinds(small(blue, FAR, objectives=[{"at": [35, 25]}]))[0] == "disembark"


def test_a_team_that_has_far_to_go_boards():
    assert kinds(small([unit("a", (10, 30)), lorry("lorry", (10, 25))], FAR, blue_keys=EAST)) == ["embark"]


def test_a_mortar_shells_what_its_spotter_sees():
    blue = [
        unit("tube", (5, 10), profile="civilian", special_rules=["mortar"]),
        unit("eye", (5, 45), leader={}),
    ]
    red = [unit("crowd", *column(70, 20, 4), profile="civilian")]
    game = small(blue, red, [block("rock", 10, 0, 14, 25)], special_rules=shelf("mortar"), dice=MISSES)
    chosen = order(game)
    assert (chosen.do, round(chosen.at[0])) == ("use", 70)


def test_it_walks_round_its_own_hidden_mines_though_it_has_a_dummy_too():
    terrain = [
        block("minefield", 60, 2, 66, 8, id="sham", side="blue", dummy=True),
        block("minefield", 16, 20, 22, 30, side="blue", hidden=True),
    ]
    game = small(
        [unit("a", *column(10, 23, 2), profile="civilian")],
        [bystander(at=(78, 2))],
        terrain,
        objectives=[{"at": [45, 25]}],
    )
    assert "move" in kinds(game)
    assert "terrain-found" not in game.log.kinds


def test_the_figures_of_a_team_do_not_just_change_places():
    def options(*places):
        return MoveOptions(Estimates(small([unit("a", *places)], FAR).position, "blue"), "a", 3)

    first = options((10, 10), (13, 10))
    post = int(first.posts.roomy[1:].argmax()) + 1
    there = options(*map(first.sight_map.graph.at, first.posts.places[post].tolist()))
    posts = there.posts.places.tolist()
    same = [post for post in range(1, len(posts)) if set(posts[post]) == set(posts[0])]
    assert same
    assert [choice for post in same for choice in there.steps_to(post)] == []
