"""B10, and T12 as it bears on falling back."""

import pytest

from tests.builders import SHAPES, block, column, piece, start, unit
from vtt.engine.orders import Move, Remove
from vtt.games.action_points.rules.melee.assault import Assault

CHARGE = Assault("b", {f"a.{n + 1}": [(37.5, 20 + 3 * n)] for n in range(3)})


def melee(faces, terrain=(), others=(), attackers=None, ask_all=False, **defenders):
    """Three against three, who are unarmed. The attacker's dice come first."""
    blue = [unit("a", *column(30, 20, 3), **(attackers or {}))]
    red = [unit("b", *column(40, 20, 3), profile="civilian", **defenders), *others]
    game = start(blue, red, terrain, dice={"experience": faces}, ask_all=ask_all)
    return game, game.do(CHARGE)


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_only_an_assault_may_end_in_contact_and_it_must(profile, along, across):
    game = start([unit("a", (30, 20), profile=profile)], [unit("b", (42, 20), profile=profile)])
    touch, short = ({"a.1": [(42 - 2 * along - gap, 20)]} for gap in (0, 0.01))
    assert (game.refusal(Move(touch)), game.refusal(Assault("b", touch))) == ("B10 ends-in-contact", None)
    assert (game.refusal(Move(short)), game.refusal(Assault("b", short))) == (None, "B10 no-contact")


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
@pytest.mark.parametrize(("terrain", "reach"), [([], 30), ([block("rough", 0, 0, 120, 90)], 15)])
def test_an_assault_reaches_as_far_as_a_move(profile, along, across, terrain, reach):
    def refusal(gap):
        red = unit("b", (10 + 2 * along + gap, 20), profile=profile)
        return start([unit("a", *column(10, 20, 2, 4), profile=profile)], [red], terrain).refusal(
            Assault("b")
        )

    assert (refusal(reach), refusal(reach + 0.01)) == (None, "B10 cannot-reach")


def test_the_engine_finds_a_way_round_a_wall_but_none_over_it():
    def game(end):
        red = [unit("b", (25, 20), profile="civilian")]
        return start([unit("a", *column(15, 17, 2))], red, [piece("low-wall", (20, 0), (20, end))])

    assert "combat" in game(25).do(Assault("b")).kinds
    assert game(90).refusal(Assault("b")) == "B10 cannot-reach"


@pytest.mark.parametrize("vehicle", ["tank", "truck"])
def test_vehicles_neither_attack_nor_are_attacked(vehicle):
    game = start([unit("a", (10, 20))], [unit("b", (25, 20), profile=vehicle)], cards="ab")
    assert game.refusal(Assault("b")) == "B10 vehicle-in-combat"
    game.end()
    assert game.refusal(Assault("a")) == "B10 vehicle-in-combat"


def test_a_marker_cannot_be_assaulted():
    game = start([unit("a", (10, 20))], [unit("b", (25, 20), camouflaged=True)])
    assert {game.refusal(Assault(name)) for name in ("b", "marker-1", "a", "nobody")} == {"B10 not-an-enemy"}


def test_every_figure_strikes_and_each_pass_removes_an_enemy():
    game, report = melee([5, 5, 6, 4, 5, 5], experience="green")
    assert [(roll["unit"], len(roll["dice"])) for roll in report.rolls()] == [("a", 3), ("b", 3)]
    assert (len(game.alive("a")), len(game.alive("b"))) == (2, 1)


def test_a_defender_that_is_not_steady_adds_two():
    assert melee([10], state="pinned")[1].needs("experience") == [5, 3]


def test_the_team_that_lost_more_drops_a_step_and_falls_straight_back_one_pa():
    game, _ = melee([1, 10, 10, 10, 10, 10])
    assert (game.state("a"), game.state("b")) == ("steady", "pinned")
    assert [game.at(name) for name in game.alive("b")] == [pytest.approx(at) for at in column(50, 20, 2)]
    assert (game.pa("a"), game.decision.units) == (0, ("a",))


@pytest.mark.parametrize("faces", [[10], [1, 10, 10], [10, 10, 10, 1, 10, 10]])
def test_the_attacker_loses_a_tie(faces):
    game, _ = melee(faces)
    assert (game.state("a"), game.state("b"), game.pa("a")) == ("pinned", "steady", 0)
    assert game.at("a.1") == pytest.approx((27.5, 20))


def test_a_routed_loser_is_lost():
    assert melee([1, 10, 10, 10, 10, 10], state="routed")[0].alive("b") == []


@pytest.mark.parametrize(
    ("terrain", "others", "x"),
    [
        ([block("rough", 45, 0, 60, 60)], [], 47.5),
        ([piece("hedge", (46, 0), (46, 60))], [], 44.75),
        ([piece("hedge", (41.25, 0), (41.25, 60))], [], 40),
        ([], [unit("friend", (50, 20), profile="civilian")], 47.5),
    ],
)
def test_a_fall_back_pays_for_the_ground_and_stops_at_its_last_legal_place(terrain, others, x):
    game, _ = melee([1, 10, 10, 10, 10, 10], terrain, others)
    assert game.at("b.1") == pytest.approx((x, 20), abs=0.11)


def test_a_fall_back_draws_no_fire():
    game, _ = melee([10], others=[unit("w", (37.5, 60))])
    game.react()
    assert (game.state("a"), game.decision.kind) == ("pinned", "action")


def test_both_owners_choose_their_losses():
    game, _ = melee([1, 10, 10], ask_all=True)
    game.do(Remove(["b.1"]), "red")
    game.do(Remove(["a.2"]), "blue")
    assert (game.alive("a"), game.alive("b")) == (["a.1", "a.3"], ["b.2", "b.3"])


@pytest.mark.parametrize(("morale", "effect", "strikers"), [(10, 3, []), (1, 3, [3, 1]), (1, 1, [2, 1])])
def test_the_combat_comes_after_opportunity_fire_if_the_attacker_is_still_steady(morale, effect, strikers):
    dice = {"morale": [1, morale], "accuracy": [1], "effect": [effect]}
    game = start([unit("a", *column(30, 20, 3))], [unit("b", (40, 20))], dice=dice)
    game.do(CHARGE)
    assert [len(roll["dice"]) for roll in game.react("b").rolls("experience")] == strikers
    assert game.pa("a") == (0 if strikers else 2)


def test_a_team_left_in_contact_may_fight_again_or_walk_away():
    game = start(
        [unit("a", (37.5, 20))], [unit("b", (40, 20), profile="civilian")], dice={"experience": [10]}
    )
    assert game.advance("a", -1).kinds == ["marches", "moved"]
    game = start(
        [unit("a", (37.5, 20))], [unit("b", (40, 20), profile="civilian")], dice={"experience": [10]}
    )
    assert "combat" in game.do(Assault("b")).kinds
