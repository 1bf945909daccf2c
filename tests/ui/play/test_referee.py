"""Referee mode, through real mouse events."""

import pygame
import pytest

from tests.builders import block, piece, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin, file, told
from vtt.ui.rulebook.screen import Rulebook


def skirmish(hands, red=(110, 80), **keys):
    return hands.start([unit("a", (20, 20), (20, 23)), unit("b", (20, 60))], [unit("r", red)], **keys)


def battle(hands, **keys):
    blue = [kit.unit("a", *file(10, 10, 2)), kit.tank("t", (10, 20))]
    return begin(hands, blue, [kit.tank("r", (20, 10)), kit.unit("far", (55, 10))], **keys)


@pytest.mark.parametrize("game", [skirmish, battle])
def test_figures_are_moved_copied_removed_and_brought_back(hands, game):
    game(hands).click("referee")
    before = hands.game
    hands.drag("a.1", (25, 5))
    assert hands.position.poses["a.1"].at == pytest.approx((25, 5), abs=0.2)
    hands.click("copy", (28, 5))
    assert len(hands.position.standing["a"]) == 3
    hands.click("remove")
    assert hands.position.lost == ("a.3",)
    hands.click("bring-back", (15, 5))
    assert hands.position.lost == ()
    hands.click("undo", "undo", "undo", "undo")
    assert hands.game == before
    hands.click("referee-done")
    assert hands.table.instrument is None
    assert not hands.elided


def test_morale_pa_camouflage_and_the_next_card(hands):
    skirmish(hands).click("referee", "a.1", "dial-pa-more", "r.1", "dial-state-more")
    assert (hands.position.teams["a"].pa, hands.position.teams["r"].state) == (4, "pinned")
    assert not hands.offered("dial-pa-more")
    hands.click("referee-dice", "card-more", "fix-card", "referee-done", "end")
    assert hands.position.active == ("b",)
    hands.click("referee", "r.1", "dial-camouflage")
    assert hands.position.hidden("r")
    assert not hands.window.gui.find("dial-state-more")
    before = hands.game
    hands.click("marker-1")
    assert "secret" in hands.table.notice.text
    hands.drag("marker-1", (60, 60))
    assert hands.game == before


def test_wounds_can_be_clicked_down_quickly(hands):
    battle(hands).click("referee", "r.1")
    for _ in range(3):
        hands.press("dial-wounds-less")
        hands.release()
    assert hands.position.wounds_left("r.1") == 3
    hands.click("dial-alert", "referee-score", "score-red-more")
    assert hands.position.status["r"].alert
    assert hands.position.score["red"] == 1


def test_a_move_that_is_too_long_is_overruled_without_being_lost(hands):
    hands.asks_everything()
    skirmish(hands).drag("a.1", (75, 20))
    hands.click("dispute", "overrule", "confirm")
    assert hands.position.poses["a.1"].x == pytest.approx(75, abs=0.3)
    assert hands.position.teams["a"].pa == 0
    hands.click("move", "overrule")
    hands.drag("a.1", (80, 20))
    hands.click("confirm")
    assert hands.position.poses["a.1"].x == pytest.approx(80, abs=0.3)


def test_a_greyed_button_leads_to_its_rule_and_to_an_overruling(hands):
    skirmish(hands, (50, 20), terrain=[block("building", 30, 10, 40, 30)], dice={"accuracy": [10]})
    hands.point_at("shoot")
    assert "or to overrule it" in hands.words()
    play = hands.window.screen
    hands.click("shoot", "read-rule")
    assert isinstance(hands.window.screen, Rulebook)
    hands.key(pygame.K_ESCAPE)
    assert hands.window.screen is play
    hands.click("overrule", "shoot", "confirm")
    assert "fires" in hands.log
    hands.click("rally")
    assert not hands.offered("overrule")
    hands.click("to-referee")
    assert hands.table.instrument == "referee"


def test_a_red_notice_is_overruled(hands):
    battle(hands).click("a.1", "confirm", "charge", "far.1", "notice", "overrule", "confirm")
    assert "far" in told(hands, "charges")[0]["targets"]
    assert any("despite" in words for words in hands.seen)


