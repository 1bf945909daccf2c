"""T13 in the table editor, through real mouse events."""

from tests.builders import block, scenario
from vtt.files.scenarios.drafts import Draft
from vtt.files.user.folders import scenario_folder


def editing(hands, *terrain):
    hands.navigator.edit(draft := Draft(scenario([], [], terrain), scenario_folder()))
    hands.wait()
    return draft


def test_a_house_is_never_lower_than_its_top_floor(hands):
    draft = editing(hands, block("building", 40, 30, 60, 50, height=4))
    hands.click("tool-select", (50, 40), "storeys-plus", "storeys-plus")
    (house,) = draft.position.setup.table.pieces
    assert (house.traits.storeys, house.traits.height) == (3, 22.5)
    hands.click(*["height-minus"] * 12)
    assert draft.position.setup.table.pieces[0].traits.height >= 15


def test_the_palette_gives_the_rule_of_a_minefield_before_one_is_drawn(hands):
    editing(hands)
    hands.click("tool-draw")
    hands.window.gui.find("kind-minefield").click()
    assert "enters" in hands.wait().words()
