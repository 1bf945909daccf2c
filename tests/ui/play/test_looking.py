"""The camera, the ruler, the sight tool and fields of fire."""

from itertools import pairwise

import pygame
import pytest
import shapely

from tests.builders import piece, unit
from vtt.analysis.coverage import teams_bearing_on
from vtt.drawing.table.overlays import coherency_ring
from vtt.engine.movement.coherency import incoherence
from vtt.session.commands import SetSideOrder

WALL = piece("high-wall", (40, 30), (40, 50))


@pytest.fixture
def facing_off(hands):
    return hands.start([unit("scout", (20, 40))], [unit("gun", (60, 40, 180), profile="gunner")], [WALL])


def test_small_trackpad_steps_zoom_smoothly_about_the_cursor(facing_off):
    camera = facing_off.table.camera
    facing_off.point_at((30, 20))
    cursor, zooms = facing_off.window.gui.mouse, [camera.viewport.zoom]
    spot = camera.viewport.point(cursor)
    for _ in range(20):
        facing_off.scroll(y=0.1)
        zooms.append(camera.viewport.zoom)
    assert all(1 < after / before < 1.03 for before, after in pairwise(zooms))
    assert camera.viewport.point(cursor) == pytest.approx(spot)


def test_the_table_pans_with_no_middle_button_and_fits_again(facing_off):
    camera = facing_off.table.camera
    fitted = camera.viewport
    facing_off.drag((80, 70), (90, 70))
    dragged = camera.viewport.origin[0]
    facing_off.scroll(x=0.5)
    scrolled = camera.viewport.origin[0]
    facing_off.key_down(pygame.K_RIGHT)
    facing_off.key_up(pygame.K_RIGHT)
    assert fitted.origin[0] < camera.viewport.origin[0] < scrolled < dragged
    facing_off.key_down(pygame.K_6, text="-")
    assert camera.viewport.zoom < fitted.zoom
    facing_off.click("fit")
    assert camera.viewport == fitted


def test_a_unit_that_is_drawn_out_of_sight_is_brought_into_view(facing_off):
    camera = facing_off.table.camera
    facing_off.point_at((10, 40))
    facing_off.scroll(y=8)
    assert not camera.frame.collidepoint(facing_off.pixel("gun.1"))
    facing_off.key(pygame.K_SPACE)
    assert camera.frame.collidepoint(facing_off.pixel("gun.1"))


def test_the_ruler_measures_between_bases_or_points(facing_off):
    facing_off.click("ruler")
    facing_off.drag("scout.1", "gun.1")
    assert "36.8\xa0cm, base to base" in facing_off.words()
    facing_off.click((10, 10), (10, 70))
    assert any(f"{length}\xa0cm" in facing_off.words() for length in ("59.9", "60.0", "60.1", "60.2"))


def test_the_sight_tool_names_what_blocks_the_line(facing_off):
    facing_off.key(pygame.K_v)
    facing_off.drag("scout.1", "gun.1")
    assert "Blocked: high wall" in facing_off.words()
    facing_off.drag("scout.1", (50, 80))
    assert "Clear sight" in facing_off.words()


def test_pointing_at_terrain_says_what_it_does(facing_off):
    facing_off.point_at((40, 35))
    assert "High wall · high obstacle, climbed on a test · blocks sight" in facing_off.words()


def test_a_selected_teams_field_is_drawn_where_the_engine_says_it_can_fire(facing_off):
    spots = [
        (x, y) for x in range(7, 120, 9) for y in range(8, 90, 11) if abs(x - 40) > 3 and not 25 < y < 50
    ]
    spots += [(30, 40), (50, 37), (80, 40)]
    surface = facing_off.window.frame.get_surface()
    before = [surface.get_at(facing_off.pixel(spot)) for spot in spots]
    facing_off.click("gun.1")
    tinted = [surface.get_at(facing_off.pixel(spot)) != was for spot, was in zip(spots, before, strict=True)]
    edge = facing_off.table.field("gun", {}).ground.boundary
    clear_cut = [index for index, spot in enumerate(spots) if edge.distance(shapely.Point(spot)) > 0.5]
    ruled = [bool(teams_bearing_on(facing_off.position, "red", spot)) for spot in spots]
    assert 10 < sum(ruled) < len(spots) - 10
    assert [tinted[index] for index in clear_cut] == [ruled[index] for index in clear_cut]


@pytest.mark.parametrize(("beyond", "linked"), [(-0.05, True), (0.05, False)])
def test_the_coherency_ring_agrees_with_the_ruling(facing_off, beyond, linked):
    rules, scout = facing_off.position.rules, facing_off.position.footprints["scout.1"]
    other = scout.moved_to((20 + (7.5 + beyond) * 0.6, 40 + (7.5 + beyond) * 0.8))
    assert coherency_ring(rules, [scout]).intersects(other.outline()) == linked
    assert (incoherence(rules, {"a": scout, "b": other}) is None) == linked


def test_the_sight_tool_the_field_and_the_shot_agree_after_a_move_an_undo_and_a_loss(hands):
    squad = unit("squad", (20, 46), (20, 50))
    dice = {"morale": [1], "accuracy": [10, 1], "effect": [1]}
    hands.start([squad], [unit("post", (60, 46))], [WALL], dice=dice)
    hands.table.seat.submit(SetSideOrder("red", "hold"))

    def verdicts():
        clear = False
        for figure in hands.position.standing["squad"]:
            hands.click("sight")
            hands.drag(figure, "post.1")
            clear |= "Clear sight" in hands.words()
            hands.click("sight")
        return {
            clear,
            hands.table.field("squad", {}).ground.intersects(shapely.Point(60, 46)),
            hands.offered("shoot"),
        }

    seen = [verdicts()]
    for clicks in (["confirm"], ["undo"], ["confirm"]):
        if clicks == ["confirm"]:
            hands.drag("squad.1", (20, 52))
        hands.click(*clicks)
        seen.append(verdicts())
    hands.table.seat.submit(SetSideOrder("red", "fire"))
    hands.click("shoot", "confirm")
    assert hands.position.lost == ("squad.2",)
    assert [*seen, verdicts()] == [{False}, {True}, {False}, {True}, {False}]


def test_a_zoom_shows_a_still_and_comes_to_rest_on_the_true_picture(hands):
    hands.start([unit("a", (20, 20))]).point_at((20, 20))
    for _ in range(3):
        hands.scroll(y=1)
    spot = hands.pixel((20.6, 20.6))
    assert hands.window.screen.busy
    rushed = hands.window.frame.get_surface().get_at(spot)
    assert rushed.b > rushed.g > rushed.r
    assert hands.offered("end")
    assert not hands.wait().window.screen.busy


def test_the_panels_look_the_same_during_a_pan(hands):
    hands.start([unit("a", (20, 20))]).press((60, 60))
    panel = pygame.Rect(1040, 0, 326, 768)
    before = pygame.image.tobytes(hands.window.frame.get_surface().subsurface(panel), "RGB")
    for x in (65, 70, 75):
        hands.point_at((x, 60))
    assert pygame.image.tobytes(hands.window.frame.get_surface().subsurface(panel), "RGB") == before


def test_hatching_leaves_a_hedge_as_it_is(hands):
    hands.start([unit("a", (20, 40))], terrain=[piece("hedge", (30, 30), (30, 50))])
    spots = [hands.pixel((30, 40)), hands.pixel((27, 40))]
    before = [hands.window.gui.surface.get_at(spot) for spot in spots]
    hands.click("a.1")
    assert [
        hands.window.gui.surface.get_at(spot) == was for spot, was in zip(spots, before, strict=True)
    ] == [True, False]
