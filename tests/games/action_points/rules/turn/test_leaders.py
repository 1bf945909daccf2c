"""B5."""

import pytest

from tests.builders import SHAPES, block, dummy, flexible, start, unit
from vtt.engine.orders import Shoot
from vtt.games.action_points.rules.turn.activation import Command


def chief(at=(10, 10), **keys):
    return unit("chief", at, **{"leader": {}, **keys})


def test_a_commanded_unit_acts_at_once_with_the_pa_given_and_the_leader_goes_on():
    game = start([chief(), flexible("a", {"x": [(20, 10)], "y": [(60, 10)]})])
    game.do(Command("a", 3))
    assert (game.decision.units, game.pa("a:x"), game.pa("a:y")) == (("a:x", "a:y"), 3, 3)
    assert game.refusal(game.shift("chief", 5)) == "T11 not-its-figure"
    game.end()
    assert (game.decision.units, game.position.active, game.pa("a:x")) == (("chief",), ("chief",), 0)
    game.advance("chief", 0, 10)
    assert game.pa("chief") == 0


def test_given_pa_are_not_rolled():
    game = start([chief(), unit("a", (20, 10))], rules={"action_points": "rolled"}, dice={"pa": [5]})
    assert (game.do(Command("a", 2)).rolls(), game.pa("a")) == ([], 2)


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
@pytest.mark.parametrize(("leader", "radius"), [({}, 20), ({"radius": 8}, 8)])
def test_the_radius_runs_between_bases(profile, along, across, leader, radius):
    def refusal(gap):
        friend = unit("a", (11.25 + gap + along, 10), profile=profile)
        return start([chief(leader=leader), friend]).refusal(Command("a", 1))

    assert (refusal(radius), refusal(radius + 0.01)) == (None, "B5 beyond-radius")


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Command("other", 1), "B5 commands-a-leader"),
        (Command("chief", 1), "B5 commands-a-leader"),
        (Command("b", 1), "B5 not-a-friend"),
        (Command("nobody", 1), "B5 not-a-friend"),
        (Command("a", 0), "B5 too-few-pa"),
        (Command("a", 5), "B3 short-of-pa"),
        (Command("a", 4), None),
        (Command("decoy", 1), None),
    ],
)
def test_whom_a_leader_may_command(order, refusal):
    blue = [chief(), unit("a", (20, 10)), unit("other", (10, 20), leader={}), dummy("decoy", (3, 3))]
    assert start(blue, [unit("b", (20, 20))]).refusal(order) == refusal


def test_only_a_steady_leader_commands():
    assert start([chief(state="pinned"), unit("a", (20, 10))]).refusal(Command("a", 1)) == "B5 not-steady"
    assert start([chief(leader=None), unit("a", (20, 10))]).refusal(Command("a", 1)) == "B5 not-a-leader"


def test_a_unit_is_commanded_once_a_turn_on_top_of_its_own_card():
    blue = [chief(), unit("a", (20, 10)), unit("other", (10, 20), leader={})]
    game = start(blue, cards=["chief", "other", "a", "far", "a", "chief"])
    game.do(Command("a", 1))
    game.end()
    assert game.refusal(Command("a", 1)) == "B5 already-commanded"
    game.end()
    assert game.refusal(Command("a", 1)) == "B5 already-commanded"
    game.end()
    assert (game.decision.units, game.pa("a")) == (("a",), 3)
    for _ in range(3):
        game.end()
    assert (game.position.turn, game.refusal(Command("a", 1))) == (2, None)


@pytest.mark.parametrize(
    ("friends", "refusal"),
    [
        ([unit("escort", (42.5, 20))], "B5 leader-shielded"),
        ([unit("escort", (42.49, 20))], None),
        ([unit("escort", (55, 20))], None),
        ([unit("escort", (55, 20)), unit("scout", (20, 30))], "B5 leader-shielded"),
        ([unit("escort", (55, 20)), unit("scout", (10, 50))], None),
        ([unit("escort", (55, 20)), unit("scout", (20, 30), camouflaged=True)], None),
        ([unit("escort", (55, 20), camouflaged=True), unit("scout", (20, 30))], None),
    ],
)
def test_an_escorted_leader_is_fired_at_only_as_the_nearest_visible_enemy(friends, refusal):
    game = start([unit("a", (10, 20))], [chief((50, 20)), *friends], [block("rock", 0, 40, 20, 45)])
    assert game.refusal(Shoot("chief")) == refusal


def test_opportunity_fire_waits_until_a_leader_leaves_his_escort():
    game = start([chief((10, 20)), unit("escort", (14, 20))], [unit("w", (50, 20))], dice={"morale": [1]})
    game.advance("chief", 0, 2)
    assert game.decision.kind == "action"
    game.advance("chief", 0, 10)
    # The bases are 5 apart when the centres are 7.5 apart: 4 across, and 6.35 down.
    assert 26.34 < game.react("w").one("fires")["lines"][0][1][1] < 27
