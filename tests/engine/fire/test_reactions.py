"""T8, and the faults that other tabletops have had with reactions."""

from itertools import product

import pytest

from tests.builders import SHAPES, block, column, piece, start, unit
from vtt.engine.orders import Default, Move
from vtt.games.action_points.rules.movement.crossing import Cross

MISSES = {"morale": [1], "accuracy": [10]}
# The watcher's morale passes, and the mover's fails.
PINS = {"morale": [1, 10], "accuracy": [1], "effect": [3]}


def slit(y, width, x=20):
    """A wall across the table, with one gap."""
    ends = {f"upper-{x}": (0, y - width / 2), f"lower-{x}": (y + width / 2, 90)}
    return [piece("high-wall", (x, top), (x, bottom), id=name) for name, (top, bottom) in ends.items()]


def aimed_at(report):
    """Where the target stood at each volley."""
    return [pytest.approx(tuple(volley["lines"][0][1]), abs=0.01) for volley in report.all("fires")]


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
@pytest.mark.parametrize("width", [2, 0.0001])
def test_a_target_exposed_only_in_the_middle_of_its_path_is_exposed(profile, along, across, width):
    game = start([unit("a", (10, 15), profile=profile)], [unit("w", (30, 20))], slit(20, width), dice=MISSES)
    game.advance("a", 0, 10)
    assert (game.decision.side, game.decision.kind, game.decision.units) == ("red", "reaction", ("w",))
    assert aimed_at(game.react("w")) == [(10, 20 - width)]
    assert (game.decision.kind, game.at("a.1"), game.pa("a")) == ("action", (10, 25), 2)


@pytest.mark.parametrize("sight", ["centre", "base"])
def test_a_wall_joint_exposes_nobody(sight):
    game = start([unit("a", (10, 15))], [unit("w", (30, 20))], slit(20, 0), rules={"sight": sight})
    game.advance("a", 0, 10)
    assert game.decision.kind == "action"


@pytest.mark.parametrize("start_y", [15 + tenth / 10 for tenth in range(7)])
def test_base_sight_is_tested_at_least_every_quarter_inch(start_y):
    # Through two slits in line, a 7 mm base shows for a little over a quarter inch of its path.
    keys = {"rules": {"sight": "base"}, "profiles": {"tiny": {"base": 7}}, "dice": MISSES}
    walls = slit(20, 0.001) + slit(20, 0.001, x=25)
    game = start([unit("a", (10, start_y), profile="tiny")], [unit("w", (27, 21))], walls, **keys)
    game.advance("a", 0, 10)
    assert "fires" in game.react("w").kinds


def test_the_moment_is_the_earliest_at_which_the_most_figures_can_fire():
    # The rifles reach x = 12 and x = 16.
    game = start([unit("a", (10, 20))], [unit("w", (72, 20), (76, 20), (82, 20))], dice=MISSES)
    game.advance("a", 10)
    report = game.react("w")
    assert aimed_at(report) == [(16, 20)]
    assert len(report.rolls("accuracy")[0]["dice"]) == 2


def test_figures_advance_by_equal_fractions_of_their_paths():
    game = start([unit("a", (10, 20), (8, 24))], [unit("w", (75, 20))], dice=PINS)
    game.do(Move({"a.1": [(20, 20)], "a.2": [(14, 24)]}))
    game.react("w")
    assert [*game.at("a.1"), *game.at("a.2")] == pytest.approx([15, 20, 11, 24], abs=0.01)


def two_watchers(dice, terrain=()):
    """`near` can fire from x = 12, and `late` from x = 17."""
    game = start([unit("a", (10, 20))], [unit("late", (77, 20)), unit("near", (72, 20))], terrain, dice=dice)
    game.advance("a", 10)
    return game


def test_one_prompt_lists_the_watchers_and_they_fire_in_path_order():
    game = two_watchers(MISSES)
    assert game.decision.units == ("near", "late")
    report = game.react("late", "near")
    assert [volley["unit"] for volley in report.all("fires")] == ["near", "late"]
    assert aimed_at(report) == [(12, 20), (17, 20)]
    assert (game.decision.kind, game.at("a.1")) == ("action", (20, 20))


def test_the_player_picks_any_of_the_watchers():
    report = two_watchers(MISSES).react("late")
    assert (report.one("fires")["unit"], report.one("holds")["unit"]) == ("late", "near")


def test_a_stopped_mover_stays_there_and_is_safe_from_those_who_cannot_hit_it_there():
    game = two_watchers(PINS)
    report = game.react("near", "late")
    assert (report.one("fires")["unit"], report.one("no-shot")["unit"]) == ("near", "late")
    assert game.at("a.1") == pytest.approx((12, 20), abs=0.01)


