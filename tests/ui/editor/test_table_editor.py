import base64
import json
import math

import pygame
import pytest
from PIL import Image, ImageDraw

from tests.builders import unit
from tests.files.maps.builders import map_file, picture_file
from tests.ui.hands import Hands
from vtt.files.maps.pictures import pixels_of
from vtt.files.saves.folder import all_saves
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario, own_scenarios
from vtt.files.scenarios.safety_copies import recovered, safety_copies
from vtt.files.user.folders import scenario_folder
from vtt.ui.editor import table_view
from vtt.ui.editor.screen import TableEditor
from vtt.ui.menus.main_menu import MainMenu
from vtt.ui.play.screen import PlayScreen


class Drafter(Hands):
    @property
    def table(self):
        return self.window.screen.editor

    @property
    def terrain(self):
        return self.table.document["terrain"]

    def edit(self, ruleset="action-points", **keys):
        document = {"ruleset": ruleset, "table": {"width": 60, "height": 40}, **keys}
        self.navigator.edit(Draft(document, scenario_folder()))
        self.wait()

    def enter(self, text):
        self.type(text)
        self.key(pygame.K_RETURN)

    def click(self, *places):
        """A field that waits for text never comes to rest."""
        for place in places:
            self.now += 1
            self.press(place)
            self.release()


class Unpainted:
    """Painting is most of the time that a frame takes, and has tests of its own."""

    def __init__(self, table, after=None):
        self.table = table

    def draw(self, *arguments, **options):
        return True


@pytest.fixture
def me(monkeypatch):
    monkeypatch.setattr(table_view, "TerrainPainter", Unpainted)
    monkeypatch.setattr("vtt.ui.editor.thumbnails._painted", lambda table, size: pygame.Surface(size))
    player = Drafter()
    yield player
    player.close()


def near(points, wanted):
    return all(math.dist(a, b) < 0.25 for a, b in zip(points, wanted, strict=True))


def test_a_house_is_drawn_given_a_door_moved_turned_reshaped_copied_and_deleted(me):
    me.edit()
    me.drag((20, 10), (32, 18))
    me.click("tool-openings", (23, 18), "tool-select")
    me.drag((26, 14), (26, 24))
    assert near(me.terrain[0]["points"], [(20, 20), (32, 20), (32, 28), (20, 28)])
    me.drag((32, 28), (32, 32))
    assert near(me.terrain[0]["openings"][0]["points"], [(24.5, 32), (21.5, 32)])
    me.click("turn-quarter")
    assert near(me.terrain[0]["openings"][0]["points"], [(20, 24.5), (20, 21.5)])
    me.click("copy", (45, 12))
    assert [len(piece.openings) for piece in me.table.table.pieces] == [1, 1]
    me.click("delete")
    assert len(me.terrain) == 1
    me.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert (len(me.terrain), me.table.draft.problems) == (2, [])


def test_an_outline_that_crosses_itself_is_refused_and_can_be_taken_back(me):
    me.edit(kinds={"marsh": {"like": "rough"}})
    me.click("kind-marsh", (10, 10), (20, 20), (20, 10), (10, 20), "finish")
    assert "crosses itself" in me.words()
    me.click("undo", "finish")
    assert near(me.terrain[0]["points"], [(10, 10), (20, 20), (20, 10)])
    assert me.terrain[0]["kind"] == "marsh"


def test_wall_ends_snap_and_a_gap_closes_at_a_click(me):
    me.edit(terrain=[{"kind": "high-wall", "points": [[10, 10], [20.37, 10]]}], kill_points=1)
    me.click("tool-draw", "kind-high-wall")
    me.drag((20.6, 10.2), (30, 20))
    assert me.terrain[1]["points"][0] == [20.37, 10]
    me.click("snap")
    me.drag((9.7, 10), (4, 20))
    assert "1 problem" in me.words()
    me.click("gap-0")
    assert me.terrain[2]["points"][0] == me.terrain[0]["points"][0]
    assert "No problem" in me.words()


