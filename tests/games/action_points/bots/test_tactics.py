"""What the tactical bot of the action-points game does in small, clear situations."""

import math

import numpy as np
import pytest

from tests.builders import block, column, dummy, figure, piece, start, unit
from vtt.bots.choosing import bot_for, consult
from vtt.engine.fire.cover import cover_levels
from vtt.engine.orders import Default
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.geometry.sight.lines import Eye

TABLE = {"width": 80, "height": 50}
MISSES = {"accuracy": [10] * 60}


def small(blue, red, terrain=(), **keys):
    return start(blue, red, terrain, **{"table": TABLE, **keys})


def order(trial):
    return consult(bot_for(trial.position, "tactical"), trial.game, 0, 0).order


def activation(trial):
    """The bot's orders until it ends the activation. Nobody reacts."""
    orders = []
    while (chosen := order(trial)).do != "end":
        orders.append(chosen)
        trial.do(chosen)
        while trial.decision and trial.decision.kind == "reaction":
            trial.do(Default())
        if not trial.decision:
            break
    return orders


def kinds(trial):
    return [chosen.do for chosen in activation(trial)]


def walled_off():
    return [unit("far", (77, 3), profile="civilian")], [block("building", 73, 0.5, 79.5, 7)]


def test_its_sight_and_cover_are_the_engines():
    village = open_scenario(next(path for path in shipped_scenarios().values() if "village" in path.name))
    setup, sight_map = village.setup, sight_map_for(village, village.survivors["second"])
    bases = [sight_map.graph.probe(sight_map.graph.at(spot)) for spot in range(len(sight_map.graph.spots))]
    for at in [(23.9, 20.1), (43.1, 21.3), (65.2, 34.6), (8.3, 5.1), (53.1, 29.7)]:
        looker = setup.probe(at)
        sight = sight_map.sight_of(looker)
        assert np.array_equal(
            sight.seen, setup.sight_blockers.sees([Eye("", looker)], [Eye("", b) for b in bases])[0]
        )
        assert np.array_equal(sight.cover, cover_levels(setup, [at], bases)[0])
        assert np.array_equal(sight.own, cover_levels(setup, [base.at for base in bases], [looker])[:, 0])


def test_it_fires_at_the_team_in_the_open_rather_than_the_one_in_rubble():
    red = [unit("dug-in", *column(50, 10, 3)), unit("exposed", *column(50, 32, 3))]
    blue = [unit("squad", *column(22, 20, 4), pa=1), unit("reserve", *column(3, 20, 4))]
    trial = small(blue, red, [block("rubble", 46, 5, 55, 20)], rules={"opportunity_fires_per_turn": 1})
    assert order(trial).target == "exposed"


def test_it_wastes_no_fire_on_armour_and_takes_cover_from_it():
    trial = small(
        [unit("squad", *column(20, 20, 2))],
        [unit("tank", (70, 25, 180), profile="tank")],
        [block("rock", 24, 28, 28, 45)],
    )
    assert "shoot" not in kinds(trial)
    assert not trial.position.sight_blockers.sees(
        trial.position.eyes("tank"), trial.position.eyes("squad")
    ).any()


def test_a_gun_turns_to_bring_its_arc_to_bear():
    trial = small(
        [unit("gun", figure((20, 25, 180), "gunner"))], [unit("squad", *column(55, 20, 4))], dice=MISSES
    )
    assert kinds(trial) == ["move", "shoot", "shoot"]


def test_a_pinned_team_rallies_and_then_acts():
    blue = [unit("squad", *column(20, 20, 4), state="pinned")]
    trial = small(blue, [unit("enemy", *column(48, 20, 4))], dice={"morale": [10, 1], **MISSES})
    assert kinds(trial) == ["rally", "rally", "shoot"]


def test_a_leader_gives_his_pa_to_the_team_that_has_a_target():
    blue = [unit("boss", (10, 25), profile="civilian", leader={}), unit("idle", (10, 35), profile="civilian")]
    blue.append(unit("gun", figure((18, 25, 0), "gunner")))
    chosen = order(small(blue, [unit("enemy", *column(70, 20, 4), profile="civilian")]))
    assert (chosen.do, chosen.target) == ("command", "gun")


