"""A16, A25: nobody is put down engaged, whatever the house rules."""

import pytest

from tests.games.alternating.kit import carrier, riders, start, unit
from vtt.engine.orders import Arrive, Deploy, Disembark
from vtt.games.alternating.rules.movement.reserves import landing_zone

NO_CLEARANCE = {"arrival_clearance": 0}


@pytest.mark.parametrize("reserve", ["deep-strike", "outflank"])
def test_a_special_arrival_stays_over_the_engagement_range(reserve):
    game = start([unit("a", None, reserve=reserve)], [unit("x", (24, 3))], rules=NO_CLEARANCE).activate("a")
    assert game.refusal(Arrive({"a.1": (22, 3)})) == "A16 too-near"
    assert game.refusal(Arrive({"a.1": (21.9, 3)})) is None
    assert game.position.footprints["x.1"].distance_to(landing_zone(game.position, "a")) > 1


def test_an_engagement_range_beyond_the_clearance_prevails():
    blue = [unit("a", None, reserve="deep-strike")]
    game = start(blue, [unit("x", (24, 18))], rules={"engagement": 11}).activate("a")
    assert game.refusal(Arrive({"a.1": (13, 18)})) == "A16 too-near"


def test_a19_so_do_the_passengers_of_a_pod():
    pod = carrier("pod", None, must_disembark=True, reserve="deep-strike")
    game = start([pod, riders("in", "pod", 5)], [unit("x", (24, 18))], rules=NO_CLEARANCE).activate("pod")
    game.do(Arrive({"pod.1": (19.5, 18)}))
    places = {f"in.{n}": (22.5, 13.6 + 1.1 * n) for n in range(1, 6)} | {"in.1": (22.5, 20.2)}
    assert game.refusal(Disembark(places)) == "A19 too-near"
    game.end()
    assert game.count("in") == 5
    assert not game.position.engaged("in")


def test_t9_nobody_deploys_engaged():
    game = start([unit("a", None)], [unit("x", (3, 20))])
    assert game.refusal(Deploy("a", {"a.1": (3, 22)})) == "A25 too-near"
    assert game.refusal(Deploy("a", {"a.1": (3, 22.1)})) is None
