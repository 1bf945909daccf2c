import hashlib
import math
import os
import subprocess
import sys
from dataclasses import replace
from typing import get_args

import numpy as np
import pygame
import pytest
import shapely

from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.terrain import TerrainPainter, tiles
from vtt.drawing.terrain.city.road_markings import dashes
from vtt.drawing.terrain.patch import Patch
from vtt.drawing.terrain.roof_planes import roof_planes
from vtt.drawing.terrain.scenery import Scenery
from vtt.engine.terrain import KINDS, Look, Opening, Piece, Table

BACKDROP = (255, 0, 255)
VIEW = Viewport(10, (0, 0))
ELL = ((4, 4), (16, 4), (16, 10), (10, 10), (10, 16), (4, 16))


def piece(kind, points=ELL, *openings):
    return Piece(kind, kind, KINDS[kind], tuple(points), openings)


def table(*pieces):
    return Table(30, 20, "cm", pieces)


VILLAGE = table(
    piece("road", ((0, 17), (30, 15), (30, 19), (0, 20))),
    piece("water", ((22, 12), (26, 12), (26, 20), (22, 20))),
    piece("woods", ((17, 0), (30, 0), (30, 10), (18, 9))),
    piece("hedge", ((12, 13), (21, 12))),
    piece("building", ELL, Opening("door", ((6, 4), (8, 4)))),
)


def blank(size=(300, 200)):
    surface = pygame.Surface(size)
    surface.fill(BACKDROP)
    return surface


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def picture(subject, viewport=VIEW, size=(300, 200), **options):
    surface = blank(size)
    painter = subject if isinstance(subject, TerrainPainter) else TerrainPainter(subject)
    assert painter.draw(surface, viewport, **options)
    return pixels(surface)


def changed(a, b, by=12):
    return np.abs(a - b).max(axis=-1) > by


def bare(image):
    return (image == BACKDROP).all(axis=-1)


def fingerprint():
    return hashlib.sha256(picture(VILLAGE).tobytes()).hexdigest()


def test_another_process_paints_the_same_pixels():
    script = f"import runpy; print(runpy.run_path({__file__!r})['fingerprint']())"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert run.stdout.split()[-1] == fingerprint()


def test_every_look_differs_from_grass_and_from_the_others():
    images = {"grass": picture(table())} | {look: picture(table(piece(look))) for look in get_args(Look)}
    for look, image in images.items():
        alike = [other for other in images if changed(image, images[other]).sum() < 600]
        assert alike == [look]


@pytest.mark.parametrize("look", get_args(Look))
def test_a_look_can_be_painted_on_the_other_shape(look):
    traits = replace(KINDS[look], shape="line" if KINDS[look].shape == "area" else "area")
    assert changed(picture(table(Piece("odd", look, traits, ELL))), picture(table())).sum() > 600


def test_a_concave_area_leaves_its_notch_alone():
    difference = changed(picture(table(piece("woods"))), picture(table()))
    assert difference[45:95, 45:155].mean() > 0.95
    assert not difference[120:, 120:].any()


@pytest.mark.parametrize("under", ["woods", "rough", "rubble", "rock"])
def test_a_road_clears_what_lies_under_it(under):
    road = piece("road", ((0, 5), (30, 5), (30, 11), (0, 11)))
    assert changed(picture(table(road, piece(under))), picture(table(road)))[:, 70:90].mean() < 0.01


def test_only_the_named_building_loses_its_roof_and_it_gets_it_back():
    painter = TerrainPainter(VILLAGE)
    roofed = picture(painter)
    difference = changed(roofed, picture(painter, roofless={"building"}))
    assert difference[50:90, 50:150].mean() > 0.7
    assert not difference[165:].any()
    assert (picture(painter, roofless={"another"}) == roofed).all()


