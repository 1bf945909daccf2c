"""T13: storeys and the side view, through real mouse events."""

from tests.builders import block, piece, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin

RUIN = block("rubble", 5, 5, 30, 30, storeys=3)


def test_a_team_goes_upstairs_in_two_clicks(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (100, 80))], [RUIN]).click("storeys", "storey-2")
    assert hands.position.level("a.1") == 2


def test_a_unit_of_the_other_game_goes_upstairs_in_two_clicks(hands):
    begin(hands, [kit.unit("a", (10, 10)), kit.spare("s")], [kit.spare("r")], [RUIN])
    hands.click("a.1", "confirm", "storeys", "storey-1")
    assert hands.position.level("a.1") == 1


def test_a_flat_table_offers_no_storeys(hands):
    assert not hands.start([unit("a", (20, 20))], [unit("r", (100, 80))]).offered("storeys")


def test_the_sight_tool_shows_the_line_from_the_side(hands):
    wall = piece("high-wall", (40, 0), (40, 40), height=6)
    hands.start([unit("a", (20, 20))], [unit("r", (60, 20))], [wall]).click("sight")
    hands.drag("a.1", "r.1")
    assert "From the side" in hands.words()
