"""Transports, reinforcements, exits, mortars, the choice of weapon and the score, by mouse."""

from tests.builders import block, bystander, column, lorry, riders, shelf, unit
from tests.games.action_points.rules.shooting.test_weapon_choice import FOES, KIT

EAST = {"exit": {"edge": "right", "points": 3}}


def test_a_scenario_without_them_has_no_buttons_for_them(hands):
    hands.start([unit("a", (20, 40))])
    assert not any(map(hands.window.gui.find, ("embark", "disembark", "arrive", "exit")))


def test_a_team_gets_in_and_out(hands):
    hands.start([unit("a", *column(30, 45, 2)), lorry("lorry", (30, 40))])
    hands.click("embark")
    assert "It takes 2 seats of the 6 left." in hands.words()
    hands.click("confirm")
    assert "2 aboard" in hands.words()
    assert "Embarked in lorry" in hands.words()
    hands.click("disembark", (30, 34), "confirm")
    assert hands.position.centre("a")[1] < 40
    assert hands.position.teams["a"].pa == 1


def test_a_reinforcement_is_placed_by_a_click_and_shows_its_price(hands):
    hands.start([unit("late", None, None, arrives=1), unit("a", (5, 5))])
    hands.click((15, 50))
    assert "2 PA" in hands.words()
    hands.click("confirm")
    assert hands.position.teams["late"].pa == 1


def test_leaving_says_what_it_scores_and_the_score_says_where_it_came_from(hands):
    blue = [lorry("lorry", (100, 40)), riders("a", "lorry"), unit("b", (5, 5))]
    hands.start(blue, [bystander(at=(60, 85))], blue_keys=EAST)
    hands.click("exit")
    assert "They leave with it, and score too: a." in hands.words()
    hands.click("confirm", "score")
    assert "Left by the exit (lorry) · turn 1" in hands.words()
    assert "3 points for each unit that leaves by the right edge" in hands.words()


def test_each_figure_s_weapon_is_chosen_on_the_card(hands):
    hands.start([unit("a", (20, 45), profile="hunter")], FOES, dice={"accuracy": [10] * 9}, **KIT)
    hands.click("men.1")
    assert "rifle: 1 die" in hands.words()
    hands.click("weapon-a.1-rocket")
    assert "rocket: 2 dice" in hands.words()
    hands.click("confirm")
    assert [weapon.id for weapon in hands.position.weapons_of("a.1")] == ["rifle"]


def test_a_mortar_s_card_gives_its_odds_and_its_spotter(hands):
    blue = [unit("tube", (10, 40), special_rules=["mortar"]), unit("eye", (10, 70), leader={})]
    red = [unit("crowd", *column(70, 40, 3), profile="civilian")]
    hands.start(blue, red, [block("rock", 18, 35, 22, 45)], special_rules=shelf("mortar"))
    hands.click("use:mortar", (70, 43))
    for words in ("On target: 40%", "Spotted by eye", "crowd · figures under it"):
        assert words in hands.words()


def test_hidden_mines_change_no_pixel_of_the_table_until_their_owner_peeks(hands):
    pictures = []
    for left in (40, 70):
        mines = block("minefield", left, 30, left + 10, 50, side="red", hidden=True)
        hands.start([unit("a", (20, 40))], terrain=[mines])
        shared = hands.pixels()
        hands.press("peek-red")
        peeked = hands.pixels()
        hands.release()
        hands.point_at((5, 5))
        hands.wait()
        pictures.append((shared, peeked, hands.pixels()))
    assert [first == second for first, second in zip(*pictures, strict=True)] == [True, False, True]


def test_pointing_at_the_ground_gives_no_secret_away(hands):
    terrain = [
        block("minefield", 40, 30, 50, 50, side="red", hidden=True),
        block("minefield", 70, 30, 80, 50, id="sham", side="red", dummy=True),
    ]
    hands.start([unit("a", (20, 40))], terrain=terrain)
    hands.point_at((45, 40))
    assert "Minefield" not in hands.wait().words()
    hands.point_at((75, 40))
    assert "Minefield · When a team enters" in hands.wait().words()
