import base64
import json
import math
import random
from pathlib import Path

import pytest
import shapely

from tests import builders
from tests.files.maps.builders import built, map_file, picture_file
from tests.games.alternating import kit
from vtt.engine.events import Refusal
from vtt.engine.orders import Move
from vtt.files.maps.universal_vtt import import_map, is_map
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.movement.crossing import Cross

SAMPLES = sorted((Path(__file__).parents[4] / "shared/samples/maps").glob("*"))
WALL_WITH_DOOR = {"walls": [[(10, 0), (10, 4)], [(10, 5), (10, 10)]], "doors": [[(10, 4), (10, 5)]]}


@pytest.fixture
def terrain(tmp_path):
    def make(ruleset="alternating", **keys):
        document = import_map(map_file(tmp_path, **keys), ruleset, None, tmp_path).document
        built(document, tmp_path)
        return document["terrain"]

    return make


def rooms(pieces):
    """The areas that the lines shut in. The least leak leaves one out."""
    lines = shapely.union_all([shapely.LineString(piece["points"]) for piece in pieces])
    return sorted(room.area for room in shapely.polygonize([lines]).geoms if room.area > 0.5)


def test_a_cropped_map_keeps_only_its_own_walls(terrain):
    walls = [[(40, 33), (90, 33)], [(0, 0), (5, 5)], [(52, 32), (52, 32)], [(55, 35)], []]
    (wall,) = terrain(walls=walls, doors=[[(1, 1), (2, 1)]], origin=(50, 30))
    assert sorted(wall["points"]) == [[0, 3], [20, 3]]


def test_a_square_is_an_inch_unless_it_is_given(tmp_path):
    sizes = [import_map(map_file(tmp_path), "action-points", each, tmp_path).document for each in (None, 3)]
    assert [each["table"] for each in sizes] == [{"width": 50.8, "height": 25.4}, {"width": 60, "height": 30}]
    assert (sizes[1]["picture"]["width"], sizes[1]["picture"]["height"]) == (60, 30)


@pytest.mark.parametrize("seed", range(12))
def test_simplifying_opens_no_leak_at_a_joint(terrain, seed):
    chance = random.Random(seed)
    turn, miss = chance.uniform(0, 6), chance.uniform(-0.06, 0.06)

    def on_ring(angle, radius=4):
        return (10 + radius * math.cos(turn + angle), 5 + radius * math.sin(turn + angle))

    # A round room that does not quite close, halved by a wall that nearly meets it, with a door.
    ring = [on_ring(1 + index * 2 * math.pi / 400) for index in range(400)]
    ends, door = [on_ring(0, 4 + miss), on_ring(math.pi, 4 - miss)], [on_ring(0, 0.5), on_ring(math.pi, 0.5)]
    pieces = terrain(walls=[ring, [ends[0], on_ring(0, 0.53)], [ends[1], door[1]]], doors=[door])
    assert rooms(pieces) == pytest.approx([8 * math.pi] * 2, rel=0.03)
    assert sum(len(piece["points"]) for piece in pieces) < 70


def test_a_loop_stays_on_the_wall_that_it_hangs_from(terrain):
    loop = [(10, 3.03), (12, 3), (12, 6), (8, 6), (8, 3), (10, 3.03)]
    frame = [(10, 3.03), (10, 1), (15, 1), (15, 5), (12, 5)]
    assert rooms(terrain(walls=[loop, frame])) == pytest.approx([12, 16], rel=0.01)


def test_an_outline_that_nearly_closes_is_solid_and_an_open_one_is_a_wall(terrain):
    barrel, screen = [(19, 2), (22, 2), (22, 4), (19, 4), (19, 2.2)], [(2, 2), (5, 2), (5, 5)]
    rock, wall = terrain(objects=[barrel, barrel, screen])
    assert (rock["kind"], shapely.Polygon(rock["points"]).bounds) == ("rock", (19, 2, 20, 4))
    assert (wall["kind"], len(wall["points"])) == ("high-wall", 3)