def test_a_later_watcher_fires_at_a_stopped_mover_where_it_stands():
    game = start([unit("a", (10, 20))], [unit("first", (50, 50)), unit("w", (60, 20), (75, 20))], dice=PINS)
    game.advance("a", 10)
    report = game.react("first", "w")
    assert aimed_at(report) == [(10, 20), (10, 20)]
    assert game.state("a") == "demoralised"


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_a_figure_stopped_on_a_friend_backs_up_its_path(profile, along, across):
    blue = [unit("a", (10, 20), profile=profile), unit("friend", (16, 20))]
    game = start(blue, [unit("w", (76, 20))], dice=PINS)
    game.advance("a", 20)
    report = game.react("w")
    assert 0 <= 14.75 - along - game.at("a.1")[0] + 0.003 < 0.1
    assert tuple(report.all("moved")[-1]["paths"]["a.1"][-1]) == game.at("a.1")


def test_a_figure_stopped_as_it_turns_into_a_friend_turns_back():
    blue = [unit("a", (10, 20, 90), (10, 27), profile="rectangle"), unit("friend", (13, 20))]
    game = start(blue, [unit("w", (50, 20))], dice=PINS)
    game.do(Move({"a.1": [(19, 20, 0)], "a.2": [(19, 27)]}))
    game.react("w")
    assert game.position.poses["a.1"] == (10, 20, 90)


def test_the_survivors_finish_the_move():
    dice = {"morale": [1], "accuracy": [1], "effect": [1]}
    game = start([unit("a", *column(10, 20, 2))], [unit("w", (50, 20))], dice=dice)
    game.advance("a", 10)
    game.react("w")
    assert [game.at(name)[0] for name in game.alive("a")] == [20]


def test_a_mover_wiped_out_ends_its_activation():
    dice = {"morale": [1], "accuracy": [1], "effect": [1]}
    game = start(
        [unit("a", (10, 20)), unit("b", (5, 80))], [unit("w", (50, 20))], dice=dice, cards=["a", "b"]
    )
    game.advance("a", 30)
    game.react("w")
    assert (game.decision.kind, game.decision.units) == ("action", ("b",))


def test_there_is_no_prompt_when_nobody_can_react():
    game = start([unit("a", (10, 20))], [unit("w", (50, 20))], [block("rock", 30, 0, 35, 60)])
    game.advance("a", 0, 30)
    assert (game.decision.kind, game.at("a.1")) == ("action", (10, 50))


@pytest.mark.parametrize(("watcher", "decision"), [((5, 20), "action"), ((40, 20), "reaction")])
def test_a_crossing_is_judged_at_its_final_position(watcher, decision):
    wall = [piece("high-wall", (20, 0), (20, 90))]
    game = start([unit("a", (18.5, 20))], [unit("w", watcher)], wall, dice={"experience": [1]})
    game.do(Cross("high-wall"))
    assert game.decision.kind == decision


def test_a_reaction_provokes_no_reaction():
    game = start([unit("a", (10, 20)), unit("b", (10, 30))], [unit("w", (50, 20))], dice=MISSES)
    game.advance("a", 5)
    game.react("w")
    assert (game.decision.side, game.decision.kind) == ("blue", "action")


def test_a_reaction_refunds_no_movement_even_across_a_save():
    game = start([unit("a", (10, 20))], [unit("w", (50, 20))], dice=PINS)
    game.advance("a", 30)
    game.reload()
    game.react("w")
    assert (game.pa("a"), len(game.log.all("fires")), game.decision.kind) == (2, 1, "action")


@pytest.mark.parametrize("answers", list(product(["hold", "fire", "flinch"], repeat=2)))
def test_the_mover_gets_control_back_whatever_the_watchers_do(answers):
    chosen = {
        team: answer for team, answer in zip(("near", "late"), answers, strict=True) if answer != "hold"
    }
    game = two_watchers(MISSES | {"morale": [1 if answer == "fire" else 10 for answer in chosen.values()]})
    report = game.react(*chosen)
    assert len(report.all("fires")) == answers.count("fire")
    assert (game.decision.side, game.decision.kind, game.at("a.1")) == ("blue", "action", (20, 20))


def test_ten_figures_spending_three_pa_before_four_watchers_make_three_prompts():
    watchers = [unit(f"w{n}", (60, 10 * n)) for n in range(1, 5)]
    game = start([unit("a", *column(10, 10, 10))], watchers)
    game.advance("a", 30)
    prompts = []
    while game.decision.kind == "reaction":
        prompts.append((len(game.decision.units), game.pa("a")))
        game.do(Default())
    assert prompts == [(4, 2), (4, 1), (4, 0)]
    assert (game.log.rolls(), game.at("a.1")) == ([], (40, 10))
