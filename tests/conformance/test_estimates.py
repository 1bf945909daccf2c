"""With each house-rule setting changed in turn, the odds and the bots' estimates are those of the engine."""

from dataclasses import replace
from functools import reduce
from itertools import product
from random import Random

import numpy as np
import pytest

from tests import builders
from tests.builders import block, figure, piece
from tests.conformance.outcomes import mean, outcomes, passes
from tests.games.alternating import kit
from vtt.engine.fire.cover import cover_levels
from vtt.engine.orders import Shoot
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.games.action_points.analysis.fire_model import ActionPointsFireModel
from vtt.games.action_points.analysis.odds import combat_odds, fire_odds
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.rules.camouflage.spotting import Spot, spotting_chances
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.estimate_cache import EstimateCache
from vtt.games.alternating.bots.ground.spot_grid import grid_of
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.shooting import order as shooting
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye
from vtt.wording.rulebook.settings import fields_of

# The share of the engine's lines that a bot may miss, and may imagine. Centre lines differ only by grazing.
MISSED, IMAGINED = {"centre": 0.005, "base": 0.05}, 0.005


def changed(dial):
    """The `rules` table of a scenario that gives the setting another value."""
    if dial.form is bool:
        value = not dial.default
    elif dial.choices:
        value = next(choice for choice in dial.choices if choice != dial.default)
    else:
        steps = (dial.default + 2, dial.default - 2) if dial.form is int else (dial.default * 1.5,)
        value = next(
            v for v in (*steps, dial.default + 1, dial.default - 1) if dial.allows(v) and v != dial.default
        )
    return reduce(lambda inner, key: {key: inner}, reversed(dial.keys), value)


def each_setting(game):
    dials = fields_of(game)
    return pytest.mark.parametrize("rules", [{}, *map(changed, dials.values())], ids=["standard", *dials])


def check_sight(mode, engine, bot):
    engine, bot = np.array(engine), np.array(bot)
    assert 0.1 < engine.mean() < 0.9
    missed, imagined = (engine & ~bot).sum() / engine.sum(), (bot & ~engine).sum() / engine.sum()
    assert missed <= MISSED[mode]
    assert imagined <= IMAGINED


@each_setting("action-points")
def test_the_odds_of_the_action_points_game(rules):
    terrain = [piece("hedge", (58, 0), (58, 30)), block("woods", 50, 40, 70, 60)]
    blue = [builders.unit("a", (10, 20))]
    red = [
        builders.unit("near", (16, 20), (16, 23), profile="civilian"),
        builders.unit("hedged", (60, 20), (60, 23), profile="civilian"),
        builders.dummy("d", (53, 50)),
    ]
    trial = builders.start(blue, red, terrain, rules=rules, dice={"pa": [6]})
    game = replace(trial.game, position=trial.position.with_team("a", pa=6))
    view = game.position
    for target in ("near", "hedged"):
        found, odds = outcomes(game, Shoot(target)), fire_odds(view, aim(view, "a", target), target)
        losses = mean(found, lambda after, _: len(after.lost))
        drops = mean(found, lambda after, _, target=target: not after.steady(target))
        assert (odds.hits, odds.losses, odds.drops) == pytest.approx(
            (mean(found, passes("accuracy")), losses, drops)
        )
        model = ActionPointsFireModel(view)
        (threat,) = model.threats("a", target)
        cover = cover_levels(view.setup, [view.poses["a.1"].at], [view.footprints[f"{target}.1"]])[0, 0]
        long = int(view.gap("a", target) > threat.close)
        assert threat.losses[long][cover] == pytest.approx(model.nerve("a") * losses)
    won = mean(
        outcomes(game, Assault("near")),
        lambda _, events: any(e.kind == "beaten" and e.values["unit"] == "near" for e in events),
    )
    assert combat_odds(view, "a", "near") == pytest.approx(won)
    experience = Estimates(view, "blue").friends["a"].experience
    length = np.hypot(43, 30) - 1.25 * (view.rules.sight == "base")
    assert spotting_chances(view.rules, experience, np.array([length]), np.array([2])) == pytest.approx(
        [mean(outcomes(game, Spot("marker-1")), passes("spot"))]
    )