def test_a_lifted_distance_frees_the_drag(hands):
    battle(hands).click("a.1", "confirm", "referee", "referee-rules", "lift-distance", "referee-done")
    assert hands.table.news == "Lifted for the next order: the length of a move"
    hands.drag("a.1", (30, 3))
    hands.click("confirm")
    assert hands.position.poses["a.1"].x == pytest.approx(30, abs=0.2)


def test_real_dice_are_clicked_typed_or_left_to_the_engine(hands):
    battle(hands).click("a.1", "confirm", "referee", "referee-dice", "real-dice", "referee-done")
    before = hands.game
    hands.click("shoot", "confirm", "cancel")
    assert hands.game == before
    hands.click("shoot", "confirm", "face-6", "face-2", "rub-out", "face-6")
    hands.key(pygame.K_6, pygame.K_KP1, pygame.K_RETURN)
    assert not hands.offered("cancel")
    hands.click("face-6", "face-6", "face-6", "confirm", "face-1", "roll-for-me")
    hits, wounds, saves = (roll["dice"] for roll in told(hands, "roll")[2:])
    assert (hits, wounds, saves[0], len(saves)) == ([6, 6, 6, 1], [6, 6, 6], 1, 3)


def test_dice_are_fixed_and_rolled_freely(hands):
    skirmish(hands).click(
        "referee", "referee-dice", "fix-dice", "purpose-morale", "face-10", "face-1", "confirm"
    )
    assert hands.game.dice.queued == {"morale": (10, 1)}
    hands.click("free-more", "roll-d10")
    assert len(told(hands, "referee-rolled")[0]["faces"]) == 2


def test_fixed_pa_are_not_offered_as_dice_to_fix(hands):
    skirmish(hands).click("referee", "referee-dice", "fix-dice", "face-2", "confirm")
    assert hands.position.rules.action_points != "rolled"
    assert "pa" not in hands.game.dice.queued
    assert hands.game.dice.queued


@pytest.mark.parametrize("game", [skirmish, battle])
def test_the_card_hides_no_figure_and_leaves_the_log_its_room(hands, game):
    game(hands).click("referee", "a.1")
    find, tabs = hands.window.gui.find, hands.pixel("referee-dice")
    for page in ("figures", "dice", "rules", "score"):
        hands.click(f"referee-{page}")
        assert find("referee-figures").rect.left > hands.table.camera.frame.right
        assert (find("log").rect.h > 200, hands.pixel("referee-dice")) == (True, tabs)


def test_a_passenger_is_wounded_removed_and_put_on_the_table(hands):
    blue = [kit.carrier("t", (10, 20)), kit.riders("a", "t", 3, profile="psyker")]
    begin(hands, blue, [kit.unit("r", (50, 10))]).click(
        "referee", "pick-absent", "comrade-more", "dial-wounds-less"
    )
    assert hands.position.wounds_left("a.2") == 3
    hands.click("comrade-more", "remove")
    assert hands.position.lost == ("a.3",)
    hands.click("pick-absent", "bring-on", (30, 10))
    assert list(hands.position.standing["a"]) == ["a.1", "a.2"]
    assert not hands.elided


def test_a_journey_over_a_hedge_is_overruled_whole(hands):
    skirmish(hands, terrain=[piece("hedge", (40, 0), (40, 90))]).drag("a.1", (60, 20))
    hands.click("dispute", "overrule", "confirm")
    assert "crosses" in hands.log
    assert hands.position.poses["a.1"].x == pytest.approx(60, abs=0.3)


def test_dragging_a_pinned_team_gives_the_refusal_to_overrule(hands):
    hands.start([unit("a", (20, 20), state="pinned")]).drag("a.1", (30, 20))
    hands.click("notice", "overrule")
    hands.drag("a.1", (30, 20))
    hands.click("confirm")
    assert hands.position.poses["a.1"].x == pytest.approx(30, abs=0.3)


def test_a_change_that_raises_a_question_shows_it(hands):
    blue = [kit.carrier("t", (10, 20)), kit.riders("a", "t", 3)]
    begin(hands, blue, [kit.unit("r", (50, 10))]).click("referee", "t.1", "remove")
    assert (hands.game.decision.kind, hands.table.instrument) == ("bail-out", None)
