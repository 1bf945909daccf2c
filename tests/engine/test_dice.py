from collections import Counter

import pytest

from tests.builders import start, unit
from vtt.engine.dice import Dice
from vtt.engine.events import Refusal
from vtt.engine.orders import Shoot
from vtt.games.action_points.rules.turn.activation import ACTIONS


def chi_square(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


# The limits are those of p = 0.001, for single faces and for pairs.
@pytest.mark.parametrize(
    ("sides", "count", "limit", "pair_limit"), [(6, 60_000, 20.52, 66.62), (10, 100_000, 27.88, 148.23)]
)
def test_the_dice_are_fair_and_independent(sides, count, limit, pair_limit):
    faces, _ = Dice(1).roll("any", count, sides, "open")
    assert set(faces) == set(range(1, sides + 1))
    assert chi_square(faces, sides) < limit
    assert chi_square(list(zip(faces[::2], faces[1::2], strict=True)), sides**2) < pair_limit


def test_every_card_is_as_likely_to_come_first():
    assert chi_square([Dice(seed).draw("abcde", "abcde")[0] for seed in range(5000)], 5) < 18.47


def test_dice_depend_only_on_the_seed_and_on_how_many_went_before():
    first, dice = Dice(7).roll("a", 5, 10, "open")
    assert first + dice.roll("b", 15, 10, "open")[0] == Dice(7).roll("c", 20, 10, "open")[0]
    assert Dice(7).roll("c", 20, 10, "open")[0] != Dice(8).roll("c", 20, 10, "open")[0]


def test_forced_faces_are_used_in_turn_and_repeat_until_freed():
    first, dice = Dice(0).forcing({"hit": [1, 2, 3]}, None).roll("hit", 2, 10, "open")
    second, dice = dice.roll("hit", 5, 10, "open")
    assert first + second == [1, 2, 3, 1, 2, 3, 1]
    assert (
        dice.forcing({"hit": []}, None).roll("hit", 9, 10, "open")[0] == Dice(0).roll("hit", 9, 10, "open")[0]
    )


@pytest.mark.parametrize(
    ("faces", "cards", "code"),
    [
        ({"luck": [1]}, None, "unknown-purpose"),
        ({"pa": [7]}, None, "no-such-face"),
        ({"spot": [0]}, None, "no-such-face"),
        ({}, ["nobody"], "unknown-card"),
    ],
)
def test_what_cannot_be_forced(faces, cards, code):
    with pytest.raises(Refusal, match=code):
        start([unit("a", (10, 10))]).game.forcing(faces, cards)


def test_looking_ahead_uses_no_dice():
    def volley(curious):
        game = start([unit("a", (10, 10), profile="gunner")], [unit("b", (30, 10))])
        if curious:
            ACTIONS.offers(game.position, "a")
            game.game.apply(Shoot("b"))
        return game.do(Shoot("b"))

    assert volley(curious=True) == volley(curious=False)
