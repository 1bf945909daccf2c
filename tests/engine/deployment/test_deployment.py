"""T9, and T12 as it bears on deployment."""

import pytest

from tests.builders import SHAPES, block, dummy, flexible, start, unit
from vtt.engine.orders import Default, Deploy, End

WOODS = [block("woods", 0, 0, 24, 30)]


def test_there_is_no_deployment_if_all_are_placed():
    assert start([unit("a", (60, 45))]).decision.kind == "action"


def test_sides_alternate_from_the_first_and_one_with_nothing_left_is_skipped():
    game = start([unit(name, None) for name in "abc"], [unit("x", None), unit("placed", (60, 45))])
    order = []
    while game.decision.kind == "deployment":
        order.append((game.decision.side, game.decision.units))
        game.do(Default())
    assert order == [("blue", ("a", "b", "c")), ("red", ("x",)), ("blue", ("b", "c")), ("blue", ("c",))]
    assert game.at("placed.1") == (60, 45)


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_a_base_deploys_wholly_inside_its_zone(profile, along, across):
    game = start([unit("a", None, profile=profile)], blue_keys={"zone": [[0, 0], [30, 0], [30, 90], [0, 90]]})
    assert game.refusal(Deploy("a", {"a.1": (30.01 - along, 20)})) == "T9 outside-zone"
    assert game.refusal(Deploy("a", {"a.1": (30 - along, 20)})) is None
    game.do(Deploy("a", {"a.1": (30 - across, 20, 90)}))
    assert game.position.poses["a.1"] == (30 - across, 20, 90)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Deploy("a", {"a.1": (10, 10)}), "T9 not-placed"),
        (Deploy("a", {"a.1": (10, 10), "a.2": (10, 20)}), "T3 incoherent"),
        (Deploy("a", {"a.1": (10, 10), "a.2": (10, 11)}), "T12 on-a-base"),
        (Deploy("a", {"a.1": (10, 40), "a.2": (10, 44)}), "T12 on-a-base"),
        (Deploy("a", {"a.1": (10, 70), "a.2": (10, 74)}), "T12 on-terrain"),
        (Deploy("a", {"a.1": (10, 10), "a.2": (10, 14), "placed.1": (5, 5)}), "T11 not-to-deploy"),
        (Deploy("placed", {"placed.1": (5, 5)}), "T11 not-waiting"),
        (Deploy("x", {"x.1": (110, 5)}), "T11 not-waiting"),
        (End(), "T11 out-of-place"),
    ],
)
def test_what_a_deployment_is_refused_for(order, refusal):
    game = start(
        [unit("a", None, None), unit("placed", (10, 40))], [unit("x", None)], [block("water", 0, 60, 24, 90)]
    )
    assert game.refusal(order) == refusal


def test_with_no_room_a_placement_is_refused_and_the_default_loses_the_unit():
    game = start([unit("a", None), unit("b", (60, 45))], terrain=[block("water", 0, 0, 24, 90)])
    assert game.refusal(Deploy("a")) == "T12 no-room-in-zone"
    assert game.do(Default()).one("lost")["cause"] == "no-room"
    assert game.alive("a") == []


@pytest.mark.parametrize("allowed", [True, False])
def test_teams_deployed_in_cover_start_camouflaged_if_the_scenario_allows(allowed):
    blue = [flexible("a", {"in": [None], "out": [None]})]
    game = start(blue, terrain=WOODS, blue_keys={"may_camouflage": allowed})
    report = game.do(Deploy("a", {"a.1": (10, 10), "a.2": (10, 50)}))
    assert (game.hidden("a:in"), game.hidden("a:out")) == (allowed, False)
    assert ("a:in" in repr(report.seen_by("red"))) is not allowed


def test_a_dummy_deploys_as_a_marker_and_looks_like_a_team_until_then():
    def seen(hidden):
        game = start([hidden, unit("b", (60, 45))], terrain=WOODS, cards=["b"])
        before = game.position.known(["red"])
        return before, game.do(Deploy("a", {"a.1": (10, 10)})).seen_by("red"), game.position.known(["red"])

    assert seen(dummy("a", None)) == seen(unit("a", None, camouflaged=True))


def test_a_unit_placed_on_a_hidden_enemy_is_eased_off_it_and_finds_it():
    game = start([unit("a", None)], [unit("x", (10, 10), camouflaged=True)])
    game.do(Deploy("a", {"a.1": (10, 10)}))
    assert 0 <= game.position.gap("a", "x") < 1
    assert game.at("a.1") != (10, 10)
    assert not game.hidden("x")


@pytest.mark.parametrize("profile", ["rifleman", "oval", "tank"])
@pytest.mark.parametrize(("left", "top"), [(0, 0), (100, 0), (0, 70), (100, 70)])
def test_the_default_finds_room_in_a_zone_anywhere_and_prefers_cover(profile, left, top):
    keys = {"zone": block("", left, top, left + 20, top + 20)["points"], "may_camouflage": True}
    crater = [block("crater", left, top, left + 20, top + 10)]
    game = start([unit("a", None, None, profile=profile)], [unit("x", (60, 45))], crater, blue_keys=keys)
    game.do(Default())
    assert len(game.alive("a")) == 2
    assert game.hidden("a") or profile == "tank"
