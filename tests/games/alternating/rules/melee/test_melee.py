"""A9-A12, A29: close combat."""

import pytest

from tests.builders import block, column
from tests.games.alternating.kit import DEADLY, needs, profile, spare, start, strikers, thrown, unit
from vtt.engine.orders import Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Strike
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.coordination import Coordinate

A, X = unit("a", (10, 10), profile="veteran"), unit("x", (11, 10))


def test_the_sources_example_of_marines_and_orks():
    red = [unit("orks", *column(16, 10, 3, 1.5)), unit("more-orks", *column(14, 17, 3, 1.5))]
    game = start([unit("marines", *column(10, 10, 3, 1.5))], red, dice={"charge": [5]})
    assert strikers(game.play("marines", Charge("orks"))) == ["marines", "orks"]
    assert strikers(game.play("orks", Strike())) == ["orks", "marines"]
    assert [game.status(name).assaults for name in ("marines", "orks")] == [2, 2]
    assert strikers(game.play("more-orks", Charge("marines"))) == ["more-orks"]
    assert (game.position.turn, game.status("marines").assaults) == (2, 0)


def test_a9_an_engaged_unit_only_strikes_casts_or_flees():
    game = start([A], [X, unit("y", (16, 10))]).activate("a")
    for order in (game.shift("a", -3), Shoot("y"), Sprint(), Charge("y"), Alert(), Coordinate()):
        assert game.refusal(order) == "A9 in-melee"
    assert strikers(game.do(Strike())) == ["a", "x"]
    assert game.refusal(Strike()) == "A5 done-already"
    assert game.refusal(Flee()) == "A15 flight-only"
    assert strikers(game.end()) == []


def test_a9_a_free_unit_cannot_strike():
    assert start([A]).activate("a").refusal(Strike()) == "A9 not-engaged"


def test_a9_if_it_ends_without_striking_it_strikes():
    game = start([A], [X]).activate("a")
    assert strikers(game.end()) == ["a", "x"]
    assert game.asks == "red activation"


def test_a10_idle_engaged_units_fight_at_the_end_of_the_turn_by_turns_from_the_initiative():
    blue, red = [A, unit("b", (30, 30))], [X, unit("y", (31, 30))]
    report = start(blue, red, dice={"initiative": [1, 6]}).finish_turn()
    assert [values["unit"] for values in report.all("activated")] == ["x", "a", "y", "b"]
    assert strikers(report) == ["x", "a", "a", "x", "y", "b", "b", "y"]


def mobbed(**keys):
    """Two red units charge blue's, one after the other."""
    red = [unit("x", (14, 10)), unit("y", (6, 10)), spare("r")]
    game = start([A, spare("b")], red, dice={"initiative": [1, 6]}, **keys)
    game.play("x", Charge("a"))
    game.play("b")
    return game, game.play("y", Charge("a"))


def test_a9_a11_two_ripostes_leave_no_blow_but_the_activation_still_starts_the_melee():
    game, report = mobbed()
    assert strikers(report) == ["y", "a", "x"]
    report = game.play("a", Strike())
    assert (strikers(report), report.all("overwhelmed")[0]["unit"]) == (["y"], "a")
    assert game.status("a").activated


def test_a11_one_riposte_a_turn_keeps_a_blow_for_the_units_own_activation():
    game, report = mobbed(rules={"ripostes_per_turn": 1})
    assert strikers(report) == ["y", "x"]
    assert strikers(game.play("a", Strike()))[0] == "a"


def test_a11_a_unit_with_no_assault_left_cannot_charge():
    red = [X, unit("y", (6, 10)), unit("z", (10, 20))]
    game = start([A, spare("b")], red, dice=DEADLY | {"initiative": [1, 6], "hit": [1, 6]})
    game.play("x", Strike())
    game.play("b")
    game.play("y", Charge("a"))
    assert game.activate("a").refusal(Charge("z")) == "A11 no-assault-left"


def test_a12_all_linked_by_engagement_strike_by_turns_opponent_first():
    blue = [A, unit("b", (12, 10)), unit("c", (14, 10)), unit("d", (30, 30))]
    game = start(blue, [X, unit("y", (13, 10)), unit("z", (31, 30))])
    assert strikers(game.play("b", Strike())) == ["b", "x", "a", "y", "c"]


def test_a12_losses_are_removed_as_they_fall():
    red = [unit("x", (11, 10), (11, 11), (11, 9))]
    game = start([A, spare("b")], red, dice=DEADLY)
    assert [(r["unit"], len(r["dice"])) for r in game.play("a", Strike()).rolls("hit")] == [
        ("a", 1),
        ("x", 2),
    ]


