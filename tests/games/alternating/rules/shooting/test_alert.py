"""A13, T8: units on alert."""

import pytest

from tests.builders import piece
from tests.games.alternating.kit import DEADLY, carrier, needs, riders, spare, start, thrown, unit
from vtt.engine.orders import Arrive, Disembark, React
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Pass, ReactAt
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot

A = unit("a", (10, 10))


def watched(blue=(A,), red=None, terrain=(), **keys):
    """Red's units are on alert from the turn before, and it is blue's go."""
    red = red or [unit("x", (30, 10))]
    game = start([*blue, spare("b")], [*red, spare("r")], terrain, **keys)
    game.do(Pass())
    for watcher in red:
        game.play(watcher["id"], Alert())
    game.finish_turn()
    return game


def test_a13_alert_is_the_only_action_and_ends_the_activation():
    game = start([A]).activate("a")
    game.do(Alert())
    assert (game.status("a").alert, game.asks) == (True, "red activation")
    game = start([A]).activate("a")
    game.advance("a", 1)
    assert game.refusal(Alert()) == "A13 alert-only"


def test_a13_it_fires_once_at_full_skill_and_the_mover_goes_on():
    game = watched().activate("a")
    game.advance("a", 3)
    assert (game.asks, game.decision.units) == ("red reaction", ("x",))
    assert game.refusal(React(["r"])) == "A13 not-a-watcher"
    game.reload()
    assert needs(game.react("x"), "hit") == [3]
    assert (game.at("a.1"), game.status("x").alert) == ((13, 10), False)
    game.do(Shoot("x"))
    assert game.asks == "blue action"


def test_a13_one_that_holds_is_asked_again_at_a_sprint():
    game = watched().activate("a")
    game.advance("a", 1)
    game.react()
    game.do(Sprint())
    game.advance("a", 1)
    assert game.asks == "red reaction"


def test_a13_a_shot_is_answered_after_it_lands():
    game = watched(red=[unit("x", (30, 10), (30, 12))], dice=DEADLY).activate("a")
    game.do(Shoot("x"))
    assert thrown(game.react("x"), "hit") == 1
    assert game.asks == "red activation"


def test_a13_an_arrival_and_a_disembarkation_are_triggers():
    for blue, order in (
        ([unit("a", None, reserve="deep-strike")], Arrive({"a.1": (15, 10)})),
        ([carrier("t", (15, 15)), riders("a", "t")], Disembark({"a.1": (15, 12)})),
    ):
        game = watched(blue).activate("a")
        game.do(order)
        assert game.asks == "red reaction"


def test_a13_a14_a_charge_is_answered_at_full_skill_by_its_target_alone():
    game = watched(red=[unit("x", (16, 10)), unit("y", (16, 20))]).activate("a")
    game.do(Charge("x"))
    assert game.decision.units == ("x",)
    assert needs(game.react("x"), "hit")[0] == 3
    assert (game.asks, game.status("y").alert) == ("blue action", True)


def test_a13_alert_ends_on_being_engaged_or_activated_but_not_on_a_choice_taken_back():
    game = watched(red=[unit("x", (16, 10)), unit("y", (16, 20))])
    game.play("a", Charge("x"))
    game.activate("y").end()
    assert (game.status("x").alert, game.status("y").alert) == (False, True)
    game.play("y")
    assert not game.status("y").alert


@pytest.mark.parametrize(("watcher", "by", "asked"), [(41, 6, True), (41.01, 6, False), (35, -6, True)])
def test_t1_t8_a_move_that_ends_or_begins_at_exactly_the_range_draws_fire(watcher, by, asked):
    game = watched(red=[unit("x", (watcher, 10))]).activate("a")
    game.advance("a", by)
    assert game.asks == ("red reaction" if asked else "blue action")
    assert not asked or game.react("x").rolls("hit")


STREET = [piece("high-wall", (11, 0), (11, 12.5)), piece("high-wall", (11, 13.5), (11, 30))]


def test_t8_a_target_seen_only_in_the_middle_of_its_path_is_shot_there():
    game = watched(red=[unit("x", (30, 13))], terrain=STREET, dice=DEADLY).activate("a")
    game.advance("a", 0, 6)
    assert 11 < game.react("x").one("lost")["at"]["a.1"][1] < 14
    assert game.asks == "red activation"


def test_t8_one_prompt_lists_all_watchers_and_they_fire_in_path_order():
    game = watched(red=[unit("x", (40, 10)), unit("y", (36, 12))]).activate("a")
    game.advance("a", 6)
    assert set(game.decision.units) == {"x", "y"}
    assert [values["unit"] for values in game.react("x", "y").all("fires")] == ["y", "x"]


def test_t8_the_moment_is_when_most_figures_can_fire():
    game = watched(red=[unit("x", (36, 10), (38.5, 10), (41, 10))]).activate("a")
    game.advance("a", 6)
    assert thrown(game.react("x"), "hit") == 3


def test_t8_a_watcher_left_with_no_target_stays_on_alert():
    game = watched(red=[unit("x", (30, 10)), unit("y", (38, 10))], dice=DEADLY).activate("a")
    game.advance("a", 6)
    game.react("x", "y")
    assert game.status("y").alert


def test_t8_a_reaction_provokes_none():
    game = start([A, unit("c", (10, 14))], [unit("x", (30, 10)), spare("r")])
    game.play("c", Alert())
    game.play("x", Alert())
    game.activate("a").advance("a", 1)
    game.react("x")
    assert game.asks == "blue action"


def test_a13_a26_a_screened_character_draws_no_fire():
    game = watched([unit("a", (10, 10), character=True), unit("c", (20, 14))]).activate("a")
    game.advance("a", 1)
    assert game.asks == "blue action"


def test_t8_a21_a_wreck_in_the_middle_of_a_groups_move_stops_nobody_else():
    hulls = [carrier(name, (10, y), entry="e") for name, y in (("t", 10), ("u", 14), ("v", 18))]
    red = [unit("x", (40, 14), profile="gunner")]
    game = watched([*hulls, riders("p", "u", 10)], red, dice=DEADLY).activate("t", "u", "v")
    game.do(game.together(t=3, u=3, v=3))
    game.do(ReactAt(["x"], {"x": "u"}))
    assert (game.at("t.1"), game.at("v.1"), game.count("u"), game.count("p")) == ((13, 10), (13, 18), 0, 10)
    assert min(game.gap("p", "t"), game.gap("p", "v")) > 0
    assert game.decision.units == ("t", "v")
    game.end()


@pytest.mark.parametrize(("facing", "asks"), [(180, "red reaction"), (0, "blue action")])
def test_t5_an_arc_holds_in_a_reaction(facing, asks):
    weapons = {"cannon": {"type": "heavy", "range": 36, "arc": 90}}
    game = watched(red=[unit("x", (30, 10, facing), profile="gunner")], weapons=weapons).activate("a")
    game.advance("a", 1)
    assert game.asks == asks


def test_t1_t8_exactly_the_range_draws_fire_under_centre_sight_too():
    game = watched(red=[unit("x", (40, 10))], rules={"sight": "centre"}).activate("a")
    game.advance("a", 6)
    assert game.asks == "red reaction"
