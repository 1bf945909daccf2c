import pytest
import tomli_w
from PIL import Image

from vtt.drawing.table.side_colours import figure_colours_of
from vtt.drawing.table.tokens import base
from vtt.engine.deployment.automatic import propose
from vtt.engine.deployment.places import undeployed
from vtt.files.armies.finding import shipped_armies
from vtt.files.armies.listing import add_army, copy_to_own_armies, open_army, own_armies
from vtt.files.documents.reading import read_document
from vtt.files.editing.armies import EntryRef, deleted, renamed, users
from vtt.files.editing.available_units import own_forces
from vtt.files.maps.pictures import pixels_of
from vtt.files.scenarios.opening import check_file, open_scenario, shipped_scenarios
from vtt.files.scenarios.own_armies import field_armies
from vtt.files.text.problems import BadInput

ARMY = {
    "ruleset": "action-points",
    "name": "Militia",
    "colour": "#9e2b25",
    "weapons": {"rifle": {"range": 33, "rate": 1, "accuracy": 5}},
    "profiles": {"rifleman": {"base": 25, "weapons": ["rifle"]}},
    "units": [{"id": "first", "figures": [{"profile": "rifleman", "count": 4}]}],
}
TABLE = {"ruleset": "action-points", "table": {"width": 60, "height": 40}}


@pytest.fixture
def write(tmp_path):
    def written(name, document, **keys):
        path = tmp_path / "elsewhere" / f"{name}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(tomli_w.dumps({**document, **keys}))
        return path

    return written


def pictured(token):
    return {"rifleman": {"base": 25, "token": token}}


def test_a_scenario_names_an_action_points_army_for_both_sides(write):
    write("militia", ARMY)
    position = open_scenario(write("s", TABLE, sides=[{"id": s, "army": "militia"} for s in "ab"]))
    assert list(position.units) == ["a-first", "b-first"]
    assert [(side.name, side.colour) for side in position.setup.sides] == [("Militia", "#9E2B25")] * 2


def test_an_army_of_the_other_game_is_refused(write):
    with pytest.raises(BadInput, match="is for “alternating”, not “action-points”"):
        open_scenario(write("s", TABLE, sides=[{"id": "a", "army": "iron-vigil"}]))


def test_a_fault_is_placed_in_the_army(write):
    with pytest.raises(BadInput, match=r"units\[1\].figures\[1\].profile.*Did you mean “rifleman”"):
        check_file(write("a", ARMY, units=[{"id": "u", "figures": [{"profile": "riflemen"}]}]))


def test_a_brought_army_keeps_its_own_weapons_and_so_does_the_scenario(write):
    position = field_armies(shipped_scenarios()["meeting"], (None, write("a", ARMY))).position
    rifles = {
        (f.side, f.profile.weapons[0].range) for f in position.figures.values() if f.profile.id == "rifleman"
    }
    assert rifles == {("canadian", 60), ("german", 33)}
    assert list(position.units)[-1] == "german-first"


def test_a_small_zone_is_widened_until_the_army_deploys(write):
    sides = [{"id": "a", "zone": [[0, 0], [2, 0], [2, 2], [0, 2]]}]
    army = write("a", ARMY)
    position, widened, crowded = field_armies(write("s", TABLE, sides=sides), (army, army))
    assert (widened, crowded) == (("a",), ())
    assert [side.name for side in position.setup.sides] == ["Militia", "Militia 2"]
    assert [len(propose(position, unit)) for unit in undeployed(position, "a")] == [4]


def test_a_table_that_is_too_small_names_the_units(write):
    table = write("s", TABLE, table={"width": 6, "height": 6})
    assert field_armies(table, (write("a", ARMY), None)).crowded == ("first",)


def test_a_picture_is_shrunk_and_travels_with_its_army(write):
    path = write("a", ARMY, profiles=pictured("face.png"))
    assert check_file(path).setup.sides[0].tokens == {}
    Image.new("RGB", (900, 600), "green").save(path.parent / "face.png")
    tokens = open_army(copy_to_own_armies(path)).position.setup.sides[0].tokens
    assert pixels_of(tokens["rifleman"]).size == (160, 107)
    assert copy_to_own_armies(path) == copy_to_own_armies(path)
    assert len(own_armies()) == 1


def test_a_picture_is_not_read_from_outside_the_folder(write, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "face.png")
    with pytest.raises(BadInput, match="must be in the folder"):
        check_file(write("a", ARMY, profiles=pictured("../face.png")))


def test_two_sides_in_one_paint_keep_rims_that_differ_in_grey(write):
    army = write("a", ARMY)
    position = field_armies(write("s", TABLE), (army, army)).position
    sprites = [
        base("round", 60, 60, 0, figure_colours_of(position, position.survivors[u][0]), None)
        for u in position.units
    ]
    x, y = sprites[0].get_rect().center
    assert sprites[0].get_at((x, y)) == sprites[1].get_at((x, y))
    assert sprites[0].get_at((x, y)).r > 3 * sprites[0].get_at((x, y)).b
    plain, notched = (sprite.get_at((x + 27, y)).grayscale().r for sprite in sprites)
    assert plain - notched > 150


def test_renaming_and_deleting_leave_no_reference_to_nothing(write):
    army = read_document(shipped_armies()["border-rifles"])
    hunter = EntryRef("profiles", list(army["profiles"]).index("hunter"))
    army = renamed(renamed(army, hunter, "Gunner"), EntryRef("weapons", 0), "Fusil d’assaut")
    assert list(army["profiles"])[hunter.rank] == "gunner-2"
    assert len(check_file(write("a", army)).figures) == 22
    officer = EntryRef("profiles", list(army["profiles"]).index("officer"))
    assert users(army, officer) == ["Lt Orrin"]
    position = check_file(write("a", deleted(deleted(army, officer), EntryRef("weapons", 0))))
    assert (len(position.units), len(position.figures)) == (4, 21)


def test_the_table_editor_recruits_from_own_armies_of_its_game():
    add_army(ARMY)
    assert [(force.name, force.units[0]["colour"]) for force in own_forces("action-points")] == [
        ("Militia", "#9E2B25")
    ]
    assert own_forces("alternating") == []
