"""A player for long battles: every unit closes with the enemy and does all that it can."""

from collections.abc import Iterator
from functools import partial

from vtt.engine.game import Game
from vtt.engine.orders import Arrive, Default, Disembark, End, Move, Order
from vtt.games.alternating.analysis.dragging import LimitedFormation
from vtt.games.alternating.rules.actions import ACTIONS
from vtt.games.alternating.rules.movement.moving import allowance
from vtt.games.alternating.rules.orders import Activate, ReactAt
from vtt.games.alternating.rules.position import Battle


def next_order(game: Game[Battle]) -> Order:
    return next(order for order in _candidate_orders(game) if game.check(order) is None)


def _candidate_orders(game: Game[Battle]) -> Iterator[Order]:
    decision, view = game.decision, game.position
    assert decision
    if decision.kind == "activation":
        yield from (Activate([unit]) for unit in decision.units)
    elif decision.kind == "reaction":
        yield ReactAt(decision.units)
    elif decision.kind == "action":
        for unit in decision.units:
            yield from _actions(view, unit)
        yield End()
    yield Default()


def _actions(view: Battle, unit: str) -> Iterator[Order]:
    yield from (Arrive(unit=unit), Disembark(unit=unit))
    offered = ACTIONS.offers(view, unit)
    yield from offered["cast"].orders.values()
    foes = view.foes_of(unit)
    if unit in view.standing and foes and not view.deeds(unit).links and not view.engaged(unit):
        clearance = view.rules.engagement + 0.05
        column = LimitedFormation(view, [unit], partial(allowance, view), clearance, clearance)
        for foe in sorted(foes, key=partial(view.gap, unit))[:2]:
            paths = column.onward([], next(iter(view.standing[unit])), view.centre(foe))[-1].paths
            if any(paths.values()):
                yield Move(paths, unit=unit)
    for action in ("shoot", "charge", "strike", "alert"):
        yield from offered[action].orders.values()
