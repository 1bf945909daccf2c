from itertools import combinations

import shapely

from vtt.geometry.bases import Base, Footprint, overlap
from vtt.geometry.contact import OverlapSolver, pick
from vtt.geometry.points import Pose
from vtt.geometry.sweeps import Solid, Solids


def trooper(x, y):
    return Footprint(Base.round(2.5), Pose(x, y))


def test_picking_follows_the_shape_of_a_base():
    bases = {"hull": Footprint(Base("rectangle", 10, 4), Pose(20, 20, 90)), "man": trooper(26, 20)}
    picked = [pick(bases, point, 0.3) for point in [(20, 24.5), (23.4, 20), (24.6, 20), (24, 24)]]
    assert picked == ["hull", None, "man", None]


def test_bases_are_eased_apart_and_stay_in_the_hollow_of_a_concave_rock():
    rock = shapely.Polygon([(10, 10), (30, 10), (30, 30), (26, 30), (26, 14), (14, 14), (14, 30), (10, 30)])
    solids = Solids([Solid("rock", rock)], (60, 60), 0.00254)
    wishes = {str(index): trooper(x, 16) for index, x in enumerate((8, 13, 19, 20, 27, 33))}
    eased = OverlapSolver(solids, 0.1).ease(wishes, (20, 20)).values()
    assert all(14 < base.pose.x < 26 and solids.fits(base) for base in eased)
    assert not any(overlap(a, b, 0.00254) for a, b in combinations(eased, 2))