def test_a_scenario_is_made_saved_and_played(me):
    me.edit()
    assert not me.offered("play")
    me.click("tool-units", "recruit-0", "force", "force-3")
    me.click("add-scouts", (8, 20), "state", "state-pinned", "roster")
    me.click("recruit-1", "add-patrol", "leave-to-deploy")
    me.click("tool-mission", "turns-minus", "add-objective", (30, 20), "mission-back")
    me.window.gui.find("zone-1").click()
    me.drag((40, 2), (58, 38))
    me.click("play", "save")
    me.enter("Été à Caen")
    assert isinstance(me.window.screen, PlayScreen)
    position = open_scenario(*own_scenarios())
    assert (position.setup.title, position.setup.turns, list(position.standing)) == (
        "Été à Caen",
        5,
        ["scouts"],
    )
    assert position.setup.sides[0].name["en"] == "Americans"
    assert position.teams["scouts"].state == "pinned"
    assert near([position.setup.objectives[0].at, position.setup.sides[1].zone[0]], [(30, 20), (40, 2)])
    assert safety_copies() == []


def test_a_wall_over_a_figure_is_a_problem_that_leads_to_it_and_stops_play(me):
    sides = [
        {"id": side, "units": [{"id": side, "figures": [{"profile": "p", "at": [x, 20]}]}]}
        for side, x in (("a", 10), ("b", 50))
    ]
    me.edit(
        profiles={"p": {"base": 25}},
        sides=sides,
        terrain=[{"kind": "high-wall", "points": [[20, 10], [20, 30]]}],
    )
    me.drag((20, 15), (10, 15))
    me.click("play")
    assert "overlaps “high wall”" in me.words()
    me.click("problem-0")
    assert me.table.selection.unit == "a"
    me.drag((10, 20), (14, 20))
    assert me.table.draft.problems == []


def test_units_of_an_army_go_into_reserve_and_on_alert(me):
    me.edit("alternating", sides=[{"id": "a", "army": "ninth-foundry"}])
    first, second = list(me.table.position.units)[:2]
    me.click("tool-units", f"unit-{first}", "put-down", (10, 10), "alert", "roster")
    me.click(f"unit-{second}", "reserve", "reserve-outflank")
    position = me.table.position
    assert (position.status[first].alert, position.status[second].reserve) == (True, "outflank")
    assert (list(position.standing), me.table.draft.problems) == ([first], [])


def test_a_photo_is_scaled_from_two_points_and_a_length_with_a_comma(me, tmp_path):
    Image.new("RGB", (300, 200), "olive").save(tmp_path / "table.png")
    me.edit()
    me.drop(tmp_path / "table.png")
    me.click("scale", (10, 10), (30, 10))
    me.enter("2,5")
    assert me.table.table.picture.width == pytest.approx(60 * 2.5 / 20, rel=0.01)
    assert open_scenario(me.table.draft.save("photo")).setup.table.picture == me.table.table.picture
    me.click("scale", "remove-photo", (10, 10), (30, 10))
    assert (me.window.dialog, me.table.table.picture) == (None, None)


def test_both_points_stay_in_view_while_their_distance_is_asked(me, tmp_path):
    Image.new("RGB", (300, 200), "olive").save(tmp_path / "table.png")
    me.edit()
    me.drop(tmp_path / "table.png")
    me.click("scale", (10, 10), (30, 10))
    me.enter("far")
    assert (me.window.dialog, len(me.table.temporary_tool.points)) == (None, 2)
    me.enter("40")
    # It now overhangs the table, to the left of which there was nothing.
    red, green, blue, _ = me.window.gui.surface.get_at(me.table.camera.viewport.pixel((30, 40.5)))
    assert min(red, green) > blue + 30


@pytest.mark.parametrize("way", [1, -1])
def test_four_corners_straighten_a_photo_to_fill_the_table(me, tmp_path, way):
    corners, photo = [(15, 8), (45, 8), (56, 36), (4, 36)], Image.new("RGB", (600, 400), "black")
    pen = ImageDraw.Draw(photo)
    pen.polygon([(10 * x, 10 * y) for x, y in corners], "white")
    # The diagonals meet at the real middle, which perspective has put well above halfway.
    pen.circle((300, 80 + 280 * 30 / 82), 8, "red")
    pen.circle((175, 95), 12, "blue")
    photo.save(tmp_path / "table.png")
    me.edit()
    me.drop(tmp_path / "table.png")
    me.click("straighten", (10, 10), (20, 10), (30, 10), (20, 30))
    assert "not the four corners" in me.words()
    me.click(corners[0], *corners[1:][::way])
    picture = me.table.table.picture
    assert (picture.at, picture.width, picture.height, picture.angle) == ((0, 0), 60, 40, 0)
    square = pixels_of(picture.content).resize((60, 40))
    seen = [square.getpixel(at) for at in ((30, 20), (5, 3), (58, 1), (58, 38), (1, 38))]
    assert [tuple(level > 127 for level in pixel) for pixel in seen] == [
        (1, 0, 0),
        (0, 0, 1),
        *[(1, 1, 1)] * 3,
    ]


