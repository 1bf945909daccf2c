"""A14, A28: declaring a charge, answering it, and the move."""

import math

import pytest

from tests.builders import piece
from tests.games.alternating.kit import DEADLY, spare, start, unit
from vtt.engine.movement.coherency import coherency_shortfall
from vtt.engine.orders import Move, React
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee

A = unit("a", (10, 10))


def charged(blue, red, roll, terrain=(), **keys):
    """Whether the engine's own move gets there."""
    game = start([blue], red, terrain, dice={"charge": [roll // 2, roll - roll // 2]}, **keys).activate("a")
    before = game.position.poses
    game.charge(Charge("x"))
    if not game.position.engaged("a"):
        assert (game.position.poses, game.status("a").assaults) == (before, 0)
        return False
    assert game.position.opponents("a") == ["x"]
    assert not coherency_shortfall(game.position.rules, game.position.standing["a"])
    return True


@pytest.mark.parametrize(("x", "refusal"), [(23, None), (23.01, "A28 beyond-charge")])
def test_a28_targets_are_within_twelve_inches_seen_or_not(x, refusal):
    game = start([A], [unit("x", (x, 10))], [piece("high-wall", (15, 0), (15, 30))]).activate("a")
    assert game.refusal(Charge("x")) == refusal
    assert game.refusal(Charge()) == "A28 no-charge-target"


@pytest.mark.parametrize("angle", [0, 37, 90, 200])
@pytest.mark.parametrize("target", ["trooper", "oval", "tank"])
@pytest.mark.parametrize("kind", ["trooper", "oval", "tank"])
def test_a28_a_charge_that_needs_exactly_its_roll(kind, target, angle):
    apart = 8 + sum(0.5 if name == "trooper" else 2 for name in (kind, target))
    at = (25 + apart * math.cos(math.radians(angle)), 20 + apart * math.sin(math.radians(angle)), angle)
    sides = unit("a", (25, 20, angle), profile=kind), [unit("x", at, profile=target)]
    assert charged(*sides, 7)
    assert not charged(*sides, 6)


@pytest.mark.parametrize(("kind", "reach"), [("trooper", 0.5), ("oval", 2), ("tank", math.sqrt(5))])
def test_a28_turning_is_free_so_a_base_leads_with_its_longest_reach(kind, reach):
    blue = unit("a", (10, 10, 90), profile=kind)
    assert charged(blue, [unit("x", (18.5 + reach, 10))], 7)
    assert not charged(blue, [unit("x", (18.51 + reach, 10))], 7)


@pytest.mark.parametrize(
    "places",
    [
        [(16 - 3 * n, 10) for n in range(5)],
        [(16, 10), (16, 16), (16, 4), (16, 13), (16, 7)],
        [(16 - 1.5 * (n // 5), 10 + 1.5 * (n % 5)) for n in range(20)],
    ],
)
def test_a28_a_whole_unit_follows_a_leader_who_needs_exactly_the_roll(places):
    assert charged(unit("a", *places), [unit("x", (25, 10))], 7)


def round_the_corner(roll, radius, beyond):
    """Where a disc from (10, 10) gets to, going `roll` and then `beyond` round a corner at (13, 10)."""
    first, turn = math.asin(radius / 3), math.radians(70)
    left = roll - math.sqrt(9 - radius**2) - radius * turn + beyond
    heading = turn - first
    x, y = 13 + radius * math.sin(heading), 10 - radius * math.cos(heading)
    return x + left * math.cos(heading), y + left * math.sin(heading)


@pytest.mark.parametrize(("extra", "made"), [(0, True), (0.01, False)])
@pytest.mark.parametrize("followers", [[], [(8.5, 10), (7, 10)]])
def test_a28_exactly_the_roll_round_the_end_of_a_wall(extra, made, followers):
    red, wall = [unit("x", round_the_corner(7, 0.5, 2 + extra))], [piece("high-wall", (13, 10), (13, 30))]
    assert charged(unit("a", (10, 10), *followers), red, 7, wall) == made


def test_a28_exactly_the_roll_for_a_rectangle_round_the_end_of_a_wall():
    """It slides an inch forward and one aside to clear the corner, and then goes straight on."""
    red = [unit("x", (11 + 7 - math.sqrt(2) + 3.5, 9))]
    assert charged(unit("a", (10, 10), profile="tank"), red, 7, [piece("high-wall", (13, 10), (13, 30))])


@pytest.mark.parametrize("kind", ["oval", "tank"])
def test_a28_a_hull_charges_round_a_wall(kind):
    wall = [piece("high-wall", (13, 10), (13, 30))]
    assert charged(unit("a", (10, 10), profile=kind), [unit("x", (20, 12))], 8, wall)


@pytest.mark.parametrize(("extra", "made"), [(0, True), (0.01, False)])
def test_a28_exactly_the_roll_past_another_enemy(extra, made):
    red = [
        unit("x", round_the_corner(8, 1, 2 + extra)),
        unit("y", (13, 10), (13, 11), (13, 12), (13, 13), (13, 14)),
    ]
    assert charged(A, red, 8) == made


def test_a28_the_engine_finds_the_one_side_that_is_clear_of_another_enemy():
    red = [unit("x", (18, 10)), unit("y", (17.5, 11.2))]
    assert charged(A, red, 7)
    assert not charged(A, red, 6)


def test_a28_a_flyer_charges_over_a_wall():
    wall = [piece("high-wall", (13, 0), (13, 40))]
    assert charged(unit("a", (10, 10), profile="flyer"), [unit("x", (19, 10))], 7, wall)
    assert not charged(A, [unit("x", (19, 10))], 12, wall)


def test_a28_the_player_makes_a_legal_move_or_gives_the_charge_up():
    red = [unit("x", (16, 10), profile="civilian"), unit("y", (16, 14))]
    game = start([unit("a", (10, 10), (10, 12))], red, ask_all=True).activate("a")
    game.charge(Charge("x"))
    assert game.asks == "blue charge-move"
    assert game.refusal(Move({"a.1": [(14, 10)], "a.2": [(10, 8), (13, 8)]})) == "A28 beyond-move"
    assert game.refusal(game.shift("a", 3.99)) == "A28 falls-short"
    assert game.refusal(Move({"a.1": [(14, 10)]})) == "T3 incoherent"
    assert game.refusal(Move({"a.1": [(15, 10)], "a.2": [(15, 12.5)]})) == "A28 too-near"
    assert game.refusal(game.shift("a", 4)) is None
    assert game.do(Move({})).kinds == ["charge-fails"]


def test_a14_the_target_answers_before_the_roll_and_hits_only_on_six():
    blue = [unit("a", (10, 10), character=True), unit("b", (16, 13))]
    game = start(blue, [unit("x", (16, 10))], dice={"hit": [5]}).activate("a")
    assert not game.do(Charge("x")).rolls()
    assert (game.asks, game.decision.units) == ("red reaction", ("x",))
    assert game.refusal(React(["b"])) == "A14 not-a-watcher"
    report = game.react("x")
    assert [(roll["purpose"], roll.get("needs")) for roll in report.rolls()[:2]] == [
        ("hit", 6),
        ("charge", None),
    ]


def test_a14_an_engaged_target_does_not_answer():
    game = start([A, unit("b", (17.5, 10))], [unit("x", (16, 10))]).activate("a")
    assert game.do(Charge("x")).rolls("charge")


def test_a14_each_target_gives_one_answer():
    red = [unit("x", (16, 10)), unit("y", (16, 13))]
    game = start([A], red, dice={"flee": [6]}).activate("a")
    game.do(Charge(targets=["x", "y"]))
    assert game.refusal(Flee()) == "T11 which-unit"
    game.do(Flee(unit="x"))
    assert game.refusal(React(["x"])) == "A14 not-a-watcher"
    assert game.react("y").one("fires")["unit"] == "y"


def test_a14_a_charger_that_is_shot_down_rolls_nothing_and_its_activation_ends():
    game = start([A, spare("b")], [unit("x", (16, 10)), unit("y", (16, 13))], dice=DEADLY).activate("a")
    game.do(Charge(targets=["x", "y"]))
    assert not game.react("x", "y").rolls("charge")
    assert game.asks == "red activation"