@pytest.mark.parametrize("kind", ["building", "high-wall", "low-wall", "ruin-wall", "hedge"])
def test_each_opening_has_its_own_look(kind):
    openings = [(), *((Opening(name, ((8, 4), (11, 4))),) for name in ("door", "window", "breach"))]
    images = [picture(table(piece(kind, ELL, *each)))[80:110, 34:46] for each in openings]
    for index, image in enumerate(images):
        assert all(changed(image, other).mean() > 0.2 for other in images[:index])


@pytest.mark.parametrize("kind", ["low-wall", "high-wall", "ruin-wall"])
def test_a_wall_is_thin_centred_on_its_line_and_over_what_is_drawn_between(kind):
    surface = blank()
    painter = TerrainPainter(table(piece(kind, ((2, 10), (28, 10)))))
    painter.draw(surface, VIEW, between=lambda: surface.fill(BACKDROP))
    rows = np.nonzero(changed(pixels(surface), pixels(blank()), by=60))[1] + 0.5
    assert rows.mean() == pytest.approx(100, abs=0.5)
    assert np.abs(rows - 100).max() < 5


def test_nothing_is_painted_off_the_table_or_outside_the_clip():
    surface = blank((400, 300))
    surface.set_clip(100, 0, 300, 150)
    TerrainPainter(VILLAGE).draw(surface, Viewport(10, (20, 30)))
    painted = np.zeros((400, 300), bool)
    painted[100:320, 30:150] = True
    assert (bare(pixels(surface)) != painted).all()
    assert surface.get_clip() == (100, 0, 300, 150)


def test_a_table_out_of_view_is_final_at_once():
    assert bare(picture(VILLAGE, Viewport(10, (900, 0)), budget=0)).all()


def test_panning_moves_the_picture_and_nothing_else():
    assert (picture(VILLAGE, VIEW.panned(-70, -33))[:230, :167] == picture(VILLAGE)[70:, 33:]).all()


def test_zooming_keeps_the_art_in_place():
    near = picture(VILLAGE, Viewport(20, (0, 0)), (600, 400)).reshape(75, 8, 50, 8, 3).mean(axis=(1, 3))
    far = picture(VILLAGE).reshape(75, 4, 50, 4, 3).mean(axis=(1, 3))
    assert np.abs(near - far).mean() < 2.5


def test_tiles_join_without_a_seam():
    whole = pixels(Scenery(VILLAGE).lower(Patch(1.0, 0, 0, 300, 200)))
    assert not changed(whole, picture(VILLAGE), by=2)[170:].any()


def test_art_is_sized_in_millimetres_whatever_the_unit():
    inches = Table(30 / 2.54, 20 / 2.54, "in", (piece("plough", np.divide(ELL, 2.54).tolist()),))
    assert changed(picture(inches, Viewport(25.4, (0, 0))), picture(table(piece("plough")))).mean() < 0.01


def test_a_spent_budget_shows_a_scaled_copy_and_converges_on_the_final_picture():
    painter, view, surface = TerrainPainter(VILLAGE), Viewport(17, (0, 0)), blank((510, 340))
    final = picture(VILLAGE, view, surface.size)
    picture(painter)
    assert not painter.draw(surface, view, budget=0)
    assert np.abs(pixels(surface) - final).mean() < 7
    assert any(painter.draw(surface, view, budget=0) for _ in range(5))
    assert (pixels(surface) == final).all()


def test_old_tiles_are_forgotten_but_never_those_in_view(monkeypatch):
    monkeypatch.setattr(tiles, "CAPACITY", 2)
    painter, surface = TerrainPainter(table()), blank()
    assert any(painter.draw(surface, VIEW, budget=0) for _ in range(4))
    picture(painter, Viewport(11, (0, 0)))
    assert not painter.draw(surface, VIEW, budget=0)


