"""How many inputs the commonest deeds take, both players' together, under the default settings."""

from tests.games.alternating.kit import DEADLY, spare, unit
from tests.games.alternating.ui.test_playing import asked, begin, file, told

SQUAD = unit("a", *file(10, 10, 3))
MOB = unit("mob", *file(20, 10, 6))
BLOODY = DEADLY | {"hit": [6, 1, 1, 1], "charge": [4]}


def strikers(hands):
    return [blow["unit"] for blow in told(hands, "assault")]


def test_a_move_and_a_shot_take_four_inputs_to_the_next_go(hands):
    begin(hands, [SQUAD, spare("s")], [MOB, unit("other", (22, 25))], dice=BLOODY)
    hands.drag("a.1", (13, 10))
    spot = hands.pixel("confirm")
    hands.click("confirm", "other.1")
    assert hands.pixel("confirm") == spot
    hands.click("confirm")
    assert [shot["target"] for shot in told(hands, "fires")] == ["other"]
    assert (asked(hands), hands.inputs) == (("red", "activation"), 4)


def test_a_unit_that_could_go_on_is_ended_with_its_shot(hands):
    begin(hands, [SQUAD, spare("s")], [MOB], dice=BLOODY).click("a.1", "confirm", "mob.1", "shoot-and-end")
    assert (len(told(hands, "fires")), asked(hands), hands.inputs) == (1, ("red", "activation"), 4)


def test_a_move_a_charge_and_its_melee_take_six_inputs(hands):
    begin(hands, [SQUAD, spare("s")], [MOB, spare("r")], dice=BLOODY).drag("a.1", (15, 10))
    hands.click("confirm", "charge", "confirm", "hold", "confirm")
    assert hands.position.lost
    assert (strikers(hands), asked(hands), hands.inputs) == (["a", "mob"], ("red", "activation"), 6)


def test_a_melee_can_still_be_opened_step_by_step(hands):
    begin(hands, [SQUAD, spare("s")], [MOB, spare("r")], dice=BLOODY).drag("a.1", (15, 10))
    hands.click("confirm", "charge", "confirm", "hold", "step")
    assert asked(hands)[1] in ("pile-in", "blows", "consolidation")
    hands.click("confirm")
    assert (strikers(hands), asked(hands)) == (["a", "mob"], ("red", "activation"))


def test_three_units_charge_and_fight_in_seven_inputs(hands):
    squads = [
        unit(name, *file(15, y, 2), entry="squad", points=90)
        for name, y in zip("abc", (9, 13, 17), strict=True)
    ]
    begin(hands, [*squads, spare("s")], [unit("mob", *file(20, 9, 8)), spare("r")], dice=BLOODY)
    hands.click("a.1", "b.1", "c.1", "confirm", "charge", "all-charge", "hold")
    assert (strikers(hands), asked(hands), hands.inputs) == (["a", "b", "c", "mob"], ("red", "activation"), 7)


def test_a_unit_is_deployed_by_one_click_or_adjusted_first(hands):
    begin(hands, [unit(name, None) for name in "abc"], [spare("r")]).click((5, 10))
    assert (hands.position.teams_of("blue"), hands.inputs) == (["a"], 1)
    hands.click("adjust-first", (5, 20))
    assert hands.position.teams_of("blue") == ["a"]
    hands.click("confirm")
    assert hands.position.teams_of("blue") == ["a", "b"]


def test_a_player_who_wants_to_be_asked_ends_the_activation_himself(hands):
    begin(hands, [SQUAD, spare("s")], [MOB], dice=BLOODY).asks_everything().drag("a.1", (13, 10))
    hands.click("confirm", "mob.1", "confirm")
    while hands.game.decision.minor:
        hands.click("confirm")
    assert asked(hands) == ("blue", "action")
    assert "Nothing left to do" in hands.words()