def test_many_charge_a_lone_gunner_and_one_does_not_charge_many():
    squad, gun = unit("squad", *column(20, 20, 5), pa=1), unit("gun", figure((30, 25, 0), "gunner"))
    assert order(small([squad], [gun])).do == "assault"
    assert "assault" not in kinds(small([gun], [squad], dice=MISSES))


def test_it_searches_a_marker_and_an_unarmed_team_spots_it():
    red = [unit("nest", (38, 25), camouflaged=True)]
    assert order(small([unit("squad", *column(22, 20, 4), pa=1)], red)).do == "shoot"
    blue = [unit("scout", (22, 25), profile="civilian", pa=1), unit("squad", *column(5, 20, 4))]
    assert order(small(blue, red)).do == "spot"


def test_a_team_that_cannot_answer_fire_camouflages_itself():
    trial = small(
        [unit("scout", (20, 25), profile="civilian")],
        [unit("enemy", *column(60, 20, 4))],
        [block("crater", 16, 21, 24, 29)],
    )
    assert "camouflage" in kinds(trial)


def test_a_camouflaged_team_shows_itself_to_hold_the_objective_on_the_last_turn():
    blue, red = (
        [unit("squad", *column(20, 22, 2), camouflaged=True)],
        [unit("far", (78, 48), profile="civilian")],
    )
    trial = small(blue, red, [block("crater", 16, 18, 24, 29)], objectives=[{"at": [20, 24]}], turns=1)
    activation(trial)
    assert not trial.hidden("squad")


def test_a_dummy_creeps_forward_in_cover():
    blue = [dummy("decoy", (8, 25)), unit("squad", (3, 3))]
    trial = small(
        blue, [unit("enemy", (75, 25))], [block("woods", 4, 15, 30, 35)], objectives=[{"at": [50, 25]}]
    )
    activation(trial)
    assert trial.hidden("decoy")
    assert trial.position.centre("decoy")[0] > 12


@pytest.mark.parametrize(
    ("kind", "profile"), [("hedge", "rifleman"), ("high-wall", "rifleman"), ("hedge", "tank")]
)
def test_it_crosses_an_obstacle_that_it_cannot_go_round(kind, profile):
    red, room = walled_off()
    terrain = [*room, piece(kind, (25, 0), (25, 50))]
    blue = [unit("team", (15, 25), profile=profile, pa=5)]
    trial = small(blue, red, terrain, objectives=[{"at": [45, 25]}], dice={"experience": [1]})
    assert "cross" in kinds(trial)
    assert trial.position.centre("team")[0] > 25


@pytest.mark.parametrize(("cost", "crosses"), [(1, True), (6, False)])
def test_it_goes_round_a_hedge_when_a_house_rule_makes_crossing_dear(cost, crosses):
    red, room = walled_off()
    terrain = [*room, piece("hedge", (25, 0), (25, 44))]
    blue = [unit("team", (23.7, 18), pa=6)]
    trial = small(blue, red, terrain, objectives=[{"at": [45, 10]}], rules={"cross_cost": cost})
    assert ("cross" in kinds(trial)) == crosses
    assert math.dist(trial.position.centre("team"), (23.7, 18)) > 10


def test_it_stops_firing_when_a_house_rule_makes_fire_harmless():
    def fires(**rules):
        return "shoot" in kinds(
            small([unit("squad", *column(20, 20, 3))], [unit("enemy", *column(60, 20, 3))], rules=rules)
        )

    assert fires()
    assert not fires(effects={"lost": 0, "shaken": 0})


@pytest.mark.parametrize(("limit", "firing"), [(0, ["watch"]), (1, [])])
def test_a_watcher_with_one_try_saves_it_for_a_better_shot(limit, firing):
    blue = [unit("runner", (15, 25)), unit("second", *column(5, 5, 3)), unit("third", *column(5, 35, 3))]
    red = [unit("watch", (70, 25), (76, 25), (77, 29), (77, 21))]
    trial = small(blue, red, [block("rubble", 8, 20, 22, 30)], rules={"opportunity_fires_per_turn": limit})
    trial.advance("runner", -2)
    assert order(trial).units == firing


def test_a_side_that_may_camouflage_deploys_in_cover():
    blue = [unit("squad", None, None, None)]
    trial = small(
        blue,
        [unit("enemy", *column(60, 20, 4))],
        [block("woods", 2, 30, 14, 42)],
        blue_keys={"may_camouflage": True},
    )
    trial.do(order(trial))
    assert trial.hidden("squad")
