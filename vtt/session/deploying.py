"""Deploying for a player who asks for it."""

from vtt.engine.deployment import sequence
from vtt.engine.game import Game
from vtt.engine.orders import Default, Deploy, Order
from vtt.engine.steps import P


def next_to_deploy(game: Game[P]) -> str:
    """The unit that the default would place."""
    decision = game.decision
    if decision is None:
        raise ValueError("nothing is being deployed")
    return sequence.next_to_deploy(game.position, decision.side, game.dice.seed)


def automatic_deployment(game: Game[P], unit: str | None = None) -> Order:
    """The order that has the engine place a unit, or else the next one to deploy.

    If that would be refused it is the default, which is always legal, even for a unit with no room.
    """
    order = Deploy(unit or next_to_deploy(game))
    return Default() if game.check(order) else order
