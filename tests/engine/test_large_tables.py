"""The work of one job must not grow with the rest of the table. Operations are counted, and never time."""

import math

import pygame
import pytest
import shapely

from tests import builders
from tests.files.maps.builders import map_file
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.terrain import TerrainPainter, scenery
from vtt.engine.deployment.automatic import places_around
from vtt.engine.movement import paths
from vtt.engine.terrain import KINDS, Piece, Table
from vtt.files.maps.universal_vtt import import_map
from vtt.files.text.problems import BadInput


def counted(monkeypatch, owner, name, size=lambda *_arguments: 1):
    """The sizes of the calls to a function."""
    sizes, real = [], getattr(owner, name)

    def counting(*arguments, **options):
        sizes.append(size(*arguments))
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, counting)
    return sizes


def rings(count, corners, kind="rock"):
    """A table of round pieces, forty to a row."""
    angles = [math.tau * corner / corners for corner in range(corners)]
    middles = [(2 + 3 * (number % 40), 2 + 3 * (number // 40)) for number in range(count)]
    outlines = [tuple((x + math.cos(a), y + math.sin(a)) for a in angles) for x, y in middles]
    return Table(120, 90, "cm", tuple(Piece(str(n), kind, KINDS[kind], o) for n, o in enumerate(outlines)))


def paint(table):
    surface = pygame.Surface((240, 180))
    assert TerrainPainter(table).draw(surface, Viewport(2, (0, 0)))
    return surface


def test_placing_a_unit_measures_to_no_distant_figure(monkeypatch):
    crowd = [builders.unit(f"far-{x}", *builders.column(x, 5, 5)) for x in range(70, 115, 3)]
    position = builders.position([builders.unit("squad", None, None, None)], crowd)
    measures = counted(monkeypatch, paths, "overlap")
    assert len(places_around(position, "squad", (10, 45), 0)) == 3
    assert len(measures) < 10


def test_a_map_of_too_many_walls_is_refused_without_joining_them_all(tmp_path, monkeypatch):
    cells = [(x, y) for x in range(100) for y in range(100)]
    walls = [[(x, y), end] for x, y in cells for end in ((x + 1, y), (x, y + 1))]
    path = map_file(tmp_path, walls, resolution={"map_size": {"x": 100, "y": 100}})
    joined = counted(monkeypatch, shapely, "union_all", len)
    with pytest.raises(BadInput, match="Export a part of it"):
        import_map(path, "alternating", 1, tmp_path)
    assert sum(joined) < len(walls) / 2


def test_painting_an_area_does_not_test_it_against_every_other(monkeypatch):
    tests = counted(monkeypatch, shapely.Polygon, "intersects")
    paint(rings(80, 6))
    assert len(tests) < 2 * 80


def test_a_long_outline_is_painted_without_its_invisible_corners(monkeypatch):
    grown = counted(
        monkeypatch, shapely, "buffer", lambda shape, *_rest: shapely.get_num_coordinates(shape).max()
    )
    paint(rings(1, 2000, "high-wall"))
    assert max(grown) < 100


def test_an_intricate_table_is_hatched_and_each_pixel_is_tested_about_once(monkeypatch):
    monkeypatch.setattr(scenery, "Layout", lambda _table: pytest.fail("it was painted in full"))
    tested = counted(monkeypatch, shapely, "contains_xy", lambda _shape, xs, ys: xs.size * ys.size)
    surface = paint(rings(210, 100))
    assert sum(tested) < 240 * 180
    assert surface.get_at((4, 4)) != surface.get_at((4, 170))
