"""Setting a mission, secret terrain and a new kind of terrain in the editor."""

from dataclasses import astuple

from tests.builders import PROFILES, WEAPONS, block, lorry, unit
from tests.ui.editor.test_table_editor import me  # noqa: F401

# ruff: noqa: F811


def tall(me, *arguments, **keys):
    me.resize((1366, 1500))
    me.edit(*arguments, **keys)


def test_the_mission_tool_sets_the_bonuses_the_ending_and_the_exits(me):
    tall(me)
    me.click("tool-mission", "first-kill-plus", "commander-plus", "commander-plus", "enemy-zone-plus")
    me.click("extra-turns-plus", "extra-turn-on-plus", "has-sudden-death", "exit-0", "exit-0-right")
    me.click("exit-points-0-plus", "add-objective", (30, 20), "objective-side", "objective-side-red")
    me.click("objective-at-end")
    setup = me.table.position.setup
    assert astuple(setup.mission) == (1, 2, 1, 10, 1, 5)
    assert astuple(setup.sides[0].exit) == ("right", 2)
    assert (setup.objectives[0].side, setup.objectives[0].at_end) == ("red", True)


def test_a_ready_mission_is_laid_in_one_step(me):
    tall(me, "alternating")
    me.click("tool-mission", "lay-mission", "lay-mission-breakthrough")
    assert [side.exit.edge for side in me.table.position.setup.sides] == ["bottom", "top"]
    me.click("undo")
    assert "sides" not in me.table.document


def test_a_minefield_is_made_hidden_or_a_dummy(me):
    tall(me, terrain=[block("minefield", 20, 10, 30, 20)])
    me.click("tool-select", (25, 15), "secret-hidden")
    assert [me.terrain[0].get(key) for key in ("side", "hidden", "dummy")] == ["red", True, None]
    me.click("secret-dummy", "laid-by", "laid-by-blue")
    assert [me.terrain[0].get(key) for key in ("side", "hidden", "dummy")] == ["blue", None, True]
    me.click("kind", "kind-woods")
    assert not me.table.draft.problems


def test_a_new_kind_is_named_changed_and_drawn(me):
    tall(me)
    me.click("tool-draw", "kind-rough", "new-kind")
    me.enter("Marais")
    me.click("kind-look", "kind-look-water", "kind-cover", "kind-cover-light")
    me.drag((10, 10), (30, 20))
    (piece,) = me.table.position.setup.table.pieces
    assert (piece.kind, *astuple(piece.traits)[1:5]) == ("Marais", "water", "difficult", "none", "light")
    assert not me.offered("delete-kind")


def test_a_unit_is_made_a_reinforcement_or_a_passenger(me):
    sides = [{"id": "blue", "units": [unit("a", (10, 10)), lorry("lorry", (30, 20))]}]
    tall(me, sides=sides, profiles=PROFILES, weapons=WEAPONS)
    me.click("tool-select", (10, 10), "reinforcement", "arrives-plus", "cards-plus")
    assert (me.table.position.units["a"].arrives, me.table.position.units["a"].cards) == (3, 2)
    me.click("embarked", "embarked-lorry")
    assert me.table.position.passengers("lorry") == ["a"]
    assert not me.table.draft.problems
