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


def own_deployment(game: Game[P], unit: str | None = None) -> Order:
    """The default is always legal, even for a unit with no room."""
    order = Deploy(unit or next_to_deploy(game))
    return Default() if game.check(order) else order
