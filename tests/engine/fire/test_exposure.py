"""T8: the moment of a watcher, against trying the move at many points."""

import random

import numpy as np
import pytest

from tests.builders import block, figure, piece, position, unit
from vtt.engine.fire.aiming import bearing_on
from vtt.engine.fire.exposure import Exposure
from vtt.games.action_points.rules.shooting.volley import team_weapons
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye


def random_move(rng, sight):
    def spot(left, right):
        return (rng.uniform(left, right), rng.uniform(5, 45))

    kinds = ("high-wall", "high-wall", "bocage")
    terrain = [piece(kind, (x, y), (x + 3, y + 8), id=str(x)) for kind in kinds for x, y in [spot(20, 55)]]
    terrain += [block(kind, x, y, x + 7, y + 7) for kind in ("woods", "rough") for x, y in [spot(10, 40)]]
    movers = unit("a", (5, 20), (5, 27), profile=rng.choice(["rifleman", "oval", "rectangle"]))
    guns = [figure((rng.uniform(70, 85), y, rng.uniform(130, 230)), "gunner") for y in (10, 40)]
    table = position([movers], [unit("w", *guns, (75, 20), (80, 30))], terrain, rules={"sight": sight})
    tracks = {
        name: table.movement_terrain(name).ground.track(
            [base.pose, Pose(*spot(5, 20)), Pose(*spot(10, 35), 60)]
        )
        for name, base in table.standing["a"].items()
    }
    return table, [gun for gun, _ in team_weapons(table, "w")], tracks


def counts_at(table, guns, tracks, shares):
    eyes = [
        Eye(name, Footprint(table.footprints[name].base, track.at(share)))
        for share in shares
        for name, track in tracks.items()
    ]
    bears = bearing_on(table.rules, table.sight_blockers, guns, eyes)
    return bears.reshape(len(guns), len(shares), len(tracks)).any(axis=2).sum(axis=0)


@pytest.mark.parametrize("seed", range(40))
def test_under_centre_sight_no_sampled_point_is_better_or_as_good_and_earlier(seed):
    table, guns, tracks = random_move(random.Random(seed), "centre")
    exposure, shares = Exposure(table, guns, tracks, (0.1, 0.9)), np.linspace(0.1, 0.9, 500)
    counts, moment = counts_at(table, guns, tracks, shares), exposure.moment()
    inside = np.array([any(low <= share <= high for low, high in exposure.spans()) for share in shares])
    assert (inside == (counts > 0)).all()
    if counts.any():
        (best,) = counts_at(table, guns, tracks, [moment])
        assert best >= counts.max()
        assert (counts[shares < moment - 1e-3] < best).all()


@pytest.mark.parametrize("seed", range(3))
def test_under_base_sight_the_moment_is_as_good_as_any_half_inch_of_the_path(seed):
    table, guns, tracks = random_move(random.Random(seed), "base")
    longest = max(track.length for track in tracks.values())
    shares = np.arange(0, 0.3, 0.3 / longest)
    counts = counts_at(table, guns, tracks, shares)
    lasting = np.lib.stride_tricks.sliding_window_view(counts, 5).min(axis=1).max()
    moment = Exposure(table, guns, tracks, (0, 0.3)).moment()
    assert counts_at(table, guns, tracks, [moment])[0] >= lasting > 0
