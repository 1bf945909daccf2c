"""A22-A24: value caps, splitting and coordination orders."""

import pytest

from tests.builders import column
from tests.games.alternating.kit import DEADLY, position, spare, start, tank, unit
from vtt.engine.orders import Default
from vtt.files.text.problems import BadInput
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.orders import Pass
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.coordination import Coordinate
from vtt.games.alternating.rules.turn.muster import list_faults


def priced(*points, hero=None, **keys):
    blue = [
        unit(name, (10, 10 + 2 * n), entry="e", points=p)
        for n, (name, p) in enumerate(zip("ab", points, strict=False))
    ]
    return start([*blue, *([unit("hero", (12, 10), character=True, points=hero)] if hero else [])], **keys)


def test_the_sources_example_of_the_caps_of_1500_points():
    assert priced(300).barred("a") is priced(150, 150).barred("a", "b") is None
    assert priced(150, 151).barred("a", "b") == "A22 over-cap"
    assert priced(300, hero=75).barred("a", "hero") is None
    assert priced(300, hero=76).barred("a", "hero") == "A22 over-joined-cap"
    with pytest.raises(BadInput, match="A22"):
        priced(301)


def test_a22_with_characters_the_rest_must_be_within_the_lower_cap():
    assert priced(150, 160, hero=10).barred("a", "b", "hero") == "A22 over-cap"


def test_a22_units_are_worth_their_list_cost_whatever_their_losses():
    blue = [unit(name, (10, y), (10, y + 2), entry="e", points=160) for name, y in (("a", 10), ("b", 14))]
    game = start(blue, [unit("x", (30, 10))], dice=DEADLY | {"initiative": [1, 6]})
    game.play("x", Shoot("a"))
    assert game.barred("a", "b") == "A22 over-cap"


def test_a22_an_illegal_list_is_reported_unit_by_unit():
    blue = [unit(name, (10, y), points=800) for name, y in (("a", 10), ("b", 20))]
    faults = list_faults(position(blue, illegal_lists=True))
    assert [(f.rule, f.code, f.values.get("unit")) for f in faults] == [
        ("A22", "list-over-limit", None),
        ("A22", "unit-over-cap", "a"),
        ("A22", "unit-over-cap", "b"),
    ]


def test_a22_an_oversize_unit_that_is_allowed_acts_alone():
    game = priced(320, 10, hero=10, rules={"allow_oversize": True})
    assert game.barred("a") is None
    assert game.barred("a", "b") == game.barred("a", "hero") == "A22 over-cap"
    assert game.activate("a").refusal(Coordinate()) == "A22 oversize-acts-alone"


def test_a23_a_squadron_over_the_cap_is_held_as_single_vehicles():
    game = start(
        [tank("t", (10, 10), (10, 13), (10, 16), points=450), tank("u", (20, 10), (20, 13), points=300)]
    )
    assert game.decision.units == ("t:1", "t:2", "t:3", "u")
    assert (game.barred("t:1", "t:3"), game.barred("t:1", "t:2", "t:3")) == (None, "A22 over-cap")


def test_a23_a_unit_that_splits_may_exceed_the_cap_if_its_halves_do_not():
    game = start([unit("a", *column(10, 10, 4), points=600, splits=True)])
    assert (game.decision.units, game.barred("a:a", "a:b")) == (("a:a", "a:b"), "A22 over-cap")
    with pytest.raises(BadInput, match="A22"):
        start([unit("a", *column(10, 10, 4), points=602, splits=True)])


def tanks(red=None, ys=(10, 13, 16), points=150, **keys):
    blue = [tank(name, (10, y), origin="russ", points=points) for name, y in zip("ABCD", ys, strict=False)]
    return start([*blue, spare("b")], [*(red or []), spare("r"), spare("r2", 30), spare("r3", 35)], **keys)


def test_the_sources_example_of_tanks_a_b_and_c():
    game = tanks()
    assert [game.barred(*names) for names in ("AB", "AC", "BC", "ABC")] == [None, None, None, "A22 over-cap"]
    assert game.activate("A", "B").refusal(game.shift("A", 12)) == "A23 out-of-formation"
    assert tanks(ys=(10, 13, 16.01)).barred(*"AC") == "A23 out-of-formation"


@pytest.mark.parametrize(("by", "refusal"), [(3, None), (3.01, "A23 broke-formation")])
def test_a23_a_part_that_breaks_formation_goes_alone_at_its_next_activation(by, refusal):
    game = tanks()
    game.play("C", game.shift("C", 0, by))
    game.play("r")
    game.play("B", game.shift("B", 0, 2))
    game.finish_turn()
    assert game.barred(*"BC") == refusal
    game.play("C")
    game.finish_turn()
    assert game.barred(*"BC") is None


def waiting(*part, **keys):
    game = tanks(**keys).activate(*part or "A")
    game.do(Coordinate())
    return game


def test_a24_the_order_costs_a_go_and_then_lifts_the_cap():
    game = waiting()
    assert game.asks == "red activation"
    game.play("r")
    assert game.refusal(Pass()) == game.barred("b") == game.barred(*"BC") == "A24 part-waits"
    assert game.activate(*"ABC").refusal(Coordinate()) == "A24 coordinated-already"
    game.end()
    assert game.refusal(Pass()) == "A24 part-waits"


def test_a24_what_joins_must_itself_be_within_the_cap():
    game = waiting(ys=(10, 13, 16, 19))
    game.play("r")
    assert game.barred(*"ABCD") == "A22 over-cap"


def test_a24_it_is_declared_first_and_needs_a_fresh_partner_in_formation():
    game = tanks().activate("A")
    game.advance("A", 1)
    assert game.refusal(Coordinate()) == "A24 too-late-to-coordinate"
    assert tanks(ys=(10, 16.01)).activate("A").refusal(Coordinate()) == "A24 no-partner"
    game = tanks(ys=(10, 13))
    game.play("B")
    game.play("r")
    assert game.activate("A").refusal(Coordinate()) == "A24 no-partner"
    assert priced(200, 200).activate("a").refusal(Coordinate()) is None


GUN = [unit("x", (16, 13), profile="gunner")]


def test_a24_with_no_partner_left_it_acts_alone_and_the_defaults_go_on():
    game = waiting(red=GUN, ys=(10, 13), dice=DEADLY)
    game.play("x", Shoot("B"))
    game.do(Default())
    game.do(Default())
    assert (game.status("A").activated, game.asks) == (True, "red activation")


def test_a24_a_waiting_part_cannot_flee_and_being_engaged_lapses_the_order():
    game = waiting(red=[unit("x", (10, 5))])
    game.activate("x").do(Charge("A"))
    assert game.refusal(Flee()) == "A24 waiting-cannot-flee"
    assert "order-lapses" in game.react().kinds
    game.end()
    assert game.refusal(Pass()) is None


@pytest.mark.parametrize("part", ["B", "ABC"])
def test_a24_the_order_lapses_if_the_part_is_destroyed_or_cut_in_two(part):
    game = waiting(*part, red=GUN, ys=(8, 13, 18, 23), points=100, dice=DEADLY)
    assert "order-lapses" in game.play("x", Shoot("B")).kinds
    assert game.refusal(Pass()) is game.refusal(Default()) is None
