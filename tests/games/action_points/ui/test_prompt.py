"""The prompt for opportunity fire, and standing orders."""

import pygame
import pytest

from tests.builders import column, unit

WATCHERS = [unit("left", (60, 30)), unit("right", (60, 50))]


def advance(hands, morale=1, length=28):
    hands.start([unit("squad", *column(20, 40, 3))], WATCHERS, dice={"morale": [morale], "accuracy": [10]})
    hands.drag("squad.1", (20 + length, 40))


def shooters(hands):
    return [event.values["unit"] for event in hands.table.seat.session.log if event.kind == "fires"]


def test_it_lists_each_watcher_with_its_odds_and_has_no_timer(hands):
    advance(hands)
    hands.click("confirm")
    hands.now += 3600
    hands.wait()
    assert "Camille decides" in hands.words()
    assert hands.words().count("Morale 60%, about 0.4 hits") == 2


@pytest.mark.parametrize(
    ("clicks", "morale", "fired"),
    [
        (["hold"], 1, []),
        (["fire"], 1, ["left", "right"]),
        (["watcher-0", "fire"], 1, ["right"]),
        (["fire"], 10, []),
    ],
)
def test_however_it_is_answered_the_mover_gets_control_back(hands, clicks, morale, fired):
    advance(hands, morale, length=8)
    hands.click("confirm")
    hands.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    hands.click(*clicks)
    assert (hands.game.decision.side, hands.position.teams["squad"].pa, shooters(hands)) == ("blue", 2, fired)


@pytest.mark.parametrize(("pause", "answered"), [(0.15, False), (1, False), (2, True)])
def test_a_double_click_does_not_answer_for_the_opponent(hands, pause, answered):
    advance(hands)
    hands.press("confirm")
    hands.release()
    hands.now += pause
    gui = hands.window.gui
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        # The worst case: an answer has appeared right under the pointer.
        gui.hotspots[:] = [gui.find("hold")]
        gui.hotspots[0].rect.center = gui.mouse
        hands.send(kind, pos=gui.mouse, button=1)
    assert ("holds" in hands.log) == answered


def test_watchers_that_cannot_hurt_a_tank_say_so_and_start_unticked(hands):
    red = [unit("rifles", (70, 30)), unit("gun", (70, 50, 180), profile="tank")]
    hands.start([unit("tank", (20, 40), profile="tank")], red, dice={"morale": [1], "accuracy": [10]})
    hands.drag("tank.1", (30, 40))
    hands.click("confirm")
    assert "Cannot pierce its armour" in hands.words()
    hands.click("from-now-on", "fire")
    assert (shooters(hands), hands.table.seat.session.team_orders) == (["gun"], {"gun": "fire"})


def test_from_now_on_ends_the_prompts(hands):
    advance(hands)
    hands.click("confirm", "watcher-1", "from-now-on", "fire")
    assert (hands.game.decision.kind, shooters(hands)) == ("action", ["left"] * 3)


def test_standing_orders_are_set_for_a_side_and_then_for_a_team(hands):
    advance(hands)
    hands.click("menu", "standing-orders", "orders-red-hold", "orders-right-fire", "close", "confirm")
    assert (hands.game.decision.kind, shooters(hands)) == ("action", ["right"] * 3)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_log_stays_readable_above_the_prompt(hands, count):
    watchers = [unit(f"post{number}", (60, 30 + 6 * number)) for number in range(count)]
    corners = [unit(f"corner{x}-{y}", (x, y)) for x in (10, 110) for y in (10, 80)]
    hands.start([unit("squad", *column(20, 40, 3)), *corners], watchers).drag("squad.1", (48, 40))
    hands.click("confirm")
    assert hands.pixel("fire")[0] > hands.table.camera.frame.right
    assert hands.window.gui.find("log").rect.h >= 70
    assert ("All fire at the same point" in hands.words()) == (count > 1)


def test_a_fraction_is_never_broken_but_a_path_is(hands):
    lines = hands.window.gui.lines
    assert lines("(PA 2/3) saves/2026", 14, 10) == ("(PA", "2/3)", "saves/", "2026")
