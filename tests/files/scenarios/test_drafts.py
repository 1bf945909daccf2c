import json
import shutil

import pytest

from tests.files.maps.builders import picture_file
from vtt.files.armies.duplicate_names import unnumbered
from vtt.files.armies.finding import shipped_armies
from vtt.files.editing.available_units import shipped_forces, with_units_added
from vtt.files.editing.entries import changed
from vtt.files.editing.pieces import with_pieces
from vtt.files.editing.units import with_figures, with_sides_written_out, with_unit
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario, own_scenarios, shipped_scenarios
from vtt.files.scenarios.safety_copies import recovered, safety_copies, update_safety_copy
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder

WALL = {"kind": "high-wall", "points": [[10, 5], [10, 20]]}


def battle(folder, *armies):
    path = folder / "battle.json"
    sides = [{"id": side, "army": army} for side, army in zip("ab", armies, strict=True)]
    path.write_text(json.dumps({**Draft.blank("alternating").document, "sides": sides}))
    return path


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_is_the_same_once_spelt_out_and_saved(name):
    draft = Draft.open(shipped_scenarios()[name])
    assert (draft.path, draft.problems, draft.unsaved) == (None, [], False)
    draft.change(with_sides_written_out(draft))
    assert open_scenario(draft.save("Été à Caen")) == open_scenario(shipped_scenarios()[name])
    assert [path.name for path in own_scenarios()] == ["Été à Caen.toml"]


def test_two_sides_of_one_army_keep_their_ids_and_their_limit_when_spelt_out(tmp_path):
    draft = Draft.open(battle(tmp_path, "iron-vigil", "iron-vigil"))
    assert Draft(with_sides_written_out(draft), tmp_path).position == draft.position


def test_undo_and_redo_know_what_is_saved_and_the_table_outlasts_other_changes():
    draft = Draft.blank("action-points")
    draft.change(with_pieces(draft.document, [WALL]))
    table = draft.position.setup.table
    draft.save("one")
    draft.change({**draft.document, "turns": 3})
    assert draft.position.setup.table is table
    assert draft.unsaved
    draft.undo()
    assert (draft.unsaved, draft.position.setup.turns) == (False, 6)
    draft.redo()
    assert (draft.can_redo, draft.position.setup.turns) == (False, 3)
    assert "points = [[10, 5], [10, 20]]" in draft.path.read_text()


def test_a_change_that_leaves_no_position_is_refused_whole():
    draft = Draft.blank("alternating")
    with pytest.raises(BadInput, match="turns"):
        draft.change({**draft.document, "turns": 0})
    assert (draft.can_undo, draft.unsaved) == (False, False)


def test_an_army_file_is_copied_beside_the_scenario_without_replacing_another(tmp_path):
    shutil.copy(shipped_armies()["cinder-brood"], tmp_path / "mine.toml")
    scenario_folder().mkdir(parents=True)
    other = shutil.copy(shipped_armies()["iron-vigil"], scenario_folder() / "mine.toml")
    draft = Draft.open(battle(tmp_path, "mine", "ninth-foundry"))
    saved = draft.save("battle")
    (tmp_path / "mine.toml").unlink()
    assert open_scenario(saved).units == draft.position.units
    assert other.read_bytes() == shipped_armies()["iron-vigil"].read_bytes()


def test_a_safety_copy_lasts_until_the_draft_is_saved():
    draft = Draft.blank("action-points")
    draft.change(with_pieces(draft.document, [WALL]))
    update_safety_copy(draft)
    again = recovered(*safety_copies())
    assert (again.document, again.unsaved) == (draft.document, True)
    again.save("kept")
    update_safety_copy(again)
    assert safety_copies() == []


@pytest.mark.parametrize("ruleset", ["action-points", "alternating"])
def test_recruits_keep_their_weapons_whatever_shares_their_ids(ruleset):
    def arms(position, unit):
        profiles = [position.figures[name].profile for name in position.survivors[unit]]
        modes = [mode for p in profiles for w in p.weapons for mode in getattr(w, "modes", [w])]
        return [p.base for p in profiles], [(unnumbered(mode.name), mode.range) for mode in modes]

    forces = shipped_forces(ruleset)[:3]
    name, weapon = next(item for item in forces[0].armoury["weapons"].items() if item[1].get("range"))
    draft = Draft.blank(ruleset)
    draft.change({**draft.document, "weapons": {name: changed(weapon, [], range=1)}})
    for index, force in enumerate(forces):
        draft.change(with_units_added(draft, index % 2, force, force.units))
        added = draft.document["sides"][index % 2]["units"][-len(force.units) :]
        for old, new in zip(force.units, added, strict=True):
            assert arms(draft.position, new["id"]) == arms(force.position, old["id"])
    assert draft.document["weapons"][name]["range"] == 1
    assert not [problem for problem in draft.problems if "A22" not in problem.cause]


def test_a_unit_starts_on_alert_and_wounded_but_never_dead_or_alert_in_reserve():
    draft = Draft.open(shipped_scenarios()["broken-spire"])
    figure = max(draft.position.figures.values(), key=lambda figure: figure.profile.wounds)
    document = with_unit(with_sides_written_out(draft), figure.unit, alert=True)
    draft.change(with_figures(document, figure.unit, {figure.id: {"wounds_lost": 2}}))
    position = open_scenario(draft.save("worn"))
    assert position.status[figure.unit].alert
    assert position.wounds_left(figure.id) == figure.profile.wounds - 2
    document = with_figures(document, figure.unit, {figure.id: {"wounds_lost": figure.profile.wounds}})
    draft.change(with_unit(document, figure.unit, reserve="edge"))
    assert [problem.place.rpartition(".")[2] for problem in draft.problems] == ["alert", "wounds_lost"]


def test_token_pictures_go_with_a_scenario_that_is_saved_from_elsewhere(tmp_path):
    army = shipped_armies()["cinder-brood"].read_text("utf-8")
    (tmp_path / "mine.toml").write_text(
        army.replace("\nbase = ", '\ntoken = "art/bug.png"\nbase = '), "utf-8"
    )
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "bug.png").write_bytes(picture_file())
    draft = Draft.open(battle(tmp_path, "mine", "ninth-foundry"))
    tokens = draft.position.setup.sides[0].tokens
    assert tokens
    assert open_scenario(draft.save("battle")).setup.sides[0].tokens == tokens
