"""Deploying for a player who asks for it."""

import random

from vtt.engine.game import Game
from vtt.engine.orders import Default, Deploy, Order
from vtt.engine.steps import P


def next_to_deploy(game: Game[P]) -> str:
    """A side that deploys in secret takes its units in no known order, or its markers could be told apart."""
    decision = game.decision
    if decision is None:
        raise ValueError("nothing is being deployed")
    if not game.position.setup.side[decision.side].deploys_in_secret:
        return decision.units[0]
    return min(decision.units, key=lambda unit: random.Random(f"{game.dice.seed}/{unit}").random())


def own_deployment(game: Game[P], unit: str | None = None) -> Order:
    """The default is always legal, even for a unit with no room."""
    order = Deploy(unit or next_to_deploy(game))
    return Default() if game.check(order) else order