@pytest.mark.parametrize(
    "walls", [WALL_WITH_DOOR["walls"], [[(10, 0), (10, 10)]], [[(10.02, 0), (10.02, 10)]]]
)
def test_a_trooper_gets_through_a_door_of_one_square_and_nowhere_else(terrain, walls):
    pieces = terrain(walls=walls, doors=WALL_WITH_DOOR["doors"] * 2)

    def walk(y):
        game = kit.start(
            [kit.unit("squad", (8, y))], terrain=pieces, profiles={"trooper": kit.profile(base=32)}
        )
        game.activate("squad").do(Move({"squad.1": [(12, y)]}))
        return game.game.position.poses["squad.1"].at

    assert walk(4.5) == (12, 4.5)
    doors = [opening for each in pieces for opening in each.get("openings", ())]
    assert doors == [{"kind": "door", "points": [[walls[0][0][0], y] for y in (4, 5)]}]
    assert not any(shapely.LineString(p["points"]).dwithin(shapely.Point(10, 4.5), 0.45) for p in pieces[:-1])
    with pytest.raises(Refusal) as refusal:
        walk(5.2)
    assert refusal.value.rule != "T11"


def test_a_door_is_crossed_in_the_action_points_game(terrain):
    pieces = terrain("action-points", **WALL_WITH_DOOR)
    game = builders.start(
        [builders.unit("squad", (24.15, 11.43))], terrain=pieces, rules={"action_points": "fixed"}
    )
    game.do(Cross(terrain="door-1"))
    assert game.game.position.poses["squad.1"].x > 25.4


def test_a_door_that_cannot_be_widened_is_reported(tmp_path):
    corridor = map_file(tmp_path, [[(5, 4), (15, 4)], [(5, 5), (15, 5)]], [[(10, 4), (10, 5)]])
    assert "1 door is too narrow" in import_map(corridor, "alternating", 1, tmp_path).warnings[-1]
    assert "narrow" not in str(import_map(corridor, "alternating", 1.5, tmp_path).warnings)


def test_keys_may_be_missing_and_the_picture_may_be_a_web_address(tmp_path):
    bare = map_file(tmp_path, objects_line_of_sight=None, portals=None, image="")
    document, warnings = import_map(bare, "alternating", 1, tmp_path)
    assert ("picture" in document, len(warnings)) == (False, 2)
    image = "data:image/webp;base64," + base64.b64encode(picture_file((30, 30), "WEBP")).decode().rstrip("=")
    document, warnings = import_map(map_file(tmp_path, image=image), "alternating", 1, tmp_path)
    assert document["picture"]["file"] == "keep.webp"
    assert "stretched" in warnings[-1]


def scribble(count):
    chance = random.Random(0)
    return [(chance.uniform(0, 20), chance.uniform(0, 10)) for _ in range(count)]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"resolution": {}}, "resolution.map_size: This key is required"),
        ({"resolution": {"map_size": {"x": 0, "y": 5}}}, "map_size.x: This must be more than 0"),
        ({"resolution": {"map_size": {"x": 9000, "y": 5}}}, "The table would be 9000 by 5"),
        ({"walls": [[(1, 1), (math.nan, 2)]]}, "line_of_sight[1][2].x: A finite number"),
        ({"doors": [[(1, 1)]]}, "portals[1].bounds"),
        ({"image": "é"}, "image: The picture is damaged"),
        ({"image": "bm90IGEgcGljdHVyZQ=="}, "image: This is not a PNG"),
        ({"image": base64.b64encode(picture_file()[:60]).decode()}, "image: The picture is damaged"),
        ({"line_of_sight": [[0] * 100_001]}, "Export a part of it"),
        ({"walls": [scribble(900)]}, "Export a part of it"),
    ],
)
def test_a_bad_map_is_refused_and_nothing_is_written(tmp_path, keys, words):
    path = map_file(tmp_path, **keys)
    with pytest.raises(BadInput) as refusal:
        import_map(path, "alternating", 1, tmp_path / "out")
    assert str(refusal.value).startswith(str(path))
    assert words in str(refusal.value)
    assert not (tmp_path / "out").exists()


def test_a_map_is_known_by_its_content(tmp_path):
    path = map_file(tmp_path, name="notes.txt")
    text = path.read_text()
    scenario = json.dumps({"ruleset": "alternating", "briefing": text})
    cases = {text.encode("utf-16"): True, text[:150].encode(): True, scenario.encode(): False, b"": False}
    for content, expected in cases.items():
        path.write_bytes(content)
        assert is_map(path) is expected
    assert not is_map(tmp_path)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_real_maps_make_valid_tables(path, tmp_path):
    table = built(import_map(path, "alternating", 1, tmp_path).document, tmp_path).setup.table
    assert is_map(path)
    assert table.picture
    assert all(table.shape.covers(piece.shape) for piece in table.pieces)
