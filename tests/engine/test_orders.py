"""T11: who may give which order."""

import pytest

from tests.builders import flexible, start, unit
from vtt.engine.orders import Default, Deploy, End, Move, React, Remove, Shoot


def armies():
    blue = [flexible("a", {"x": [(10, 10)], "y": [(10, 20)]}), unit("b", (10, 40))]
    return start(blue, [unit("w", (50, 10)), unit("blind", (115, 85))])


@pytest.mark.parametrize("order", [End(), Default(), Shoot("w", unit="a:x")])
def test_only_the_deciding_side_gives_orders(order):
    game = armies()
    assert (game.refusal(order, "blue"), game.refusal(order, "red")) == (None, "T11 not-your-decision")
    assert game.refusal(order, "green") == "None unknown-side"


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Shoot("w", unit="b"), "T11 not-active"),
        (Shoot("b", unit="w"), "T11 not-active"),
        (End(unit="b"), "T11 not-active"),
        (Move({"b.1": [(15, 40)]}), "T11 not-its-figure"),
        (Move({"w.1": [(55, 10)]}), "T11 not-its-figure"),
        (Move({"a.2": [(15, 20)]}, unit="a:x"), "T11 not-its-figure"),
        (React(["w"]), "T11 out-of-place"),
        (Remove(["a.1"]), "T11 out-of-place"),
        (Deploy("a"), "T11 out-of-place"),
    ],
)
def test_an_order_concerns_only_the_active_unit(order, refusal):
    assert armies().refusal(order) == refusal


def test_a_prompt_is_answered_only_by_its_side_and_for_its_watchers():
    game = armies()
    game.advance("a:x", 5)
    assert game.refusal(End(), "blue") == "T11 not-your-decision"
    assert game.refusal(End(), "red") == game.refusal(Shoot("a:x", unit="w")) == "T11 out-of-place"
    assert game.refusal(React(["w", "blind"])) == "B16 not-a-watcher"
