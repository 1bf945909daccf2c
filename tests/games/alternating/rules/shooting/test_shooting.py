"""A26, T4, T5: who may shoot what, and with which weapons."""

import pytest

from tests.builders import block, column, piece
from tests.games.alternating.kit import DEADLY, needs, profile, spare, start, tank, thrown, unit
from vtt.engine.orders import Move
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.shooting.order import Shoot

A = unit("a", (10, 10))


def armed(*weapons, count=1, red=None, terrain=(), **keys):
    red = red or [unit("x", (15, 10)), unit("y", (10, 5))]
    blue = [unit("a", *column(10, 10, count, 1.5), profile="armed")]
    return start(blue, red, terrain, profiles={"armed": profile(*weapons)}, **keys).activate("a")


def fired(report):
    return {roll["weapon"]: len(roll["dice"]) for roll in report.rolls("hit")}


@pytest.mark.parametrize(("x", "shots"), [(23, 2), (23.01, 1), (35, 1)])
def test_a26_rapid_fire_doubles_within_half_range(x, shots):
    assert thrown(armed("rifle", red=[unit("x", (x, 10))]).do(Shoot("x")), "hit") == shots


def test_a26_each_figure_needs_its_own_range_and_sight():
    assert armed("rifle", red=[unit("x", (35.01, 10))]).refusal(Shoot("x")) == "A26 out-of-range"
    assert thrown(armed("rifle", count=3, red=[unit("x", (35, 10))]).do(Shoot("x")), "hit") == 1
    wall = [piece("high-wall", (11, 10.7), (11, 20))]
    assert thrown(armed("carbine", count=3, terrain=wall).do(Shoot("x")), "hit") < 3


@pytest.mark.parametrize(("y", "refusal"), [(4.49, "A26 no-sight"), (4.5, "A26 no-sight"), (4.51, None)])
def test_t4_any_clear_line_between_bases_gives_sight(y, refusal):
    game = start([unit("a", (1, y))], [unit("x", (9, y))], [block("rock", 4, 0, 6, 5)]).activate("a")
    assert game.refusal(Shoot("x")) == refusal


@pytest.mark.parametrize(("kind", "refusal"), [("vehicle", "A26 no-sight"), ("monster", None)])
def test_t4_only_vehicles_block_sight(kind, refusal):
    game = start([A, tank("t", (15, 10), type=kind)], [unit("x", (20, 10))]).activate("a")
    assert game.refusal(Shoot("x")) == refusal


def test_t5_a_weapon_with_an_arc_fires_only_into_it():
    game = armed("fixed", weapons={"fixed": {"type": "heavy", "range": 24, "arc": 90}})
    assert (game.refusal(Shoot("x")), game.refusal(Shoot("y"))) == (None, "T5 outside-arc")


def test_a26_fire_is_split_by_weapon_and_all_declared_first():
    game = armed("rifle", "cannon", dice=DEADLY, red=[unit("x", (15, 10)), unit("y", (10, 5)), spare("r")])
    assert game.refusal(Shoot(fire=[Aim("rifle", "x"), Aim("rifle", "y")])) == "A26 fires-once"
    assert game.refusal(Shoot(fire=[Aim("sling", "x")])) == "A26 no-such-weapon"
    report = game.do(Shoot(fire=[Aim("rifle", "x"), Aim("cannon", "y")]))
    assert [values["unit"] for values in report.all("destroyed")] == ["x", "y"]


def test_a26_no_shooting_at_an_engaged_unit_or_a_friend():
    game = start([A, unit("b", (22, 10))], [unit("x", (20, 10))]).activate("a")
    assert game.refusal(Shoot("x")) == "A26 target-engaged"
    assert game.refusal(Shoot("b")) == "A26 not-a-foe"


@pytest.mark.parametrize(
    ("wounds", "guard", "terrain", "refusal"),
    [
        (9, 19.9, [], "A26 character-screened"),
        (10, 19.9, [], None),
        (9, 20, [], None),
        (9, 19.9, [piece("high-wall", (5, 15), (15, 15))], None),
    ],
)
def test_a26_a_small_character_must_be_the_nearest_visible_enemy(wounds, guard, terrain, refusal):
    red = [unit("hero", (20, 10), profile="hero", character=True), unit("x", (10, guard))]
    game = start([A], red, terrain, profiles={"hero": profile(wounds=wounds)}).activate("a")
    assert game.refusal(Shoot("hero")) == refusal


def test_a26_heavy_is_at_minus_one_for_each_figure_that_moved():
    game = armed("cannon", count=2)
    game.do(Move({"a.1": [(9, 10)]}))
    assert needs(game.do(Shoot("x")), "hit") == [4, 3]


def test_a26_one_figure_throws_a_grenade_instead_of_its_other_weapons():
    game = armed("rifle", "grenade", count=3)
    assert game.refusal(Shoot(fire=[Aim("grenade", "x", ["a.1", "a.2"])])) == "A26 one-grenade"
    assert (
        game.refusal(Shoot(fire=[Aim(w, "x", ["a.1"]) for w in ("grenade", "rifle")]))
        == "A26 grenade-instead"
    )
    assert fired(game.do(Shoot("x"))) == {"grenade": 3, "rifle": 4}


def test_a26_a_unit_that_may_throw_no_grenade_and_has_nothing_else_is_refused():
    assert armed("grenade", rules={"grenades_per_unit": 0}).refusal(Shoot("x")) == "A26 one-grenade"


def test_a26_a_figure_fires_its_pistols_or_its_other_weapons():
    game = armed("pistol", "pistol", "rifle", "cannon")
    assert game.refusal(Shoot(fire=[Aim("pistol", "x"), Aim("rifle", "x")])) == "A26 pistols-or-others"
    assert fired(game.do(Shoot("x"))) == {"rifle": 2, "cannon": 1}
    assert fired(armed("pistol", "pistol").do(Shoot("x"))) == {"pistol": 2}


def test_a26_a_weapon_fires_one_of_its_modes():
    modes = {"frag": {"shots": 4, "strength": 4}, "krak": {"strength": 8}}
    game = armed("tube", weapons={"tube": {"type": "heavy", "range": 48, "modes": modes}})
    assert game.refusal(Shoot(fire=[Aim("tube:frag", "x"), Aim("tube:krak", "x")])) == "A26 fires-once"
    assert fired(game.do(Shoot("x"))) == {"tube:frag": 4}


@pytest.mark.parametrize(
    ("shots", "faces", "total"),
    [("D3", [2], 1), ("D3", [3], 2), ("D3", [5], 3), ("2D6", [2, 5], 7), ("D3+3", [4], 5)],
)
def test_a26_shots_may_be_dice(shots, faces, total):
    game = armed(
        "gun", weapons={"gun": {"type": "assault", "range": 12, "shots": shots}}, dice={"shots": faces}
    )
    assert thrown(game.do(Shoot("x")), "hit") == total


def test_a_weapon_named_in_two_languages_fires():
    gun = {"name": {"en": "Gun", "fr": "Fusil"}, "type": "assault", "range": 12}
    assert fired(armed("gun", weapons={"gun": gun}).do(Shoot("x"))) == {"gun": 1}