@each_setting("action-points")
def test_the_action_points_bot_s_sight_and_hits(rules):
    terrain = [
        block("building", 6, 6, 12, 12),
        block("woods", 20, 3, 27, 10),
        piece("bocage", (3, 17), (14, 17)),
        piece("low-wall", (20, 14), (20, 22)),
    ]
    view = builders.position(
        [builders.unit("a", (2, 2))],
        [builders.unit("b", (28, 22))],
        terrain,
        rules=rules,
        table={"width": 30, "height": 24},
        weapons={"rifle": {"range": 22, "rate": 2, "accuracy": 5}},
    )
    sight_map = sight_map_for(view, ["a.1"])
    graph, rng, engine, bot = sight_map.graph, Random(1), [], []
    for spot in rng.sample(range(len(graph.spots)), 8):
        here = view.placed({"b.1": Pose(*graph.at(spot))})
        profile = Estimates(here, "blue").foes[0].profile
        threat = sight_map.threat(profile, 0)
        eyes = [Eye("", graph.probe(graph.at(other))) for other in range(len(graph.spots))]
        seen = view.sight_blockers.sees(here.eyes("b"), eyes)[0]
        engine.append(seen)
        bot.append(threat.seen)
        for other in rng.sample(np.flatnonzero(seen & threat.seen).tolist(), 4):
            volley = aim(here.placed({"a.1": Pose(*graph.at(other))}), "b", "a")
            hits = [
                salvo.test.expected_passes for salvo in (volley.salvos if volley else ()) if salvo.victims
            ]
            assert threat.as_it_stands[other] == pytest.approx(sum(hits))
    check_sight(view.rules.sight, engine, bot)


@each_setting("alternating")
@pytest.mark.parametrize(("gun", "x", "moves"), [("rifle", 20, False), ("launcher", 31, True)])
def test_the_odds_of_the_alternating_game_and_its_bot_s_hits(rules, gun, x, moves):
    launcher = {"type": "heavy", "range": 36, "strength": 5, "ap": -1, "damage": "D3"}
    trial = kit.start(
        [kit.unit("a", figure((10, 10), "shooter"))],
        [kit.unit("b", (x, 10), (x, 12), profile="tough"), kit.spare("r")],
        [block("woods", 29, 5, 35, 15)] if moves else [],
        rules=rules,
        weapons={"launcher": launcher},
        profiles={
            "shooter": kit.profile(gun),
            "tough": kit.profile(wounds=2, ignore_wounds=5 + 2 * (not moves)),
        },
    ).activate("a")
    if moves:
        trial.advance("a", 1)
    view, order = trial.position, shooting.Shoot("b")
    found = outcomes(trial.game, order)
    salvos = salvos_of(view, shooting.judge_shots(view, "a", order), "action")
    wounds = mean(found, lambda after, _: 2 * len(after.lost) + sum(after.wounds.values()))
    odds = expected_losses(view, salvos, "b")
    assert wounds > 0
    assert (odds.wounds, odds.losses) == pytest.approx(
        (wounds, mean(found, lambda after, _: len(after.lost)))
    )
    estimates = CombatEstimates(view, EstimateCache(view))
    volley = estimates.volley(estimates["a"], estimates["b"], Firing(moved=moves), salvos[0].cover)
    assert volley[round(view.gap("a", "b"))] == pytest.approx(wounds)


@each_setting("alternating")
def test_the_alternating_bot_s_sight(rules):
    terrain = [block("building", 3, 3, 7, 7), block("woods", 10, 2, 14, 6), piece("bocage", (2, 10), (9, 10))]
    setup = kit.position(
        [kit.unit("a", (1, 1))],
        [kit.unit("b", (15, 11))],
        terrain,
        rules=rules,
        table={"width": 16, "height": 12},
    ).setup
    grid = grid_of(setup)
    free = np.flatnonzero(grid.room[False] > 0.5).tolist()
    eyes = {spot: Eye("", setup.probe(tuple(grid.points[spot]))) for spot in free}
    spots = Random(1).sample(free, 6)
    engine = setup.sight_blockers.sees([eyes[spot] for spot in spots], list(eyes.values()))
    check_sight(setup.rules.sight, engine, [grid.seen_from(setup, spot)[free] for spot in spots])


@pytest.mark.parametrize(("scenario", "mode"), list(product(["village", "broken-spire"], ["centre", "base"])))
def test_the_bots_sight_on_the_shipped_tables(scenario, mode):
    view = open_scenario(find_scenario(scenario))
    setup = replace(view.setup, rules=replace(view.setup.rules, sight=mode))
    if scenario == "village":
        sight_map = sight_map_for(replace(view, setup=setup), [next(iter(view.figures))])
        bases = [sight_map.graph.probe(tuple(at)) for at in sight_map.graph.spots.tolist()]
        free = range(len(bases))
    else:
        grid = grid_of(setup)
        bases = [setup.probe(tuple(at)) for at in grid.points.tolist()]
        free = np.flatnonzero(grid.room[False] > 0.5).tolist()
    spots, targets = Random(1).sample(free, 20), Random(2).sample(free, 250)
    engine = setup.sight_blockers.sees(*([Eye("", bases[n]) for n in some] for some in (spots, targets)))
    bot = [
        sight_map.sight_of(bases[n]).seen if scenario == "village" else grid.seen_from(setup, n)
        for n in spots
    ]
    check_sight(mode, engine, np.array(bot)[:, targets])