def test_only_the_picture_that_is_saved_gets_a_file_and_a_crash_loses_none(me, tmp_path):
    me.edit()
    for colour in ("olive", "teal"):
        Image.new("RGB", (30, 20), colour).save(tmp_path / f"{colour}.png")
        me.drop(tmp_path / f"{colour}.png")
    assert not list(scenario_folder().glob("*"))
    assert recovered(safety_copies()[0]).position.setup.table.picture == me.table.table.picture
    me.table.draft.save("club")
    assert sorted(path.name for path in scenario_folder().iterdir()) == ["club.toml", "teal.png"]
    me.table.draft.undo()
    assert pixels_of(me.table.table.picture.content).getpixel((0, 0)) == (128, 128, 0)


def test_a_map_leaves_no_picture_until_it_is_saved_and_a_damaged_one_is_refused_at_once(me, tmp_path):
    path = map_file(tmp_path, image=base64.b64encode(picture_file()).decode())
    me.edit()
    me.send(pygame.DROPFILE, file=str(path))
    me.click("import")
    assert me.table.table.picture
    assert not list(scenario_folder().glob("*"))
    path.write_bytes(path.read_bytes()[:-40])
    me.window.dismiss()
    me.send(pygame.DROPFILE, file=str(path))
    me.window.draw()
    assert "This map is damaged or incomplete" in me.words()
    assert "JSON" not in me.words()


def test_unsaved_work_outlasts_quitting_an_error_and_a_crash(me):
    me.edit()
    me.drag((20, 10), (32, 18))
    drawn = me.terrain
    me.send(pygame.QUIT)
    me.click("stay")
    with me.window.guarded():
        raise RuntimeError
    me.click("go-on")
    assert (me.window.open, me.terrain) == (True, drawn)
    me.navigator = type(me.navigator)(me.window)
    me.navigator.main_menu()
    me.window.draw()
    me.click("editor", "open")
    assert me.terrain == drawn
    me.click("menu", "leave")
    assert (type(me.window.screen), safety_copies()) == (MainMenu, [])


def test_a_save_that_fails_says_so_and_leaves_the_table_open(me):
    me.edit()
    me.drag((20, 10), (32, 18))
    scenario_folder().write_text("not a folder")
    me.click("menu", "save")
    me.enter("x")
    assert "was not saved" in me.words()
    assert me.table.draft.unsaved


def test_a_map_dropped_on_a_game_is_imported_only_once_agreed_and_the_game_is_kept(me, tmp_path):
    path = tmp_path / "cellar.dd2vtt"
    wall = [{"x": 1, "y": 1}, {"x": 8, "y": 1}]
    path.write_text(json.dumps({"resolution": {"map_size": {"x": 10, "y": 8}}, "line_of_sight": [wall]}))
    me.start([unit("a", (10, 10))])
    me.click("end", "confirm")
    me.send(pygame.DROPFILE, file=str(path))
    me.click("cancel")
    assert isinstance(me.window.screen, PlayScreen)
    me.send(pygame.DROPFILE, file=str(path))
    me.click("game-alternating", "square-plus", "import")
    assert isinstance(me.window.screen, TableEditor)
    assert (me.table.table.width, me.table.table.unit, len(me.terrain)) == (15, "in", 1)
    assert all_saves()


def test_new_game_says_that_a_table_has_no_units_and_leads_to_the_editor(me):
    path = Draft.blank("action-points").save("Bare")
    me.click("new-game")
    me.point_at("scenario-0")
    me.scroll(y=-10)
    me.click("scenario-11")
    assert "Choose an army for each side" in me.words()
    assert not me.offered("start")
    me.click("edit")
    assert me.table.draft.path == path


def test_the_pointer_is_still_true_once_the_table_has_grown(me):
    me.edit()
    me.click("tool-table", "size-120x80", "tool-draw")
    me.drag((80, 50), (100, 70))
    assert near(me.terrain[0]["points"][::2], [(80, 50), (100, 70)])


def test_a_briefing_is_typed_on_several_lines(me):
    me.edit()
    me.click("tool-table", "briefing")
    me.type("Hold the mill.")
    me.key_down(pygame.K_RETURN)
    me.type("Dawn.")
    for key in (pygame.K_UP, pygame.K_HOME):
        me.key_down(key)
    me.type("1. ")
    me.click("confirm")
    assert me.table.document["briefing"] == "1. Hold the mill.\nDawn."
