"""The map against the engine's own `watchers`, at random spots.

For the figures in the manual: `python -m tests.analysis.planning.fields_check TABLES SPOTS`.
"""

import random
import sys
from collections import Counter

import numpy as np
import shapely

from tests.conformance.subjects import SUBJECTS
from vtt.analysis.coverage import teams_bearing_on, trooper
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, watchers_of
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.catalogue import ruleset_of
from vtt.engine.fire.aiming import bearing_on
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye


def deployed(position):
    game, _ = Game.new(ruleset_of(position), position, 1).resumed()
    while game.decision and game.decision.kind == "deployment":
        game, _ = game.apply(Default())
    return game.position


def random_table(ruleset, seed):
    return deployed(SUBJECTS[ruleset].opening(random.Random(seed)))


def compared(position, side, spots, seed=0, target=None):
    """For each spot: the watchers (0, 1 or 2) on the map and in the engine, and how wrong the fields are."""
    table, rng, survey = position.setup.table, random.Random(seed), FieldsOfFire()
    watchers = watchers_of(position, side)
    survey.update(position, watchers, target or trooper(position))
    points = np.array([(rng.uniform(0, table.width), rng.uniform(0, table.height)) for _ in range(spots)])
    single, crossfire = (shapely.contains_xy(ground, points) for ground in survey.coverage)
    fields = {team: shapely.contains_xy(field.ground.shape, points) for team, field in survey.fields.items()}
    eyes = [Eye("", Footprint(target or trooper(position), Pose(*at))) for at in points.tolist()]
    rules, screen = position.setup.rules, position.sight_blockers
    truth = {team: bearing_on(rules, screen, guns, eyes).any(axis=0) for team, guns in watchers.items()}
    # In bulk, for speed. That it is what `watchers` answers is checked on a few spots, for the teams that
    # react with the guns of their own action: a mortar does not, and nor does a hull with passengers.
    alike = [team for team in truth if watchers[team] == fire_model_of(position).guns(team, reaction=False)]
    for index in range(0 if target else 10):
        asked = teams_bearing_on(position, side, tuple(points[index]))
        assert [team for team in asked if team in alike] == [team for team in alike if truth[team][index]]
    for index, at in enumerate(points.tolist()):
        wrong = [team for team in truth if truth[team][index] != fields[team][index]]
        margin = max(
            (survey.fields[team].ground.shape.boundary.distance(shapely.Point(at)) for team in wrong),
            default=0,
        )
        real = min(sum(int(seen[index]) for seen in truth.values()), 2)
        yield int(single[index]) + 2 * int(crossfire[index]), real, len(wrong), len(truth), margin


def tally(positions, spots, target=None):
    counts, farthest = Counter(), 0
    for seed, position in enumerate(positions):
        for side in position.setup.side:
            for shown, real, wrong, teams, margin in compared(position, side, spots, seed, target):
                counts.update(spots=1, misread=shown != real, pairs=teams, wrong=wrong)
                counts[f"class-{real}"] += 1
                farthest = max(farthest, margin)
    return counts, farthest


if __name__ == "__main__":
    tables, spots = map(int, sys.argv[1:])
    shipped = [deployed(open_scenario(path)) for path in shipped_scenarios().values()]
    for ruleset in SUBJECTS:
        every = [p for p in shipped if ruleset_of(p).id == ruleset] + [
            random_table(ruleset, n) for n in range(tables)
        ]
        for sight in ("centre", "base"):
            positions = [position for position in every if position.setup.rules.sight == sight]
            for tank in (False, True) if (ruleset, sight) == ("alternating", "base") else (False,):
                counts, farthest = tally(positions, spots, Base.round(100 / 25.4) if tank else None)
                print(ruleset, sight, "tank" if tank else "trooper", dict(counts), f"farthest {farthest:.4f}")
