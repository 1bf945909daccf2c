"""A20, A21: characters and groups."""

import pytest

from tests.games.alternating.kit import start, unit
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.shooting.order import Shoot


def escorted(y=13, others=(), **keys):
    return start(
        [unit("a", (10, 10)), unit("hero", (10, y), character=True), *others], [unit("x", (25, 10))], **keys
    )


def test_a20_a_character_goes_with_a_unit_within_two_inches():
    assert escorted().barred("hero", "a") is None
    assert escorted(13.01).barred("a", "hero") == "A20 character-apart"


@pytest.mark.parametrize(("mover", "other", "by"), [("a", "hero", -1), ("hero", "a", 1)])
@pytest.mark.parametrize("spelt_out", [False, True])
def test_a20_the_one_that_stays_behind_is_not_activated(mover, other, by, spelt_out):
    game = escorted().activate("a", "hero")
    game.do(game.together(**{mover: (0, by)}, **({other: 0} if spelt_out else {})))
    assert game.refusal(Shoot("x", unit=other)) == "T11 not-active"
    game.end()
    assert (game.status(mover).activated, game.status(other).activated) == (True, False)


def test_a20_unless_it_did_something_or_is_still_in_coherency():
    game = escorted().activate("a", "hero")
    game.do(Shoot("x", unit="hero"))
    game.advance("a", 5)
    assert game.status("hero").activated
    game = escorted(12).activate("a", "hero")
    game.advance("a", 0, -1)
    assert game.status("hero").activated


def test_a20_a_second_character_stays_behind_with_the_unit():
    game = escorted(others=[unit("aide", (10, 7), character=True)]).activate("a", "hero", "aide")
    game.advance("hero", 5)
    assert game.position.active == ("hero",)


def test_a20_if_both_move_they_end_in_coherency_even_after_a_sprint_by_one():
    game = escorted().activate("a", "hero")
    assert game.refusal(game.together(a=1, hero=3)) == "A20 character-apart"
    game.do(game.together(a=3, hero=3))
    game.do(Sprint(unit="a"))
    assert game.refusal(game.shift("a", 3)) == "A20 character-apart"


def squads(*ys, **last):
    blue = [unit(name, (10, y), entry="e") for name, y in zip("abc", ys, strict=False)]
    return start(
        [*blue[:-1], blue[-1] | last], [unit("x", (25, 10)), unit("y", (25, 20))], dice={"sprint": [2, 5]}
    )


def test_a21_the_same_entry_in_the_same_detachment():
    assert squads(10, 15).barred("a", "b") is None
    assert squads(10, 15, entry="f").barred("a", "b") == "A21 not-akin"
    assert squads(10, 15, detachment="allies").barred("a", "b") == "A21 not-akin"
    assert start([unit("a", (10, 10)), unit("b", (10, 12))]).barred("a", "b") == "A21 not-akin"


def test_a21_one_linked_group_at_four_inches():
    assert squads(10, 15.01).barred("a", "b") == squads(10, 15, 20).barred("a", "c") == "A21 out-of-formation"
    assert squads(10, 15, 20).barred("a", "c", "b") is None


def test_a3_a21_a_group_is_one_go_and_its_moves_are_checked_as_one():
    game = squads(10, 15).activate("a", "b")
    assert game.refusal(game.shift("a", 6)) == "A21 out-of-formation"
    assert game.refusal(game.together(a=(0, 5), b=(0, -5))) is None
    game.advance("a", 0, 1)
    assert game.refusal(game.shift("b", 6)) == "A21 out-of-formation"
    game.end()
    assert (game.status("b").activated, game.asks) == (True, "red activation")


def test_a21_each_rolls_its_sprint_before_they_move_as_one():
    game = squads(10, 13).activate("a", "b")
    assert [roll["unit"] for roll in game.do(Sprint()).rolls("sprint")] == ["a", "b"]
    assert game.refusal(game.together(a=3, b=3)) == "A25 beyond-move"
    assert game.refusal(game.together(a=-2, b=5)) == "A21 out-of-formation"
    assert game.refusal(game.together(a=2, b=5)) is None


def test_a21_each_picks_its_targets():
    game = squads(10, 15).activate("a", "b")
    game.do(game.together(a=6, b=6))
    assert game.refusal(Shoot("x")) == "T11 which-unit"
    game.do(Shoot("x", unit="a"))
    assert game.refusal(Sprint(unit="a")) == game.refusal(Charge("x", unit="a")) == "A5 needs-assault-weapons"
    assert game.do(Shoot("y", unit="b")).one("fires")["target"] == "y"
