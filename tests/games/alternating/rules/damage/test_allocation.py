"""A27, T7: hitting, wounding, saving and damage."""

import pytest

from tests.builders import block, column, figure, piece
from tests.games.alternating.kit import DEADLY, needs, profile, spare, start, thrown, unit
from vtt.engine.orders import Remove
from vtt.games.alternating.rules.shooting.order import Shoot


def volley(gun=None, victim=None, *, dice=None, red=None, terrain=(), skill=3, **keys):
    """At three figures."""
    game = start(
        [unit("a", (10, 10), profile="shooter")],
        [red or unit("x", *column(20, 10, 3), profile="victim"), spare("r")],
        terrain,
        weapons={"gun": {"type": "assault", "range": 24, "strength": 4, **(gun or {})}},
        profiles={"shooter": profile("gun", bs=skill), "victim": profile("rifle", **(victim or {}))},
        dice=DEADLY | (dice or {}),
        **keys,
    )
    return game, game.activate("a").do(Shoot("x"))


def test_a27_a_hit_is_the_skill_or_more():
    _, report = volley({"shots": 6}, dice={"hit": [1, 2, 3, 4, 5, 6]})
    assert thrown(report, "wound") == 4


@pytest.mark.parametrize(
    ("strength", "toughness", "face"),
    [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (3, 4, 5), (2, 4, 6), (4, 7, 5), (3, 7, 6)],
)
def test_a27_the_wound_table(strength, toughness, face):
    _, report = volley(
        {"strength": strength, "shots": 2}, {"toughness": toughness}, dice={"wound": [face, face - 1]}
    )
    assert (needs(report, "wound"), thrown(report, "save")) == ([face], 1)


@pytest.mark.parametrize(
    ("ap", "invulnerable", "cover", "face"),
    [
        (0, 7, False, 4),
        (-2, 7, False, 6),
        (-3, 7, False, None),
        (-3, 7, True, 6),
        (-3, 5, True, 5),
        (0, 5, True, 3),
    ],
)
def test_a27_a_save_takes_ap_and_cover_and_an_invulnerable_one_neither(ap, invulnerable, cover, face):
    _, report = volley(
        {"ap": ap}, {"invulnerable": invulnerable}, terrain=[block("crater", 18, 5, 25, 20)] * cover
    )
    assert needs(report, "save") == ([face] if face else [])


def test_a27_a_natural_one_always_fails():
    _, report = volley({"to_hit": 3}, dice={"hit": [1]}, skill=2)
    assert not report.rolls("wound")
    game, _ = volley(victim={"save": 2}, terrain=[block("crater", 18, 5, 25, 20)])
    assert game.count("x") == 2


@pytest.mark.parametrize(
    ("terrain", "face"),
    [
        (block("crater", 18, 5, 25, 15), 4),
        (piece("low-wall", (18.5, 0), (18.5, 30)), 3),
        (piece("low-wall", (18.4, 0), (18.4, 30)), 4),
        (piece("low-wall", (21, 0), (21, 30)), 4),
    ],
)
def test_t7_cover_needs_every_figure_seen_to_have_it(terrain, face):
    assert needs(volley(terrain=[terrain])[1], "save") == [face]


def test_a27_excess_damage_is_lost():
    game, _ = volley({"damage": 2, "shots": 3}, {"wounds": 3})
    assert (game.count("x"), list(game.position.wounds.values())) == (2, [2])


def test_a27_damage_and_strength_may_be_dice():
    gun = {"damage": "D3", "shots": 2, "strength": "2D6"}
    game, report = volley(gun, {"wounds": 9}, dice={"damage": [1, 6], "strength": [4]})
    assert (needs(report, "wound"), list(game.position.wounds.values())) == ([2], [4])


def test_a27_the_owner_allocates_and_a_wounded_figure_comes_first():
    game, _ = volley(victim={"wounds": 2}, ask_all=True)
    assert game.asks == "red casualties"
    game.do(Remove(["x.2"]))
    game.end()
    game.finish_turn()
    game.activate("a").do(Shoot("x"))
    assert game.alive("x") == ["x.1", "x.3"]


def test_a27_each_figure_saves_for_itself():
    red = unit("x", (20, 10), figure((20, 12), "victim"))
    game, _ = volley({"shots": 2}, {"save": 2}, red=red, ask_all=True, dice={"save": [3]})
    report = game.do(Remove(["x.1", "x.2"]))
    assert (needs(report, "save"), game.alive("x")) == ([4, 2], ["x.2"])


def test_a27_toughness_is_that_of_the_majority():
    red = unit("x", (20, 10), (20, 12), figure((20, 14), "victim"))
    assert needs(volley(victim={"toughness": 8}, red=red)[1], "wound") == [4]


def test_t3_the_default_casualty_keeps_the_unit_linked():
    game, _ = volley(red=unit("x", (20, 8), (22, 10), (20, 12)))
    assert "x.2" in game.alive("x")


def test_a27_ignore_wounds_is_a_roll_for_each_wound_lost():
    game, report = volley({"damage": 3}, {"wounds": 5, "ignore_wounds": 5}, dice={"ignore": [5, 4, 6]})
    assert (thrown(report, "ignore"), list(game.position.wounds.values())) == (3, [1])


@pytest.mark.parametrize(("damage", "move", "skill"), [(3, 6, 3), (4, 4, 4), (6, 4, 5)])
def test_a27_a_damage_table_worsens_the_profile(damage, move, skill):
    table = [{"wounds": 4, "move": 4, "bs": 4}, {"wounds": 2, "bs": 5}]
    red = unit("x", (20, 10), profile="victim")
    game, _ = volley({"damage": damage}, {"wounds": 8, "damage_table": table}, red=red)
    game.end()
    game.force(hit=[1]).activate("x")
    assert (game.refusal(game.shift("x", move)), game.refusal(game.shift("x", move + 0.1))) == (
        None,
        "A25 beyond-move",
    )
    assert needs(game.do(Shoot("a")), "hit") == [skill]
