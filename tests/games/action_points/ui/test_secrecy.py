"""The shared screen shows only what both sides know."""

import pygame
import pytest

from tests.builders import block, bystander, column, dummy, flexible, unit
from tests.ui.hands import Hands

WOODS = [block("woods", 50, 30, 70, 55)]
SQUAD = unit("squad", *column(20, 40, 3))
UNDER_THE_MARKER = [
    dummy("nest", (60, 43)),
    unit("nest", *column(60, 40, 3), camouflaged=True) | {"name": "Secret riflemen"},
    unit("nest", (60, 43, 0), profile="gunner", camouflaged=True, leader={}, state="pinned"),
]


def frames(secret):
    """All that the screen shows while blue looks, moves and is answered, and while the marker is drawn."""
    hands, seen = Hands(), []
    dice = {"spot": [10], "morale": [10]}
    hands.start([SQUAD], [secret, bystander()], WOODS, cards=["squad", "nest"], dice=dice)

    def look():
        tips = [(spot.id, spot.tip, bool(spot.click)) for spot in hands.window.gui.hotspots]
        seen.append((hands.pixels(), tips))

    for clicks in (["marker-1"], ["spot"], ["confirm"], ["shoot"], ["cancel"]):
        hands.click(*clicks)
        look()
    hands.drag("squad.1", (28, 40))
    for clicks in (["confirm"], ["standing-orders"], ["close", "fire"], ["end"], ["marker-1"]):
        hands.click(*clicks)
        look()
    hands.close()
    return seen


def test_games_that_differ_only_under_a_marker_look_the_same():
    first, *others = map(frames, UNDER_THE_MARKER)
    assert len({pixels for pixels, _ in first}) > 7
    for other in others:
        assert [index for index, frame in enumerate(other) if frame != first[index]] == []


@pytest.fixture
def hidden(hands):
    return hands.start([SQUAD], [UNDER_THE_MARKER[1]], WOODS, cards=["nest", "squad"])


def test_peek_shows_the_figures_only_while_it_is_held(hidden):
    hidden.press("peek-red")
    assert "Secret riflemen" in hidden.words()
    hidden.release()
    assert "Secret riflemen" not in hidden.words()
    hidden.key_down(pygame.K_p)
    assert "Secret riflemen" in hidden.words()
    hidden.send(pygame.WINDOWFOCUSLOST)
    assert "Secret riflemen" not in hidden.words()


def test_a_hidden_move_is_made_behind_the_curtain_and_no_frame_after_it_shows_the_team(hidden):
    hidden.click("act-in-secret")
    assert "Hand the screen to Camille" in hidden.words()
    hidden.click("lift-curtain")
    hidden.drag("nest.1", (63, 40))
    hidden.click("confirm", "nest.2")
    assert "Secret riflemen" in hidden.words()
    hidden.key_down(pygame.K_SPACE)
    for _ in range(30):
        assert "Secret riflemen" not in hidden.words()
        hidden.now += 0.05
        hidden.window.draw()
    assert hidden.table.seat.view.unknown["marker-1"].at == pytest.approx((63, 43), abs=0.2)
    assert "Marker 1 moved" in hidden.words().replace("  ", " ")


def test_secrets_that_are_showing_say_so_and_can_be_put_away(hidden):
    hidden.click("act-in-secret", "lift-curtain")
    assert "only Camille should look" in hidden.words()
    hidden.click("share")
    assert "Secret riflemen" not in hidden.words()


def test_a_plan_warns_before_it_costs_camouflage_or_a_dummy(hands):
    hands.start([SQUAD], [dummy("nest", (52, 43)), bystander()], WOODS, cards=["nest"], open_table=True)
    hands.drag("nest.1", (56, 43))
    assert "B14" not in hands.words()
    hands.drag((56, 43), (44, 43))
    assert "B14 · Seen out of cover: the dummy will be removed" in hands.words()
    hands.click("confirm")
    assert "was seen in the open: a dummy" in hands.words()


def test_each_sides_peek_keeps_its_place(hands):
    hands.start(
        [unit("squad", (55, 33))], [unit("nest", (65, 50), camouflaged=True)], WOODS, dice={"experience": [1]}
    )
    before = hands.pixel("peek-red")
    hands.click("hide", "confirm")
    assert hands.pixel("peek-red") == before != hands.pixel("peek-blue")


def test_opening_the_table_in_mid_game_asks_first(hidden):
    hidden.click("menu", "open-table", "close")
    assert "Secret riflemen" not in hidden.words()
    hidden.click("menu", "open-table", "lay-open")
    assert "Secret riflemen" in hidden.words()


def test_markers_that_do_not_fire_leave_a_word_and_a_reason_under_peek(hands):
    hands.start(
        [SQUAD], [UNDER_THE_MARKER[1]], WOODS, dice={"morale": [10]}, rules={"opportunity_fires_per_turn": 1}
    )
    hands.drag("squad.1", (38, 40))
    hands.click("confirm", "fire")
    assert "No shot came from the markers" in hands.words()
    hands.press("peek-red")
    assert "No try left this turn" in hands.words()


def test_the_card_of_a_unit_under_two_markers_shows_both(hands):
    nest = flexible("nest", {"a": [(55, 35)], "b": [(65, 50)]}, camouflaged=True)
    hands.start([SQUAD], [nest], WOODS, cards=["nest"])
    assert "Markers 1, 2" in hands.words()
    assert "nest" not in hands.words()


def test_an_open_table_shows_everything_and_has_no_curtain(hands):
    hands.start([SQUAD], [UNDER_THE_MARKER[1]], WOODS, cards=["nest"], open_table=True)
    assert "Secret riflemen" in hands.words()
    assert hands.offered("move")


def test_the_curtain_falls_for_a_hidden_deployment_only(hands):
    zone = {"may_camouflage": True, "zone": [[45, 0], [120, 0], [120, 90], [45, 90]]}
    red = [unit("nest", None, None) | {"name": "Secret riflemen"}]
    hands.start([unit("squad", None, None)], red, WOODS, red_keys=zone)
    hands.drag("unit-squad", (10, 40))
    hands.click("confirm")
    assert "Hand the screen to Camille" in hands.words()
    hands.click("lift-curtain", (60, 40))
    assert "Will start camouflaged" in hands.words()
    hands.click("confirm")
    assert hands.position.hidden("nest")
    assert "Secret riflemen" not in hands.words()


def test_at_an_open_table_a_hidden_team_is_still_fired_at_by_its_marker_and_never_assaulted(hands):
    nest = unit("nest", *column(52, 40, 3), camouflaged=True)
    hands.start([unit("squad", *column(44, 40, 3))], [nest], WOODS, dice={"spot": [10]}, open_table=True)
    assert hands.table.offers("squad")["assault"].refusal.code == "no-enemy"
    hands.click("shoot", "confirm")
    assert hands.table.notice is None
    assert "spots" in hands.log


def test_a_solo_player_is_not_warned_about_two(hidden):
    hidden.table.seat.solo = True
    hidden.click("menu", "open-table")
    assert "You will see what is under every marker." in hidden.words()


def test_an_assault_with_only_markers_in_sight_points_to_spotting(hands):
    hands.start([SQUAD], [UNDER_THE_MARKER[1]], WOODS)
    assert "until it is spotted" in hands.tip("assault").text
