"""Contact between bases, with pymunk: picking, and easing a dragged squad into free places.

It only proposes. A space is a throw-away cache, and the engine judges whatever comes out of it.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping

import pymunk
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Footprint, box_round
from vtt.geometry.edges import edges_of
from vtt.geometry.points import Point
from vtt.geometry.sweeps import Solids

# How many steps the bases get to push each other apart.
_STEPS = 36
# In radii: how far past the others a base may be pushed.
_FARTHEST_PUSH = 8


def _shape(body: pymunk.Body, footprint: Footprint, skin: float, offset: Point) -> pymunk.Shape:
    """A base as a pymunk shape, grown by `skin`, and centred at `offset` on its body."""
    if footprint.base.shape == "round":
        return pymunk.Circle(body, footprint.base.radius + skin, offset)
    corners = footprint.corners() - footprint.at + offset
    return pymunk.Poly(body, [(x, y) for x, y in corners[:: max(len(corners) // 32, 1)]], radius=skin)


def pick(footprints: Mapping[str, Footprint], point: Point, slack: float) -> str | None:
    """The name of the base under `point`, or of the nearest within `slack` of it."""
    near = {
        n: base for n, base in footprints.items() if math.dist(base.at, point) <= base.base.radius + slack
    }
    if not near:
        return None
    space = pymunk.Space()
    names = {_shape(space.static_body, base, 0, base.at): name for name, base in near.items()}
    space.add(*names)
    found = space.point_query_nearest(point, slack, pymunk.ShapeFilter())
    return names[found.shape] if found and found.shape else None


class OverlapSolver:
    """Slides bases out from one free spot towards their places, against solids and each other.

    Each base keeps a margin of `skin` round it.
    """

    def __init__(self, solids: Solids, skin: float) -> None:
        self._skin = skin
        # They are kept, since freeing a whole drag's worth takes several frames.
        self._bodies = defaultdict[str, pymunk.Body](lambda: pymunk.Body(1, math.inf))
        self._shapes: dict[tuple[str, float], pymunk.Shape] = {}
        self._space = pymunk.Space()
        self._space.collision_slop = skin / 8
        self._space.collision_bias = 0.5
        self._space.iterations = 20
        self._solids = solids
        self._added = set[int]()
        self._add_outline(shapely.box(0, 0, *solids.size))

    def _add_outline(self, outline: BaseGeometry) -> None:
        """Adds an outline to the space as edges, since a concave polygon would silently become its hull."""
        static = self._space.static_body
        self._space.add(
            *(pymunk.Segment(static, tuple(a), tuple(b), 0) for a, b in edges_of(outline).tolist())
        )

    def _add_solids_near(self, places: Collection[Footprint]) -> None:
        """Adds to the space those solids near the bases that it does not hold yet."""
        for solid in self._solids.meeting(
            box_round(places), _FARTHEST_PUSH * max(p.base.radius for p in places)
        ):
            if id(solid) in self._added:
                continue
            self._added.add(id(solid))
            if isinstance(solid.shape, shapely.Point):
                self._space.add(
                    pymunk.Circle(self._space.static_body, solid.rounding, (solid.shape.x, solid.shape.y))
                )
            else:
                self._add_outline(solid.shape.simplify(self._skin / 4))

    def ease(self, wishes: Mapping[str, Footprint], anchor: Point) -> dict[str, Footprint]:
        """Where the bases come to rest when each is pulled from `anchor` towards its wished place.

        Starting from `anchor` keeps every base on the same side of a wall as it.
        """
        self._add_solids_near([Footprint.point(anchor), *wishes.values()])
        shapes = [self._shape_of(name, wish) for name, wish in wishes.items()]
        bodies = {name: self._bodies[name] for name in wishes}
        for body, shape in zip(bodies.values(), shapes, strict=True):
            body.position = anchor
            shape.filter = pymunk.ShapeFilter(group=1)
        self._space.add(*bodies.values(), *shapes)
        stride = min(wish.base.inner_radius for wish in wishes.values()) * 0.6
        travel = math.ceil(max(math.dist(anchor, wish.at) for wish in wishes.values()) / stride) + 2
        goals = [(body, wishes[name].at) for name, body in bodies.items()]
        for step in range(travel + _STEPS):
            if step == travel:
                for shape in shapes:
                    shape.filter = pymunk.ShapeFilter()
            # The pull fades, so that the last steps only push bases apart.
            pull = stride if step < travel else stride * 0.3 * max(1 - 2 * (step - travel) / _STEPS, 0)
            for body, (goal_x, goal_y) in goals:
                x, y = body.position if pull else (goal_x, goal_y)
                share = min(pull / max(math.hypot(goal_x - x, goal_y - y), 1e-12), 1)
                body.velocity = ((goal_x - x) * share, (goal_y - y) * share)
            self._solve_and_step(bodies)
        self._space.remove(*bodies.values(), *shapes)
        return {name: wishes[name].moved_to(body.position) for name, body in bodies.items()}

    def _shape_of(self, name: str, wish: Footprint) -> pymunk.Shape:
        if (key := (name, wish.pose.facing)) not in self._shapes:
            self._shapes[key] = _shape(self._bodies[name], wish, self._skin, (0, 0))
        return self._shapes[key]

    def _solve_and_step(self, bodies: Mapping[str, pymunk.Body]) -> None:
        # A step moves first and resolves contacts after: the first spends the pull, the second the recoil.
        self._space.step(1)
        for body in bodies.values():
            body.velocity = (0, 0)
        self._space.step(1)
