"""How many inputs the commonest deeds take, under the default settings, and what a stray one can do."""

import pygame
import pytest

from tests import builders
from tests.builders import block, bystander, column, dummy, piece, unit
from tests.ui.play.test_bots import seated, stand_in
from vtt.bots.bot import Choice, Reason
from vtt.engine.orders import End, Move
from vtt.session.commands import ForceDice

SQUAD = unit("squad", *column(20, 40, 3), pa=3)
FOES = [unit("near", (40, 43), profile="civilian"), unit("far", (50, 60), profile="civilian")]
MISS = {"accuracy": [10], "morale": [1]}


def shots(hands):
    return [event.values["target"] for event in hands.table.seat.session.log if event.kind == "fires"]


def test_three_shots_at_one_target_take_four_inputs_to_the_next_card(hands):
    hands.start([SQUAD], FOES, dice=MISS).click("far.1")
    spot = hands.pixel("confirm")
    hands.click("confirm")
    assert "Fire again" in hands.words()
    assert hands.pixel("confirm") == spot
    hands.click("confirm", "confirm")
    assert (shots(hands), hands.log.count("card"), hands.inputs) == (["far"] * 3, 2, 4)


def test_a_leader_has_a_gun_fire_four_times_in_seven_inputs(hands):
    hands.start([unit("boss", (15, 30), leader={}), unit("gun", (20, 40))], FOES, dice=MISS)
    hands.click("gun.1", "confirm", "far.1", *["confirm"] * 4)
    assert (shots(hands), hands.log.count("card"), hands.inputs) == (["far"] * 4, 2, 7)


def test_a_team_that_is_offered_another_shot_can_still_be_dragged_away(hands):
    hands.start([SQUAD], FOES, dice=MISS).click("far.1", "confirm")
    hands.drag("squad.2", (14, 40))
    hands.click("confirm")
    assert hands.position.poses["squad.2"].at == pytest.approx((14, 40), abs=0.3)


def test_a_look_at_an_enemy_does_not_drop_a_planned_move(hands):
    hands.start([SQUAD], FOES).drag("squad.2", (26, 40))
    hands.click("far.1", "confirm")
    assert (shots(hands), hands.position.poses["squad.2"].x) == ([], pytest.approx(26, abs=0.3))


def test_a_unit_is_deployed_by_one_click_but_the_last_is_confirmed(hands):
    hands.start([unit("a", None), unit("b", None)], blue_keys={"zone": [[0, 0], [30, 0], [30, 90], [0, 90]]})
    before = hands.inputs
    hands.click((10, 20))
    assert (hands.position.teams_of("blue"), hands.inputs - before) == (["a"], 1)
    hands.click((10, 50))
    assert hands.position.teams_of("blue") == ["a"]
    hands.click("confirm")
    assert hands.position.teams_of("blue") == ["a", "b"]


def test_a_bot_that_moves_out_of_every_range_prompts_nobody(hands, monkeypatch):
    nests = [unit("nest", (10, 45), camouflaged=True), dummy("decoy", (10, 60))]
    position = builders.position(nests, [unit("foe", (110, 45), pa=3)], [block("woods", 5, 40, 13, 65)])
    step = Move({"foe.1": [(104, 45)]})
    stand_in(
        monkeypatch, lambda view, _question: Choice(step if view.teams["foe"].pa == 3 else End(), Reason(""))
    )
    seated(hands, position, (None, "random"), ["foe", "nest"])
    assert hands.wait().position.poses["foe.1"].x == 104
    assert hands.game.decision.kind == "action"
    assert not any("Fire or hold?" in words for words in hands.seen)


def test_casualties_are_asked_for_only_among_figures_that_differ(hands):
    deadly = {"accuracy": [1], "effect": [1], "morale": [1]}
    mixed = unit("mixed", builders.figure((40, 40), "civilian"), builders.figure((40, 43), "rifleman"))
    alike = unit("alike", *column(40, 20, 3), profile="civilian")
    hands.start([unit("scout", (20, 30), pa=3)], [alike, mixed], dice=deadly).click(
        "alike.1", "confirm", "hold"
    )
    assert (len(hands.position.lost), hands.game.decision.kind) == (1, "action")
    hands.click("mixed.1", "confirm")
    assert hands.game.decision.kind == "casualties"


def test_a_stray_click_on_end_draws_no_card_between_two_players(hands):
    hands.start([SQUAD], FOES).press("end")
    hands.release()
    assert (hands.log.count("card"), "3 PA are left" in hands.wait().words()) == (1, True)
    hands.click("cancel")
    hands.key(pygame.K_SPACE)
    assert hands.log.count("card") == 2


def test_a_click_that_comes_just_too_late_to_skip_does_not_answer_the_next_card(hands):
    hands.start([SQUAD], FOES, dice=MISS).click("far.1")
    hands.key_down(pygame.K_RETURN)
    while hands.table.playback.current:
        hands.now += 0.1
        hands.window.draw()
    hands.press("confirm")
    hands.release()
    assert shots(hands) == ["far"]


def test_a_card_warns_that_a_shot_ends_camouflage(hands):
    nest = unit("nest", (20, 40), camouflaged=True)
    hands.start([nest], FOES, [block("woods", 15, 35, 22, 45)], open_table=True).click("near.1")
    assert "This shot ends its camouflage." in hands.words()


def test_a_hidden_team_with_nothing_to_do_still_waits_for_its_player_to_end(hands):
    nest = unit("nest", (50, 20), camouflaged=True)
    rules = {"halt": {"everyone": True, "effects": [{"characteristic": "pa", "set": 0, "if": {"turn": 1}}]}}
    hands.start([SQUAD], [nest, bystander()], [block("woods", 45, 15, 55, 25)], special_rules=rules)
    hands.table.seat.submit(ForceDice({}, ["nest", "far"]))
    hands.key(pygame.K_SPACE)
    assert hands.position.active == ("nest",)


def test_a_watcher_that_cannot_fire_is_told_why(hands):
    nest = unit("nest", (115, 45), camouflaged=True)
    hands.start([SQUAD], [nest], [block("woods", 112, 40, 119, 50), piece("hedge", (1, 1), (1, 9))])
    hands.drag("squad.2", (26, 40))
    hands.click("confirm")
    hands.key_down(pygame.K_p)
    assert "Out of range" in hands.words()


def test_a_second_click_on_confirm_does_not_fire_for_the_opponent(hands):
    hands.start([SQUAD], [unit("post", (50, 40))]).drag("squad.2", (26, 40))
    hands.navigator.remember(speed=0)
    spot = hands.table.camera.viewport.point(hands.pixel("confirm"))
    for _click in range(2):
        hands.press(spot)
        hands.release()
        hands.now += 0.8
    assert hands.game.decision.kind == "reaction"
    hands.point_at("hold")
    hands.press("fire")
    hands.release()
    assert hands.game.decision.kind != "reaction"


def test_a_unit_deployed_in_secret_waits_for_confirm_so_that_the_pointer_leaves_it(hands):
    blue = [unit(name, None, camouflaged=True) for name in "ab"]
    zone = {"zone": [[0, 0], [30, 0], [30, 90], [0, 90]]}
    hands.start(blue, terrain=[block("woods", 2, 10, 20, 30)], blue_keys=zone).click("lift-curtain", (10, 20))
    assert (hands.position.teams_of("blue"), hands.offered("confirm")) == ([], True)


def test_a_click_on_an_enemy_that_cannot_be_shot_says_why(hands):
    hands.start([SQUAD], [*FOES, bystander("distant")]).click("distant.1")
    assert "the range is" in hands.words()