def pair(**keys):
    blue = [unit("a", (10, 10), entry="e"), unit("b", (10, 13), entry="e")]
    return start(blue, [unit("x", (15, 10), (15, 13), profile="civilian")], **keys).activate("a", "b")


def test_a12_a_group_makes_all_its_charges_and_then_fights_once_striking_first():
    game = pair()
    assert strikers(game.charge(Charge("x", unit="a"))) == []
    assert strikers(game.charge(Charge("x", unit="b"))) == ["a", "b", "x"]


def test_a12_a_unit_of_the_group_may_sit_the_charge_out():
    game = pair()
    game.charge(Charge("x", unit="a"))
    assert strikers(game.end())[:2] == ["a", "x"]


def test_a12_engaged_and_unengaged_units_are_not_activated_together():
    blue = [unit("a", (10, 10), entry="e"), unit("b", (10, 14), entry="e")]
    assert start(blue, [X]).barred("a", "b") == "A12 engaged-and-free"


@pytest.mark.parametrize(("x", "attacks"), [(8, 2), (7.99, 1)])
def test_a29_the_second_rank_strikes_from_an_inch_behind_the_first(x, attacks):
    game = start([unit("a", (10, 10), (x, 10), (6, 10))], [unit("x", (12, 10))], rules={"pile_in": 0})
    assert len(game.play("a", Strike()).rolls("hit")[0]["dice"]) == attacks


@pytest.mark.parametrize(("weapons", "expected"), [([], [2, 4, 4]), (["axe"], [2, 2, 6])])
def test_a29_blows_are_with_a_melee_weapon_or_bare_handed_and_cover_is_no_help(weapons, expected):
    keys = {
        "weapons": {"axe": {"type": "melee", "strength": "x2", "ap": -2}},
        "profiles": {"brute": profile(*weapons, ws=2, attacks="D3")},
        "dice": DEADLY | {"attacks": [6]},
    }
    game = start([unit("a", (10, 10), profile="brute")], [X], [block("crater", 5, 5, 20, 20)], **keys)
    report = game.activate("a").do(Strike())
    assert [needs(report, purpose)[0] for purpose in ("hit", "wound", "save")] == expected
    assert thrown(report, "hit") == 3


def test_a29_a_pile_in_is_three_inches_toward_the_nearest_enemy():
    game = start([unit("a", (10, 10), (7, 10))], [unit("x", (12, 10))], ask_all=True).activate("a")
    game.do(Strike())
    assert game.asks == "blue pile-in"
    assert game.refusal(Move({"a.1": [(11, 10)], "a.2": [(10, 10.2)]})) == "A29 beyond-move"
    assert game.refusal(Move({"a.1": [(9.5, 10)]})) == "A29 not-towards"
    assert game.refusal(Move({"a.1": [(11, 10)]})) == "T3 incoherent"
    assert len(game.do(Move({"a.1": [(11, 10)], "a.2": [(10, 10)]})).rolls("hit")[0]["dice"]) == 2


def test_a29_a_figure_nearer_to_another_enemy_does_not_spoil_the_default_pile_in():
    red = [unit("x", (12, 10)), unit("y", (2.5, 10))]
    game = start([unit("a", (10, 10), (7.5, 10), (5, 10))], red)
    report = game.play("a", Strike())
    assert strikers(report) == ["a", "x"]
    assert game.at("a.2")[0] > 7.5


def test_a29_a_line_that_fights_at_both_ends_piles_in_without_breaking():
    blue = [unit("a", *[(10 + 2.5 * n, 10) for n in range(6)], (10, 12.5))]
    game = start(blue, [unit("x", (8.5, 10)), unit("y", (24, 10))])
    assert len(game.play("a", Strike()).rolls("hit")) >= 2
    assert game.at("a.7") != (10, 12.5)


def test_a29_only_the_active_unit_consolidates_and_it_may_engage_anew():
    game = start([A], [X, unit("y", (10, 15))], dice=DEADLY, ask_all=True).activate("a")
    game.do(Strike())
    assert game.asks == "blue consolidation"
    assert game.refusal(game.shift("a", 0, 3.01)) == "A29 beyond-move"
    assert game.refusal(game.shift("a", 0, -1)) == "A29 not-towards"
    assert strikers(game.advance("a", 0, 3)) == []
    assert game.position.opponents("a") == ["y"]


def test_a29_the_player_may_choose_whom_to_strike():
    game = start([A], [X, unit("y", (9, 10)), spare("r")]).activate("a")
    assert game.refusal(Strike("r")) == "A29 not-an-opponent"
    assert game.do(Strike("y")).all("strikes")[0]["target"] == "y"
