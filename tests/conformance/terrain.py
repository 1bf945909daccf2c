"""Random pieces of terrain, for the tables of either game."""

from tests.builders import block, opening, piece
from vtt.engine.terrain import KINDS
from vtt.geometry.points import between, step


def random_piece(rng, kind, at, scale=1):
    x, y = at
    if KINDS[kind].shape == "line":
        points = [(x, y)]
        for _ in range(rng.randint(1, 3)):
            heading = rng.choice([0, 90, rng.uniform(0, 170)])
            points.append(step(points[-1], heading, scale * rng.randint(6, 20)))
        built = piece(kind, *points)
    elif rng.random() < 0.5:
        left, top = (middle - scale * rng.randint(2, 8) for middle in at)
        built = block(kind, left, top, x + 4 * scale, y + 4 * scale)
    else:
        built = piece(kind, *(step((x, y), 60 * corner, scale * rng.uniform(3, 10)) for corner in range(6)))
    if kind == "building" or (KINDS[kind].shape == "line" and rng.random() < 0.3):
        ends = built["points"][:2]
        built["openings"] = [opening(between(*ends, 0.25), between(*ends, 0.75))]
    return built
