"""T13 for the random games: heights laid on a random table, and orders to change storey."""

from dataclasses import replace

from vtt.engine.orders import Climb
from vtt.engine.special.pieces import with_pieces
from vtt.engine.terrain import KINDS, Piece


def with_random_heights(rng, position):
    """The position with heights on its pieces, and floors over most of its table."""
    table, storey = position.setup.table, position.setup.rules.storey_height

    def raised(piece):
        traits = piece.traits
        if traits.look == "hill":
            traits = replace(traits, elevation=rng.choice([0.5, 1]) * storey)
        elif traits.sight != "none":
            depth = storey if traits.sight == "unless-inside" else None
            traits = replace(traits, height=rng.choice([0.6, 1, 2]) * storey, sight_depth=depth)
        return replace(piece, traits=traits)

    def floor(name, left, right, storeys):
        corners = ((left, 0), (right, 0), (right, table.height), (left, table.height))
        return Piece(name, "yard", replace(KINDS["yard"], storeys=storeys), corners)

    floors = [
        floor("west-floors", 0, 0.45 * table.width, 3),
        floor("east-floors", 0.5 * table.width, table.width, 2),
    ]
    return with_pieces(position, [*map(raised, table.pieces), *floors])


def random_climbs(rng, decision):
    if decision.kind == "action" and rng.random() < 0.25:
        yield Climb(rng.randint(-1, 3), unit=rng.choice(decision.units))