@pytest.mark.parametrize(
    "corners",
    [
        ELL,
        ELL[::-1],
        ((0, 0), (15, 0), (15, 5), (10, 5), (10, 10), (5, 10), (5, 5), (0, 5)),
        ((0, 0), (7, 1), (4, 3), (7, 6), (1, 7), (2, 4)),
        [(5 * math.cos(i * math.tau / 12), 5 * math.sin(i * math.tau / 12)) for i in range(12)],
    ],
)
def test_facets_cover_a_roof_once(corners):
    assert_covered_once(shapely.Polygon(np.multiply(corners, 10)))


def test_an_apse_whose_ridges_all_meet_at_one_point_has_a_roof():
    west, nave, bend, east = 24.05, 167.95, 209.73664863476205, 227.95
    south = [(west, 118.431), (nave, 118.431), (nave, 103.431), (bend, 103.431), (east, 85.21764863476206)]
    north = [(east, 57.74435136523794), (bend, 39.531), (nave, 39.531), (nave, 24.531)]
    assert_covered_once(shapely.Polygon([(west, 24.531), *south, *north]))


def assert_covered_once(roof):
    shapes = [facet.shape for facet in roof_planes(roof)]
    assert shapely.union_all(shapes).area == pytest.approx(roof.area, rel=0.002)
    assert sum(shape.area for shape in shapes) == pytest.approx(roof.area, rel=0.002)


def city(*pieces):
    """At the scale at which a 72 x 48 inch table fills the window."""
    return picture(Table(20, 20, "in", pieces, "city"), Viewport(16, (0, 0)), (320, 320))


def test_every_city_look_is_distinct_muted_and_dark():
    images = {"ash": city()} | {look: city(piece(look)) for look in get_args(Look)}
    for look, image in images.items():
        assert [other for other in images if changed(image, images[other]).sum() < 1500] == [look]
        middle = image[64:256, 64:160]
        assert 45 < middle.mean() < (200 if look == "smoke" else 130)
        assert np.ptp(middle, axis=-1).mean() < 36


@pytest.mark.parametrize("look", get_args(Look))
@pytest.mark.parametrize("shape", ["area", "line"])
@pytest.mark.parametrize("size", [0.002, 0.1, 1])
def test_a_city_look_can_be_painted_on_any_shape_of_any_size(look, shape, size):
    points = tuple((2 + x * size, 2 + y * size) for x, y in ELL)
    door = Opening("door", points[:2])
    image = city(Piece("odd", look, replace(KINDS[look], shape=shape), points, (door,)))
    assert size < 1 or changed(image, city()).sum() > 1500


@pytest.mark.parametrize("kind", ["building", "high-wall", "low-wall", "ruin-wall", "hedge"])
def test_each_city_opening_has_its_own_look(kind):
    openings = [(), *((Opening(name, ((8, 4), (10, 4))),) for name in ("door", "window", "breach"))]
    images = [city(piece(kind, ELL, *each))[128:160, 59:69] for each in openings]
    for index, image in enumerate(images):
        assert all(changed(image, other).mean() > 0.2 for other in images[:index])


def test_a_city_building_loses_its_roof():
    block = replace(VILLAGE, theme="city")
    assert changed(picture(block), picture(block, roofless={"building"}))[50:90, 50:150].mean() > 0.7


def test_city_tiles_join_without_a_seam():
    block = replace(VILLAGE, theme="city", pieces=VILLAGE.pieces[:-1])
    whole = pixels(Scenery(block).lower(Patch(2.0, 0, 0, 600, 400)))
    assert not changed(whole, picture(block, Viewport(20, (0, 0)), (600, 400)), by=2).any()


def test_dashes_follow_the_middle_of_each_avenue_and_stop_at_a_junction():
    found = dashes(shapely.box(-500, -50, 500, 50) | shapely.box(-50, -500, 50, 500), 71)
    offsets = np.sort(np.abs(found[:, :2]), axis=1)
    # Ten fit along each arm, less the one at its dead end.
    assert len(found) == 4 * 9
    assert offsets[:, 0] == pytest.approx(0, abs=0.01)
    assert offsets[:, 1].min() > 50
