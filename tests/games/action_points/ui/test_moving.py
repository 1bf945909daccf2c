"""Planning and confirming moves with the mouse."""

import math

import pygame
import pytest

from tests.builders import block, column, flexible, opening, piece, unit

SQUAD = unit("squad", (20, 40), (23, 40), (20, 43), (23, 43))
HEDGE = piece("hedge", (30, 0), (30, 90))
HOUSE = block("building", 32, 34, 46, 50, openings=[opening((32, 40), (32, 43))])


def places(hands, team="squad"):
    return [base.at for base in hands.position.standing[team].values()]


def test_one_drag_moves_ten_figures_in_formation(hands):
    start = column(20, 20, 5) + column(23, 20, 5)
    hands.start([unit("squad", *start)])
    hands.drag("squad.1", (35, 20))
    assert places(hands) == start, "nothing moves before it is confirmed"
    hands.click("confirm")
    assert places(hands) == [pytest.approx((x + 15, y), abs=0.2) for x, y in start]
    assert hands.position.teams["squad"].pa == 1


def test_a_ghost_is_adjusted_alone(hands):
    hands.start([SQUAD])
    hands.drag("squad.1", (35, 40))
    hands.drag((38, 43), (39, 46))
    hands.key(pygame.K_RETURN)
    assert places(hands) == [pytest.approx(at, abs=0.3) for at in [(35, 40), (38, 40), (35, 43), (39, 46)]]


def test_a_broken_link_is_refused_in_words_and_the_plan_is_kept(hands):
    hands.start([SQUAD])
    hands.drag("squad.1", (30, 40))
    hands.drag((33, 43), (40, 54))
    assert "T3 · Out of coherency" in hands.words()
    assert not hands.offered("confirm")
    hands.drag((40, 54), (35, 45))
    assert hands.offered("confirm")


def test_figures_go_round_a_rock_and_settle_clear_of_it(hands):
    hands.start([SQUAD], terrain=[block("rock", 27, 38, 31, 46)])
    hands.drag("squad.2", (33, 41))
    hands.click("confirm")
    assert all(x > 31 for x, _ in places(hands))
    assert min(math.dist(a, b) for a in places(hands) for b in places(hands) if a != b) >= 2.5


def test_a_drag_over_a_hedge_is_a_move_a_crossing_and_a_move_confirmed_once(hands):
    hands.asks_everything()
    hands.start([SQUAD], terrain=[HEDGE])
    hands.drag("squad.2", (40, 40))
    assert "1 PA · Move 1 PA · Cross: hedge 1 PA · Move" in hands.words()
    hands.click("confirm")
    assert [kind for kind in hands.log if kind in ("marches", "crosses")] == ["marches", "crosses", "marches"]
    assert hands.position.poses["squad.2"].at == pytest.approx((40, 40), abs=0.3)
    hands.click("undo")
    assert (places(hands)[0], hands.position.teams["squad"].pa) == ((20, 40), 3)


def test_a_drag_into_a_house_goes_by_the_door(hands):
    hands.start([SQUAD], terrain=[HOUSE])
    hands.drag("squad.2", (36, 42))
    assert "Go through: door" in hands.words()
    hands.click("confirm")
    assert all(32 < x < 46 and 34 < y < 50 for x, y in places(hands))


def test_a_failed_climb_drops_the_rest_of_the_plan(hands):
    hands.start([SQUAD], terrain=[piece("high-wall", (30, 0), (30, 90))], dice={"experience": [10]})
    hands.drag("squad.2", (40, 40))
    assert "50% to succeed" in hands.words()
    hands.click("confirm")
    assert all(x < 30 for x, _ in places(hands))
    assert hands.position.teams["squad"].pa == 1


def test_a_move_that_is_too_long_says_so_and_can_be_cut_to_fit(hands):
    hands.start([SQUAD])
    hands.drag("squad.1", (65, 40))
    assert "B6 · " in hands.words()
    hands.click("shorten", "confirm")
    assert hands.position.poses["squad.1"].at == pytest.approx((50, 40), abs=0.2)


