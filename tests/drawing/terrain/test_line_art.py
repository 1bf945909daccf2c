"""Terrain over a picture, and painting again after an edit."""

import base64
from dataclasses import replace

import pygame
import pytest

from tests.builders import block, opening, piece, position
from tests.files.maps.builders import BLUE, RED, picture_file
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.terrain import TerrainPainter
from vtt.drawing.terrain.scenery import Scenery
from vtt.engine.terrain import KINDS, Picture

PICTURE = Picture(base64.b64encode(picture_file((400, 200))).decode(), (0, 0), 120, 60)
VIEW = Viewport(5, (0, 0))
WOOD, BARN = block("woods", 5, 5, 60, 25), block("building", 95, 40, 110, 52)


def table(*terrain, picture=None):
    return replace(position([], [], terrain).setup.table, picture=picture)


def drawn(painter, view=VIEW, size=(600, 300), budget=None):
    surface = pygame.Surface(size)
    painter.draw(surface, view, budget=budget)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("zoom", [0.4, 5, 40])
def test_a_picture_lies_where_it_is_put_at_any_zoom(zoom):
    turned = replace(PICTURE, at=(100, 0), width=80, height=40, angle=90)
    view = Viewport(zoom, (50 - 80 * zoom, 50 - 40 * zoom))
    surface = drawn(TerrainPainter(table(picture=turned)), view, (100, 100))
    away = 45 if zoom > 10 else 3
    assert surface.get_at((50, 50 - away))[:3] == pytest.approx(RED, abs=12)
    assert surface.get_at((50, 50 + away))[:3] == pytest.approx(BLUE, abs=12)


def test_each_kind_is_told_apart_and_leaves_the_picture_in_view():
    doors = [{"openings": [opening((4, 2), (9, 2), kind)]} for kind in ("door", "window", "breach")]
    cases = [block(kind, 2, 2, 18, 18) for kind in KINDS] + [
        block("high-wall", 2, 2, 18, 18, **k) for k in doors
    ]
    surfaces = [drawn(TerrainPainter(table(case, picture=PICTURE)), size=(100, 100)) for case in cases]
    assert len(set(map(pixels, surfaces))) == len(cases)
    for case, surface in zip(cases, surfaces, strict=True):
        red, green, _blue, _alpha = pygame.transform.average_color(surface, (20, 20, 60, 60))
        assert red > (1.1 if case["kind"] == "smoke" else 1.5) * green


@pytest.mark.parametrize("picture", [None, PICTURE], ids=["painted", "traced"])
@pytest.mark.parametrize(
    "edited",
    [
        [WOOD, block("building", 8, 8, 20, 18)],
        [WOOD, BARN | {"openings": [opening((100, 40), (104, 40))]}, piece("hedge", (38.6, 30), (38.6, 50))],
        [WOOD, BARN, block("woods", 58, 10, 70, 20, id="more")],
    ],
)
def test_an_edit_ends_as_if_it_were_painted_afresh(edited, picture):
    drawn(earlier := TerrainPainter(table(WOOD, BARN, picture=picture)))
    after = table(*edited, picture=picture)
    assert pixels(drawn(TerrainPainter(after, after=earlier))) == pixels(drawn(TerrainPainter(after)))


def test_an_edit_repaints_only_what_is_near(monkeypatch):
    drawn(earlier := TerrainPainter(table(WOOD, BARN)))
    painted, lower = [], Scenery.lower
    monkeypatch.setattr(Scenery, "lower", lambda self, patch: painted.append(patch) or lower(self, patch))
    drawn(TerrainPainter(table(WOOD, block("building", 92, 48, 104, 58)), after=earlier))
    assert {patch.left for patch in painted} == {384}


def test_stale_tiles_stand_in_until_they_are_painted():
    before = drawn(earlier := TerrainPainter(table(picture=PICTURE)))
    painter = TerrainPainter(table(picture=replace(PICTURE, at=(-70, 0))), after=earlier)
    assert drawn(painter, budget=0).get_at((5, 5)) == before.get_at((5, 5))
    assert drawn(painter).get_at((5, 5))[:3] == BLUE
