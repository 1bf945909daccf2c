"""T3."""

import pytest

from tests.builders import SHAPES, column, flexible, start, unit
from vtt.engine.orders import Default, Move, Remove, Shoot


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_a_link_is_at_most_five_centimetres_between_bases(profile, along, across):
    game = start([unit("a", (10, 10), (10, 14), profile=profile)])
    assert game.refusal(Move({"a.2": [(15 + 2 * along, 10)]})) is None
    assert game.refusal(Move({"a.2": [(15.01 + 2 * along, 10)]})) == "T3 incoherent"
    assert game.refusal(Move({"a.2": [(10, 15.01 + 2 * across)]})) == "T3 incoherent"


def test_a_chain_is_coherent_but_two_tidy_clumps_are_not():
    game = start([unit("a", *column(10, 10, 4))])
    assert game.refusal(Move({"a.2": [(10, 17.5)], "a.3": [(10, 25)], "a.4": [(10, 32.5)]})) is None
    assert game.refusal(Move({"a.3": [(10, 25)], "a.4": [(10, 28)]})) == "T3 incoherent"


def test_teams_of_a_flexible_unit_need_not_stay_together():
    game = start([flexible("a", {"x": [(10, 10)], "y": [(10, 13)]})])
    assert game.refusal(game.shift("a:x", 30)) is None


def test_a_broken_team_that_can_regroup_must():
    game = start([unit("a", (10, 10), (10, 25))])
    assert game.refusal(Move({"a.2": [(10, 20)]})) == "T3 must-regroup"
    assert game.refusal(Move({"a.2": [(10, 17.5)]})) is None


def test_a_broken_team_that_cannot_regroup_must_come_nearer():
    game = start([unit("a", (10, 10), (10, 80))])
    assert game.refusal(game.shift("a", 5)) == "T3 no-nearer"
    assert game.refusal(Move({"a.2": [(10, 85)]})) == "T3 no-nearer"
    assert game.refusal(Move({"a.2": [(10, 75)]})) is None


def shot_at(chain, losses):
    dice = {"accuracy": [1] * losses + [10] * (3 - losses), "effect": [1], "morale": [1]}
    game = start([unit("a", *column(10, 10, 3))], [unit("b", *chain)], dice=dice, ask_all=True)
    game.do(Shoot("b"))
    return game


@pytest.mark.parametrize("losses", [1, 2])
def test_the_default_casualties_keep_the_group_linked(losses):
    # Listed so that the last, who would otherwise go first, are the middle of the chain.
    game = shot_at([(30, 10), (30, 38), (30, 17), (30, 31), (30, 24)], losses)
    game.do(Default())
    left = sorted(game.at(name)[1] for name in game.alive("b"))
    assert (len(left), left[-1] - left[0]) == (5 - losses, 7 * (4 - losses))


def test_the_owner_may_choose_losses_that_break_the_group():
    game = shot_at(column(30, 10, 3, 7), 1)
    game.do(Remove(["b.2"]))
    assert game.alive("b") == ["b.1", "b.3"]
