"""A map's windows, doors and edges."""

import base64
import io
import json

import pytest
from PIL import Image

from tests import builders
from tests.files.maps.builders import built, map_file, spots
from tests.games.alternating import kit
from vtt.engine.events import Refusal
from vtt.engine.orders import Move
from vtt.files.maps import universal_vtt
from vtt.files.maps.universal_vtt import import_map
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.geometry.bases import Footprint
from vtt.geometry.sight.lines import Eye

WALLS, GAP = [[(10, 0), (10, 4)], [(10, 6), (10, 10)]], [(10, 4), (10, 6)]
CORRIDOR = [[(4, 0), (4, 4)], [(6, 0), (6, 4)]]


def imported(folder, ruleset="alternating", options=None, **keys):
    return import_map(map_file(folder, **keys), ruleset, None, folder, **(options or {}))


def openings(document):
    return [(each["kind"], each["points"]) for p in document["terrain"] for each in p.get("openings", ())]


def sees(document, folder, start, end):
    screen = built(document, folder).setup.sight_blockers
    return bool(screen.sees([Eye("a", Footprint.point(start))], [Eye("b", Footprint.point(end))])[0, 0])


def walks(document, start, end):
    profiles = {"trooper": kit.profile(base=32)}
    game = kit.start([kit.unit("squad", start)], terrain=document["terrain"], profiles=profiles)
    try:
        game.activate("squad").do(Move({"squad.1": [end]}))
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(
    ("keys", "kind"), [({"closed": False}, "window"), ({"closed": True}, "door"), ({}, "door")]
)
def test_a_portal_that_is_not_closed_is_a_window_which_stops_infantry(tmp_path, keys, kind):
    document = imported(tmp_path, walls=WALLS, portals=[{"bounds": spots(GAP), **keys}]).document
    assert walks(document, (8, 5), (12, 5)) == (kind == "door")
    assert sees(document, tmp_path, (8, 5), (12, 5))
    assert openings(document) == [(kind, [[10, 4], [10, 6]])]


def test_a_shut_door_stops_sight_but_not_figures_and_a_window_stays_clear(tmp_path):
    walls = [[(10, 0), (10, 1)], [(10, 2), (10, 4)], [(10, 6), (10, 10)]]
    portals = [{"bounds": spots(GAP), "closed": True}, {"bounds": spots([(10, 1), (10, 2)]), "closed": False}]
    document, warnings = imported(tmp_path, options={"shut_doors": True}, walls=walls, portals=portals)
    seen = [sees(document, tmp_path, (8, y), (12, y)) for y in (1.5, 4, 5, 6)]
    assert seen == [True, False, False, False]
    assert walks(document, (8, 5), (12, 5))
    assert warnings == []


def test_a_shut_door_is_still_a_door_in_the_action_points_game(tmp_path):
    document = imported(tmp_path, "action-points", {"shut_doors": True}, walls=WALLS, doors=[GAP]).document
    squad = builders.unit("squad", (24.15, 12.7))
    game = builders.start([squad], terrain=document["terrain"], rules={"action_points": "fixed"})
    game.do(Cross(terrain="door-1"))
    assert game.game.position.poses["squad.1"].x > 25.4
    assert not sees(document, tmp_path, (20, 12.7), (30, 12.7))


@pytest.mark.parametrize(
    "leaves",
    [
        [[(4, 4), (5, 4)], [(5, 4), (6, 4)]],
        [[(6, 4), (5.03, 4)], [(4, 4), (4.98, 4.01)]],
        [[(4, 4), (4.5, 4)], [(5.5, 4), (6, 4)], [(4.5, 4), (5.5, 4)]],
    ],
)
@pytest.mark.parametrize("through", [[], [[(4, 4), (6, 4)]]])
def test_the_leaves_of_a_double_door_are_one_doorway(tmp_path, leaves, through):
    document, warnings = imported(tmp_path, walls=CORRIDOR + through, doors=leaves)
    assert "narrow" not in str(warnings)
    assert openings(document) == [("door", [[4, 4], [6, 4]])]
    assert walks(document, (5, 2), (5, 6))


@pytest.mark.parametrize(
    ("walls", "second"),
    [([[(5, 0), (5, 4)]], [(5, 4), (6, 4)]), ([], [(5, 4), (5, 5)])],
    ids=["wall", "corner"],
)
def test_doors_parted_by_a_wall_or_a_corner_stay_two(tmp_path, walls, second):
    document = imported(tmp_path, walls=CORRIDOR + walls, doors=[[(4, 4), (5, 4)], second]).document
    assert len(openings(document)) == 2


def test_what_lies_off_the_picture_is_counted_in_a_warning(tmp_path):
    on_the_edge = [(0, 0), (20.02, 0)]
    walls = [on_the_edge, [(15, 2), (25, 2)], [(24, 2), (30, 2)]]
    warnings = imported(tmp_path, walls=walls, doors=[[(24, 5), (24, 6)]]).warnings
    assert "3 walls, doors or objects lay off the picture" in str(warnings)
    assert imported(tmp_path, walls=[on_the_edge]).warnings == []


def test_a_map_of_70_by_49_squares_at_256_pixels_imports(tmp_path):
    image = Image.new("1", (70 * 256, 49 * 256))
    image.paste(1, (0, 0, image.width // 2, image.height))
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    size = {"map_size": {"x": 70, "y": 49}}
    document = imported(tmp_path, resolution=size, image=base64.b64encode(file.getvalue()).decode()).document
    with Image.open(tmp_path / document["picture"]["file"]) as kept:
        assert kept.size == (4096, 2867)
        assert [kept.getpixel((x, 2860))[0] > 127 for x in (2040, 2056)] == [True, False]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("universal_vtt.LARGEST_MEGABYTES", "larger than"), ("pictures.MOST_MEGAPIXELS", "million pixels")],
)
def test_the_refusal_of_a_map_that_is_too_large_says_what_to_do(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(f"vtt.files.maps.{limit}", 0)
    with pytest.raises(BadInput, match=f"{cause}.* Export the map again with fewer pixels"):
        imported(tmp_path)


def test_a_map_with_too_many_walls_is_refused_before_its_picture_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(universal_vtt, "fitted", lambda _content: pytest.fail("the picture was read"))
    path = map_file(tmp_path)
    document = json.loads(path.read_text())
    document["portals"] = [
        {"bounds": spots([(x / 4, y / 8), (x / 4 + 0.12, y / 8)])} for x in range(72) for y in range(72)
    ]
    path.write_text(json.dumps(document))
    with pytest.raises(BadInput, match="Export a part of it"):
        import_map(path, "alternating", 1, tmp_path)


@pytest.mark.parametrize(
    "walls",
    [
        [[(n / 16, 0), (n / 16, 10)] for n in range(1, 160)]
        + [[(0, n / 16), (20, n / 16)] for n in range(1, 160)],
        [[(n / 400, 0), (10 + n / 400, 10)] for n in range(2100)],
    ],
    ids=["crossing", "side by side"],
)
def test_a_tangle_of_walls_is_refused(tmp_path, walls):
    with pytest.raises(BadInput, match="cross too often, or lie too close together"):
        imported(tmp_path, walls=walls)