def test_waypoints_are_added_by_clicking_and_taken_back(hands):
    hands.start([unit("scout", (20, 40))])
    hands.drag("scout.1", (28, 40))
    hands.click((28, 48), (10, 10), "waypoint-back", "confirm")
    (march,) = [event.values for event in hands.table.seat.session.log if event.kind == "marches"]
    assert march["length"] == pytest.approx(16, abs=0.3)
    assert hands.position.poses["scout.1"].at == pytest.approx((28, 48), abs=0.2)


def test_a_gun_is_turned_by_its_handle(hands):
    hands.start([unit("gun", (40, 40), profile="gunner")])
    handle = (42 + hands.table.camera.length_of(26), 40)
    hands.drag(handle, (40, 60))
    hands.click("confirm")
    assert hands.position.poses["gun.1"] == (40, 40, pytest.approx(90, abs=1))


def test_a_vehicle_faces_the_way_it_drives(hands):
    hands.start([unit("tank", (40, 40), profile="tank")])
    hands.drag("tank.1", (40, 60))
    hands.click("confirm")
    assert hands.position.poses["tank.1"] == pytest.approx((40, 60, 90), abs=0.6)


def test_a_box_picks_the_figures_that_move(hands):
    hands.start([SQUAD])
    hands.click("box")
    hands.drag((22.5, 37), (27, 47))
    hands.drag("squad.2", (26, 40))
    hands.click("confirm")
    assert places(hands) == [pytest.approx(at, abs=0.2) for at in [(20, 40), (26, 40), (20, 43), (26, 43)]]


def test_a_box_round_another_team_of_the_unit_picks_from_that_team(hands):
    hands.start([flexible("squad", {"a": [(20, 20)], "b": [(20, 40), (23, 40)]})])
    hands.click("box")
    hands.drag((22, 36), (27, 44))
    hands.drag("squad.3", (26, 40))
    hands.click("confirm")
    assert places(hands, "squad:b") == [(20, 40), pytest.approx((26, 40), abs=0.2)]


def test_the_teams_of_a_flexible_unit_are_dragged_in_any_order(hands):
    hands.start([flexible("squad", {"a": [(20, 20)], "b": [(20, 40)]})])
    hands.drag("squad.2", (35, 40))
    hands.click("confirm")
    assert [hands.position.teams[team].pa for team in ("squad:a", "squad:b")] == [3, 1]


def test_an_order_is_taken_back_freely_until_a_die_is_rolled(hands):
    hands.start([SQUAD], terrain=[block("woods", 10, 30, 40, 60)], dice={"experience": [10]})
    hands.drag("squad.1", (24, 40))
    hands.click("confirm")
    hands.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert places(hands)[0] == (20, 40)
    hands.click("hide", "confirm")
    assert "if Camille agrees" in hands.tip("undo").text


@pytest.mark.parametrize("size", [(1366, 768), (3840, 2160)])
def test_a_drag_keeps_its_length_when_the_window_is_resized_under_it(hands, size):
    hands.start([unit("scout", (20, 40))])
    hands.resize((1600, 900))
    hands.press("scout.1")
    hands.point_at((25, 40))
    hands.resize(size)
    hands.point_at((35, 40))
    hands.release()
    hands.key(pygame.K_RETURN)
    assert hands.position.poses["scout.1"].at == pytest.approx((35, 40), abs=0.2)


def test_dragging_a_figure_that_is_not_active_says_so_and_does_not_pan(hands):
    hands.start([unit("squad", (20, 40)), unit("rest", (20, 60))], [unit("post", (60, 30))])
    before = hands.pixel((0, 0))
    for name in ("rest", "post"):
        hands.drag(f"{name}.1", (40, 50))
        assert f"{name} cannot move now. active: squad." in hands.words().lower()
        assert hands.pixel((0, 0)) == before
    hands.drag((40, 20), (45, 20))
    assert hands.pixel((0, 0)) != before
