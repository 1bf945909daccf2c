"""Undo and Redo, by mouse and by key."""

import pygame
import pytest
import shapely

from tests.builders import block, dummy, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from tests.ui.saving.test_saving import NEST, SQUAD, WOODS, move
from vtt.session.commands import SetSolo

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


@pytest.fixture
def failed(hands):
    """Alex has just failed to hide."""
    hands.start([SQUAD], terrain=[block("woods", 10, 30, 40, 60)], dice={"experience": [10]})
    hands.click("hide", "confirm")
    return hands


def test_an_order_is_undone_and_redone(hands):
    before = hands.start([SQUAD]).game
    assert not hands.offered("undo")
    move(hands, 24)
    after = hands.game
    assert not hands.offered("redo")
    for key, mod in [("y", 0), ("y", CTRL), ("z", CTRL | SHIFT), ("z", pygame.KMOD_LGUI | SHIFT)]:
        hands.key(pygame.K_z)
        assert hands.game is before
        hands.key(ord(key), mod=mod)
        assert hands.game is after


def test_undoing_a_roll_needs_the_opponents_consent_and_is_logged(failed):
    after = failed.game
    failed.key(pygame.K_z, pygame.K_z, pygame.K_RETURN)
    assert "Camille, do you agree to an undo?" in failed.words()
    assert "tried to hide" in failed.words().partition("do you agree")[2]
    failed.click("close")
    assert failed.game is after
    failed.click("undo", "same-dice")
    assert "with the consent of Camille" in failed.words()
    failed.click("hide", "confirm")
    assert failed.game == after
    assert "taken-back-by-consent" in failed.log


def test_new_dice_stay_new_when_a_free_undo_follows(failed):
    old = failed.game.dice.seed
    failed.click("undo", "new-dice")
    move(failed, 24)
    new = failed.game.dice.seed
    failed.click("undo", "hide", "confirm")
    assert old != new == failed.game.dice.seed
    assert "new-dice" in failed.log


def test_solo_is_logged_and_undoes_without_limit(failed):
    failed.click("end", "end", "menu", "solo", "close", "undo", "from-now-on", "same-dice", "undo", "undo")
    assert not failed.offered("undo")
    assert ("solo" in failed.log, "taken-back-by-consent" in failed.log) == (True, False)
    failed.click("redo", "menu", "solo", "close", "undo")
    assert "two-players" in failed.log
    assert "do you agree" in failed.words()


def test_the_last_order_is_undone_from_the_result(hands):
    hands.start([SQUAD], [NEST], WOODS, turns=1, cards=["squad", "nest"])
    hands.click("end", "end", "undo", "close")
    assert "Figures lost" in hands.words()
    hands.click("undo", "same-dice")
    assert hands.position.result is None
    assert "Secret riflemen" not in hands.words()


def test_no_frame_shows_a_hidden_unit_once_the_opponent_is_asked(hands):
    hands.start([SQUAD], [NEST], WOODS, cards=["nest", "squad"])
    hands.click("act-in-secret", "lift-curtain")
    hands.drag("nest.1", (63, 40))
    hands.click(
        "confirm", "nest.2", "undo", "redo", "end", "undo", "same-dice", "act-in-secret", "lift-curtain"
    )
    hands.click("nest.2")
    assert "Secret riflemen" in hands.words()
    hands.click("share")
    hands.seen.clear()
    hands.click("undo", "same-dice", "redo", "redo")
    assert not any("Secret riflemen" in words for words in hands.seen)


def test_secrets_are_put_away_before_the_opponent_is_asked(hands):
    hands.start([SQUAD], [NEST], WOODS, cards=["squad", "nest"])
    hands.click("end", "act-in-secret", "lift-curtain", "nest.2")
    hands.press("undo")
    hands.seen.clear()
    hands.release()
    assert "do you agree" in hands.words()
    hands.click("same-dice")
    assert not any("Secret riflemen" in words for words in hands.seen)


def test_undo_keeps_its_place_and_a_double_click_on_end_is_one_order(hands):
    begin(hands, [kit.unit("a", (10, 10))])
    places = {hands.pixel("undo")}
    hands.click("a.1", "confirm")
    places.add(hands.pixel("undo"))
    hands.press("end")
    hands.release()
    after = hands.game
    hands.now += 0.15
    hands.send(pygame.MOUSEBUTTONDOWN, pos=hands.window.gui.mouse, button=1)
    hands.release()
    assert (hands.game, hands.table.mode) == (after, "move")
    assert places == {hands.wait().pixel("undo")}


def test_a_double_click_is_one_order_however_slow_the_first(hands, monkeypatch):
    hands.start([SQUAD]).navigator.remember(speed=0)
    hands.table.seat.submit(SetSolo(True))
    session, place = hands.table.seat.session, {"pos": hands.pixel("end"), "button": 1}
    before = session.journal.count

    def click():
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, place))

    def slow_saver():
        session.attach_saver(lambda: None)
        click()
        hands.now += 2

    session.attach_saver(slow_saver)
    click()
    hands.run(monkeypatch)
    assert session.journal.count == before + 1


def test_the_other_screens_open_from_the_game_and_lead_back_to_it(hands):
    screen = hands.start([SQUAD]).window.screen
    for clicks in (["turn"], ["menu", "timeline"], ["menu", "rulebook"], ["menu", "house-rules"]):
        hands.click(*clicks)
        assert hands.window.screen is not screen
        hands.key(pygame.K_ESCAPE)
        assert hands.window.screen is screen


def test_sight_overlay_and_shot_agree_after_an_undo_and_a_load(hands):
    hands.start([unit("squad", (20, 40))], [unit("post", (60, 46))], [block("building", 36, 30, 44, 46)])
    hands.click("menu", "standing-orders", "orders-red-hold", "close")

    def verdicts():
        hands.click("sight")
        hands.drag("squad.1", "post.1")
        clear = "Clear sight" in hands.words()
        hands.click("sight")
        covered = hands.table.field("squad", {}).ground.intersects(shapely.Point(60, 46))
        return {clear, covered, hands.offered("shoot")}

    hands.drag("squad.1", (20, 54))
    hands.click("confirm")
    seen, reload = [], ["menu", "main-menu", "continue"]
    for clicks in (reload, ["undo"], reload, ["redo"]):
        hands.click(*clicks)
        seen.append(verdicts())
    assert seen == [{True}, {False}, {False}, {True}]


def test_the_question_names_an_order_to_fire_that_left_no_line(hands):
    move(hands.start([SQUAD], [dummy("nest", (60, 43)), unit("far", (118, 88))]), 24)
    hands.click("fire", "undo")
    assert "Camille chose to fire, and no shot came" in hands.words()
